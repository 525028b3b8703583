/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What there is to choose from: formats, kinds of rows, and their columns. */

#include "library/private.h"
#include "report/report.h"

GStrv
gp_strv_from_array (GPtrArray *strings)
{
  g_ptr_array_add (strings, NULL);
  return (GStrv) g_ptr_array_free (strings, FALSE);
}

/**
 * gst_graph_profile_list_formats:
 *
 * Returns: (transfer full): the formats that a reporter writes, the default
 *   first
 *
 * Since: 0.1
 */
gchar **
gst_graph_profile_list_formats (void)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; gp_formats[i]; i++)
    g_ptr_array_add (names, g_strdup (gp_formats[i]->name));
  return gp_strv_from_array (names);
}

/**
 * gst_graph_profile_list_row_kinds:
 *
 * Returns: (transfer full): what the rows of a table can be: "elements",
 *   "spans", "pads" and so on
 *
 * Since: 0.1
 */
gchar **
gst_graph_profile_list_row_kinds (void)
{
  GPtrArray *names = g_ptr_array_new ();

  for (const GpRowKind *kind = gp_row_kinds; kind->name; kind++)
    g_ptr_array_add (names, g_strdup (kind->name));
  return gp_strv_from_array (names);
}

/**
 * gst_graph_profile_list_columns:
 * @row_kind: one of gst_graph_profile_list_row_kinds()
 *
 * Returns: (transfer full): the names of its columns; none for an unknown kind
 *
 * Since: 0.1
 */
gchar **
gst_graph_profile_list_columns (const gchar *row_kind)
{
  g_return_val_if_fail (row_kind != NULL, NULL);

  const GpRowKind *kind = gp_row_kind_find (row_kind);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; kind && i < kind->set->count; i++)
    g_ptr_array_add (names, g_strdup (kind->set->columns[i].name));
  return gp_strv_from_array (names);
}

/**
 * gst_graph_profile_describe_column:
 * @row_kind: one of gst_graph_profile_list_row_kinds()
 * @column: one of its columns
 * @unit: (out) (optional) (nullable) (transfer none): such as "us" or "%";
 *   empty for none
 * @meaning: (out) (optional) (nullable) (transfer none): a line of English
 *
 * Returns: whether there is such a column
 *
 * Since: 0.1
 */
gboolean
gst_graph_profile_describe_column (const gchar *row_kind, const gchar *column,
    const gchar **unit, const gchar **meaning)
{
  g_return_val_if_fail (row_kind != NULL && column != NULL, FALSE);

  const GpRowKind *kind = gp_row_kind_find (row_kind);
  const GpColumn *found = kind ? gp_column_find (kind->set, column) : NULL;

  if (unit)
    *unit = found ? gp_unit_name (found->unit) : NULL;
  if (meaning)
    *meaning = found ? found->meaning : NULL;
  return found != NULL;
}
