/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What MediaPipe's logs say of one calculator, and the 15 columns that
 * MediaPipe's own reporter makes of that. Times are microseconds. */

#pragma once

#include "report/columns.h"

/* What stands for the name of a pipeline. */
#define GP_MEDIAPIPE_GRAPH_NAME "mediapipe"

/* Kept by Welford's method, as MediaPipe does, so that the last digit rounds
 * the same way. */
typedef struct {
  guint64 count;
  gdouble total;
  gdouble mean;
  gdouble squared_deviations;
  gdouble min;
  gdouble max;
} GpRunningStatistic;

void gp_running_statistic_add (GpRunningStatistic *self, gdouble value);

/* Of all calculators together, those with no name included. */
typedef struct {
  gint64 first_start_us;
  gint64 last_finish_us;
  gdouble time_us;
} GpLogTotals;

/* From the first start to the last finish; 0 unless there are both. */
gdouble gp_log_totals_duration_us (const GpLogTotals *self);

typedef struct {
  gchar *name;
  /* From the config, or NULL. */
  gchar *type;
  const GpLogTotals *totals;
  guint64 started;
  GpRunningStatistic time;
  GpRunningStatistic input_latency;
  /* A set of ids; empty for a calculator that only the config knows. */
  GHashTable *threads;
  /* Stream names to their counts of packets, as GSIZE_TO_POINTER(). */
  GHashTable *inputs;
  GHashTable *outputs;
} GpCalculator;

GpCalculator *gp_calculator_new (const gchar *name, const GpLogTotals *totals);
void gp_calculator_free (GpCalculator *self);

/* @streams is a calculator's inputs or outputs. */
void gp_calculator_count_packets (
    GHashTable *streams, const gchar *stream, gsize count);

/* A row's item is a GpCalculator. */
extern const GpColumnSet gp_calculator_columns;
