/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Whether one figure has really changed from one run to another. */

#pragma once

#include <glib.h>

/* One run's side of a figure. All members are in the figure's unit. */
typedef struct {
  /* NAN when the run does not have it. */
  gdouble value;
  /* The standard error of @value, and how far single samples typically lie from
   * it. Each is 0 where it is not known. */
  gdouble error;
  gdouble spread;
  /* How much worse waiting for a core has made it, and at most may have. */
  gdouble contention;
  gdouble contention_limit;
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

typedef struct {
  gdouble old_value;
  gdouble new_value;
  /* The largest difference that would have been taken for noise. */
  gdouble noise;
  GpOutcome outcome;
} GpChange;

/* A change for the worse is a regression above @limit_percent. */
GpChange gp_change_judge (const GpEstimate *before, const GpEstimate *after,
    gboolean more_is_better, gdouble limit_percent);

/* Of the old value; NAN if either is not known. */
gdouble gp_change_percent (const GpChange *self);
