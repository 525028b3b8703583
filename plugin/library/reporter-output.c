/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What comes out of a reporter. */

#include "library/reporter-private.h"

#include <errno.h>

/**
 * gst_graph_profile_reporter_get_totals:
 * @self: a reporter
 *
 * Returns: (transfer container) (element-type GstGraphProfileSnapshot): the sum
 *   of each pipeline's profiles so far, in the order first seen
 *
 * Since: 0.1
 */
GPtrArray *
gst_graph_profile_reporter_get_totals (GstGraphProfileReporter *self)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_REPORTER (self), NULL);

  const GPtrArray *totals = self->report->totals;
  GPtrArray *snapshots = g_ptr_array_new_full (totals->len, g_object_unref);

  for (guint i = 0; i < totals->len; i++)
    g_ptr_array_add (snapshots,
        gp_snapshot_new (gp_profile_copy (g_ptr_array_index (totals, i))));
  return snapshots;
}

static GStrv
get_line (const GpTable *table, guint line)
{
  GPtrArray *cells = g_ptr_array_new ();

  for (guint i = 0; i < table->columns->len; i++)
    g_ptr_array_add (cells, gp_table_cell (table, line, i));
  return gp_strv_from_array (cells);
}

/**
 * gst_graph_profile_reporter_get_headers:
 * @self: a reporter
 *
 * Returns: (transfer full): the names of the chosen columns
 *
 * Since: 0.1
 */
gchar **
gst_graph_profile_reporter_get_headers (GstGraphProfileReporter *self)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_REPORTER (self), NULL);

  g_autoptr (GpTable) table = gp_report_get_table (self->report, NULL);
  return get_line (table, 0);
}

/**
 * gst_graph_profile_reporter_get_rows:
 * @self: a reporter
 *
 * Gives the cells under gst_graph_profile_reporter_get_headers(). Names are not
 * escaped, a real number has two decimals, and what is not known is "-". Free
 * the list with g_list_free_full() and g_strfreev().
 *
 * Returns: (transfer full) (element-type GStrv): the rows
 *
 * Since: 0.1
 */
GList *
gst_graph_profile_reporter_get_rows (GstGraphProfileReporter *self)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_REPORTER (self), NULL);

  g_autoptr (GpTable) table = gp_report_get_table (self->report, NULL);
  GList *rows = NULL;

  for (guint line = table->rows->len; line > 0; line--)
    rows = g_list_prepend (rows, get_line (table, line));
  return rows;
}

static gboolean
fail_to_write (GError **error)
{
  int cause = errno;

  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (cause),
      "cannot write the report: %s", g_strerror (cause));
  return FALSE;
}

/**
 * gst_graph_profile_reporter_write: (skip)
 * @self: a reporter
 * @out: where to write the report; it is flushed
 * @error: where to put the cause of a failure
 *
 * More may be added afterwards.
 *
 * Returns: whether there was something to report, and it was written
 *
 * Since: 0.1
 */
gboolean
gst_graph_profile_reporter_write (
    GstGraphProfileReporter *self, FILE *out, GError **error)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_REPORTER (self), FALSE);
  g_return_val_if_fail (out != NULL, FALSE);

  if (!gp_report_write (self->report, out, error))
    return gp_error_publish (error);
  return (fflush (out) == 0 && !ferror (out)) || fail_to_write (error);
}

/**
 * gst_graph_profile_reporter_print:
 * @self: a reporter
 * @error: where to put the cause of a failure
 *
 * Writes the report on standard output.
 *
 * Returns: whether there was something to report, and it was written
 *
 * Since: 0.1
 */
gboolean
gst_graph_profile_reporter_print (GstGraphProfileReporter *self, GError **error)
{
  return gst_graph_profile_reporter_write (self, stdout, error);
}

/**
 * gst_graph_profile_reporter_to_string:
 * @self: a reporter
 * @error: where to put the cause of a failure
 *
 * Returns: (transfer full): the report, or %NULL on failure
 *
 * Since: 0.1
 */
gchar *
gst_graph_profile_reporter_to_string (
    GstGraphProfileReporter *self, GError **error)
{
  g_autofree gchar *text = NULL;
  size_t size = 0;
  FILE *out = open_memstream (&text, &size);

  if (!out) {
    fail_to_write (error);
    return NULL;
  }

  gboolean written = gst_graph_profile_reporter_write (self, out, error);

  fclose (out);
  return written ? g_steal_pointer (&text) : NULL;
}
