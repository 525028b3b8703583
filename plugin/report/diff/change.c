/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/diff/change.h"

#include <math.h>

#define STANDARD_ERRORS 3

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

GpChange
gp_change_judge (const GpEstimate *before, const GpEstimate *after,
    gboolean more_is_better, gdouble limit_percent)
{
  GpChange change = { before->value, after->value, NAN, GP_OUTCOME_UNKNOWN };
  gdouble difference = after->value - before->value;

  if (isnan (difference))
    return change;

  gboolean worsened = more_is_better ? difference < 0 : difference > 0;
  const GpEstimate *worse = worsened ? after : before;
  const GpEstimate *better = worsened ? before : after;
  gdouble contention = fmin (fmax (worse->contention - better->contention, 0),
      worse->contention_limit);

  change.noise =
      contention + fmax (chance_of (before, after), better->negligible);

  if (fabs (difference) <= change.noise)
    change.outcome = GP_OUTCOME_NOISE;
  else if (!worsened)
    change.outcome = GP_OUTCOME_BETTER;
  else if (100 * (fabs (difference) - contention) / before->value >
      limit_percent)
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
