/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/events.h"

#include "measure/level.h"
#include "measure/port.h"
#include "measure/refresh.h"
#include "measure/work.h"

static gboolean
is_still_awaited (const GpNode *node, const GpPort *input)
{
  for (guint i = 0; i < node->ports->len; i++) {
    const GpPort *port = gp_node_port (node, i);

    if (port->role == GP_PORT_REAL && port->is_source &&
        !(port->flags & GP_PAD_EOS) && port->last_ns != 0 &&
        (port->feeder == NULL || port->feeder == input))
      return TRUE;
  }
  return FALSE;
}

/* What has not come out before EOS never will. */
static void
conclude_locked (GpPort *output)
{
  const GpNode *node = output->node;

  gp_level_empty_locked (output);
  for (guint i = 0; i < node->n_inputs; i++) {
    GpPort *input = gp_node_input (node, i);

    if ((output->feeder == NULL || output->feeder == input) &&
        !is_still_awaited (node, input)) {
      if (input->finished)
        gp_inputs_drop_before (&input->inputs, input->inputs.tail);
      gp_level_empty_locked (input);
    }
  }
}

static void
note_event_locked (GpPort *port, GstEventType type)
{
  switch (type) {
    case GST_EVENT_FLUSH_STOP:
      gp_port_reset_locked (port);
      break;
    case GST_EVENT_STREAM_START:
    case GST_EVENT_SEGMENT:
      if (port->flags & GP_PAD_EOS)
        port->last_ns = 0;
      port->finished = FALSE;
      port->flags &= ~GP_PAD_EOS;
      break;
    case GST_EVENT_SEGMENT_DONE:
      port->finished = TRUE;
      break;
    case GST_EVENT_EOS:
      port->finished = TRUE;
      port->flags |= GP_PAD_EOS;
      if (port->role == GP_PORT_REAL && port->is_source)
        conclude_locked (port);
      break;
    default:
      break;
  }
}

static void
note_event (GpPort *port, GstEventType type)
{
  if (port->node == NULL)
    return;
  gp_lock (&port->node->lock);
  note_event_locked (port, type);
  gp_unlock (&port->node->lock);
}

static void
end_drain (GpThread *thread)
{
  GpFrame *call = thread->top;

  if (call->kind != GP_FRAME_EVENT || call->node == NULL ||
      call->n_outputs == 0)
    return;
  gp_lock (&call->node->lock);
  gp_work_end_drain_locked (thread, call);
  gp_unlock (&call->node->lock);
}

static void
note_for_pipeline (
    GpThread *thread, GpMeasurement *measurement, GstEventType type)
{
  if (type == GST_EVENT_FLUSH_STOP || type == GST_EVENT_SEGMENT)
    gp_store (&measurement->rewound, TRUE);
  if (type == GST_EVENT_FLUSH_STOP || type == GST_EVENT_GAP ||
      type == GST_EVENT_EOS)
    gp_store (&measurement->stirred_ns, thread->last_ns);
  if (type == GST_EVENT_EOS || type == GST_EVENT_SEGMENT_DONE) {
    thread->root_interrupted = TRUE;
    /* The last profile is taken before the calls that carry EOS return. */
    end_drain (thread);
  }
}

/* So that a thread that hangs before its first buffer can be found. */
static void
note_thread (GpThread *thread, const GpLink *link)
{
  GpPort *from = link->port;
  GpPort *to = link->peer;

  if (from->role == GP_PORT_REAL && gp_load (&from->thread) == 0 &&
      thread->top->kind == GP_FRAME_ROOT &&
      thread->root_owner == GP_ROOT_NEW_TASK) {
    gp_store (&from->thread, thread->id);
    gp_lock (&from->node->lock);
    from->flags |= GP_PAD_DRIVER;
    gp_unlock (&from->node->lock);
  }
  if (to->role == GP_PORT_REAL && gp_load (&to->thread) == 0)
    gp_store (&to->thread, thread->id);
}

static gboolean
is_from_leaky_queue (const GpPort *port)
{
  gp_lock (&port->node->lock);
  gboolean leaky = (port->node->push_flags & GP_FRAME_FROM_LEAKY_QUEUE) != 0;
  gp_unlock (&port->node->lock);
  return leaky;
}

static void
enter_in_stream (GpThread *thread, const GpLink *link)
{
  GpPort *to = link->peer;

  note_thread (thread, link);
  GpFrame *call = gp_thread_enter (thread, GP_FRAME_EVENT, link);

  if (to->role == GP_PORT_REAL) {
    call->node = to->node;
    if (gp_load (&to->thread) == thread->id)
      gp_store (&to->entered_ns, call->start_ns);
  }
  if (link->port->role == GP_PORT_REAL && call[-1].kind == GP_FRAME_ROOT &&
      is_from_leaky_queue (link->port)) {
    call->flags |= GP_FRAME_FROM_LEAKY_QUEUE;
    gp_level_note_push_edge (link->port->node);
  }
}

void
gp_on_event (GObject *tracer, guint64 ts, GstPad *pad, GstEvent *event)
{
  if (!GST_PAD_IS_SRC (pad))
    return;

  GpThread *thread = gp_thread_at (ts);
  const GpLink *link = gp_resolve_link (thread, pad);
  GstEventType type = event ? GST_EVENT_TYPE (event) : GST_EVENT_UNKNOWN;

  if (type == GST_EVENT_SEGMENT || type == GST_EVENT_CAPS)
    gp_port_make_stale (link->port);
  if (link->measurement == NULL || !(type & GST_EVENT_TYPE_SERIALIZED)) {
    gp_thread_enter (thread, GP_FRAME_EVENT, link);
    return;
  }

  note_for_pipeline (thread, link->measurement, type);
  note_event (link->port, type);
  note_event (link->peer, type);
  if (type == GST_EVENT_FLUSH_STOP || !gp_load (&link->measurement->enabled))
    gp_thread_enter (thread, GP_FRAME_EVENT, link);
  else
    enter_in_stream (thread, link);
}

void
gp_on_event_pushed (GObject *tracer, guint64 ts, GstPad *pad, gboolean result)
{
  GpThread *thread = gp_thread_end_call (GP_FRAME_EVENT, pad, ts);

  if (thread == NULL)
    return;

  const GpFrame *call = thread->top;
  end_drain (thread);
  if (call->node != NULL && gp_load (&call->port->thread) == thread->id)
    gp_store (&call->port->entered_ns, 0);
  if (call->flags & GP_FRAME_FROM_LEAKY_QUEUE)
    gp_level_note_push_edge (call->caller->node);
  gp_thread_leave (thread);
}

/* A serialized query waits until the queues before its answer have drained. Its
 * hooks are not balanced in every GStreamer, so it gets no frame. */
void
gp_on_query (GObject *tracer, guint64 ts, GstPad *pad, GstQuery *query)
{
  if (gp_current_thread != NULL && GST_QUERY_IS_SERIALIZED (query))
    gp_thread_at (ts);
}

void
gp_on_query_answered (
    GObject *tracer, guint64 ts, GstPad *pad, GstQuery *query, gboolean result)
{
  if (gp_current_thread != NULL && GST_QUERY_IS_SERIALIZED (query))
    gp_thread_skip (gp_current_thread, ts + gp_hook_epoch_ns);
}
