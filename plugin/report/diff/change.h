/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Whether one figure has really changed from one run to another. */

#pragma once

#include <glib.h>

/* One run's side of a figure, in microseconds a buffer. That of a rate is the
 * time from one buffer to the next. */
typedef struct {
  /* NAN when the run does not have it. */
  gdouble mean;
  /* The standard error of @mean, how far single samples typically lie from it,
   * and how far slow ones pull it above the median. Each is 0 if not known. */
  gdouble error;
  gdouble spread;
  gdouble tail;
  /* How long its threads waited for a core, and the most of @mean that such
   * waiting can account for. */
  gdouble contention;
  gdouble contention_limit;
  /* The part of @mean that goes with the speed of the CPU. */
  gdouble on_cpu;
  /* A change of up to this is too small to matter. */
  gdouble negligible;
} GpEstimate;

typedef enum {
  /* One of the runs does not have the figure. */
  GP_OUTCOME_UNKNOWN,
  /* The figure says nothing about cost in this pipeline. */
  GP_OUTCOME_UNJUDGED,
  GP_OUTCOME_NOISE,
  GP_OUTCOME_BETTER,
  GP_OUTCOME_WORSE,
  GP_OUTCOME_REGRESSION,
} GpOutcome;

/* In microseconds or, for a rate, in buffers a second. */
typedef struct {
  gdouble old_value;
  gdouble new_value;
  /* The largest difference that would have been taken for noise. */
  gdouble noise;
  GpOutcome outcome;
} GpChange;

typedef struct {
  /* A change for the worse is a regression above this. */
  gdouble limit_percent;
  /* The share by which the CPU's speed may have differed between the runs. */
  gdouble cpu_drift;
} GpTolerance;

GpChange gp_change_judge (const GpEstimate *before, const GpEstimate *after,
    gboolean is_rate, GpTolerance tolerance);

/* Of the old value; NAN if either is not known. */
gdouble gp_change_percent (const GpChange *self);
