/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "base/clock.h"
#include "emit/console.h"
#include "emit/feed-timing.h"
#include "emit/run-private.h"
#include "emit/worker.h"

GpHold
gp_run_hold (GpRun *self)
{
  GpHold hold = { self };

  if (!g_atomic_int_get (&self->stopped))
    hold.pipeline = gp_measurement_get_pipeline (self->measurement);
  g_mutex_lock (&self->lock);
  return hold;
}

void
gp_hold_release (GpHold *hold)
{
  g_mutex_unlock (&hold->run->lock);
  gst_clear_object (&hold->pipeline);
}

GpMoment
gp_hold_observe (const GpHold *hold)
{
  return (GpMoment){
    .now_ns = gp_now_ns (),
    .still_ns = gp_measurement_poll_stillness (hold->run->measurement),
    .stopping = gp_pipeline_target (hold->pipeline) <= GST_STATE_READY,
  };
}

GpFeed *
gp_run_find_feed_locked (GpRun *self, const GpEmitter *emitter)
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

void
gp_run_collect_locked (GpRun *self, gboolean final)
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

void
gp_run_apply_enabled_locked (GpRun *self, const GpFeed *except)
{
  gboolean enabled = FALSE;

  for (guint i = 0; i < self->feeds->len; i++) {
    const GpFeed *feed = self->feeds->pdata[i];

    enabled |= feed != except && feed->settings->enabled;
  }
  gp_measurement_set_enabled (self->measurement, enabled);
}

GpFeed *
gp_run_find_speaker_locked (GpRun *self)
{
  for (guint i = 0; i < self->feeds->len; i++) {
    GpFeed *feed = self->feeds->pdata[i];

    if (feed->settings->summary && (feed->settings->enabled || feed->total))
      return feed;
  }
  return self->detached;
}

void
gp_run_emit_locked (GpRun *self, GpFeed *feed, const GpMoment *moment)
{
  gboolean was_stalled = feed->stalled != NULL;

  gp_feed_emit (feed, moment, FALSE);
  if (feed->stalled && !was_stalled &&
      feed == gp_run_find_speaker_locked (self))
    gp_console_announce_stall (feed->stalled);
}

static void
tick (GpRun *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->errand_lock);
  g_auto (GpHold) hold = gp_run_hold (self);
  GpMoment moment = gp_hold_observe (&hold);
  guint64 next_ns = G_MAXUINT64;
  gboolean collected = FALSE;

  for (guint i = 0; i < self->feeds->len; i++) {
    GpFeed *feed = self->feeds->pdata[i];

    if (gp_feed_is_due (feed, &moment)) {
      if (!collected)
        gp_run_collect_locked (self, FALSE);
      collected = TRUE;
      gp_run_emit_locked (self, feed, &moment);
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

  return gp_run_find_feed_locked (self, emitter) != NULL;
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
  g_auto (GpHold) hold = gp_run_hold (self);

  if (!feed || g_atomic_int_get (&self->stopped) ||
      gp_run_find_feed_locked (self, emitter))
    return;

  g_autofree gchar *unique =
      gp_name_make_unique (name, is_feed_name, self->feeds);

  feed->name = g_ref_string_new (unique);
  feed->pipeline_name = g_ref_string_acquire (self->name);
  if (feed->recorder)
    self->recorder = feed->recorder;
  /* What came before is the others' alone. */
  if (self->feeds->len > 0)
    gp_run_collect_locked (self, FALSE);
  g_ptr_array_add (self->feeds, g_steal_pointer (&feed));
  gp_run_apply_enabled_locked (self, NULL);
  gp_run_wake (self);
}

void
gp_run_update (GpRun *self, GpEmitter *emitter)
{
  g_auto (GpHold) hold = gp_run_hold (self);
  g_autoptr (GpSettings) wanted = gp_emitter_copy_settings (emitter);
  GpFeed *feed = gp_run_find_feed_locked (self, emitter);

  if (!feed)
    return;

  feed->settings->interval_ms = wanted->interval_ms;
  feed->settings->stall_timeout_ms = wanted->stall_timeout_ms;
  feed->settings->post_messages = wanted->post_messages;
  feed->settings->summary = wanted->summary;
  if (feed->settings->enabled != wanted->enabled) {
    gp_run_apply_enabled_locked (self, feed);
    gp_run_collect_locked (self, FALSE);
    feed->settings->enabled = wanted->enabled;
    feed->interval_start_ns = gp_now_ns ();
    gp_run_apply_enabled_locked (self, NULL);
  }
  gp_run_wake (self);
}

void
gp_run_capture (GpRun *self, GpEmitter *emitter)
{
  g_auto (GpHold) hold = gp_run_hold (self);
  GpFeed *feed = gp_run_find_feed_locked (self, emitter);

  if (!feed || !feed->settings->enabled)
    return;

  GpMoment moment = gp_hold_observe (&hold);

  gp_run_collect_locked (self, FALSE);
  gp_run_emit_locked (self, feed, &moment);
}

GpProfile *
gp_run_copy_whole (GpRun *self, GpEmitter *emitter)
{
  g_auto (GpHold) hold = gp_run_hold (self);
  GpFeed *feed = gp_run_find_feed_locked (self, emitter);

  if (!feed)
    return NULL;
  gp_run_collect_locked (self, FALSE);
  return gp_feed_copy_whole (feed);
}

void
gp_run_continue (GpRun *self)
{
  g_auto (GpHold) hold = gp_run_hold (self);

  for (guint i = 0; i < self->feeds->len; i++)
    ((GpFeed *) self->feeds->pdata[i])->ended = FALSE;
  gp_run_wake (self);
}
