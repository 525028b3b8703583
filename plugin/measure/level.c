/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/level.h"

#include "base/clock.h"
#include "measure/peek.h"
#include "profile/query.h"

#define SAMPLING_GAP_NS (200 * GST_USECOND)

static gboolean
is_full (const GpAmount *amount, const GpAmount *limit)
{
  return (limit->buffers && amount->buffers >= limit->buffers) ||
      (limit->bytes && amount->bytes >= limit->bytes) ||
      (limit->time_ns && amount->time_ns >= limit->time_ns);
}

/* Weighs the level that has held up to now. */
static void
accumulate (GpNode *node, guint64 now_ns)
{
  GpLevel *level = node->level;
  guint64 clock_ns = gp_pauses_running_clock (gp_node_pauses (node), now_ns);

  if (level->since_ns == 0 || clock_ns <= level->since_ns)
    return;

  const GpAmount *amount = &level->now.amount;
  GpQueue *figures = &level->figures;
  guint64 held_ns = clock_ns - level->since_ns;
  gdouble weight = (gdouble) (gint64) held_ns;

  level->since_ns = clock_ns;
  gp_moments_add (
      &figures->buffers, (gdouble) (gint64) amount->buffers, weight);
  gp_moments_add (&figures->bytes, (gdouble) (gint64) amount->bytes, weight);
  gp_moments_add (
      &figures->time_ns, (gdouble) (gint64) amount->time_ns, weight);
  figures->full_ns += level->now.full > 0 ? held_ns : 0;
  figures->empty_ns += amount->buffers == 0 && amount->bytes == 0 ? held_ns : 0;
}

static void
begin (GpNode *node, guint64 now_ns)
{
  if (G_UNLIKELY (node->level->since_ns == 0))
    node->level->since_ns =
        MAX (gp_pauses_running_clock (gp_node_pauses (node), now_ns), 1);
}

static void
set_fill (GpPort *port, guint64 buffers, guint64 bytes)
{
  GpNode *node = port->node;
  GpFill *all = &node->level->now;
  gint64 time_ns =
      (gint64) ((guint64) port->queued_to_ns - (guint64) port->queued_from_ns);
  GpFill fill = { { buffers, bytes, buffers > 0 ? MAX (time_ns, 0) : 0 } };

  fill.full = is_full (&fill.amount, &node->properties.limit);
  all->amount.buffers += fill.amount.buffers - port->fill.amount.buffers;
  all->amount.bytes += fill.amount.bytes - port->fill.amount.bytes;
  all->amount.time_ns += fill.amount.time_ns - port->fill.amount.time_ns;
  all->full += fill.full - port->fill.full;
  port->fill = fill;
}

static gint64
end_of (const GpPassage *input)
{
  return gp_time_add (input->running_ns, input->duration_ns);
}

static void
count_in (GpPort *port, GpPassage *input)
{
  const GpAmount *amount = &port->fill.amount;

  if (gp_passage_is_timed (input)) {
    if (amount->buffers == 0 || port->queued_to_ns == GP_NO_TIME)
      port->queued_from_ns = port->queued_to_ns = input->running_ns;
    port->queued_to_ns = MAX (port->queued_to_ns, end_of (input));
  } else if (amount->buffers == 0) {
    port->queued_from_ns = port->queued_to_ns = GP_NO_TIME;
  }
  input->flags |= GP_PASSAGE_QUEUED;
  set_fill (port, amount->buffers + 1, amount->bytes + input->size);
}

static void
count_out_first (GpPort *port)
{
  GpPassage *input = gp_inputs_at (&port->inputs, port->first_queued++);
  const GpAmount *amount = &port->fill.amount;

  if (!(input->flags & GP_PASSAGE_QUEUED))
    return;
  if (gp_passage_is_timed (input))
    port->queued_from_ns = MAX (port->queued_from_ns, end_of (input));
  input->flags &= ~GP_PASSAGE_QUEUED;
  set_fill (port, amount->buffers - 1, amount->bytes - input->size);
}

void
gp_level_release_locked (GpPort *port, guint64 end, guint64 now_ns)
{
  if (port->fill.amount.buffers == 0) {
    port->first_queued = MAX (port->first_queued, end);
    return;
  }
  accumulate (port->node, now_ns);
  port->first_queued = MAX (port->first_queued, port->inputs.head);
  while (port->first_queued < end)
    count_out_first (port);
}

/* A full queue has taken a buffer. Either it has leaked, or its thread has
 * taken the oldest buffer or list out and is about to push it. */
static void
make_room (GpPort *port, guint64 end)
{
  const GpInputs *inputs = &port->inputs;
  gboolean leaks = port->node->properties.leak == GP_LEAK_OLDEST;
  guint64 oldest_ns = gp_inputs_at (inputs, inputs->next)->pushed_ns;

  port->first_queued = MAX (port->first_queued, inputs->head);
  while (port->first_queued < end &&
      (gp_inputs_at (inputs, port->first_queued)->pushed_ns == oldest_ns ||
          (leaks && port->fill.full)))
    count_out_first (port);
}

void
gp_level_admit_locked (const GpFrame *call, guint64 now_ns)
{
  GpPort *port = call->port;
  GpInputs *inputs = &port->inputs;
  guint64 first = MAX (call->first_input, inputs->next);

  begin (port->node, now_ns);
  if (first >= inputs->tail)
    return;

  accumulate (port->node, now_ns);
  /* If it has leaked unseen, the buffer would count until the next one left. */
  if (port->fill.full && port->node->properties.leak == GP_LEAK_NEWEST)
    return;
  if (port->fill.full)
    make_room (port, first);
  for (guint64 number = first; number < inputs->tail; number++)
    count_in (port, gp_inputs_at (inputs, number));
}

