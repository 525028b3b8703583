/* SPDX-License-Identifier: LGPL-2.1-or-later */

/*   gst-profile-1.0 report --format=html run.binarypb >run.html
 *
 * page/page.html is the frame. This fills in its {{fields}}. */

#include "report/html/html.h"

#include "base/notice.h"
#include "report/html/data.h"
#include "report/html/graphviz.h"
#include "report/html/history.h"
#include "report/html/page-resources.h"
#include "report/summary.h"

#include <string.h>

#define SHA256_BYTES 32

static void
append_resource (GString *out, const gchar *name)
{
  g_autofree gchar *path = g_strconcat ("/gst-graphprofile/page/", name, NULL);
  g_autoptr (GBytes) bytes =
      g_resource_lookup_data (gp_page_get_resource (), path, 0, NULL);

  /* A resource's data ends with a zero. */
  g_string_append (out, g_bytes_get_data (bytes, NULL));
}

static gchar *
join_resources (const gchar *names)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);
  GString *text = g_string_new (NULL);

  for (gchar **name = list; *name; name++)
    append_resource (text, *name);
  return g_string_free (text, FALSE);
}

/* The page's policy lets only the script with this hash run. */
static gchar *
hash_script (const gchar *script)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  guint8 digest[SHA256_BYTES];
  gsize size = sizeof digest;

  g_checksum_update (checksum, (const guchar *) script, -1);
  g_checksum_get_digest (checksum, digest, &size);
  return g_base64_encode (digest, size);
}

static gchar *
make_title (const GPtrArray *profiles)
{
  const GpProfile *first = g_ptr_array_index (profiles, 0);
  g_autofree gchar *name = gp_printable (first->pipeline);

  return g_markup_printf_escaped (
      "%s%s", name, profiles->len > 1 ? " and others" : "");
}

static gchar *
make_summary (const GPtrArray *profiles)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < profiles->len; i++) {
    gp_summary_write (text, g_ptr_array_index (profiles, i));
    g_string_append_c (text, '\n');
  }
  return g_markup_escape_text (text->str, (gssize) text->len);
}

static gchar *
join_pictures (GPtrArray *pictures)
{
  g_ptr_array_add (pictures, NULL);
  return g_strjoinv ("\n", (gchar **) pictures->pdata);
}

static gchar *
make_data (const GpReport *report, const GError *no_graph)
{
  g_autofree gchar *json =
      gp_page_data (report, no_graph ? no_graph->message : NULL);
  /* Only a "<" could end the script element that holds it. */
  g_auto (GStrv) pieces = g_strsplit (json, "<", -1);

  return g_strjoinv ("\\u003c", pieces);
}

static gboolean
fill_field (const GMatchInfo *match, GString *page, gpointer fields)
{
  g_autofree gchar *name = g_match_info_fetch (match, 1);

  g_string_append (page, g_hash_table_lookup (fields, name));
  return FALSE;
}

static void
set_field (GHashTable *fields, const gchar *name, gchar *value)
{
  g_hash_table_insert (fields, (gpointer) name, value);
}

static gboolean
write_page (const GpReport *report, FILE *out, GError **error)
{
  const GPtrArray *profiles = report->totals;
  g_autoptr (GError) no_graph = NULL;
  g_autoptr (GPtrArray) pictures = gp_graphviz_draw (profiles, &no_graph);
  g_autoptr (GHashTable) fields =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  gchar *script = join_resources ("common.js graph.js table.js charts.js "
                                  "latency.js page.js");

  if (no_graph)
    gp_report_warn (report, "the page lacks a graph: %s", no_graph->message);

  set_field (fields, "script", script);
  set_field (fields, "hash", hash_script (script));
  set_field (fields, "style", join_resources ("page.css"));
  set_field (fields, "title", make_title (profiles));
  set_field (fields, "summary", make_summary (profiles));
  set_field (fields, "graphs", join_pictures (pictures));
  set_field (fields, "data", make_data (report, no_graph));

  g_autoptr (GRegex) field = g_regex_new ("{{(\\w+)}}", 0, 0, NULL);
  g_autofree gchar *frame = join_resources ("page.html");
  g_autofree gchar *page =
      g_regex_replace_eval (field, frame, -1, 0, 0, fill_field, fields, NULL);

  fputs (page, out);
  return TRUE;
}

static gpointer
new_history (void)
{
  return gp_history_new ();
}

static void
add_record (gpointer history, const GpRecord *record, gboolean in_range)
{
  if (record->profile && in_range)
    gp_history_add (history, record->profile);
  else if (record->profile)
    gp_history_skip (history, record->profile);
}

static void
end_file (gpointer history)
{
  gp_history_break (history);
}

const GpFormat gp_html_format = {
  .name = "html",
  .write = write_page,
  .new_state = new_history,
  .free_state = (GDestroyNotify) gp_history_free,
  .add = add_record,
  .end_file = end_file,
};
