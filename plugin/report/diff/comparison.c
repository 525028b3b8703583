/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/diff/comparison.h"

#include <math.h>

/* Clock scaling and busy neighbours change what the same work costs. */
#define MIN_CPU_DRIFT 0.15
#define MAX_CPU_DRIFT 0.45

typedef struct {
  gconstpointer sides[GP_N_SIDES];
} Match;

/* Returns a Match for each of @newer, in order, and for the rest of @older. */
static GArray *
match_by_name (const GPtrArray *older, const GPtrArray *newer,
    const gchar *(*name_of) (gconstpointer item))
{
  g_autoptr (GHashTable) unpaired = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (Match));

  for (guint i = 0; i < older->len; i++)
    g_hash_table_insert (
        unpaired, (gpointer) name_of (older->pdata[i]), older->pdata[i]);

  for (guint i = 0; i < newer->len; i++) {
    const gchar *name = name_of (newer->pdata[i]);
    Match match = { { g_hash_table_lookup (unpaired, name), newer->pdata[i] } };

    g_hash_table_remove (unpaired, name);
    g_array_append_val (matches, match);
  }
  for (guint i = 0; i < older->len; i++) {
    Match match = { { older->pdata[i], NULL } };

    if (g_hash_table_contains (unpaired, name_of (older->pdata[i])))
      g_array_append_val (matches, match);
  }
  return matches;
}

static const gchar *
row_name (gconstpointer row)
{
  return ((const GpRow *) row)->name;
}

static const gchar *
pipeline_name (gconstpointer profile)
{
  return ((const GpProfile *) profile)->pipeline;
}

static const gchar *
any_name (gconstpointer profile)
{
  return "";
}

/* Without a buffer there is no rate, but it is the worst that a rate can do. */
static gboolean
has_dried_up (const GpRow *row)
{
  if (row->set == &gp_span_columns)
    return gp_row_number (row, "frames") == 0;
  return ((const GpElement *) row->item)->flags & GP_ELEMENT_SINK &&
      gp_row_number (row, "counter") == 0;
}

static GpChange
compare_figure (GpComparison *self, const GpRowPair *pair, GpFigure figure,
    GpConditions *const *conditions, GpTolerance tolerance)
{
  GpEstimate estimates[GP_N_SIDES] = { { NAN }, { NAN } };
  gboolean judged = TRUE;

  for (guint side = 0; side < GP_N_SIDES; side++) {
    const GpRow *row = pair->rows[side];

    if (!row)
      continue;
    estimates[side] = gp_figure_estimate (figure, row, conditions[side]);
    judged &= gp_figure_is_a_cost (figure, row, conditions[side]);
    if (figure == GP_FIGURE_FPS && has_dried_up (row))
      estimates[side] = (GpEstimate){ INFINITY };
  }

  GpChange change = gp_change_judge (&estimates[GP_OLD], &estimates[GP_NEW],
      figure == GP_FIGURE_FPS, tolerance);

  if (change.outcome != GP_OUTCOME_UNKNOWN && !judged) {
    change.outcome = GP_OUTCOME_UNJUDGED;
    change.noise = NAN;
  }
  self->n_compared += change.outcome != GP_OUTCOME_UNKNOWN;
  self->n_regressions += change.outcome == GP_OUTCOME_REGRESSION;
  return change;
}

static GPtrArray *
list_rows (
    GpPipelinePair *pipeline, guint side, GArray *(*make) (const GpProfile *) )
{
  GArray *rows = make (pipeline->profiles[side]);
  GPtrArray *list = g_ptr_array_sized_new (rows->len);

  g_ptr_array_add (pipeline->storage, rows);
  for (guint i = 0; i < rows->len; i++)
    g_ptr_array_add (list, &g_array_index (rows, GpRow, i));
  return list;
}

static void
pair_rows (GpPipelinePair *pipeline, GArray *(*make) (const GpProfile *),
    GArray *pairs)
{
  g_autoptr (GPtrArray) older = list_rows (pipeline, GP_OLD, make);
  g_autoptr (GPtrArray) newer = list_rows (pipeline, GP_NEW, make);
  g_autoptr (GArray) matches = match_by_name (older, newer, row_name);

  for (guint i = 0; i < matches->len; i++) {
    const Match *match = &g_array_index (matches, Match, i);
    GpRowPair pair = { { match->sides[GP_OLD], match->sides[GP_NEW] } };

    g_array_append_val (pairs, pair);
  }
}

