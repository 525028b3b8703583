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

/* A filter's call usually ends with nothing left to count but its work. That is
 * put aside without the lock, whose exchange is the dearest step of a crossing,
 * and booked by whoever takes the lock next for a call or a profile. Only a
 * call that is alone in its element may do so, and it counts as going on until
 * it is booked, so there is never a second. */
GP_HOT void
gp_work_note_output_locked (GpFrame *call)
{
  const GpNode *node = call->node;
  const GpInputs *inputs = &call->port->inputs;

  call->settled = call->n_inputs == 1 && inputs->next == inputs->tail &&
      node->calls_begun - node->calls_ended == 1 && node->n_inputs == 1 &&
      node->level == NULL;
}

/* Returns FALSE if the call has to be ended under the lock. */
GP_HOT gboolean
gp_work_put_aside (GpThread *thread, const GpFrame *call)
{
  guint64 wall_ns = call->work.wall_ns;

  if (!call->settled || call->flags & GP_FRAME_SPECIAL ||
      call->work.off_cpu_ns != 0 || wall_ns >= G_MAXUINT32)
    return FALSE;
  gp_trace_call (thread, call, 1, wall_ns);
  gp_store (&call->node->unbooked_ns, (guint32) wall_ns + 1);
  return TRUE;
}

/* @port is the element's sink pad, or NULL if it has lost that. */
GP_HOT void
gp_work_book_locked (GpNode *node, GpPort *port)
{
  guint64 wall_ns = gp_load (&node->unbooked_ns);

  if (wall_ns-- == 0)
    return;
  gp_store (&node->unbooked_ns, 0);
  node->calls_ended++;
  if (port != NULL)
    port->work.wall_ns += wall_ns;
  gp_histogram_add_through (&node->time, &node->time_batch, wall_ns);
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
