/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/run.h"

#include "base/clock.h"
#include "emit/console.h"
#include "emit/feed.h"
#include "emit/worker.h"

/* How long the pipeline waits for its final profiles to be taken. */
#define FINISH_PATIENCE_MS 3000

struct _GpRun {
  GpMeasurement *measurement;
  /* A GRefString. */
  gchar *name;
  /* Both cause a tick. There are two so that setting the timer cannot undo a
   * streaming thread's ringing of the bell. */
  GSource *timer;
  GSource *bell;
  /* Rings that no tick has answered yet; atomic. */
  gint rings;

  /* Held by a worker that nobody waits for, for as long as it may hold the
   * pipeline. Stopping waits for it, so that the application's reference is the
   * last. It is taken before the next. */
  GMutex errand_lock;
  /* Atomic. */
  gint stopped;

  /* Guards the rest and the feeds. No code of the application's runs, and no
   * file is written, while it is held. */
  GMutex lock;
  GPtrArray *feeds;
  /* NULL until a feed wants a trace. */
  GpRecorder *recorder;
  /* The first to leave of those that want a summary. */
  GpFeed *detached;
};

/* Holds the lock, and the pipeline too: if that lost its last reference under
 * the lock, the run would be stopped from within. */
typedef struct {
  GpRun *run;
  GstElement *pipeline;
} Hold;

static Hold
hold_run (GpRun *self)
{
  Hold hold = { self };

  if (!g_atomic_int_get (&self->stopped))
    hold.pipeline = gp_measurement_get_pipeline (self->measurement);
  g_mutex_lock (&self->lock);
  return hold;
}

static void
hold_release (Hold *hold)
{
  g_mutex_unlock (&hold->run->lock);
  gst_clear_object (&hold->pipeline);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Hold, hold_release)

static gboolean
is_stopping (GstElement *pipeline)
{
  return gp_pipeline_target (pipeline) <= GST_STATE_READY;
}

static GpMoment
observe (const Hold *hold)
{
  return (GpMoment){
    .now_ns = gp_now_ns (),
    .still_ns = gp_measurement_poll_stillness (hold->run->measurement),
    .stopping = is_stopping (hold->pipeline),
  };
}

static GpFeed *
find_feed_locked (GpRun *self, const GpEmitter *emitter)
{
  for (guint i = 0; i < self->feeds->len; i++) {
    GpFeed *feed = self->feeds->pdata[i];

    if (feed->emitter == emitter)
      return feed;
  }
  return NULL;
}

/* The trace comes first, so that the profile knows each element in it. Settling
 * for a final profile adds to it once more. */
static GpProfile *
take_locked (GpRun *self, gboolean final)
{
  if (!self->recorder)
    return gp_measurement_take (self->measurement, final);

  guint64 dropped = 0;
  g_autoptr (GPtrArray) trace = gp_recorder_take (self->recorder, &dropped);
  GpProfile *profile = gp_measurement_take (self->measurement, final);
  g_autoptr (GPtrArray) rest =
      final ? gp_recorder_take (self->recorder, &dropped) : NULL;

  gp_profile_add_trace (profile, trace);
  gp_profile_add_trace (profile, rest);
  profile->trace_dropped += dropped;
  return profile;
}

static void
collect_locked (GpRun *self, gboolean final)
{
  g_autoptr (GpProfile) taken = take_locked (self, final);
  GpFeed *last = NULL;

  for (guint i = 0; i < self->feeds->len; i++) {
    GpFeed *feed = self->feeds->pdata[i];

    if (!feed->settings->enabled)
      continue;
    if (last)
      gp_feed_collect (last, gp_profile_copy (taken));
    last = feed;
  }
  if (last)
    gp_feed_collect (last, g_steal_pointer (&taken));
}

/* Measuring goes on while any feed is enabled. */
static void
apply_enabled_locked (GpRun *self, const GpFeed *except)
{
  gboolean enabled = FALSE;

  for (guint i = 0; i < self->feeds->len; i++) {
    const GpFeed *feed = self->feeds->pdata[i];

    enabled |= feed != except && feed->settings->enabled;
  }
  gp_measurement_set_enabled (self->measurement, enabled);
}

