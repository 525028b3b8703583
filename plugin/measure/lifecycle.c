/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/lifecycle.h"

#include "base/clock.h"
#include "measure/node.h"
#include "measure/roster.h"
#include "measure/scan.h"
#include "measure/spans.h"
#include "measure/thread.h"

/* If buffers still move this long after an error, the application has chosen
 * to carry on. */
#define CARRIED_ON_NS (500 * GST_MSECOND)

/* A shorter stop, such as on the way through PAUSED, stays in the rates:
 * leaving out the gap that it falls in would change them more. */
#define NOTICEABLE_STOP_NS (20 * GST_MSECOND)

static GpRunListener listener;

void
gp_lifecycle_set_listener (GpRunListener run_listener)
{
  listener = run_listener;
}

static gboolean
advance_stage (GpMeasurement *self, GpStage from, GpStage to)
{
  return atomic_compare_exchange_strong (&self->stage, &from, to);
}

static void
resume (GpMeasurement *self)
{
  guint64 now_ns = gp_now_ns ();
  guint64 began_ns = gp_pauses_end (&self->pauses, now_ns);
  guint64 prerolled_ns = atomic_exchange (&self->prerolled_ns, 0);
  guint64 stood_ns = MAX (began_ns ? gp_time_since (began_ns, now_ns) : 0,
      prerolled_ns ? gp_time_since (prerolled_ns, now_ns) : 0);

  if (began_ns != 0)
    gp_spans_skip (self->spans, began_ns, now_ns);
  if (stood_ns > NOTICEABLE_STOP_NS)
    gp_store (&self->flowing_since_ns, now_ns);
}

/* If the application asks for PLAYING meanwhile, its resuming may be over
 * before the pause begins here. */
static void
pause_if_meant (GpMeasurement *self, GstElement *root)
{
  if (GST_STATE_TARGET (root) != GST_STATE_PAUSED)
    return;
  gp_pauses_begin (&self->pauses, gp_now_ns ());
  if (GST_STATE_TARGET (root) == GST_STATE_PLAYING)
    resume (self);
}

/* A live pipeline goes to PLAYING again when its sinks have prerolled, without
 * anything having waited. */
static void
play (GpMeasurement *self)
{
  if (gp_load (&self->stage) == GP_STAGE_FINISHED && !gp_load (&self->rewound))
    return;
  if (!atomic_exchange (&self->playing, TRUE) ||
      gp_pauses_is_paused (&self->pauses))
    resume (self);
}

/* Prerolling is movement, also after a seek in a pause. */
static void
preroll (GpMeasurement *self)
{
  gp_store (&self->playing, FALSE);
  resume (self);
}

static void
start (GpMeasurement *self, GpStage from)
{
  if (!advance_stage (self, from, GP_STAGE_RUNNING))
    return;
  gp_roster_thaw (self);
  gp_store (&self->recorder, NULL);
  gp_spans_clear (self->spans);
  gp_measurement_set_enabled (self, FALSE);
  preroll (self);
  gp_store (&self->flowing_since_ns, gp_now_ns ());
  listener (self, GP_RUN_STARTED);
}

void
gp_lifecycle_start_if_new (GpMeasurement *self)
{
  start (self, GP_STAGE_NEW);
}

/* A take that is under way does the same. */
static void
scan_unless_taking (GpMeasurement *self)
{
  if (!g_mutex_trylock (&self->take_lock))
    return;
  gp_scan (self);
  g_mutex_unlock (&self->take_lock);
}

/* The last look at the graph, before its elements take it apart. */
static void
begin_stopping (GpMeasurement *self)
{
  if (!gp_measurement_is_active (self))
    return;
  gp_pauses_begin (&self->pauses, gp_now_ns ());
  if (gp_load (&self->enabled))
    scan_unless_taking (self);
  gp_roster_freeze (self);
  gp_store (&self->stage, GP_STAGE_STOPPING);
}

void
gp_lifecycle_stop (GpMeasurement *self)
{
  begin_stopping (self);
  if (!advance_stage (self, GP_STAGE_STOPPING, GP_STAGE_STOPPED))
    return;
  listener (self, GP_RUN_STOPPED);
  gp_roster_thaw (self);
}

static void
continue_from (GpMeasurement *self, GpStage from)
{
  g_autoptr (GstElement) root = gp_measurement_get_pipeline (self);

  if (root == NULL || !advance_stage (self, from, GP_STAGE_RUNNING))
    return;
  if (from == GP_STAGE_FINISHED && GST_STATE_TARGET (root) == GST_STATE_PLAYING)
    resume (self);
  listener (self, GP_RUN_CONTINUED);
}

gboolean
gp_lifecycle_note_buffer (GpMeasurement *self)
{
  switch (gp_load (&self->stage)) {
    case GP_STAGE_NEW:
      gp_lifecycle_start_if_new (self);
      return TRUE;
    case GP_STAGE_FINISHED:
      if (gp_load (&self->rewound))
        continue_from (self, GP_STAGE_FINISHED);
      return TRUE;
    case GP_STAGE_FAILED:
      if (gp_now_ns () < gp_load (&self->failed_ns) + CARRIED_ON_NS)
        return FALSE;
      continue_from (self, GP_STAGE_FAILED);
      return TRUE;
    default:
      return TRUE;
  }
}

