/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/diff/figures.h"

#include <math.h>

/* Caches, clock speed and wake-ups move short times by this much from one run
 * to the next: a share of the time between two buffers, within bounds. */
#define NEGLIGIBLE_SHARE 0.02
#define MIN_NEGLIGIBLE_US 20
#define MAX_NEGLIGIBLE_US 500

struct _GpConditions {
  /* A thread's number to its GpPad that has waited longest for a core. */
  GHashTable *drivers;
  /* The largest share of the run for which a thread waited for a core. */
  gdouble starved_share;
  gboolean live;
  gboolean queued;
};

static guint64
starved_ns_of (const GpConditions *self, guint32 thread)
{
  const GpPad *driver =
      g_hash_table_lookup (self->drivers, GUINT_TO_POINTER (thread));

  return driver ? driver->time.starved_ns : 0;
}

GpConditions *
gp_conditions_new (const GpProfile *profile)
{
  GpConditions *self = g_new0 (GpConditions, 1);

  self->drivers = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < profile->elements->len; i++) {
    const GpElement *element = gp_profile_element (profile, i);

    self->live |= (element->flags & GP_ELEMENT_LIVE) != 0;
    self->queued |= element->queue != NULL;
    for (guint j = 0; j < element->pads->len; j++) {
      GpPad *pad = gp_element_pad (element, j);

      if (pad->time.starved_ns <= starved_ns_of (self, pad->thread))
        continue;
      g_hash_table_insert (self->drivers, GUINT_TO_POINTER (pad->thread), pad);
      self->starved_share = fmax (self->starved_share,
          fmin ((gdouble) pad->time.starved_ns / (gdouble) profile->running_ns,
              1));
    }
  }
  return self;
}

void
gp_conditions_free (GpConditions *self)
{
  g_hash_table_unref (self->drivers);
  g_free (self);
}

/* NULL for a span's row. */
static const GpElement *
element_of (const GpRow *row)
{
  return row->set == &gp_element_columns ? row->item : NULL;
}

static gboolean
is_sink (const GpRow *row)
{
  return element_of (row) && element_of (row)->flags & GP_ELEMENT_SINK;
}

const GpColumn *
gp_figure_column (GpFigure figure, const GpRow *row)
{
  static const gchar *const names[GP_N_FIGURES] = {
    [GP_FIGURE_TIME] = "time_mean",
    [GP_FIGURE_LATENCY] = "latency_mean",
    [GP_FIGURE_FPS] = "fps",
  };
  gboolean end_to_end = figure == GP_FIGURE_LATENCY && is_sink (row);

  return gp_column_find (
      row->set, end_to_end ? "input_latency_mean" : names[figure]);
}

gboolean
gp_figure_is_a_cost (
    GpFigure figure, const GpRow *row, const GpConditions *conditions)
{
  if (figure != GP_FIGURE_LATENCY || conditions->live || !element_of (row))
    return TRUE;
  return is_sink (row) ? !conditions->queued : !element_of (row)->queue;
}

static gdouble
period_us_of (const GpRow *row)
{
  return 1e6 / gp_row_number (row, "fps");
}

static gdouble
negligible_us (const GpRow *row)
{
  return fmax (fmin (NEGLIGIBLE_SHARE * period_us_of (row), MAX_NEGLIGIBLE_US),
      MIN_NEGLIGIBLE_US);
}

static void
describe_durations (
    GpEstimate *estimate, const GpRow *row, const GpDistribution *samples)
{
  gdouble quartiles_ns = gp_distribution_percentile (samples, 75) -
      gp_distribution_percentile (samples, 25);
  gdouble error_ns =
      sqrt (gp_distribution_variance (samples) / (gdouble) samples->count);

  /* One sample could have been anything. */
  estimate->error = samples->count > 1 ? error_ns / 1000 : estimate->value;
  estimate->spread = quartiles_ns / 2 / 1000;
  estimate->negligible = negligible_us (row);
}

static void
describe_time (
    GpEstimate *estimate, const GpRow *row, const GpConditions *conditions)
{
  const GpElement *element = row->item;
  guint64 starved_ns = 0;

  for (guint i = 0; i < element->pads->len; i++)
    starved_ns = MAX (starved_ns,
        starved_ns_of (conditions, gp_element_pad (element, i)->thread));

  describe_durations (estimate, row, &element->time);
  estimate->contention =
      (gdouble) starved_ns / (gdouble) element->time.count / 1000;
  estimate->contention_limit =
      fmax (estimate->value - gp_row_number (row, "cpu_mean"), 0);
}

static void
describe_latency (
    GpEstimate *estimate, const GpRow *row, const GpConditions *conditions)
{
  const GpElement *element = element_of (row);
  const GpDistribution *samples = NULL;

  if (!element)
    samples = &((const GpSpan *) row->item)->latency;
  else
    samples = is_sink (row) ? &element->input_latency : &element->latency;

  /* All of a period's waiting may have fallen into a shorter latency. */
  describe_durations (estimate, row, samples);
  estimate->contention =
      conditions->starved_share * fmax (estimate->value, period_us_of (row));
  estimate->contention_limit = estimate->value;
}

static void
describe_rate (
    GpEstimate *estimate, const GpRow *row, const GpConditions *conditions)
{
  gdouble share = conditions->starved_share;

  if (element_of (row))
    estimate->spread = fmax (gp_row_number (row, "fps_stddev"), 0);
  estimate->contention = estimate->value * share / (1 - share);
  estimate->contention_limit = INFINITY;
  estimate->negligible =
      estimate->value - 1e6 / (period_us_of (row) + negligible_us (row));
}

GpEstimate
gp_figure_estimate (
    GpFigure figure, const GpRow *row, const GpConditions *conditions)
{
  const GpColumn *column = gp_figure_column (figure, row);
  GpEstimate estimate = { column ? gp_row_number (row, column->name) : NAN };

  if (isnan (estimate.value))
    return estimate;

  if (figure == GP_FIGURE_TIME)
    describe_time (&estimate, row, conditions);
  else if (figure == GP_FIGURE_LATENCY)
    describe_latency (&estimate, row, conditions);
  else
    describe_rate (&estimate, row, conditions);
  return estimate;
}
