/* SPDX-License-Identifier: LGPL-2.1-or-later */

#define GST_USE_UNSTABLE_API

#include "witness.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"

#define MAX_DEPTH 128

typedef struct {
  GstPad *pad;
  /* The element that runs, or NULL where that is the caller's. */
  GtActor *actor;
  GtTime time;
  /* Whether it brings or drains buffers. */
  gboolean works;
  guint first_crossing, n_crossings;
} Call;

typedef struct {
  /* The first stands for the time between calls. */
  Call calls[MAX_DEPTH];
  guint depth;
  GtTime last;
  guint64 starved_ns;
  guint generation;
  gint schedstat;
} Thread;

/* Guards the timeline. */
static GMutex lock;
static GtTimeline *timeline;
static guint generation;

static void
thread_free (gpointer data)
{
  Thread *thread = data;

  close (thread->schedstat);
  g_free (thread);
}

static guint64
read_starved_ns (const Thread *thread)
{
  gchar text[96] = "";
  gssize size = pread (thread->schedstat, text, sizeof text - 1, 0);
  const gchar *second = size > 0 ? strchr (text, ' ') : NULL;

  return second ? strtoull (second, NULL, 10) : 0;
}

static void
time_add (GtTime *self, GtTime other)
{
  self->wall_ns += other.wall_ns;
  self->cpu_ns += other.cpu_ns;
  self->starved_ns += other.starved_ns;
}

/* Gives the time since the thread's last hook to the call that it is in. */
static Thread *
advance (guint64 now_ns)
{
  static GPrivate current = G_PRIVATE_INIT (thread_free);
  Thread *thread = g_private_get (&current);

  if (!thread) {
    thread = g_new0 (Thread, 1);
    thread->schedstat = open ("/proc/thread-self/schedstat", O_CLOEXEC);
    g_private_set (&current, thread);
  }

  GtTime now = { now_ns, gp_clock_read_ns (CLOCK_THREAD_CPUTIME_ID),
    read_starved_ns (thread) };
  if (thread->generation != generation) {
    thread->generation = generation;
    thread->last = now;
    thread->starved_ns = 0;
    thread->calls[0].time = (GtTime){ 0 };
  }

  GtTime stretch = { now.wall_ns - thread->last.wall_ns,
    now.cpu_ns - thread->last.cpu_ns,
    now.starved_ns - thread->last.starved_ns };
  guint depth = thread->depth;

  while (depth > 0 && !thread->calls[depth].actor)
    depth--;
  time_add (&thread->calls[depth].time, stretch);
  thread->starved_ns += stretch.starved_ns;
  thread->last = now;
  return thread;
}

/* The port of the element that is behind @pad's peer, through any bins. */
static GtPort *
find_far_port_locked (GstPad *pad)
{
  g_autoptr (GstPad) peer = gst_pad_get_peer (pad);

  if (!GST_IS_PROXY_PAD (peer))
    return gt_timeline_get_port (timeline, peer);

  g_autoptr (GstPad) inner =
      GST_PAD (gst_proxy_pad_get_internal (GST_PROXY_PAD (peer)));
  return find_far_port_locked (inner);
}

static gboolean
has_property (gpointer object, const gchar *name)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (object), name) !=
      NULL;
}

static gboolean
add_level (gpointer object, guint64 *buffers)
{
  g_auto (GValue) level = G_VALUE_INIT;

  if (!has_property (object, "current-level-buffers"))
    return FALSE;
  g_value_init (&level, G_TYPE_UINT64);
  g_object_get_property (object, "current-level-buffers", &level);
  *buffers += g_value_get_uint64 (&level);
  return TRUE;
}

static void
note_level_locked (GtActor *actor, guint64 now_ns)
{
  /* Since GStreamer 1.28, mixers and appsink tell a level too. */
  if (!has_property (actor->element, "max-size-buffers") &&
      actor->element->numsinkpads > 0)
    return;

  GtLevel level = { now_ns };
  gboolean known = add_level (actor->element, &level.buffers);
  GHashTableIter ports;
  gpointer value;

  /* A multiqueue's level is on its pads. */
  g_hash_table_iter_init (&ports, timeline->ports);
  while (g_hash_table_iter_next (&ports, NULL, &value)) {
    const GtPort *port = value;

    if (port->actor == actor && GST_PAD_IS_SINK (port->pad))
      known |= add_level (port->pad, &level.buffers);
  }
  if (known)
    g_array_append_val (actor->levels, level);
}

static Call *
enter_locked (Thread *thread, GstPad *pad, const GtPort *far, gboolean works)
{
  g_assert (thread->depth + 1 < MAX_DEPTH);

  Call *call = &thread->calls[++thread->depth];
  *call = (Call){ pad, far ? far->actor : NULL, .works = works,
    .first_crossing = timeline->crossings->len };
  return call;
}

/* @actor moves a buffer, so what the thread did just before was for that. */
static void
credit_locked (Thread *thread, GtActor *actor)
{
  thread->calls[thread->depth].works = TRUE;
  if (thread->depth == 0) {
    actor->has_thread = TRUE;
    time_add (&actor->between_calls, thread->calls[0].time);
    thread->calls[0].time = (GtTime){ 0 };
  }
}

