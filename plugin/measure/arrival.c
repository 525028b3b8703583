/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/arrival.h"

#include "measure/pairing.h"

/* Sources that one sink tells apart in one interval. */
#define MOST_SOURCES 1024

/* Marks come in the same order each time, so the search starts where the last
 * one ended. */
static GpArrivals *
find_arrivals (GpNode *node, guint32 source)
{
  GPtrArray *all = node->arrivals;
  guint index = node->last_arrivals;

  for (guint left = all->len; left > 0; left--, index++) {
    index = index < all->len ? index : 0;

    GpArrivals *arrivals = g_ptr_array_index (all, index);
    if (arrivals->source == source) {
      node->last_arrivals = index;
      return arrivals;
    }
  }
  if (all->len == MOST_SOURCES)
    return NULL;

  GpArrivals *added = g_new0 (GpArrivals, 1);
  added->source = source;
  g_ptr_array_add (all, added);
  return added;
}

static void
count_from_source (
    GpNode *node, guint32 source, guint64 origin_ns, guint64 now_ns)
{
  GpArrivals *arrivals = find_arrivals (node, source);

  if (arrivals == NULL)
    return;
  arrivals->frames++;
  /* A buffer is one sample, however many frames of the source it has. The
   * oldest comes first. */
  if (arrivals->last_arrival != node->sink_arrivals)
    gp_histogram_add (&arrivals->latency,
        gp_pauses_elapsed (gp_node_pauses (node), origin_ns, now_ns));
  arrivals->last_arrival = node->sink_arrivals;
}

void
gp_arrive_at_sink_locked (GpNode *node, const GpPassage *passage)
{
  const GpLineage *lineage = passage->lineage;

  node->sink_arrivals++;
  if (lineage == NULL && passage->origin_ns != 0)
    count_from_source (
        node, passage->source, passage->origin_ns, passage->pushed_ns);
  for (guint i = 0; lineage != NULL && i < lineage->count; i++) {
    const GpMark *mark = &lineage->marks[i];

    if (!mark->is_span)
      count_from_source (node, mark->id, mark->value, passage->pushed_ns);
  }
}

void
gp_arrive_to_be_copied (const GpNode *node, GpPassage *passages, guint count)
{
  for (guint i = 0; i < count; i++) {
    const GstBuffer *buffer = passages[i].buffer;

    passages[i].content = gp_passage_find_content (&passages[i]);
    if (!(node->traits & GP_TRAIT_MUXES))
      continue;
    passages[i].reordering_ns = GST_BUFFER_PTS_IS_VALID (buffer) &&
            GST_BUFFER_DTS (buffer) < GST_BUFFER_PTS (buffer)
        ? (gint64) MIN (
              GST_BUFFER_PTS (buffer) - GST_BUFFER_DTS (buffer), G_MAXINT64)
        : 0;
  }
}

void
gp_arrive_among_waiting_locked (GpPort *port, const GpPassage *passage)
{
  GpInputs *inputs = &port->inputs;
  gboolean stamps_tell = inputs->evidence != 0 &&
      !(inputs->habits & GP_HABIT_RESTAMPS) &&
      gp_inputs_at (inputs, inputs->tail - 1)->stamp != passage->stamp;

  if (!stamps_tell && GST_MINI_OBJECT_REFCOUNT_VALUE (passage->buffer) == 1)
    gp_inputs_note_address_reuse (inputs, passage);
}

void
gp_arrive_in_transit (
    GpThread *thread, GpPort *port, GpPassage *passages, guint count)
{
  if (port->role != GP_PORT_GHOST || thread->top->kind == GP_FRAME_ROOT)
    return;
  if (!port->inner && gp_taps_cross_ghost (thread, port, passages, count))
    thread->top->flags |= GP_FRAME_ENDS_SPAN;
  gp_thread_hold (thread, passages, count);
}

void
gp_call_mark_special_locked (GpFrame *call, const GpPassage *first)
{
  GpNode *node = call->node;

  if (node->properties.leak != GP_LEAK_NONE) {
    if (gp_level_may_leak_locked (call->port))
      call->flags |= GP_FRAME_MAY_LEAK;
  } else if (node->flags & GP_ELEMENT_SYNCED) {
    node->awaited_ns = call->synced.running_ns = first->running_ns;
    if (gp_passage_is_timed (first) || node->traits & GP_TRAIT_AUDIO_SINK)
      call->flags |= GP_FRAME_SYNCED;
  }
}

void
gp_call_prepare_special (
    GpThread *thread, const GpPassage *passages, guint count)
{
  GpFrame *call = thread->top;

  if (call->flags & GP_FRAME_ENDS_SPAN)
    gp_thread_hold (thread, passages, count);
  if (call->flags & GP_FRAME_SYNCED)
    gp_work_expect_clock_wait (call);
  if (call->flags & GP_FRAME_MAY_LEAK)
    gp_level_watch_leak (call);
}

static void
finish_special (GpThread *thread, GstFlowReturn result)
{
  GpFrame *call = thread->top;

  if (call->flags & GP_FRAME_SYNCED)
    gp_work_find_clock_wait (call, thread->last_ns);
  if (call->flags & GP_FRAME_MAY_LEAK && result == GST_FLOW_OK)
    gp_level_find_leak (call, thread->last_ns);
}

static gboolean
was_refused (const GpNode *node, GstFlowReturn result)
{
  if (result == GST_FLOW_NOT_LINKED && node->traits & GP_TRAIT_KEEPS_UNLINKED)
    return FALSE;
  return result == GST_FLOW_FLUSHING ||
      (result < GST_FLOW_OK &&
          node->traits &
              (GP_TRAIT_QUEUE | GP_TRAIT_AGGREGATOR | GP_TRAIT_NEVER_HOLDS));
}

static void
flag_calls_inputs (const GpFrame *call, GpPassageFlags flags)
{
  const GpInputs *inputs = &call->port->inputs;

  for (guint64 number = MAX (call->first_input, inputs->next);
       number < inputs->tail; number++)
    gp_inputs_at (inputs, number)->flags |= flags;
}

static void
settle_inputs_locked (
    GpThread *thread, const GpFrame *call, GstFlowReturn result)
{
  const GpNode *node = call->node;
  GpInputs *inputs = &call->port->inputs;

  if (was_refused (node, result)) {
    gp_inputs_withdraw (inputs, call->first_input);
  } else if (gp_level_is_counted (node)) {
    gp_level_admit_locked (call, thread->last_ns);
    gp_trace_level (thread, node);
  } else if (node->traits & GP_TRAIT_NEVER_HOLDS) {
    gp_inputs_drop_before (inputs, inputs->tail);
  } else if (result < GST_FLOW_OK) {
    flag_calls_inputs (call, GP_PASSAGE_EXCUSED);
  } else if (thread->last_ns >
      call->start_ns + call->work.wall_ns + GP_WAKING_NS) {
    flag_calls_inputs (call, GP_PASSAGE_WAITED);
  }
}

void
gp_call_end_with_lock (GpThread *thread, GstFlowReturn result)
{
  GpFrame *call = thread->top;
  GpNode *node = call->node;

  if (G_UNLIKELY (call->flags & GP_FRAME_SPECIAL))
    finish_special (thread, result);

  gp_lock (&node->lock);
  gp_work_end_call_locked (thread, call, result);
  node->calls_ended++;
  if (call->port->inputs.next != call->port->inputs.tail || node->level != NULL)
    settle_inputs_locked (thread, call, result);
  gp_unlock (&node->lock);
}
