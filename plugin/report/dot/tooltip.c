/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/dot/labels.h"
#include "report/dot/text.h"

#include <math.h>

static gboolean
has_figure (const GpRow *row, const gchar *column)
{
  return gp_column_find (row->set, column) &&
      !isnan (gp_row_number (row, column));
}

static void
append_statistics (GString *out, const GpRow *row, const gchar *figure)
{
  static const struct {
    const gchar *suffix;
    const gchar *word;
  } statistics[] = {
    { "", "mean" },
    { "_mean", "mean" },
    { "_min", "min" },
    { "_max", "max" },
    { "_p95", "p95" },
    { "_var", "variance" },
    { "_stddev", "sd" },
    { "_mean_sd", "mean_sd" },
  };
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (statistics); i++) {
    g_autofree gchar *column = g_strconcat (figure, statistics[i].suffix, NULL);

    if (has_figure (row, column))
      g_string_append_printf (line, "%s%s %s", line->len ? ", " : "",
          statistics[i].word, gp_row_readable (row, column).text);
  }
  if (line->len)
    gp_dot_append_tip (out, "%s: %s", figure, line->str);
}

static void
append_column (GString *out, const GpRow *row, const gchar *name)
{
  const GpColumn *column = gp_column_find (row->set, name);

  if (!column)
    return;

  g_auto (GpValue) value = gp_column_get (column, row);
  if (value.type == GP_VALUE_TEXT)
    gp_dot_append_tip (out, "%s: %s", name, value.text);
  else if (value.type != GP_VALUE_ABSENT)
    gp_dot_append_tip (
        out, "%s: %s", name, gp_value_readable (&value, column->unit).text);
}

void
gp_dot_tooltip (GString *out, const GpRow *row)
{
  static const gchar *const with_statistics[] = { "fps", "time", "latency",
    "input_latency", "queue" };
  static const gchar *const plain[] = { "factory", "path", "counter",
    "completed", "bitrate", "cpu_percent", "blocked_percent",
    "queue_full_percent", "queue_empty_percent", "match", "frames", "lifetime",
    "gap_mean", "caps" };

  g_string_append (out, " tooltip=\"");
  gp_dot_append_tip (out, "%s", row->name);
  if (row->set == &gp_element_columns &&
      ((const GpProfile *) row->owner)->foreign) {
    append_statistics (out, row, "time");
    append_statistics (out, row, "input_latency");
  } else {
    for (guint i = 0; i < G_N_ELEMENTS (with_statistics); i++)
      append_statistics (out, row, with_statistics[i]);
    for (guint i = 0; i < G_N_ELEMENTS (plain); i++)
      append_column (out, row, plain[i]);
  }
  g_string_append_c (out, '"');
}
