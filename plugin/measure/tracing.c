/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/tracing.h"

#include "base/clock.h"

void
gp_trace_join (GpThread *thread, GpMeasurement *measurement)
{
  g_clear_pointer (&thread->trace, gp_trace_ring_leave);
  /* Not the field that says whether to trace: that may be cleared meanwhile. */
  thread->trace = gp_recorder_join (atomic_load (&measurement->own_recorder));
  thread->traced_measurement = measurement->id;
}

void
gp_trace_turn (GpThread *thread, const GpNode *node)
{
  GpTraceEvent *event =
      gp_trace_begin (thread, node, GP_TRACE_TURN, thread->turn.start_ns);

  thread->frames->start_ns = thread->last_ns;
  if (event == NULL)
    return;
  event->samples = thread->turn.samples;
  event->call.end_ns = thread->last_ns;
  event->call.own_ns = thread->turn.own_ns;
  event->call.input = (GpTracePackets){ 0 };
  gp_trace_ring_commit (thread->trace);
}

void
gp_trace_samples (const GpNode *node, guint samples, guint64 own_ns)
{
  GpRecorder *recorder = atomic_load (&node->measurement->recorder);
  GpTraceEvent event = {
    .kind = GP_TRACE_SAMPLES,
    .element = node->id,
    .samples = samples,
    .start_ns = gp_now_ns (),
    .call.own_ns = own_ns,
  };

  if (recorder != NULL)
    gp_recorder_add (recorder, &event);
}
