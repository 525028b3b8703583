/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Records single buffers, when a run is traced; otherwise these do nothing. */

#pragma once

#include "measure/thread.h"

void gp_trace_join (GpThread *thread, GpMeasurement *measurement);

static inline gboolean
gp_is_traced (const GpNode *node)
{
  return gp_load (&node->measurement->recorder) != NULL;
}

/* Returns an event to fill in and commit, or NULL. */
GP_HOT GpTraceEvent *
gp_trace_begin (
    GpThread *thread, const GpNode *node, GpTraceKind kind, guint64 start_ns)
{
  GpMeasurement *measurement = node->measurement;

  if (G_LIKELY (!gp_is_traced (node)))
    return NULL;
  if (G_UNLIKELY (thread->traced_measurement != measurement->id))
    gp_trace_join (thread, measurement);

  GpTraceEvent *event = gp_trace_ring_reserve (thread->trace);
  if (event != NULL) {
    event->kind = kind;
    event->element = node->id;
    event->thread = thread->id;
    event->samples = 0;
    event->start_ns = start_ns;
  }
  return event;
}

static inline GpTracePackets
gp_trace_packets_of (const GpPassage *passage, guint count)
{
  return passage != NULL && passage->stream != 0
      ? (GpTracePackets){ passage->stream, count, passage->packet }
      : (GpTracePackets){ 0 };
}

/* @input may be NULL. */
GP_HOT void
gp_trace_output (GpThread *thread, const GpNode *node, const GpPassage *output,
    const GpPassage *input)
{
  GpTraceEvent *event =
      gp_trace_begin (thread, node, GP_TRACE_OUTPUT, thread->last_ns);

  if (event == NULL)
    return;
  event->output.packets = gp_trace_packets_of (output, 1);
  event->output.input = gp_trace_packets_of (input, 1);
  gp_trace_ring_commit (thread->trace);
}

/* A call that ends now, and whose work makes @samples samples. */
GP_HOT void
gp_trace_call (
    GpThread *thread, const GpFrame *call, guint samples, guint64 own_ns)
{
  GpTraceEvent *event =
      gp_trace_begin (thread, call->node, GP_TRACE_CALL, call->start_ns);

  if (event == NULL)
    return;
  event->samples = samples;
  event->call.end_ns = thread->last_ns;
  event->call.own_ns = own_ns;
  event->call.input =
      call->n_inputs > 0 ? call->traced_input : (GpTracePackets){ 0 };
  gp_trace_ring_commit (thread->trace);
}

/* For calls that were traced with no samples, and get them only now. */
void gp_trace_samples (const GpNode *node, guint samples, guint64 own_ns);

/* Ends the turn that the thread has had in @node. */
void gp_trace_turn (GpThread *thread, const GpNode *node);

GP_HOT void
gp_trace_level (GpThread *thread, const GpNode *node)
{
  GpTraceEvent *event =
      gp_trace_begin (thread, node, GP_TRACE_LEVEL, thread->last_ns);

  if (event == NULL)
    return;
  event->level.buffers = node->level->now.amount.buffers;
  gp_trace_ring_commit (thread->trace);
}