static gboolean
has_ended (const GpNode *node)
{
  for (guint i = 0; i < node->ports->len; i++) {
    const GpPort *port = gp_node_port (node, i);

    if (port->is_source && port->last_ns != 0 && !(port->flags & GP_PAD_EOS))
      return FALSE;
  }
  return TRUE;
}

void
gp_level_empty_locked (GpPort *port)
{
  GpNode *node = port->node;

  if (node->level == NULL)
    return;
  accumulate (node, gp_now_ns ());
  if (!port->is_source) {
    port->first_queued = port->inputs.tail;
    set_fill (port, 0, 0);
  }
  if (has_ended (node))
    node->level->since_ns = 0;
}

void
gp_level_sample (GpNode *node, GstElement *element, gboolean backdated)
{
  GpAmount amount = gp_properties_read_level (element);
  guint64 now_ns = gp_now_ns ();

  gp_lock (&node->lock);
  if (!has_ended (node))
    begin (node, now_ns);
  if (!backdated)
    accumulate (node, now_ns);
  node->level->now =
      (GpFill){ amount, is_full (&amount, &node->properties.limit) };
  accumulate (node, now_ns);
  gp_unlock (&node->lock);
}

void
gp_level_sample_at (
    GpNode *node, GstPad *pad, gboolean backdated, guint64 now_ns)
{
  if (now_ns < gp_load (&node->level->sampled_ns) + SAMPLING_GAP_NS)
    return;
  gp_store (&node->level->sampled_ns, now_ns);

  g_autoptr (GstElement) element = gp_peek_element (pad);
  if (element != NULL && element == node->element_address)
    gp_level_sample (node, element, backdated);
}

void
gp_level_take_locked (GpNode *node, guint64 now_ns, GpElement *element)
{
  GpLevel *level = node->level;
  const GpAmount *limit = &node->properties.limit;
  guint streams = MAX (node->n_inputs, 1);
  GpQueue *queue = element->queue = g_new (GpQueue, 1);

  accumulate (node, now_ns);
  *queue = level->figures;
  level->figures = (GpQueue){ 0 };

  queue->limit_buffers = limit->buffers * streams;
  queue->limit_bytes = limit->bytes * streams;
  queue->limit_time_ns = limit->time_ns * streams;
  queue->last_buffers = level->now.amount.buffers;
  queue->last_full = level->now.full > 0;

  /* The queue reckons time by other timestamps when frames are reordered, so
   * it may have been full a little below the limit. */
  for (guint i = 0; i < node->n_inputs; i++) {
    guint64 entered_ns = gp_load (&gp_node_input (node, i)->entered_ns);

    queue->last_full |= queue->last_buffers > 0 && entered_ns != 0 &&
        entered_ns + GST_SECOND / 10 < now_ns;
  }
  if (limit->time_ns != 0 && streams == 1 &&
      queue->time_ns.max * 2 > (gdouble) limit->time_ns)
    queue->full_ns = MAX (queue->full_ns,
        MIN (gp_element_thread_time (element).blocked_ns,
            (guint64) queue->buffers.weight - queue->empty_ns));
}

gboolean
gp_level_may_leak_locked (const GpPort *port)
{
  const GpAmount *amount = &port->fill.amount;
  /* The queue's reckoning may be ahead of this one. */
  GpAmount generous = { amount->buffers + 1, amount->bytes + amount->bytes / 4,
    amount->time_ns + amount->time_ns / 2 };

  return is_full (&generous, &port->node->properties.limit);
}

static gboolean
read_level_in_one_push (const GpFrame *call, guint64 *buffers)
{
  if (call->may_leak.push_edges % 2 == 0)
    return FALSE;

  g_autoptr (GstPad) peer = gp_peek_peer (call->pad);
  g_autoptr (GstElement) queue = peer ? gp_peek_element (peer) : NULL;

  if (queue == NULL || queue != call->node->element_address)
    return FALSE;
  *buffers = gp_properties_read_level_buffers (queue);
  return TRUE;
}

void
gp_level_watch_leak (GpFrame *call)
{
  call->may_leak.push_edges = atomic_load (&call->node->level->push_edges);
  if (!read_level_in_one_push (call, &call->may_leak.buffers))
    call->flags &= ~GP_FRAME_MAY_LEAK;
}

static void
count_leak_locked (const GpFrame *call, guint64 buffers, guint64 now_ns)
{
  GpInputs *inputs = &call->port->inputs;

  if (call->node->properties.leak == GP_LEAK_OLDEST) {
    guint64 end =
        MIN (gp_time_since (buffers, inputs->tail), call->first_input);

    gp_level_release_locked (call->port, end, now_ns);
    gp_inputs_drop_before (inputs, end);
  } else if (buffers == call->may_leak.buffers) {
    inputs->dropped += gp_inputs_withdraw (inputs, call->first_input);
  }
}

void
gp_level_find_leak (GpFrame *call, guint64 now_ns)
{
  GpNode *node = call->node;
  guint64 buffers;

  if (!read_level_in_one_push (call, &buffers))
    return;
  gp_lock (&node->lock);
  if (atomic_load (&node->level->push_edges) == call->may_leak.push_edges)
    count_leak_locked (call, buffers, now_ns);
  gp_unlock (&node->lock);
}
