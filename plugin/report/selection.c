/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/selection.h"

#include "report/summary.h"

static GArray *
pads_of (const GpGraph *graph, gconstpointer element)
{
  return gp_pad_rows (element);
}

static GArray *
sources_of_sink (const GpGraph *graph, gconstpointer element)
{
  return gp_sink_origin_rows (graph, element);
}

static GArray *
ends_of (const GpGraph *graph, gconstpointer span)
{
  return gp_span_end_rows (span);
}

static GArray *
sources_of_span (const GpGraph *graph, gconstpointer span)
{
  return gp_span_origin_rows (graph, span);
}

const GpRowKind gp_row_kinds[] = {
  { "elements", &gp_element_columns, gp_element_rows },
  { "spans", &gp_span_columns, gp_span_rows },
  { "pads", &gp_pad_columns, gp_element_rows, pads_of, "." },
  { "sources", &gp_sink_origin_columns, gp_element_rows, sources_of_sink, "<" },
  { "span-ends", &gp_span_end_columns, gp_span_rows, ends_of, ">" },
  { "span-sources", &gp_span_origin_columns, gp_span_rows, sources_of_span,
      "<" },
  { NULL },
};

gchar *
gp_row_kind_names (void)
{
  GString *names = g_string_new (NULL);

  for (const GpRowKind *kind = gp_row_kinds; kind->name; kind++)
    g_string_append_printf (names, "%s%s", names->len ? ", " : "", kind->name);
  return g_string_free (names, FALSE);
}

const GpRowKind *
gp_row_kind_find (const gchar *name)
{
  for (const GpRowKind *kind = gp_row_kinds; kind->name; kind++) {
    if (g_ascii_strcasecmp (kind->name, name) == 0)
      return kind;
  }
  return NULL;
}

static gboolean
has_columns (const GpRowKind *kind, const gchar *pattern)
{
  g_autoptr (GString) complaints = g_string_new (NULL);

  gp_table_free (gp_table_new (kind->set, pattern, complaints));
  return complaints->len == 0;
}

static const GpRowKind *
choose_kind (const GPtrArray *patterns)
{
  const GpRowKind *best = gp_row_kinds;
  guint most = 0;

  for (const GpRowKind *kind = gp_row_kinds; kind->name; kind++) {
    guint count = 0;

    for (guint i = 0; i < patterns->len; i++)
      count += has_columns (kind, g_ptr_array_index (patterns, i));
    if (count > most) {
      most = count;
      best = kind;
    }
  }
  return best;
}

/* For a pattern that gives no column of the @chosen rows. */
static void
point_elsewhere (
    const GpRowKind *chosen, const gchar *pattern, GString *complaints)
{
  if (has_columns (chosen, pattern))
    return;

  const gchar *column = gp_summary_column_under (pattern);

  if (column && has_columns (chosen, column)) {
    g_string_append_printf (complaints,
        "The default table's '%s' is the column '%s'.\n", pattern, column);
    return;
  }
  for (const GpRowKind *kind = gp_row_kinds; kind->name; kind++) {
    if (has_columns (kind, pattern)) {
      g_string_append_printf (complaints,
          "The rows are %s, and '%s' is for %s.\n", chosen->name, pattern,
          kind->name);
      return;
    }
  }
}

static void
add_parts (GArray *rows, const GpRowKind *kind, const GpGraph *graph,
    const GpRow *whole)
{
  g_autoptr (GArray) parts = kind->parts (graph, whole->item);

  for (guint i = 0; i < parts->len; i++) {
    GpRow part = g_array_index (parts, GpRow, i);
    g_autofree gchar *name =
        g_strconcat (whole->name, kind->joint, part.name, NULL);

    part.pipeline = whole->pipeline;
    gp_rows_add (rows, part, name);
  }
}

static void
add_rows (GArray *rows, const GpRowKind *kind, const GpProfile *profile)
{
  g_autoptr (GArray) wholes = kind->wholes (profile);
  g_autoptr (GpGraph) graph = kind->parts ? gp_graph_new (profile) : NULL;

  for (guint i = 0; i < wholes->len; i++) {
    GpRow whole = g_array_index (wholes, GpRow, i);

    whole.pipeline = profile->pipeline;
    if (kind->parts)
      add_parts (rows, kind, graph, &whole);
    else
      gp_rows_add (rows, whole, NULL);
  }
}

GpTable *
gp_selection_apply (
    const GpSelection *self, const GPtrArray *profiles, GString *complaints)
{
  g_autoptr (GPtrArray) patterns = gp_patterns_split (self->patterns);
  const GpRowKind *kind = self->kind ? self->kind : choose_kind (patterns);
  GpTable *table = gp_table_new (kind->set, self->patterns, complaints);

  for (guint i = 0; complaints && i < patterns->len; i++)
    point_elsewhere (kind, g_ptr_array_index (patterns, i), complaints);
  for (guint i = 0; i < profiles->len; i++)
    add_rows (table->rows, kind, g_ptr_array_index (profiles, i));
  if (profiles->len > 1)
    gp_table_add_column (table, gp_column_find (kind->set, "pipeline"));
  return table;
}