/* The feed that speaks for the pipeline on stderr, or NULL. */
static GpFeed *
find_speaker_locked (GpRun *self)
{
  for (guint i = 0; i < self->feeds->len; i++) {
    GpFeed *feed = self->feeds->pdata[i];

    if (feed->settings->summary && (feed->settings->enabled || feed->total))
      return feed;
  }
  return self->detached;
}

static void
emit_locked (GpRun *self, GpFeed *feed, const GpMoment *moment)
{
  gboolean was_stalled = feed->stalled != NULL;

  gp_feed_emit (feed, moment, FALSE);
  if (feed->stalled && !was_stalled && feed == find_speaker_locked (self))
    gp_console_announce_stall (feed->stalled);
}

static void
tick (GpRun *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->errand_lock);
  g_auto (Hold) hold = hold_run (self);
  GpMoment moment = observe (&hold);
  guint64 next_ns = G_MAXUINT64;
  gboolean collected = FALSE;

  for (guint i = 0; i < self->feeds->len; i++) {
    GpFeed *feed = self->feeds->pdata[i];

    if (gp_feed_is_due (feed, &moment)) {
      if (!collected)
        collect_locked (self, FALSE);
      collected = TRUE;
      emit_locked (self, feed, &moment);
    }

    guint64 wanted_ns = gp_feed_watch (feed, &moment);

    next_ns = MIN (next_ns, wanted_ns);
  }
  if (next_ns != G_MAXUINT64)
    g_source_set_ready_time (self->timer, (gint64) (next_ns / 1000 + 1));
}

static void
answer_rings (gpointer data)
{
  g_autoptr (GpRun) self = data;
  gint rings;

  do {
    rings = g_atomic_int_get (&self->rings);
    tick (self);
  } while (!g_atomic_int_compare_and_exchange (&self->rings, rings, 0));
}

static gboolean
ring (gpointer data)
{
  GpRun *self = data;

  if (g_atomic_int_add (&self->rings, 1) == 0)
    gp_worker_start (answer_rings, gp_run_ref (self));
  return G_SOURCE_CONTINUE;
}

void
gp_run_wake (GpRun *self)
{
  g_source_set_ready_time (self->bell, 0);
}

static GSource *
alarm_new (GpRun *self)
{
  return gp_alarm_new (ring, gp_run_ref (self), (GDestroyNotify) gp_run_unref);
}

GpRun *
gp_run_new (GpMeasurement *measurement, const gchar *name)
{
  GpRun *self = g_atomic_rc_box_new0 (GpRun);

  self->measurement = gp_measurement_ref (measurement);
  self->name = g_ref_string_new (name);
  self->feeds = g_ptr_array_new_with_free_func ((GDestroyNotify) gp_feed_unref);
  g_mutex_init (&self->errand_lock);
  g_mutex_init (&self->lock);
  self->timer = alarm_new (self);
  self->bell = alarm_new (self);
  return self;
}

GpRun *
gp_run_ref (GpRun *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
run_clear (gpointer data)
{
  GpRun *self = data;

  g_source_unref (self->bell);
  g_source_unref (self->timer);
  g_mutex_clear (&self->lock);
  g_mutex_clear (&self->errand_lock);
  g_ptr_array_unref (self->feeds);
  g_ref_string_release (self->name);
  gp_measurement_unref (self->measurement);
}

void
gp_run_unref (GpRun *self)
{
  g_atomic_rc_box_release_full (self, run_clear);
}

const gchar *
gp_run_get_name (GpRun *self)
{
  return self->name;
}

gchar *
gp_name_make_unique (const gchar *name,
    gboolean (*is_taken) (const gchar *name, gpointer data), gpointer data)
{
  gchar *unique = g_strdup (name);

  for (guint number = 2; is_taken (unique, data); number++) {
    g_free (unique);
    unique = g_strdup_printf ("%s#%u", name, number);
  }
  return unique;
}

static gboolean
is_feed_name (const gchar *name, gpointer data)
{
  const GPtrArray *feeds = data;

  for (guint i = 0; i < feeds->len; i++) {
    if (g_str_equal (((GpFeed *) feeds->pdata[i])->name, name))
      return TRUE;
  }
  return FALSE;
}

static gboolean
has_feed (GpRun *self, const GpEmitter *emitter)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return find_feed_locked (self, emitter) != NULL;
}

