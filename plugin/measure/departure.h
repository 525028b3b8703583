/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The first half of a crossing: buffers leave a source pad. */

#pragma once

#include "measure/pairing.h"
#include "measure/port.h"
#include "measure/taps.h"
#include "measure/work.h"

/* Returns the latency, or 0 if the output has none. */
guint64 gp_depart_unusually_locked (
    GpThread *thread, GpPort *port, const GpFrame *call, GpPassage *output);

/* For a port that is no real pad. */
void gp_depart_in_transit (GpThread *thread, GpPort *port,
    GstBuffer *const *buffers, GpPassage *passages, guint count);

GP_HOT guint64
gp_depart_count_latency_locked (GpThread *thread, GpNode *node,
    const GpPassage *output, const GpPassage *input, GpMatch match)
{
  guint64 latency_ns = gp_pauses_elapsed (
      gp_node_pauses (node), input->pushed_ns, output->pushed_ns);

  node->matches[match]++;
  gp_histogram_add_through (&node->latency, &node->latency_batch, latency_ns);
  gp_trace_output (thread, node, output, input);
  return latency_ns;
}

GP_HOT guint64
gp_depart_one_locked (GpThread *thread, GpPort *port, GpFrame *call,
    GstBuffer *buffer, GpPassage *output)
{
  GpMatch match = GP_MATCH_NONE;
  guint64 latency_ns;

  gp_passage_init (output, buffer, &port->timing, thread->last_ns);
  output->stream = port->id;
  output->packet = port->packets++;

  const GpPassage *input =
      call ? gp_pair_with_call (port, call, output, &match) : NULL;
  if (G_LIKELY (input != NULL)) {
    gp_passage_inherit (output, input);
    latency_ns = gp_depart_count_latency_locked (
        thread, port->node, output, input, match);
  } else {
    latency_ns = gp_depart_unusually_locked (thread, port, call, output);
  }

  if (call != NULL)
    call->n_outputs++;
  if (G_UNLIKELY (port->taps != NULL))
    gp_taps_pass_locked (port, output);
  return latency_ns;
}

/* Fills in @passages, whose lineages the caller then holds. Returns the flags
 * that the element needs on the frame of the push. */
GP_HOT GpFrameFlags
gp_depart (GpThread *thread, GpPort *port, GstBuffer *const *buffers,
    GpPassage *passages, guint count)
{
  if (port->role != GP_PORT_REAL) {
    gp_depart_in_transit (thread, port, buffers, passages, count);
    return 0;
  }

  GpNode *node = port->node;
  GpFrame *call = thread->top->node == node ? thread->top : NULL;
  guint64 latency_ns = 0;
  guint64 bytes = 0;

  gp_store (&port->thread, thread->id);
  gp_lock (&node->lock);
  gboolean drives = thread->top->kind == GP_FRAME_ROOT &&
      gp_work_claim_thread_locked (thread, port);
  if (G_UNLIKELY (!node->has_pushed))
    gp_work_note_first_output_locked (node);

  for (guint i = 0; i < count; i++) {
    latency_ns =
        gp_depart_one_locked (thread, port, call, buffers[i], &passages[i]);
    bytes += passages[i].size;
  }
  gp_port_count_locked (port, count, bytes, thread->last_ns);
  if (call != NULL)
    gp_work_note_output_locked (call);
  GpFrameFlags flags = node->push_flags;
  if (drives) {
    gp_work_end_root_locked (thread, port, count, latency_ns);
    flags |= gp_is_traced (node) ? GP_FRAME_ENDS_TURN : 0;
  }
  gp_unlock (&node->lock);
  return flags;
}
