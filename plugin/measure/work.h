/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Own time: tells an element's work from its waiting, and makes samples of it.
 * An element that works in its calls has a sample for each input; a source, or
 * one with a thread of its own, has one for each output. */

#pragma once

#include "measure/tracing.h"

/* For a call into an element that waits for the clock, with no lock held: the
 * first before the call, the second after it. */
void gp_work_expect_clock_wait (GpFrame *call);
void gp_work_find_clock_wait (GpFrame *call, guint64 now_ns);

void gp_work_end_unusual_call_locked (
    GpThread *thread, GpFrame *call, GstFlowReturn result);

/* Ends a call that brought inputs. Its work is left as it was counted. */
GP_HOT void
gp_work_end_call_locked (GpThread *thread, GpFrame *call, GstFlowReturn result)
{
  GpNode *node = call->node;

  if (G_LIKELY (call->work.off_cpu_ns == 0 && call->n_inputs == 1 &&
          !(call->flags & GP_FRAME_SYNCED) &&
          (call->n_outputs > 0 || node->flags & GP_ELEMENT_SINK))) {
    call->port->work.wall_ns += call->work.wall_ns;
    gp_histogram_add_through (
        &node->time, &node->time_batch, call->work.wall_ns);
    gp_trace_call (thread, call, 1, call->work.wall_ns);
  } else {
    gp_work_end_unusual_call_locked (thread, call, result);
  }
}

/* Counts what an event call has done so far, if it made outputs. */
void gp_work_end_drain_locked (GpThread *thread, GpFrame *call);

void gp_work_end_pull_locked (GpThread *thread, GpFrame *call);

/* Before an output or a pull that is in no call: notes that the thread starts
 * in the element. Returns FALSE if it is only passing through unseen. */
gboolean gp_work_claim_thread_locked (GpThread *thread, GpPort *port);

/* Ends the time between two pushes, for @count outputs. If that time may not
 * all be the element's, no more than @limit_ns is; 0 means none. */
void gp_work_end_root_locked (
    GpThread *thread, GpPort *port, guint count, guint64 limit_ns);

/* At an element's first output, it shows what its earlier calls were. */
void gp_work_note_first_output_locked (GpNode *node);

/* Calls from before the first output wait for their samples, which get a share
 * of the work of draining. These make them without waiting any longer. */
gboolean gp_work_is_overdue_locked (const GpPort *port, guint64 now_ns);
void gp_work_settle_locked (GpPort *port);