void
gp_run_attach (GpRun *self, GpEmitter *emitter)
{
  if (has_feed (self, emitter))
    return;

  g_autoptr (GstElement) element = gp_emitter_get_element (emitter);
  g_autofree gchar *name =
      element ? gst_element_get_name (element) : g_strdup ("graphprofile");
  g_autoptr (GpFeed) feed = gp_feed_new (emitter, self->measurement);
  g_auto (Hold) hold = hold_run (self);

  if (!feed || g_atomic_int_get (&self->stopped) ||
      find_feed_locked (self, emitter))
    return;

  g_autofree gchar *unique =
      gp_name_make_unique (name, is_feed_name, self->feeds);

  feed->name = g_ref_string_new (unique);
  feed->pipeline_name = g_ref_string_acquire (self->name);
  if (feed->recorder)
    self->recorder = feed->recorder;
  /* What came before is the others' alone. */
  if (self->feeds->len > 0)
    collect_locked (self, FALSE);
  g_ptr_array_add (self->feeds, g_steal_pointer (&feed));
  apply_enabled_locked (self, NULL);
  gp_run_wake (self);
}

void
gp_run_update (GpRun *self, GpEmitter *emitter)
{
  g_auto (Hold) hold = hold_run (self);
  g_autoptr (GpSettings) wanted = gp_emitter_copy_settings (emitter);
  GpFeed *feed = find_feed_locked (self, emitter);

  if (!feed)
    return;

  feed->settings->interval_ms = wanted->interval_ms;
  feed->settings->stall_timeout_ms = wanted->stall_timeout_ms;
  feed->settings->post_messages = wanted->post_messages;
  feed->settings->summary = wanted->summary;
  if (feed->settings->enabled != wanted->enabled) {
    apply_enabled_locked (self, feed);
    collect_locked (self, FALSE);
    feed->settings->enabled = wanted->enabled;
    feed->interval_start_ns = gp_now_ns ();
    apply_enabled_locked (self, NULL);
  }
  gp_run_wake (self);
}

void
gp_run_capture (GpRun *self, GpEmitter *emitter)
{
  g_auto (Hold) hold = hold_run (self);
  GpFeed *feed = find_feed_locked (self, emitter);

  if (!feed || !feed->settings->enabled)
    return;

  GpMoment moment = observe (&hold);

  collect_locked (self, FALSE);
  emit_locked (self, feed, &moment);
}

/* An element's first profile comes before its last, however short the run. */
static void
emit_first_locked (GpRun *self, GpFeed *feed, const GpMoment *moment)
{
  GpSchedule *schedule = gp_emitter_get_schedule (feed->emitter);

  if (feed->total || !feed->settings->enabled ||
      !gp_schedule_is_requested (schedule))
    return;
  collect_locked (self, FALSE);
  emit_locked (self, feed, moment);
}

typedef struct {
  GpRun *run;
  GpEmitter *emitter;
  GpOutlet *pad;
} PadEnding;

static void
end_pad (gpointer data)
{
  g_autofree PadEnding *ending = data;
  g_autoptr (GpRun) self = ending->run;
  g_autoptr (GpEmitter) emitter = ending->emitter;
  g_autoptr (GpOutlet) pad = ending->pad;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->errand_lock);
  g_auto (Hold) hold = hold_run (self);
  GpFeed *feed = find_feed_locked (self, emitter);

  if (feed) {
    GpMoment moment = observe (&hold);

    emit_first_locked (self, feed, &moment);
    collect_locked (self, FALSE);
    gp_feed_emit_on_pad (feed, pad);
  }
  gp_outlet_close (pad);
}

void
gp_run_end_pad (GpRun *self, GpEmitter *emitter, GpOutlet *pad)
{
  PadEnding *ending = g_new (PadEnding, 1);

  *ending = (PadEnding){ gp_run_ref (self), gp_emitter_ref (emitter),
    gp_outlet_ref (pad) };
  gp_worker_start (end_pad, ending);
}

GpProfile *
gp_run_copy_whole (GpRun *self, GpEmitter *emitter)
{
  g_auto (Hold) hold = hold_run (self);
  GpFeed *feed = find_feed_locked (self, emitter);

  if (!feed)
    return NULL;
  collect_locked (self, FALSE);
  return gp_feed_copy_whole (feed);
}

void
gp_run_continue (GpRun *self)
{
  g_auto (Hold) hold = hold_run (self);

  for (guint i = 0; i < self->feeds->len; i++)
    ((GpFeed *) self->feeds->pdata[i])->ended = FALSE;
  gp_run_wake (self);
}

