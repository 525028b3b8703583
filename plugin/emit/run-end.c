/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How a run, or an emitter's part in it, ends. */

#include "emit/console.h"
#include "emit/run-private.h"
#include "emit/worker.h"

/* How long the pipeline waits for its final profiles to be taken. */
#define FINISH_PATIENCE_MS 3000

/* An element's first profile comes before its last, however short the run. */
static void
emit_first_locked (GpRun *self, GpFeed *feed, const GpMoment *moment)
{
  GpSchedule *schedule = gp_emitter_get_schedule (feed->emitter);

  if (feed->total || !feed->settings->enabled ||
      !gp_schedule_is_requested (schedule))
    return;
  gp_run_collect_locked (self, FALSE);
  gp_run_emit_locked (self, feed, moment);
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
  g_auto (GpHold) hold = gp_run_hold (self);
  GpFeed *feed = gp_run_find_feed_locked (self, emitter);

  if (feed) {
    GpMoment moment = gp_hold_observe (&hold);

    emit_first_locked (self, feed, &moment);
    gp_run_collect_locked (self, FALSE);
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
  gp_run_apply_enabled_locked (self, NULL);
}

static GPtrArray *
emit_finals (GpRun *self, const Ending *ending)
{
  GPtrArray *feeds =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gp_feed_unref);
  g_auto (GpHold) hold = gp_run_hold (self);
  GpMoment moment = gp_hold_observe (&hold);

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
    gp_run_collect_locked (self, ending->kind != ENDING_DETACH);
  for (guint i = 0; i < feeds->len; i++)
    gp_feed_emit (feeds->pdata[i], &moment, TRUE);

  if (ending->kind == ENDING_STOP) {
    const GpFeed *speaker = gp_run_find_speaker_locked (self);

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
  if (gp_pipeline_target (pipeline) > GST_STATE_READY)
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
