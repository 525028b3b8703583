/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/crossing.h"

#include "measure/arrival.h"
#include "measure/departure.h"
#include "measure/refresh.h"

/* With any of these, or a probe, the buffer may arrive late, elsewhere, changed
 * or never. Then it is counted in only when the peer's chain hook is seen. */
#define UNSURE_PAD_FLAGS \
  (GST_PAD_FLAG_PENDING_EVENTS | GST_PAD_FLAG_FLUSHING | GST_PAD_FLAG_EOS)

GP_HOT gboolean
is_measured (const GpLink *link)
{
  return link->measurement != NULL && gp_load (&link->measurement->enabled);
}

GP_HOT void
shift_by_offsets (
    const GpPort *from, const GpPort *to, GpPassage *passages, guint count)
{
  gint64 offset_ns =
      gp_time_add (gp_load (&from->offset_ns), gp_load (&to->offset_ns));

  for (guint i = 0; G_UNLIKELY (offset_ns != 0) && i < count; i++) {
    if (gp_passage_is_timed (&passages[i]))
      passages[i].running_ns = gp_time_add (passages[i].running_ns, offset_ns);
  }
}

GP_HOT void
release (const GpPassage *passages, guint count)
{
  for (guint i = 0; i < count; i++)
    gp_lineage_unref (passages[i].lineage);
}

GP_HOT void
deliver (GpThread *thread, GpPassage *passages, guint count)
{
  const GpFrame *call = thread->top;

  shift_by_offsets (call->caller, call->port, passages, count);
  if (G_LIKELY (call->port->role == GP_PORT_REAL))
    gp_call_begin (thread, passages, count);
  else
    gp_arrive_in_transit (thread, call->port, passages, count);
}

static void
put_off (GpThread *thread, const GpPassage *passages, guint count)
{
  GpFrame *call = thread->top;

  call->flags |= GP_FRAME_UNDELIVERED;
  if (GST_PAD_IS_BLOCKED (call->pad))
    call->flags |= GP_FRAME_BLOCKED_PAD;
  else if (!GST_PAD_HAS_PENDING_EVENTS (call->pad))
    call->flags |= GP_FRAME_PROBED;
  gp_thread_hold (thread, passages, count);
}

static void
watch_queue (const GpFrame *call, gboolean returned, guint64 now_ns)
{
  GpNode *queue = call->caller->node;

  if (call->flags & GP_FRAME_FROM_LEAKY_QUEUE)
    gp_level_note_push_edge (queue);
  else
    gp_level_sample_at (queue, call->pad, returned, now_ns);
}

GP_HOT void
push (GpThread *thread, GstPad *pad, GstBuffer *const *buffers,
    GpPassage *passages, guint count)
{
  guint unsure = (GST_OBJECT_FLAGS (pad) & UNSURE_PAD_FLAGS) | pad->num_probes;
  const GpLink *link = G_UNLIKELY (unsure) && GST_PAD_HAS_PENDING_EVENTS (pad)
      ? gp_refresh_link (thread, pad)
      : gp_get_link (thread, pad);

  if (G_UNLIKELY (!is_measured (link) || count == 0)) {
    gp_thread_enter_unmeasured (thread, GP_FRAME_PUSH, link);
    return;
  }

  gp_links_look_ahead (&thread->links, link);
  GpFrameFlags flags = gp_depart (thread, link->port, buffers, passages, count);
  GpFrame *call = gp_thread_enter (thread, GP_FRAME_PUSH, link);

  call->flags = flags;
  if (G_UNLIKELY (flags & GP_FRAME_FROM_QUEUE))
    watch_queue (call, FALSE, thread->last_ns);
  if (G_UNLIKELY (unsure))
    put_off (thread, passages, count);
  else
    deliver (thread, passages, count);
  release (passages, count);
}

void
gp_on_push (GObject *tracer, guint64 ts, GstPad *pad, GstBuffer *buffer)
{
  GpPassage passage;

  push (gp_thread_at (ts), pad, &buffer, &passage, 1);
}