/* When every element has become dearer, down to those that only pass buffers
 * on, or every one cheaper, the machine has changed. It does not touch them all
 * alike, so twice the least change is allowed for. */
static gdouble
estimate_cpu_drift (const GArray *elements)
{
  gdouble least = NAN, most = NAN;
  guint count = 0;

  for (guint i = 0; i < elements->len; i++) {
    const GpRow *const *rows = g_array_index (elements, GpRowPair, i).rows;

    if (!rows[GP_OLD] || !rows[GP_NEW])
      continue;

    gdouble ratio = gp_row_number (rows[GP_NEW], "cpu_mean") /
        gp_row_number (rows[GP_OLD], "cpu_mean");
    least = fmin (least, ratio);
    most = fmax (most, ratio);
    count += !isnan (ratio);
  }

  gdouble common = count > 1 ? fmax (fmax (least, 1 / most) - 1, 0) : 0;
  return fmin (MIN_CPU_DRIFT + 2 * common, MAX_CPU_DRIFT);
}

static void
compare_rows (GpComparison *self, GArray *pairs,
    GpConditions *const *conditions, GpTolerance tolerance)
{
  for (guint i = 0; i < pairs->len; i++) {
    GpRowPair *pair = &g_array_index (pairs, GpRowPair, i);

    for (GpFigure figure = 0; figure < GP_N_FIGURES; figure++)
      pair->changes[figure] =
          compare_figure (self, pair, figure, conditions, tolerance);
  }
}

static void
compare_pipeline (GpComparison *self, GpPipelinePair *pair)
{
  g_autoptr (GpConditions) before = gp_conditions_new (pair->profiles[GP_OLD]);
  g_autoptr (GpConditions) after = gp_conditions_new (pair->profiles[GP_NEW]);
  GpConditions *conditions[GP_N_SIDES] = { before, after };

  pair_rows (pair, gp_element_rows, pair->elements);
  pair_rows (pair, gp_span_rows, pair->spans);

  GpTolerance tolerance = { self->limit_percent,
    estimate_cpu_drift (pair->elements) };
  compare_rows (self, pair->elements, conditions, tolerance);
  compare_rows (self, pair->spans, conditions, tolerance);

  self->starved_share = fmax (
      self->starved_share, fmax (before->starved_share, after->starved_share));
  pair->newly_stalled =
      pair->profiles[GP_NEW]->stall && !pair->profiles[GP_OLD]->stall;
  self->n_regressions += pair->newly_stalled && isfinite (self->limit_percent);
}

static void
clear_pipeline_pair (gpointer data)
{
  GpPipelinePair *pair = data;

  g_array_unref (pair->elements);
  g_array_unref (pair->spans);
  g_ptr_array_unref (pair->storage);
}

GpComparison *
gp_comparison_new (const GPtrArray *old_profiles, const GPtrArray *new_profiles,
    gdouble limit_percent)
{
  GpComparison *self = g_new0 (GpComparison, 1);
  gboolean one_each = old_profiles->len == 1 && new_profiles->len == 1;
  g_autoptr (GArray) matches = match_by_name (
      old_profiles, new_profiles, one_each ? any_name : pipeline_name);

  self->limit_percent = limit_percent;
  self->pipelines = g_array_new (FALSE, FALSE, sizeof (GpPipelinePair));
  g_array_set_clear_func (self->pipelines, clear_pipeline_pair);

  for (guint i = 0; i < matches->len; i++) {
    const Match *match = &g_array_index (matches, Match, i);
    GpPipelinePair pair = {
      .profiles = { match->sides[GP_OLD], match->sides[GP_NEW] },
      .elements = g_array_new (FALSE, FALSE, sizeof (GpRowPair)),
      .spans = g_array_new (FALSE, FALSE, sizeof (GpRowPair)),
      .storage =
          g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
    };

    if (pair.profiles[GP_OLD] && pair.profiles[GP_NEW])
      compare_pipeline (self, &pair);
    g_array_append_val (self->pipelines, pair);
  }
  return self;
}

void
gp_comparison_free (GpComparison *self)
{
  g_array_unref (self->pipelines);
  g_free (self);
}
