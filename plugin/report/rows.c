/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Which parts of a profile are rows, under what names and in what order. */

#include "report/columns.h"

#include <string.h>

static void
clear_row (gpointer row)
{
  g_free ((gchar *) ((GpRow *) row)->name);
}

GArray *
gp_rows_new (void)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (GpRow));

  g_array_set_clear_func (rows, clear_row);
  return rows;
}

void
gp_rows_add (GArray *rows, GpRow row, const gchar *name)
{
  row.name = g_strdup (name ? name : row.name);
  g_array_append_val (rows, row);
}

GpRow
gp_element_row (const GpProfile *profile, const GpElement *element)
{
  return (GpRow){ &gp_element_columns, element->name, element, profile };
}

GpRow
gp_pad_row (const GpElement *element, const GpPad *pad)
{
  return (GpRow){ &gp_pad_columns, pad->name, pad, element };
}

GpRow
gp_span_row (const GpProfile *profile, const GpSpan *span)
{
  return (GpRow){ &gp_span_columns, span->name, span, profile };
}

GArray *
gp_element_rows (const GpProfile *profile)
{
  g_autoptr (GpGraph) graph = gp_graph_new (profile);

  return gp_element_rows_in (profile, graph);
}

GArray *
gp_element_rows_in (const GpProfile *profile, const GpGraph *graph)
{
  const GPtrArray *order = gp_graph_order (graph);
  GArray *rows = gp_rows_new ();

  for (guint i = 0; i < order->len; i++) {
    const GpElement *element = g_ptr_array_index (order, i);

    if (gp_element_is_listed (element) &&
        !(element->flags & GP_ELEMENT_AUXILIARY))
      gp_rows_add (rows, gp_element_row (profile, element),
          gp_graph_name (graph, element));
  }
  return rows;
}

/* "camera2" comes before "camera10". */
static gint
compare_names (gconstpointer a, gconstpointer b)
{
  return strverscmp (((const GpRow *) a)->name, ((const GpRow *) b)->name);
}

GArray *
gp_span_rows (const GpProfile *profile)
{
  GArray *rows = gp_rows_new ();

  for (guint i = 0; i < profile->spans->len; i++)
    gp_rows_add (rows,
        gp_span_row (profile, g_ptr_array_index (profile->spans, i)), NULL);
  g_array_sort (rows, compare_names);
  return rows;
}

GArray *
gp_pad_rows (const GpElement *element)
{
  GArray *rows = gp_rows_new ();

  for (guint i = 0; i < element->pads->len; i++)
    gp_rows_add (rows, gp_pad_row (element, gp_element_pad (element, i)), NULL);
  return rows;
}

GArray *
gp_span_end_rows (const GpSpan *span)
{
  GArray *rows = gp_rows_new ();

  for (guint i = 0; i < span->ends->len; i++) {
    const GpSpanEnd *end = &g_array_index (span->ends, GpSpanEnd, i);

    gp_rows_add (
        rows, (GpRow){ &gp_span_end_columns, NULL, end, span }, end->name);
  }
  return rows;
}

static GArray *
origin_rows (const GpGraph *graph, const GArray *origins, GpRow row)
{
  GArray *rows = gp_rows_new ();

  for (guint i = 0; origins && i < origins->len; i++) {
    const GpOrigin *origin = &g_array_index (origins, GpOrigin, i);
    const GpElement *source = gp_graph_find (graph, origin->source);
    const gchar *slash = strrchr (origin->source, '/');

    row.item = origin;
    if (!source)
      gp_rows_add (rows, row, slash ? slash + 1 : origin->source);
    else if (gp_element_is_listed (source))
      gp_rows_add (rows, row, gp_graph_name (graph, source));
  }
  g_array_sort (rows, compare_names);
  return rows;
}

GArray *
gp_sink_origin_rows (const GpGraph *graph, const GpElement *sink)
{
  return origin_rows (graph, sink->origins,
      (GpRow){ .set = &gp_sink_origin_columns, .owner = sink });
}

GArray *
gp_span_origin_rows (const GpGraph *graph, const GpSpan *span)
{
  return origin_rows (graph, span->origins,
      (GpRow){ .set = &gp_span_origin_columns, .owner = span });
}