/* Puts the list's buffers into the thread's scratch space, with room for their
 * passages. */
static guint
unpack (GpThread *thread, GstBufferList *list)
{
  guint count = gst_buffer_list_length (list);

  gp_thread_reserve_scratch (thread, count);
  for (guint i = 0; i < count; i++)
    thread->buffers[i] = gst_buffer_list_get (list, i);
  return count;
}

void
gp_on_push_list (GObject *tracer, guint64 ts, GstPad *pad, GstBufferList *list)
{
  GpThread *thread = gp_thread_at (ts);
  guint count = unpack (thread, list);

  push (thread, pad, thread->buffers, thread->passages, count);
}

/* Time in a probe is that of the pad's element, unless the probe blocks. Time
 * spent sending events again is nobody's. */
static void
end_time_before_delivery (GpThread *thread)
{
  GpFrame *call = thread->top;
  GpPort *from = call->caller;

  if (call->flags & GP_FRAME_PROBED) {
    gp_work_add (&call[-1].work, call->work);
  } else if (call->flags & GP_FRAME_BLOCKED_PAD && from->role == GP_PORT_REAL) {
    gp_lock (&from->node->lock);
    from->waits.blocked_ns += MIN (call->work.off_cpu_ns,
        gp_pauses_elapsed (
            gp_node_pauses (from->node), call->start_ns, thread->last_ns));
    gp_unlock (&from->node->lock);
  }
  call->work = (GpWork){ 0 };
  call->start_ns = thread->last_ns;
  call->flags &= ~GP_FRAME_UNDELIVERED;
}

static void
deliver_late (GpThread *thread, GstBuffer *const *buffers, guint count)
{
  GpPassage *passages = thread->passages;
  guint n_held;

  end_time_before_delivery (thread);
  const GpLink *link = gp_get_link (thread, thread->top->pad);
  const GpPassage *held = gp_thread_get_held (thread, &n_held);

  for (guint i = 0; i < count; i++)
    gp_passage_follow (&passages[i], buffers[i], &link->port->timing,
        &held[MIN (i, n_held - 1)]);
  gp_thread_release_held (thread);

  thread->top->port = link->peer;
  if (count > 0 && is_measured (link))
    deliver (thread, passages, count);
  release (passages, count);
}

GP_HOT gboolean
is_awaited (const GpThread *thread, const GstPad *pad)
{
  return thread != NULL &&
      G_UNLIKELY (thread->top->flags & GP_FRAME_UNDELIVERED) &&
      GST_PAD_PEER (thread->top->pad) == pad;
}

void
gp_on_chain (GObject *tracer, guint64 ts, GstPad *pad, GstBuffer *buffer)
{
  if (is_awaited (gp_current_thread, pad)) {
    GpThread *thread = gp_thread_at (ts);

    gp_thread_reserve_scratch (thread, 1);
    thread->buffers[0] = buffer;
    deliver_late (thread, thread->buffers, 1);
  }
}

void
gp_on_chain_list (GObject *tracer, guint64 ts, GstPad *pad, GstBufferList *list)
{
  if (is_awaited (gp_current_thread, pad)) {
    GpThread *thread = gp_thread_at (ts);
    guint count = unpack (thread, list);

    deliver_late (thread, thread->buffers, count);
  }
}

/* After these a task is parked, for a time that is nobody's. */
static gboolean
parks_the_thread (GstFlowReturn result)
{
  return result == GST_FLOW_FLUSHING || result == GST_FLOW_EOS;
}

static void
end_unusual_push (GpThread *thread, GstFlowReturn result)
{
  const GpFrame *call = thread->top;

  if (call->flags & GP_FRAME_UNDELIVERED)
    end_time_before_delivery (thread);
  if (call->flags & GP_FRAME_ENDS_SPAN && result == GST_FLOW_OK)
    gp_taps_end_at_return (thread);
  if (call->flags & GP_FRAME_ENDS_TURN)
    gp_trace_turn (thread, call->caller->node);
  if (call->flags & GP_FRAME_FROM_QUEUE)
    watch_queue (call, TRUE, thread->last_ns);
  if (call->flags & GP_FRAME_HOLDS)
    gp_thread_release_held (thread);
  thread->root_interrupted |= parks_the_thread (result);
}

