/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/dot/labels.h"
#include "report/dot/text.h"

#include <string.h>

/* The word for the statistic whose column ends in @suffix, or NULL for one that
 * a tooltip leaves out. */
static const gchar *
word_for (const gchar *suffix)
{
  static const gchar *const words[][2] = {
    { "", "mean" },
    { "_mean", "mean" },
    { "_min", "min" },
    { "_max", "max" },
    { "_p95", "p95" },
    { "_stddev", "sd" },
    { "_var", "variance" },
    { "_mean_sd", "mean_sd" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (words); i++) {
    if (g_str_equal (words[i][0], suffix))
      return words[i][1];
  }
  return NULL;
}

static void
append_statistics (GString *out, const GpRow *row, const gchar *figure)
{
  gsize length = strlen (figure);
  gsize start = out->len;

  for (guint i = 0; i < row->set->count; i++) {
    const GpColumn *column = &row->set->columns[i];

    if (*column->name != *figure || strncmp (column->name, figure, length) != 0)
      continue;

    const gchar *word = word_for (column->name + length);
    g_auto (GpValue) value = word ? gp_column_get (column, row) : GP_ABSENT;

    if (value.type != GP_VALUE_ABSENT)
      g_string_append_printf (out, "%s%s %s %s",
          out->len == start ? figure : "", out->len == start ? ":" : ",", word,
          gp_value_readable (&value, column->unit).text);
  }
  if (out->len > start)
    g_string_append (out, GP_DOT_TIP_BREAK);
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
