/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One emitter's part in one run: it collects what was measured, decides when
 * that makes a profile, and hands the profile to its outlets. The run's lock
 * guards a feed, except where a comment says otherwise. */

#pragma once

#include "emit/emitter.h"
#include "measure/measurement.h"
#include "measure/recorder.h"

typedef struct {
  GpEmitter *emitter;
  GpMeasurement *measurement;
  /* GRefStrings, each unique among those running. */
  gchar *pipeline_name;
  gchar *name;
  /* Few change during a run: see gp_run_update(). */
  GpSettings *settings;

  /* Measured and not emitted yet, and all that was emitted; NULL for none. */
  GpProfile *pending;
  GpProfile *total;
  /* The latest profile was a final one. */
  gboolean ended;
  /* The latest profile of a stall that has not been seen to end. */
  GpParcel *stalled;

  guint64 interval_start_ns;
  /* Requested profiles are rationed: none is taken before this. */
  guint64 next_request_ns;

  /* These do not change, and need no lock. */
  gboolean of_element;
  /* The measurement's; NULL without trace=true. */
  GpRecorder *recorder;
  GpOutlet *bus;
  GpDestinations destinations;

  struct {
    guint64 bus, file, dot_folder, pad;
  } sequences;
} GpFeed;

/* How the pipeline stands at one time. */
typedef struct {
  guint64 now_ns;
  guint64 still_ns;
  /* It has failed or is being stopped, so that a stall cannot be seen. */
  gboolean stopping;
} GpMoment;

/* The state that @pipeline, which may be NULL, was last asked to reach. */
GstState gp_pipeline_target (GstElement *pipeline);

/* Also asks @measurement for the spans in the settings. Needs no lock. Returns
 * NULL for an element that only marks the end of a span. */
GpFeed *gp_feed_new (GpEmitter *emitter, GpMeasurement *measurement);
GpFeed *gp_feed_ref (GpFeed *self);
void gp_feed_unref (GpFeed *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpFeed, gp_feed_unref)

/* Takes @profile over. */
void gp_feed_collect (GpFeed *self, GpProfile *profile);

/* Makes a profile of what has been collected. A final one waits for
 * gp_feed_post_final() to go on the bus. */
void gp_feed_emit (GpFeed *self, const GpMoment *moment, gboolean final);

/* Gives the "profile" pad alone a final profile of what has been collected. */
void gp_feed_emit_on_pad (GpFeed *self, GpOutlet *pad);

/* Returns all that has been collected so far, or NULL. */
GpProfile *gp_feed_copy_whole (const GpFeed *self);

/* Tells the destinations that nothing more comes of this run. */
void gp_feed_end (GpFeed *self);

/* These block, and are called without the lock. */
void gp_feed_post_final (GpFeed *self);
void gp_feed_flush (GpFeed *self);