static void
change_root_state (GstElement *root, GstStateChange transition)
{
  g_autoptr (GpMeasurement) self = gp_measurement_of_root (root);

  switch (transition) {
    case GST_STATE_CHANGE_READY_TO_PAUSED:
      if (gp_load (&self->stage) == GP_STAGE_STOPPING)
        gp_lifecycle_stop (self);
      advance_stage (self, GP_STAGE_STOPPED, GP_STAGE_NEW);
      /* Any other may yet be put into a pipeline. */
      if (!self->is_pipeline)
        break;
      gp_lifecycle_start_if_new (self);
      /* Spares the streaming threads the making of most records. */
      scan_unless_taking (self);
      break;
    case GST_STATE_CHANGE_PAUSED_TO_PLAYING:
      play (self);
      break;
    case GST_STATE_CHANGE_PLAYING_TO_PAUSED:
      pause_if_meant (self, root);
      break;
    case GST_STATE_CHANGE_PAUSED_TO_READY:
      begin_stopping (self);
      break;
    case GST_STATE_CHANGE_READY_TO_NULL:
      gp_lifecycle_stop (self);
      break;
    default:
      break;
  }
}

void
gp_lifecycle_on_change_state (
    GObject *tracer, guint64 ts, GstElement *element, GstStateChange transition)
{
  g_autoptr (GpNode) node = gp_node_find (element);

  if (node != NULL && transition == GST_STATE_CHANGE_READY_TO_PAUSED)
    gp_node_reset (node);
  if (node != NULL && transition == GST_STATE_CHANGE_PAUSED_TO_PLAYING)
    gp_store (&node->playing_since_ns, gp_now_ns ());
  if (GST_OBJECT_PARENT (element) == NULL && (node || GST_IS_BIN (element)))
    change_root_state (element, transition);
}

static void
note_task (GstMessage *message, guint64 ts)
{
  GstStreamStatusType type;

  gst_message_parse_stream_status (message, &type, NULL);
  if (type == GST_STREAM_STATUS_TYPE_ENTER)
    gp_thread_restart_root (gp_thread_at (ts), GP_ROOT_NEW_TASK);
}

static void
add_flags (GstElement *element, GpElementFlags flags)
{
  g_autoptr (GpNode) node = gp_node_of (element);

  gp_lock (&node->lock);
  node->flags |= flags;
  gp_unlock (&node->lock);
}

/* A source that is no GstBaseSrc shows only by this that it is live. */
static void
note_live_source (GstElement *element)
{
  if (GST_STATE_RETURN (element) == GST_STATE_CHANGE_NO_PREROLL &&
      !GST_IS_BIN (element) && element->numsinkpads == 0)
    add_flags (element, GP_ELEMENT_LIVE);
}

/* From now on this sink's branch waits for the others. */
static void
note_prerolled (GstElement *element)
{
  g_autoptr (GpNode) node = gp_node_find (element);
  guint64 none = 0;

  if (node != NULL && !gp_load (&node->measurement->playing))
    atomic_compare_exchange_strong (
        &node->measurement->prerolled_ns, &none, gp_now_ns ());
}

static void
note_root_state (GpMeasurement *self, GstElement *root, GstMessage *message)
{
  GstState old, state, pending;

  gst_message_parse_state_changed (message, &old, &state, &pending);
  if (old == GST_STATE_PAUSED && state == old && pending == old &&
      gp_measurement_is_active (self))
    preroll (self);
  if (state == GST_STATE_PAUSED && pending == GST_STATE_VOID_PENDING)
    pause_if_meant (self, root);
  if (state <= GST_STATE_READY && gp_load (&self->stage) == GP_STAGE_STOPPING)
    gp_lifecycle_stop (self);
}

static void
note_eos (GpMeasurement *self)
{
  gp_store (&self->rewound, FALSE);
  if (!advance_stage (self, GP_STAGE_RUNNING, GP_STAGE_FINISHED) &&
      !advance_stage (self, GP_STAGE_FAILED, GP_STAGE_FINISHED))
    return;
  gp_pauses_begin (&self->pauses, gp_now_ns ());
  listener (self, GP_RUN_EOS);
}

static void
note_error (GpMeasurement *self)
{
  gp_store (&self->failed_ns, gp_now_ns ());
  if (!advance_stage (self, GP_STAGE_RUNNING, GP_STAGE_FAILED))
    return;
  listener (self, GP_RUN_ERROR);
  gp_roster_foreach (self, gp_node_make_stale);
}

static void
note_root_message (GstElement *root, GstMessage *message, guint64 ts)
{
  g_autoptr (GpMeasurement) self = gp_measurement_of_root (root);
  GpThread *thread = gp_current_thread ? gp_thread_at (ts) : NULL;

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS)
    note_eos (self);
  else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
    note_error (self);
  else if (GST_MESSAGE_SRC (message) == GST_OBJECT_CAST (root))
    note_root_state (self, root, message);

  /* Taking the last profile is not the work of the element that posts. */
  if (thread != NULL)
    gp_thread_skip (thread, gp_now_ns ());
}

void
gp_lifecycle_on_message (
    GObject *tracer, guint64 ts, GstElement *element, GstMessage *message)
{
  GstMessageType type = GST_MESSAGE_TYPE (message);

  if (type == GST_MESSAGE_STREAM_STATUS)
    note_task (message, ts);
  if (type == GST_MESSAGE_QOS && !GST_IS_BIN (element))
    add_flags (element, GP_ELEMENT_DROPS_LATE);
  if (type == GST_MESSAGE_ASYNC_DONE)
    note_prerolled (element);
  if (type == GST_MESSAGE_STATE_CHANGED)
    note_live_source (element);
  if (GST_OBJECT_PARENT (element) == NULL && GST_IS_BIN (element) &&
      (type == GST_MESSAGE_EOS || type == GST_MESSAGE_ERROR ||
          type == GST_MESSAGE_STATE_CHANGED))
    note_root_message (element, message, ts);
}
