/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/diff/change.h"

#include <math.h>

#define STANDARD_ERRORS 3
/* A thread that had to share its core also comes back to cold caches. */
#define COST_OF_WAITING 1.25

/* The standard errors allow for outliers, but take samples to be independent,
 * and so vanish in a long run. What slows a machine lasts for many samples, and
 * the spread allows for that. The calmer run's counts, or a regression that
 * makes the times uneven would excuse itself. */
static gdouble
chance_of (const GpEstimate *before, const GpEstimate *after)
{
  return STANDARD_ERRORS * hypot (before->error, after->error) +
      fmin (before->spread, after->spread);
}

/* Waiting for a core hits a few buffers hard. So even where both runs waited as
 * long, it may have fallen on this figure in one of them only. */
static gdouble
blame_on_contention (const GpEstimate *better, const GpEstimate *worse)
{
  gdouble more_waiting =
      COST_OF_WAITING * (worse->contention - better->contention);
  gdouble longer_tail = fmin (worse->tail - better->tail, worse->contention);

  return fmin (
      fmax (fmax (more_waiting, longer_tail), 0), worse->contention_limit);
}

static gdouble
value_of (gdouble time_us, gboolean is_rate)
{
  return is_rate ? 1e6 / time_us : time_us;
}

GpChange
gp_change_judge (const GpEstimate *before, const GpEstimate *after,
    gboolean is_rate, GpTolerance tolerance)
{
  GpChange change = { value_of (before->mean, is_rate),
    value_of (after->mean, is_rate), NAN, GP_OUTCOME_UNKNOWN };

  if (isnan (before->mean - after->mean))
    return change;

  gboolean worsened = after->mean > before->mean;
  const GpEstimate *worse = worsened ? after : before;
  const GpEstimate *better = worsened ? before : after;
  gdouble contention = blame_on_contention (better, worse);
  gdouble negligible =
      fmax (better->negligible, tolerance.cpu_drift * better->on_cpu);
  gdouble edge_of_noise =
      better->mean + contention + fmax (chance_of (before, after), negligible);
  gdouble unexplained_percent = 100 *
      fabs (
          value_of (worse->mean - contention, is_rate) / change.old_value - 1);

  change.noise = fabs (
      value_of (edge_of_noise, is_rate) - value_of (better->mean, is_rate));

  if (worse->mean <= edge_of_noise)
    change.outcome = GP_OUTCOME_NOISE;
  else if (!worsened)
    change.outcome = GP_OUTCOME_BETTER;
  else if (unexplained_percent > tolerance.limit_percent)
    change.outcome = GP_OUTCOME_REGRESSION;
  else
    change.outcome = GP_OUTCOME_WORSE;
  return change;
}

gdouble
gp_change_percent (const GpChange *self)
{
  if (self->new_value == self->old_value)
    return 0;
  return 100 * (self->new_value - self->old_value) / self->old_value;
}
