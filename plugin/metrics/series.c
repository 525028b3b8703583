/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "metrics/series.h"

#include <math.h>

#include "base/notice.h"

/* Fixed, so that the histograms of all machines add up, and closest around
 * the length of a video frame. Changing one breaks queries across versions. */
static const gdouble bounds_s[] = { 0.00001, 0.00003, 0.0001, 0.00025, 0.0005,
  0.001, 0.002, 0.003, 0.005, 0.0075, 0.01, 0.015, 0.02, 0.025, 0.035, 0.05,
  0.075, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 5, 10, INFINITY };

#define N_BOUNDS G_N_ELEMENTS (bounds_s)

typedef struct {
  /* NAN until it is known. For a histogram, the sum. */
  gdouble value;
  /* For a histogram with samples, N_BOUNDS counts that are not cumulative. */
  guint64 *counts;
} Total;

struct _GpSeries {
  GpSubject subject;
  gchar *labels;
  /* One for each family of the subject. */
  Total totals[];
};

gchar *
gp_metric_label (const gchar *key, const gchar *value)
{
  g_auto (GStrv) lines = g_strsplit (value, "\n", -1);
  GString *label = g_string_new (key);

  g_string_append (label, "=\"");
  for (GStrv line = lines; *line; line++) {
    g_autofree gchar *printable = gp_printable (*line);

    if (line != lines)
      g_string_append (label, "\\n");
    for (const gchar *at = printable; *at; at++) {
      if (*at == '"' || *at == '\\')
        g_string_append_c (label, '\\');
      g_string_append_c (label, *at);
    }
  }
  g_string_append_c (label, '"');
  return g_string_free (label, FALSE);
}

GpSeries *
gp_series_new (GpSubject subject, const gchar *labels)
{
  guint count = gp_families[subject].count;
  GpSeries *self = g_malloc0 (sizeof *self + count * sizeof (Total));

  self->subject = subject;
  self->labels = g_strdup (labels);
  for (guint i = 0; i < count; i++)
    self->totals[i].value = NAN;
  return self;
}

GpSeries *
gp_series_copy (const GpSeries *self)
{
  GpSeries *copy = gp_series_new (self->subject, self->labels);

  for (guint i = 0; i < gp_families[self->subject].count; i++) {
    copy->totals[i].value = self->totals[i].value;
    copy->totals[i].counts =
        g_memdup (self->totals[i].counts, N_BOUNDS * sizeof (guint64));
  }
  return copy;
}

void
gp_series_free (GpSeries *self)
{
  for (guint i = 0; i < gp_families[self->subject].count; i++)
    g_free (self->totals[i].counts);
  g_free (self->labels);
  g_free (self);
}

static void
add_growth (Total *total, gdouble growth)
{
  if (!isnan (growth))
    total->value = isnan (total->value) ? growth : total->value + growth;
}

static void
add_samples (Total *total, const GpDistribution *samples)
{
  guint bound = 0;

  if (!samples || samples->count == 0)
    return;
  if (!total->counts)
    total->counts = g_new0 (guint64, N_BOUNDS);

  add_growth (total, samples->total_ns / 1e9);
  for (guint i = 0; i < samples->n_buckets; i++) {
    guint bucket = samples->buckets[i].bucket;
    guint64 middle_ns =
        (gp_bucket_start (bucket) + gp_bucket_start (bucket + 1)) / 2;
    guint64 value_ns = CLAMP (middle_ns, samples->min_ns, samples->max_ns);

    while ((gdouble) value_ns / 1e9 > bounds_s[bound])
      bound++;
    total->counts[bound] += samples->buckets[i].count;
  }
}

void
gp_series_add (GpSeries *self, const GpRow *row, const GpVerdict *verdict)
{
  const GpFamilySet *set = &gp_families[self->subject];

  for (guint i = 0; i < set->count; i++) {
    const GpFamily *family = &set->families[i];

    if (family->type == GP_METRIC_HISTOGRAM)
      add_samples (&self->totals[i], family->samples (row->item));
    else if (family->type == GP_METRIC_COUNTER)
      add_growth (&self->totals[i], gp_family_read (family, row, verdict));
    else
      self->totals[i].value = gp_family_read (family, row, verdict);
  }
}

void
gp_series_retire_gauges (GpSeries *self)
{
  const GpFamilySet *set = &gp_families[self->subject];

  for (guint i = 0; i < set->count; i++) {
    if (set->families[i].type == GP_METRIC_GAUGE)
      self->totals[i].value = self->subject == GP_SUBJECT_PIPELINE ? 0 : NAN;
  }
}

/* Nearly all numbers are whole, and printf() would be most of a scrape. */
static void
write_number (GString *out, gdouble value)
{
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];
  gchar *digit = text + sizeof text - 1;

  if (value != floor (value) || value < 0 || value > 1e18) {
    g_string_append (out, g_ascii_formatd (text, sizeof text, "%.15g", value));
    return;
  }
  *digit = '\0';
  for (guint64 rest = (guint64) value; rest > 0 || !*digit; rest /= 10)
    *--digit = (gchar) ('0' + rest % 10);
  g_string_append (out, digit);
}

static void
write_sample (GString *out, const gchar *name, const gchar *suffix,
    const gchar *labels, const gchar *bound, gdouble value)
{
  g_string_append (out, name);
  g_string_append (out, suffix);
  g_string_append_c (out, '{');
  g_string_append (out, labels);
  if (bound) {
    g_string_append (out, ",le=\"");
    g_string_append (out, bound);
    g_string_append_c (out, '"');
  }
  g_string_append (out, "} ");
  write_number (out, value);
  g_string_append_c (out, '\n');
}

static const gchar *
bound_name (guint bound)
{
  static gchar names[N_BOUNDS][16];
  static gsize ready;

  if (g_once_init_enter (&ready)) {
    for (guint i = 0; i < N_BOUNDS - 1; i++)
      g_ascii_formatd (names[i], sizeof names[i], "%g", bounds_s[i]);
    g_once_init_leave (&ready, TRUE);
  }
  return bound == N_BOUNDS - 1 ? "+Inf" : names[bound];
}

static void
write_total (
    GString *out, const gchar *name, const gchar *labels, const Total *total)
{
  guint64 count = 0;

  if (!total->counts) {
    write_sample (out, name, "", labels, NULL, total->value);
    return;
  }
  for (guint i = 0; i < N_BOUNDS; i++) {
    count += total->counts[i];
    write_sample (
        out, name, "_bucket", labels, bound_name (i), (gdouble) count);
  }
  write_sample (out, name, "_sum", labels, NULL, total->value);
  write_sample (out, name, "_count", labels, NULL, (gdouble) count);
}

void
gp_series_write (GString *out, GpSubject subject, const GPtrArray *series)
{
  static const gchar *const type_names[] = {
    [GP_METRIC_COUNTER] = "counter",
    [GP_METRIC_GAUGE] = "gauge",
    [GP_METRIC_HISTOGRAM] = "histogram",
  };

  for (guint i = 0; i < gp_families[subject].count; i++) {
    const GpFamily *family = &gp_families[subject].families[i];

    g_string_append_printf (out, "# HELP %s %s\n# TYPE %s %s\n", family->name,
        family->help, family->name, type_names[family->type]);
    for (guint j = 0; j < series->len; j++) {
      const GpSeries *one = g_ptr_array_index (series, j);

      if (!isnan (one->totals[i].value))
        write_total (out, family->name, one->labels, &one->totals[i]);
    }
  }
}