typedef enum {
  ENDING_EOS,
  ENDING_ERROR,
  ENDING_DETACH,
  ENDING_STOP,
} EndingKind;

typedef struct {
  GpRun *run;
  EndingKind kind;
  /* The one that detaches. */
  GpEmitter *emitter;
} Ending;

static Ending *
ending_new (GpRun *self, EndingKind kind, GpEmitter *emitter)
{
  Ending *ending = g_new (Ending, 1);

  *ending = (Ending){ gp_run_ref (self), kind, emitter };
  return ending;
}

static void
remove_feeds_locked (GpRun *self, const GPtrArray *leaving)
{
  for (guint i = 0; i < leaving->len; i++) {
    GpFeed *feed = leaving->pdata[i];

    gp_feed_end (feed);
    if (!self->detached && feed->settings->summary && feed->total)
      self->detached = gp_feed_ref (feed);
    g_ptr_array_remove (self->feeds, feed);
  }
  apply_enabled_locked (self, NULL);
}

static GPtrArray *
emit_finals (GpRun *self, const Ending *ending)
{
  GPtrArray *feeds =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gp_feed_unref);
  g_auto (Hold) hold = hold_run (self);
  GpMoment moment = observe (&hold);

  moment.stopping |=
      ending->kind == ENDING_ERROR || ending->kind == ENDING_STOP;
  for (guint i = 0; i < self->feeds->len; i++) {
    GpFeed *feed = self->feeds->pdata[i];

    if (ending->kind != ENDING_DETACH || feed->emitter == ending->emitter) {
      emit_first_locked (self, feed, &moment);
      g_ptr_array_add (feeds, gp_feed_ref (feed));
    }
  }

  if (feeds->len > 0)
    collect_locked (self, ending->kind != ENDING_DETACH);
  for (guint i = 0; i < feeds->len; i++)
    gp_feed_emit (feeds->pdata[i], &moment, TRUE);

  if (ending->kind == ENDING_STOP) {
    const GpFeed *speaker = find_speaker_locked (self);

    if (speaker && speaker->total)
      gp_console_print_summary (speaker->total);
    remove_feeds_locked (self, feeds);
    g_clear_pointer (&self->detached, gp_feed_unref);
    g_atomic_int_set (&self->stopped, TRUE);
    g_source_destroy (self->timer);
    g_source_destroy (self->bell);
  } else if (ending->kind == ENDING_DETACH) {
    remove_feeds_locked (self, feeds);
  }
  return feeds;
}

static gpointer
carry_out (gpointer data)
{
  g_autofree Ending *ending = data;
  g_autoptr (GpRun) self = ending->run;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->errand_lock);

  return emit_finals (self, ending);
}

/* The profiles are taken on a worker because this thread may hold a lock that
 * taking needs: queue2, for one, posts its errors with its own held. */
static void
finish (GpRun *self, EndingKind kind, GpEmitter *emitter)
{
  g_autoptr (GPtrArray) feeds =
      gp_worker_call (carry_out, ending_new (self, kind, emitter),
          (GDestroyNotify) g_ptr_array_unref, FINISH_PATIENCE_MS);

  for (guint i = 0; feeds && i < feeds->len; i++) {
    gp_feed_post_final (feeds->pdata[i]);
    if (kind == ENDING_DETACH || kind == ENDING_STOP)
      gp_feed_flush (feeds->pdata[i]);
  }
}

void
gp_run_end (GpRun *self, gboolean failed)
{
  finish (self, failed ? ENDING_ERROR : ENDING_EOS, NULL);
}

void
gp_run_detach (GpRun *self, GpEmitter *emitter)
{
  g_autoptr (GstElement) pipeline =
      gp_measurement_get_pipeline (self->measurement);

  /* Otherwise the final profile comes when all threads have stopped. */
  if (!is_stopping (pipeline))
    finish (self, ENDING_DETACH, emitter);
}

void
gp_run_stop (GpRun *self)
{
  finish (self, ENDING_STOP, NULL);
}

static void
carry_out_unheard (gpointer ending)
{
  g_ptr_array_unref (carry_out (ending));
}

void
gp_run_abandon (GpRun *self)
{
  if (!g_atomic_int_get (&self->stopped))
    gp_worker_start (carry_out_unheard, ending_new (self, ENDING_STOP, NULL));
}
