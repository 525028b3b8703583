/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "emit/feed.h"
#include "emit/run.h"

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
} GpHold;

GpHold gp_run_hold (GpRun *self);
void gp_hold_release (GpHold *hold);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GpHold, gp_hold_release)

GpMoment gp_hold_observe (const GpHold *hold);

/* These return NULL for none. The speaker is the feed that speaks for the
 * pipeline on stderr. */
GpFeed *gp_run_find_feed_locked (GpRun *self, const GpEmitter *emitter);
GpFeed *gp_run_find_speaker_locked (GpRun *self);

/* Measures while any feed but @except is enabled. */
void gp_run_apply_enabled_locked (GpRun *self, const GpFeed *except);

/* Gives every enabled feed what has been measured since the last call. */
void gp_run_collect_locked (GpRun *self, gboolean final);

/* Emits a profile that is not final, and announces a stall that begins. */
void gp_run_emit_locked (GpRun *self, GpFeed *feed, const GpMoment *moment);
