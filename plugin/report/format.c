/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/format.h"

#include "report/dot/dot.h"
#include "report/html/html.h"
#include "report/json.h"
#include "report/report.h"
#include "report/summary.h"
#include "report/timeline/spool.h"

gboolean
gp_format_put (GString *text, FILE *out)
{
  fwrite (text->str, 1, text->len, out);
  g_string_free (text, TRUE);
  return TRUE;
}

static GString *
summarise (const GPtrArray *totals)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < totals->len; i++) {
    if (i > 0)
      g_string_append_c (text, '\n');
    gp_summary_write (text, g_ptr_array_index (totals, i));
  }
  return text;
}

static gboolean
write_table (const GpReport *report, FILE *out, GError **error)
{
  if (!report->mediapipe && !report->selection.patterns &&
      !report->selection.kind && !report->compact)
    return gp_format_put (summarise (report->totals), out);

  g_autoptr (GpTable) table = gp_report_get_table (report, NULL);
  return gp_format_put (gp_table_to_text (table, report->compact), out);
}

static gboolean
write_csv (const GpReport *report, FILE *out, GError **error)
{
  g_autoptr (GpTable) table = gp_report_get_table (report, NULL);

  return gp_format_put (gp_table_to_csv (table), out);
}

static gboolean
write_json (const GpReport *report, FILE *out, GError **error)
{
  g_autoptr (GpTable) table = gp_report_get_table (report, NULL);

  if (report->mediapipe)
    return gp_format_put (
        gp_json_from_table (GP_MEDIAPIPE_GRAPH_NAME, table, report->compact),
        out);
  return gp_format_put (
      gp_json_from_profiles (report->totals, table, report->compact), out);
}

static gboolean
write_dot (const GpReport *report, FILE *out, GError **error)
{
  GString *text = g_string_new (NULL);

  gp_dot_write (text, (const GpProfile *const *) report->totals->pdata,
      report->totals->len);
  return gp_format_put (text, out);
}

static const GpFormat table_format = { "table", write_table };
static const GpFormat csv_format = { "csv", write_csv };
static const GpFormat json_format = { "json", write_json };
static const GpFormat dot_format = { "dot", write_dot };

const GpFormat *const gp_formats[] = {
  &table_format,
  &csv_format,
  &json_format,
  &dot_format,
  &gp_html_format,
  &gp_trace_format,
  NULL,
};

static gchar *
join_names (void)
{
  GString *names = g_string_new (NULL);

  for (guint i = 0; gp_formats[i]; i++)
    g_string_append_printf (names, "%s%s", i ? ", " : "", gp_formats[i]->name);
  return g_string_free (names, FALSE);
}

const GpFormat *
gp_format_find (const gchar *name, GError **error)
{
  for (guint i = 0; gp_formats[i]; i++) {
    if (g_ascii_strcasecmp (gp_formats[i]->name, name) == 0)
      return gp_formats[i];
  }

  g_autofree gchar *names = join_names ();
  g_set_error (error, GP_REPORT_ERROR, GP_REPORT_ERROR_USAGE,
      "'%s' is not a format; there are %s", name, names);
  return NULL;
}