void
gp_on_pushed (GObject *tracer, guint64 ts, GstPad *pad, GstFlowReturn result)
{
  GpThread *thread = gp_thread_end_call (GP_FRAME_PUSH, pad, ts);

  if (G_UNLIKELY (thread == NULL))
    return;
  if (G_LIKELY (thread->top->node != NULL))
    gp_call_end (thread, result);
  if (G_UNLIKELY (thread->top->flags != 0 || result != GST_FLOW_OK))
    end_unusual_push (thread, result);
  thread->top--;
}

/* The time between pulls goes into the sample of the next output; a sink has
 * none, so there each pull ends one. */
static void
drive_by_pulling (GpThread *thread, GpPort *port)
{
  GpNode *node = port->node;

  gp_lock (&node->lock);
  port->flags |= GP_PAD_DRIVER;
  if (node->flags & GP_ELEMENT_SINK) {
    gp_work_end_root_locked (thread, port, 1, 0);
    gp_trace_turn (thread, node);
  } else if (thread->root_owner != node->id &&
      thread->root_owner != GP_ROOT_NEW_TASK) {
    gp_thread_restart_root (thread, node->id);
  }
  gp_unlock (&node->lock);
}

void
gp_on_pull (
    GObject *tracer, guint64 ts, GstPad *pad, guint64 offset, guint size)
{
  GpThread *thread = gp_thread_at (ts);
  const GpLink *link = gp_get_link (thread, pad);

  if (!is_measured (link)) {
    gp_thread_enter_unmeasured (thread, GP_FRAME_PULL, link);
    return;
  }
  if (thread->top->kind == GP_FRAME_ROOT && link->port->role == GP_PORT_REAL)
    drive_by_pulling (thread, link->port);

  GpFrame *call = gp_thread_enter (thread, GP_FRAME_PULL, link);
  call->flags = GP_FRAME_MEASURED_PULL;
  if (call->port->role == GP_PORT_REAL) {
    call->node = call->port->node;
    gp_store (&call->port->thread, thread->id);
    gp_store (&call->port->entered_ns, call->start_ns);
  }
}

static void
hand_back (GpThread *thread, GpPort *from, GpPort *to, GpPassage *passage)
{
  shift_by_offsets (from, to, passage, 1);
  if (to->role == GP_PORT_REAL) {
    gp_lock (&to->node->lock);
    to->flags |= GP_PAD_PULL_MODE;
    gp_arrive_locked (thread, to, passage, 1);
    gp_unlock (&to->node->lock);
  } else if (thread->top->kind == GP_FRAME_PULL) {
    gp_arrive_in_transit (thread, to, passage, 1);
  }
  release (passage, 1);
}

void
gp_on_pulled (GObject *tracer, guint64 ts, GstPad *pad, GstBuffer *buffer,
    GstFlowReturn result)
{
  GpThread *thread = gp_thread_end_call (GP_FRAME_PULL, pad, ts);

  if (thread == NULL)
    return;

  GpFrame *call = thread->top;
  GpPort *from = call->port;
  GpPort *to = call->caller;
  gboolean crosses = call->flags & GP_FRAME_MEASURED_PULL &&
      result == GST_FLOW_OK && buffer != NULL;
  GpPassage passage;

  if (crosses)
    gp_depart (thread, from, &buffer, &passage, 1);
  if (call->node != NULL) {
    gp_store (&from->entered_ns, 0);
    gp_lock (&call->node->lock);
    if (crosses)
      gp_work_end_pull_locked (thread, call);
    gp_unlock (&call->node->lock);
  }
  thread->root_interrupted |= result == GST_FLOW_FLUSHING;
  gp_thread_leave (thread);
  if (crosses)
    hand_back (thread, from, to, &passage);
}
