/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "faults.h"

#include <math.h>
#include <string.h>

GtFaults *
gt_faults_new (void)
{
  GtFaults *self = g_new0 (GtFaults, 1);

  self->text = g_string_new (NULL);
  self->figures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
gt_faults_free (GtFaults *self)
{
  g_string_free (self->text, TRUE);
  g_hash_table_unref (self->figures);
  g_free (self);
}

gboolean
gt_is_near (gdouble value, GtRange truth, GtTolerance tolerance)
{
  return value >=
      truth.low - MAX (tolerance.fraction * truth.low, tolerance.amount) &&
      value <=
      truth.high + MAX (tolerance.fraction * truth.high, tolerance.amount);
}

void
gt_check_value (GtFaults *self, const gchar *name, const gchar *figure,
    gdouble value, GtRange truth, GtTolerance tolerance)
{
  if (gt_is_near (value, truth, tolerance))
    return;

  /* The number in an element's name differs from run to run. */
  g_hash_table_add (self->figures,
      g_strdup_printf (
          "%.*s %s", (gint) strcspn (name, "0123456789"), name, figure));
  g_string_append_printf (
      self->text, "  %s: %s is %g, not %g", name, figure, value, truth.low);
  if (truth.high != truth.low)
    g_string_append_printf (self->text, " to %g", truth.high);
  g_string_append_c (self->text, '\n');
}

void
gt_check_figure (GtFaults *self, const GpRow *row, const gchar *column,
    GtRange truth, GtTolerance tolerance)
{
  gt_check_value (
      self, row->name, column, gp_row_number (row, column), truth, tolerance);
}

void
gt_check_count (
    GtFaults *self, const GpRow *row, const gchar *column, GtRange truth)
{
  static const GtTolerance none = { 0, 0 };
  gdouble count = fmax (0, gp_row_number (row, column));

  gt_check_value (self, row->name, column, count, truth, none);
  self->miscounted |= !gt_is_near (count, truth, none);
}

void
gt_note_missing (GtFaults *self, const gchar *name)
{
  g_string_append_printf (self->text, "  %s: is missing\n", name);
  self->miscounted = TRUE;
}

GArray *
gt_samples_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (GtRange));
}

GtRange
gt_samples_mean (const GArray *samples)
{
  GtRange mean = { 0, 0 };

  for (guint i = 0; i < samples->len; i++) {
    GtRange sample = g_array_index (samples, GtRange, i);

    mean.low += sample.low / GST_USECOND / samples->len;
    mean.high += sample.high / GST_USECOND / samples->len;
  }
  return mean;
}

static gint
compare_doubles (gconstpointer a, gconstpointer b)
{
  gdouble difference = *(const gdouble *) a - *(const gdouble *) b;

  return (difference > 0) - (difference < 0);
}

/* Definitions of a percentile differ, but all lie between these two ranks. */
static GtRange
percentile_us (const GArray *samples, gdouble fraction)
{
  g_autoptr (GArray) lows = g_array_new (FALSE, FALSE, sizeof (gdouble));
  g_autoptr (GArray) highs = g_array_new (FALSE, FALSE, sizeof (gdouble));
  gdouble rank = fraction * (samples->len - 1);

  for (guint i = 0; i < samples->len; i++) {
    g_array_append_val (lows, g_array_index (samples, GtRange, i).low);
    g_array_append_val (highs, g_array_index (samples, GtRange, i).high);
  }
  g_array_sort (lows, compare_doubles);
  g_array_sort (highs, compare_doubles);
  return (GtRange){
    g_array_index (lows, gdouble, (guint) floor (rank)) / GST_USECOND,
    g_array_index (highs, gdouble, (guint) ceil (rank)) / GST_USECOND,
  };
}

void
gt_check_samples (GtFaults *self, const GpRow *row, const gchar *figure,
    const GArray *samples, guint doubtful)
{
  static const struct {
    const gchar *suffix;
    gdouble fraction;
  } ranks[] = { { "_min", 0 }, { "_p50", 0.5 }, { "_p95", 0.95 },
    { "_max", 1 } };
  g_autofree gchar *count_column = g_strconcat (figure, "_count", NULL);
  g_autofree gchar *mean_column = g_strconcat (figure, "_mean", NULL);
  gdouble count = gp_row_number (row, count_column);

  gt_check_count (self, row, count_column,
      (GtRange){ samples->len, samples->len + doubtful });
  if (samples->len == 0)
    return;

  GtRange mean = gt_samples_mean (samples);
  if (count > samples->len) {
    gdouble known = samples->len / count;

    mean.low *= known;
    mean.high =
        mean.high * known + percentile_us (samples, 1).high * (1 - known);
  }

  gsize length = self->text->len;
  gt_check_figure (self, row, mean_column, mean, GT_TIME_TOLERANCE);
  if (count != samples->len || self->text->len > length)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (ranks); i++) {
    g_autofree gchar *column = g_strconcat (figure, ranks[i].suffix, NULL);

    gt_check_figure (self, row, column,
        percentile_us (samples, ranks[i].fraction), (GtTolerance){ 0.02, 200 });
  }
}
