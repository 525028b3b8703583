/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the sets of columns are made of. */

#pragma once

#include "report/columns.h"

/* Of a GpRow. */
GpValue gp_get_name (gconstpointer row);
GpValue gp_get_pipeline (gconstpointer row);

/* Of a GpDistribution. */
GpValue gp_get_samples (gconstpointer distribution);
GpValue gp_get_total (gconstpointer distribution);
GpValue gp_get_mean (gconstpointer distribution);
GpValue gp_get_min (gconstpointer distribution);
GpValue gp_get_max (gconstpointer distribution);
GpValue gp_get_stddev (gconstpointer distribution);
GpValue gp_get_var (gconstpointer distribution);
GpValue gp_get_mean_sd (gconstpointer distribution);
GpValue gp_get_p50 (gconstpointer distribution);
GpValue gp_get_p95 (gconstpointer distribution);
GpValue gp_get_p99 (gconstpointer distribution);

/* Of a GpMoments. */
GpValue gp_get_moments_mean (gconstpointer moments);
GpValue gp_get_moments_min (gconstpointer moments);
GpValue gp_get_moments_max (gconstpointer moments);
GpValue gp_get_moments_stddev (gconstpointer moments);
GpValue gp_get_moments_var (gconstpointer moments);
GpValue gp_get_moments_mean_sd (gconstpointer moments);

/* Of a GpFlow. */
GpValue gp_get_fps (gconstpointer flow);
GpValue gp_get_bitrate (gconstpointer flow);

/* Of a guint64, and of a gchar *. */
GpValue gp_get_count (gconstpointer number);
GpValue gp_get_text (gconstpointer text);

/* The rate of @frames that came in the time that @flow took. */
GpValue gp_value_share_of_fps (const GpFlow *flow, guint64 frames);

/* Absent when @whole is 0. */
GpValue gp_value_percent (gdouble part, gdouble whole);

/* Defines @function, a column's part that is @field of the row's item. */
#define GP_DEFINE_PART(function, Type, field) \
  static gconstpointer function (const GpRow *row) \
  { \
    return &((const Type *) row->item)->field; \
  }

#define GP_MAIN TRUE
#define GP_MORE FALSE

/* The last arguments are the column's get and, if it has one, its part. */
#define GP_TEXT(name, is_main, meaning, ...) \
  { \
    name, meaning, GP_UNIT_NONE, GP_VALUE_TEXT, __VA_ARGS__, .main = (is_main) \
  }
#define GP_COUNT(name, unit, is_main, meaning, ...) \
  { \
    name, meaning, unit, GP_VALUE_COUNT, __VA_ARGS__, .main = (is_main) \
  }
#define GP_REAL(name, unit, is_main, meaning, ...) \
  { \
    name, meaning, unit, GP_VALUE_REAL, __VA_ARGS__, .main = (is_main) \
  }
#define GP_TIME(name, is_main, meaning, ...) \
  GP_REAL (name, GP_UNIT_MICROSECONDS, is_main, meaning, __VA_ARGS__, \
      .from_ns = TRUE)

#define GP_PIPELINE_COLUMN \
  GP_TEXT ("pipeline", GP_MORE, "the name of its pipeline", gp_get_pipeline)

/* The eleven columns of a GpDistribution; @meaning is that of one sample. */
#define GP_DISTRIBUTION(name, meaning, part) \
  GP_TIME (name "_mean", GP_MAIN, meaning, gp_get_mean, part), \
      GP_COUNT (name "_count", GP_UNIT_NONE, GP_MAIN, "samples of " name, \
          gp_get_samples, part), \
      GP_TIME (name "_total", GP_MORE, "sum of " name, gp_get_total, part), \
      GP_TIME (name "_min", GP_MAIN, "least " name, gp_get_min, part), \
      GP_TIME (name "_max", GP_MAIN, "greatest " name, gp_get_max, part), \
      GP_TIME (name "_p50", GP_MAIN, "median " name, gp_get_p50, part), \
      GP_TIME ( \
          name "_p95", GP_MAIN, "95th percentile of " name, gp_get_p95, part), \
      GP_TIME ( \
          name "_p99", GP_MAIN, "99th percentile of " name, gp_get_p99, part), \
      GP_TIME (name "_stddev", GP_MORE, "standard deviation of " name, \
          gp_get_stddev, part), \
      GP_REAL (name "_var", GP_UNIT_MICROSECONDS_SQUARED, GP_MORE, \
          "sample variance of " name, gp_get_var, part, TRUE), \
      GP_TIME (name "_mean_sd", GP_MORE, "standard error of " name "_mean", \
          gp_get_mean_sd, part)
