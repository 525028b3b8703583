/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One run of a pipeline under both the profiler and the witness. */

#pragma once

#include "ancestry.h"
#include "profile/query.h"
#include "wire/decoder.h"

typedef struct {
  GstElement *pipeline;
  /* Once it is finished: the tracer's profiles added up, and what happened. */
  GpProfile *profile;
  GtTimeline *timeline;

  /* Guards the profile while the pipeline runs, and the rest. */
  GMutex lock;
  GCond changed;
  GpDecoder *decoder;
  /* The first profile with a stall, and how many had one. */
  GpProfile *stalled;
  guint stalls;
  guint finals;
} GtTrial;

/* Starts GStreamer with the tracer, once in a process. @settings are added to
 * the tracer's, and @other_tracers run beside it; either may be NULL. */
void gt_init (const gchar *settings, const gchar *other_tracers);

/* Returns FALSE, and says so, if this installation lacks a stock element that
 * @launch names. */
gboolean gt_has_elements (const gchar *launch);

/* In @launch, $MEDIA is a file that lasts as long as the process. */
GtTrial *gt_trial_new (const gchar *launch);
void gt_trial_free (GtTrial *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GtTrial, gt_trial_free)

/* Runs @launch to its end, to write $MEDIA. */
void gt_prepare_media (const gchar *launch);

/* Returns an element, at any depth, that the pipeline keeps alive. */
GstElement *gt_trial_get (const GtTrial *self, const gchar *name);

/* These abort on an error, and when what they wait for does not come. */
void gt_trial_set_state (GtTrial *self, GstState state);
void gt_trial_await (GtTrial *self, GstMessageType type);
void gt_trial_await_stall (GtTrial *self);
void gt_trial_play_to_end (GtTrial *self);

/* Waits until the test element @name has had that many buffers. */
void gt_trial_await_buffers (GtTrial *self, const gchar *name, guint count);

/* Stops the pipeline. @rules may be NULL. */
void gt_trial_finish (GtTrial *self, const GtRuleFor *rules);

/* The profile's element of that name, or NULL. */
const GpElement *gt_profile_find (const GpProfile *profile, const gchar *name);
