/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The spans of one pipeline: which were asked for, and at which pads they start
 * and end. Its lock comes after a measurement's take_lock and before the rest.
 */

#pragma once

#include "measure/records.h"

GpSpans *gp_spans_new (void);
void gp_spans_free (GpSpans *self);

/* Forgets them all, for a new run. */
void gp_spans_clear (GpSpans *self);

/* Gives @port the taps that it should have now. */
void gp_spans_place_taps (GpPort *port, GstElement *element);

/* The pipeline was paused for this time. */
void gp_spans_skip (GpSpans *self, guint64 from_ns, guint64 to_ns);

/* Adds them to @profile, which has its elements already. */
void gp_spans_take (
    GpMeasurement *measurement, gboolean final, GpProfile *profile);