static void
begin_push (guint64 now_ns, GstPad *pad, GstBuffer *buffer, GstBufferList *list)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  GtPort *from = timeline ? gt_timeline_get_port (timeline, pad) : NULL;

  if (!from)
    return;

  Thread *thread = advance (now_ns);
  GtPort *to = find_far_port_locked (pad);

  credit_locked (thread, from->actor);
  note_level_locked (from->actor, now_ns);

  Call *call = enter_locked (thread, pad, to, TRUE);
  call->n_crossings = list ? gst_buffer_list_length (list) : 1;
  for (guint i = 0; i < call->n_crossings; i++)
    gt_timeline_add_crossing (
        timeline, from, to, list ? gst_buffer_list_get (list, i) : buffer)
        ->at_ns = now_ns;
}

static void
on_push (GObject *tracer, guint64 now_ns, GstPad *pad, GstBuffer *buffer)
{
  begin_push (now_ns, pad, buffer, NULL);
}

static void
on_push_list (GObject *tracer, guint64 now_ns, GstPad *pad, GstBufferList *list)
{
  begin_push (now_ns, pad, NULL, list);
}

/* Returns NULL if the call's start was not recorded. */
static const Call *
leave_locked (guint64 now_ns, GstPad *pad, gboolean flushed)
{
  Thread *thread = timeline ? advance (now_ns) : NULL;

  if (!thread || thread->depth == 0 || thread->calls[thread->depth].pad != pad)
    return NULL;

  const Call *call = &thread->calls[thread->depth--];
  if (call->actor)
    time_add (
        call->works && !flushed ? &call->actor->in_calls : &call->actor->aside,
        call->time);
  timeline->most_starved_ns =
      MAX (timeline->most_starved_ns, thread->starved_ns);
  return call;
}

static void
on_pushed (GObject *tracer, guint64 now_ns, GstPad *pad, GstFlowReturn flow)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  const Call *call = leave_locked (now_ns, pad, flow == GST_FLOW_FLUSHING);

  for (guint i = 0; call && i < call->n_crossings; i++) {
    GtCrossing *crossing =
        gt_crossing_at (timeline->crossings, call->first_crossing + i);

    crossing->returned_ns = now_ns;
    crossing->accepted = flow == GST_FLOW_OK;
    /* A bin may hold a buffer up until it has plugged what takes it. */
    if (!crossing->to && crossing->accepted)
      crossing->to = find_far_port_locked (pad);
  }
  if (call && call->actor)
    note_level_locked (call->actor, now_ns);
}

static void
on_pull (GObject *tracer, guint64 now_ns, GstPad *pad)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (!timeline)
    return;

  Thread *thread = advance (now_ns);
  GtPort *to = gt_timeline_get_port (timeline, pad);
  GtPort *from = find_far_port_locked (pad);

  /* Type finding calls its peer directly, so only a ghost pad's pull shows. */
  if (!to && (!from || thread->calls[thread->depth].actor == from->actor))
    return;
  if (to) {
    to->actor->pulls = TRUE;
    credit_locked (thread, to->actor);
  }
  enter_locked (thread, pad, from, TRUE);
}

static void
on_pulled (GObject *tracer, guint64 now_ns, GstPad *pad, GstBuffer *buffer)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (!leave_locked (now_ns, pad, FALSE) || !buffer)
    return;

  GtCrossing *crossing = gt_timeline_add_crossing (timeline,
      find_far_port_locked (pad), gt_timeline_get_port (timeline, pad), buffer);
  crossing->at_ns = crossing->returned_ns = now_ns;
  crossing->accepted = TRUE;
}

static void
on_event (GObject *tracer, guint64 now_ns, GstPad *pad, GstEvent *event)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (!timeline || !GST_PAD_IS_SRC (pad) || !GST_EVENT_IS_SERIALIZED (event) ||
      !gt_timeline_get_port (timeline, pad))
    return;

  GtPort *to = find_far_port_locked (pad);
  gboolean flushes = GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP;

  enter_locked (advance (now_ns), pad, to, FALSE);
  timeline->interrupted |= flushes;
  if (to && (flushes || GST_EVENT_TYPE (event) == GST_EVENT_STREAM_START))
    to->epoch++;
}

/* An allocation query waits for a queue to run empty, which is nobody's work.
 */
static void
on_query (GObject *tracer, guint64 now_ns, GstPad *pad, GstQuery *query)
{
  if (!GST_QUERY_IS_SERIALIZED (query))
    return;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  GtPort *port = timeline ? gt_timeline_get_port (timeline, pad) : NULL;

  if (port)
    enter_locked (advance (now_ns), pad, port, FALSE);
}

static void
on_event_sent (GObject *tracer, guint64 now_ns, GstPad *pad)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (GST_PAD_IS_SRC (pad))
    leave_locked (now_ns, pad, FALSE);
}

static void
on_answered (GObject *tracer, guint64 now_ns, GstPad *pad, GstQuery *query)
{
  if (!GST_QUERY_IS_SERIALIZED (query))
    return;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  leave_locked (now_ns, pad, FALSE);
}

