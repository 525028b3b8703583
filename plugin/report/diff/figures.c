/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/diff/figures.h"

#include <math.h>

/* Caches, clock speed and wake-ups move short times by this much from one run
 * to the next: a share of the time between two buffers, within bounds. */
#define NEGLIGIBLE_SHARE 0.02
#define MIN_NEGLIGIBLE_US 50
#define MAX_NEGLIGIBLE_US 500

/* The most that sharing its core is taken to add to a thread's CPU time. */
#define MAX_CPU_INFLATION 0.3

/* The standard error of a run's length: about one of the scheduler's turns. */
#define RUN_LENGTH_ERROR_US 5000

static gboolean
is_span (const GpRow *row)
{
  return row->set == &gp_span_columns;
}

static gboolean
is_sink (const GpRow *row)
{
  return !is_span (row) &&
      ((const GpElement *) row->item)->flags & GP_ELEMENT_SINK;
}

const GpColumn *
gp_figure_column (GpFigure figure, const GpRow *row)
{
  static const gchar *const names[GP_N_FIGURES] = {
    [GP_FIGURE_TIME] = "time_mean",
    [GP_FIGURE_CPU] = "cpu_mean",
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
  if (figure != GP_FIGURE_LATENCY || conditions->live || is_span (row))
    return TRUE;
  return is_sink (row) ? !conditions->queued
                       : !((const GpElement *) row->item)->queue;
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
  estimate->error = samples->count > 1 ? error_ns / 1000 : estimate->mean;
  estimate->spread = quartiles_ns / 2 / 1000;
  estimate->tail = fmax (
      estimate->mean - gp_distribution_percentile (samples, 50) / 1000, 0);
  estimate->negligible = negligible_us (row);
}

static void
describe_time (
    GpEstimate *estimate, const GpRow *row, const GpConditions *conditions)
{
  const GpElement *element = row->item;

  describe_durations (estimate, row, &element->time);
  estimate->contention = gp_conditions_starved_ns (conditions, element) /
      (gdouble) element->time.count / 1000;
  estimate->on_cpu = gp_row_number (row, "cpu_mean");
  estimate->contention_limit = fmax (estimate->mean - estimate->on_cpu, 0);
}

/* On a busy machine it shows what the time cannot. Only its sum is recorded, so
 * it is taken to vary as the time does, but ever less the more of that is spent
 * waiting. Small amounts of it move with the cost of waking other threads. */
static void
describe_cpu (
    GpEstimate *estimate, const GpRow *row, const GpConditions *conditions)
{
  GpEstimate time = { gp_row_number (row, "time_mean") };
  gdouble share = fmin (estimate->mean / time.mean, 1);

  describe_time (&time, row, conditions);
  estimate->error = share * share * time.error;
  estimate->spread = share * share * time.spread;
  estimate->contention_limit = MAX_CPU_INFLATION * estimate->mean;
  estimate->contention =
      estimate->contention_limit * fmin (time.contention / time.mean, 1);
  estimate->on_cpu = estimate->mean;
  estimate->negligible = 2 * time.negligible;
}

static void
describe_latency (
    GpEstimate *estimate, const GpRow *row, const GpConditions *conditions)
{
  const GpElement *element = row->item;
  const GpSpan *span = row->item;
  const GpDistribution *samples = NULL;

  if (is_span (row))
    samples = &span->latency;
  else
    samples = is_sink (row) ? &element->input_latency : &element->latency;

  /* All of a period's work and waiting may have fallen into a shorter
   * latency. */
  gdouble exposed_us = fmax (estimate->mean, period_us_of (row));

  describe_durations (estimate, row, samples);
  estimate->on_cpu = fmin (conditions->cpu_share * exposed_us, estimate->mean);
  estimate->contention = conditions->starved_share * exposed_us;
  estimate->contention_limit = estimate->mean;

  /* How far apart in a period the inputs of a live mixer arrive is settled by
   * chance when they start, and holds for the whole run. */
  if (!is_span (row) && conditions->live && conditions->mixed &&
      (gp_element_is_mixer (element) || element->queue || is_sink (row)))
    estimate->negligible = fmax (estimate->negligible, period_us_of (row));
}

static void
describe_period (
    GpEstimate *estimate, const GpRow *row, const GpConditions *conditions)
{
  const GpElement *element = row->item;
  const GpSpan *span = row->item;
  const GpFlow *flow =
      is_span (row) ? &span->flow : gp_element_rate_flow (element);

  estimate->mean = period_us_of (row);
  estimate->error = RUN_LENGTH_ERROR_US / (gdouble) flow->flow_buffers;
  if (!is_span (row))
    estimate->spread = fmax (estimate->mean *
            gp_row_number (row, "fps_stddev") / gp_row_number (row, "fps"),
        0);
  estimate->on_cpu = conditions->cpu_share * estimate->mean;
  estimate->contention = conditions->starved_share * estimate->mean;
  estimate->contention_limit = estimate->mean;
  estimate->negligible = negligible_us (row);
}

GpEstimate
gp_figure_estimate (
    GpFigure figure, const GpRow *row, const GpConditions *conditions)
{
  const GpColumn *column = gp_figure_column (figure, row);
  GpEstimate estimate = { column ? gp_row_number (row, column->name) : NAN };

  if (isnan (estimate.mean))
    return estimate;

  if (figure == GP_FIGURE_TIME)
    describe_time (&estimate, row, conditions);
  else if (figure == GP_FIGURE_CPU)
    describe_cpu (&estimate, row, conditions);
  else if (figure == GP_FIGURE_LATENCY)
    describe_latency (&estimate, row, conditions);
  else
    describe_period (&estimate, row, conditions);
  return estimate;
}
