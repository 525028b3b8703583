/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The second half of a crossing: buffers reach a sink pad, and the call that
 * brought them returns. */

#pragma once

#include "measure/level.h"
#include "measure/port.h"
#include "measure/taps.h"
#include "measure/work.h"

void gp_arrive_at_sink_locked (GpNode *node, const GpPassage *passage);
void gp_arrive_among_waiting_locked (GpPort *port, const GpPassage *passage);

/* Notes what a restamped copy of each buffer will be known by. */
void gp_arrive_to_be_copied (
    const GpNode *node, GpPassage *passages, guint count);

/* For a port that is no real pad. The call on top carries the buffers on. */
void gp_arrive_in_transit (
    GpThread *thread, GpPort *port, GpPassage *passages, guint count);

/* Counts buffers at a real pad, and keeps them for pairing. Returns whether a
 * span ends when their call returns. */
GP_HOT gboolean
gp_arrive_locked (
    GpThread *thread, GpPort *port, GpPassage *passages, guint count)
{
  GpNode *node = port->node;
  gboolean ends_span = FALSE;
  guint64 bytes = 0;

  gp_store (&port->thread, thread->id);
  for (guint i = 0; i < count; i++) {
    GpPassage *passage = &passages[i];

    bytes += passage->size;
    if (G_UNLIKELY (port->taps != NULL))
      ends_span = gp_taps_pass_locked (port, passage);
    if (G_LIKELY (passage->origin_ns != 0))
      gp_histogram_add_through (&node->input_latency,
          &node->input_latency_batch,
          gp_pauses_elapsed (
              gp_node_pauses (node), passage->origin_ns, passage->pushed_ns));

    if (node->flags & GP_ELEMENT_SINK) {
      gp_arrive_at_sink_locked (node, passage);
      continue;
    }
    if (port->inputs.next != port->inputs.tail &&
        !(port->inputs.habits & GP_HABIT_IN_ORDER &&
            node->properties.leak == GP_LEAK_NONE))
      gp_arrive_among_waiting_locked (port, passage);
    *gp_inputs_append (&port->inputs) = *passage;
    gp_lineage_ref (passage->lineage);
  }
  gp_port_count_locked (port, count, bytes, thread->last_ns);
  return ends_span;
}

void gp_call_mark_special_locked (GpFrame *call, const GpPassage *first);
void gp_call_prepare_special (
    GpThread *thread, const GpPassage *passages, guint count);

/* The frame on top becomes the call that brings @passages to a real pad. */
GP_HOT void
gp_call_begin (GpThread *thread, GpPassage *passages, guint count)
{
  GpFrame *call = thread->top;
  GpPort *port = call->port;
  GpNode *node = port->node;

  call->node = node;
  call->n_inputs = count;
  call->traced_input = gp_trace_packets_of (passages, count);
  gp_store (&port->entered_ns, call->start_ns);
  if (G_UNLIKELY (node->traits & (GP_TRAIT_MUXES | GP_TRAIT_RETIMES)))
    gp_arrive_to_be_copied (node, passages, count);

  gp_lock (&node->lock);
  gp_work_book_locked (node, port);
  call->first_input = port->inputs.tail;
  call->calls_ended = node->calls_ended;
  node->calls_begun++;
  if (G_UNLIKELY (node->flags & (GP_ELEMENT_SYNCED | GP_ELEMENT_LEAKY)))
    gp_call_mark_special_locked (call, passages);
  if (G_UNLIKELY (gp_arrive_locked (thread, port, passages, count)))
    call->flags |= GP_FRAME_ENDS_SPAN;
  gp_unlock (&node->lock);

  if (G_UNLIKELY (call->flags & GP_FRAME_SPECIAL))
    gp_call_prepare_special (thread, passages, count);
}

void gp_call_end_with_lock (GpThread *thread, GstFlowReturn result);

GP_HOT void
gp_call_end (GpThread *thread, GstFlowReturn result)
{
  const GpFrame *call = thread->top;

  if (!gp_work_put_aside (thread, call))
    gp_call_end_with_lock (thread, result);
  gp_store (&call->port->entered_ns, 0);
}
