/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The figures of one run that are not what they should be. */

#pragma once

#include "report/columns.h"
#include "timeline.h"

typedef struct {
  /* A line for each. */
  GString *text;
  /* The set of the figures that they are in, as "queue latency_mean". */
  GHashTable *figures;
  /* Whether one is in a count, which no load on the machine can excuse. */
  gboolean miscounted;
} GtFaults;

/* How far from the truth a figure may be: by the larger of the two. */
typedef struct {
  gdouble fraction;
  gdouble amount;
} GtTolerance;

/* For times, which columns give in microseconds. */
#define GT_TIME_TOLERANCE ((GtTolerance){ 0.03, 200 })

GtFaults *gt_faults_new (void);
void gt_faults_free (GtFaults *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GtFaults, gt_faults_free)

gboolean gt_is_near (gdouble value, GtRange truth, GtTolerance tolerance);

void gt_check_value (GtFaults *self, const gchar *name, const gchar *figure,
    gdouble value, GtRange truth, GtTolerance tolerance);
void gt_check_figure (GtFaults *self, const GpRow *row, const gchar *column,
    GtRange truth, GtTolerance tolerance);

/* An absent count is taken for 0. */
void gt_check_count (
    GtFaults *self, const GpRow *row, const gchar *column, GtRange truth);

void gt_note_missing (GtFaults *self, const gchar *name);

/* Checks the columns @figure_count, _mean, _min, _max, _p50 and _p95 against
 * @samples (GtRange, in nanoseconds). The profiler may have up to @doubtful
 * samples more, of which the truth is not known. */
void gt_check_samples (GtFaults *self, const GpRow *row, const gchar *figure,
    const GArray *samples, guint doubtful);

GArray *gt_samples_new (void);

/* In microseconds. */
GtRange gt_samples_mean (const GArray *samples);