static GtPause *
last_pause_locked (void)
{
  GArray *pauses = timeline->pauses;

  return pauses->len ? &g_array_index (pauses, GtPause, pauses->len - 1) : NULL;
}

static void
on_changing_state (
    GObject *tracer, guint64 now_ns, GstElement *element, GstStateChange change)
{
  if (!GST_IS_PIPELINE (element))
    return;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  GtPause endless = { { (gdouble) now_ns, G_MAXDOUBLE },
    gt_exactly (G_MAXDOUBLE) };
  GtPause *pause = timeline ? last_pause_locked () : NULL;

  if (!timeline)
    return;
  if (change == GST_STATE_CHANGE_READY_TO_PAUSED && timeline->started_ns)
    timeline->interrupted = TRUE;
  else if (change == GST_STATE_CHANGE_READY_TO_PAUSED)
    timeline->started_ns = now_ns;

  else if (change == GST_STATE_CHANGE_PAUSED_TO_READY)
    timeline->stopped_ns = now_ns;
  else if (change == GST_STATE_CHANGE_PAUSED_TO_PLAYING)
    g_array_append_val (timeline->resumptions, now_ns);

  /* The time until the next run is no pause: no buffer sits through it. */
  if (pause && pause->to_ns.low > (gdouble) now_ns &&
      (change == GST_STATE_CHANGE_PAUSED_TO_PLAYING ||
          change == GST_STATE_CHANGE_PAUSED_TO_READY))
    pause->to_ns = gt_exactly ((gdouble) now_ns);

  /* A pipeline that is to stay in PAUSED pauses once it has prerolled. */
  if (change == GST_STATE_CHANGE_PLAYING_TO_PAUSED ||
      (change == GST_STATE_CHANGE_READY_TO_PAUSED &&
          GST_STATE_TARGET (element) == GST_STATE_PAUSED))
    g_array_append_val (timeline->pauses, endless);
}

static void
on_changed_state (
    GObject *tracer, guint64 now_ns, GstElement *element, GstStateChange change)
{
  if (!GST_IS_PIPELINE (element))
    return;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  GtPause *pause = timeline ? last_pause_locked () : NULL;

  if (pause && change == GST_STATE_CHANGE_PLAYING_TO_PAUSED)
    pause->from_ns.high = (gdouble) now_ns;
  if (!timeline || change != GST_STATE_CHANGE_PAUSED_TO_PLAYING)
    return;
  if (!pause || !timeline->playing_ns)
    timeline->playing_ns = now_ns;
  if (pause && !timeline->stopped_ns && pause->to_ns.high == pause->to_ns.low)
    pause->to_ns.high = (gdouble) now_ns;
}

static void
on_message (
    GObject *tracer, guint64 now_ns, GstElement *element, GstMessage *message)
{
  if (!GST_IS_PIPELINE (element) ||
      GST_MESSAGE_TYPE (message) != GST_MESSAGE_ASYNC_DONE)
    return;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  GtPause *pause = timeline ? last_pause_locked () : NULL;

  if (pause && pause->to_ns.low > (gdouble) now_ns)
    pause->from_ns.high = (gdouble) now_ns;
}

typedef GstTracer GtWitness;
typedef GstTracerClass GtWitnessClass;

GType gt_witness_get_type (void);
G_DEFINE_TYPE (GtWitness, gt_witness, GST_TYPE_TRACER)

static void
gt_witness_class_init (GtWitnessClass *klass)
{
}

static void
gt_witness_init (GtWitness *self)
{
  static const struct {
    const gchar *name;
    GCallback function;
  } hooks[] = {
    { "pad-push-pre", G_CALLBACK (on_push) },
    { "pad-push-post", G_CALLBACK (on_pushed) },
    { "pad-push-list-pre", G_CALLBACK (on_push_list) },
    { "pad-push-list-post", G_CALLBACK (on_pushed) },
    { "pad-pull-range-pre", G_CALLBACK (on_pull) },
    { "pad-pull-range-post", G_CALLBACK (on_pulled) },
    { "pad-push-event-pre", G_CALLBACK (on_event) },
    { "pad-push-event-post", G_CALLBACK (on_event_sent) },
    { "pad-query-pre", G_CALLBACK (on_query) },
    { "pad-query-post", G_CALLBACK (on_answered) },
    { "element-post-message-pre", G_CALLBACK (on_message) },
    { "element-change-state-pre", G_CALLBACK (on_changing_state) },
    { "element-change-state-post", G_CALLBACK (on_changed_state) },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (hooks); i++)
    gst_tracing_register_hook (self, hooks[i].name, hooks[i].function);
}

void
gt_witness_begin (void)
{
  /* The hooks keep it alive. */
  if (generation == 0)
    gst_object_unref (
        gst_object_ref_sink (g_object_new (gt_witness_get_type (), NULL)));

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  generation++;
  timeline = gt_timeline_new ();
}

GtTimeline *
gt_witness_end (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return g_steal_pointer (&timeline);
}
