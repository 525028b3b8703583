/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The measurement of one top-level pipeline, as the rest of the plugin sees it.
 * Every call is safe from any thread. */

#pragma once

#include <gst/gst.h>

#include "measure/recorder.h"
#include "profile/profile.h"

typedef struct _GpMeasurement GpMeasurement;

typedef enum {
  /* The pipeline leaves READY, or is seen for the first time while running. */
  GP_RUN_STARTED,
  /* It is about to post EOS, or an error: what is posted now arrives first. */
  GP_RUN_EOS,
  GP_RUN_ERROR,
  /* After EOS, a seek has set it moving again. */
  GP_RUN_CONTINUED,
  /* It is back in READY, and its streaming threads have stopped. */
  GP_RUN_STOPPED,
} GpRunEvent;

/* Called on the thread that causes the event, with no lock of the profiler's
 * held but any of GStreamer's stream, preroll and state locks. */
typedef void (*GpRunListener) (GpMeasurement *measurement, GpRunEvent event);

/* Registers the hooks, for good; only the first call does anything. Returns
 * FALSE when GStreamer was built without them. */
gboolean gp_hooks_install (GpRunListener listener);

/* Returns a reference to the measurement of the pipeline that @element is in.
 * If that is running and was not known yet, the listener hears of it first. */
GpMeasurement *gp_measurement_of (GstElement *element);
GpMeasurement *gp_measurement_ref (GpMeasurement *self);
void gp_measurement_unref (GpMeasurement *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpMeasurement, gp_measurement_unref)

/* Returns a reference, or NULL once the pipeline has been disposed of. */
GstElement *gp_measurement_get_pipeline (GpMeasurement *self);

/* Nothing is counted until this is set. */
void gp_measurement_set_enabled (GpMeasurement *self, gboolean enabled);

/* Records each buffer until the run stops. The recorder is the measurement's.
 */
GpRecorder *gp_measurement_start_trace (GpMeasurement *self);

/* Returns all that was measured since the last call; never NULL. With @final,
 * what was still undecided (drops, frames in flight) is settled. It takes
 * object locks and reads properties, but runs none of the application's code,
 * unless it ends up dropping the last reference to an element. */
GpProfile *gp_measurement_take (GpMeasurement *self, gboolean final);

/* For how long nothing has moved, or 0 if nothing should be moving. */
guint64 gp_measurement_poll_stillness (GpMeasurement *self);

/* Fills in the stall of @profile. */
void gp_measurement_describe_stall (GpMeasurement *self, GpProfile *profile);

/* Spans. Each lasts until the run stops; asking twice changes nothing. */
void gp_measurement_add_inference (GpMeasurement *self, const gchar *glob);
void gp_measurement_add_span (GpMeasurement *self, const gchar *name,
    const gchar *from, const gchar *const *to);
void gp_measurement_mark_span_start (
    GpMeasurement *self, const gchar *name, GstElement *element);
void gp_measurement_mark_span_end (
    GpMeasurement *self, const gchar *name, GstElement *element);

/* Says that @pad carries the profiler's own output: it is no output of its
 * element, and neither it nor anything behind it counts as movement. */
void gp_hooks_mark_auxiliary (GstPad *pad);
