/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The annotated graph: a cluster for each pipeline, bin and element.
 *
 *   gst-profile-1.0 report --format=dot run.binarypb | dot -Tsvg >run.svg
 */

#include "report/dot/dot.h"

#include "report/dot/drawing.h"
#include "report/dot/labels.h"
#include "report/dot/palette.h"

static void
shape_free (gpointer data)
{
  GpShape *shape = data;

  g_ptr_array_unref (shape->children);
  g_ptr_array_unref (shape->spans);
  g_free (shape);
}

static GpShape *
add_shape (GpDrawing *self, const GpElement *element)
{
  GpShape *shape = g_new0 (GpShape, 1);

  shape->element = element;
  shape->children = g_ptr_array_new ();
  shape->spans = g_ptr_array_new ();
  g_snprintf (shape->id, sizeof shape->id, "g%ue%u", self->index,
      g_hash_table_size (self->shapes));
  g_hash_table_insert (self->shapes, (gpointer) element, shape);
  return shape;
}

/* Returns the shape of the nearest bin around @element that is not hidden,
 * which is added if it is new, or else @root. */
static GpShape *
ensure_parent (
    GpDrawing *self, const GpElement *element, GpShape *root, guint depth)
{
  const GpElement *bin = gp_graph_parent (self->graph, element);

  if (!bin || !(bin->flags & GP_ELEMENT_BIN) || depth == GP_DRAWING_MAX_DEPTH)
    return root;
  if (gp_drawing_shape (self, bin))
    return gp_drawing_shape (self, bin);

  GpShape *parent = ensure_parent (self, bin, root, depth + 1);
  if ((bin->flags & GP_ELEMENT_HIDDEN) || gp_drawing_shape (self, bin))
    return parent;

  GpShape *shape = add_shape (self, bin);
  g_ptr_array_add (parent->children, shape);
  return shape;
}

static GpShape *
find_shape (const GpDrawing *self, const gchar *path)
{
  return gp_drawing_shape (self, gp_graph_find (self->graph, path));
}

/* The shape in which @span both begins and ends, if there is one. */
static GpShape *
shape_of_span (const GpDrawing *self, const GpSpan *span)
{
  for (guint i = 0; i < span->to->len; i++) {
    if (g_strcmp0 (span->to->pdata[i], span->from) != 0)
      return NULL;
  }
  return find_shape (self, span->from);
}

static void write_shape (
    const GpDrawing *self, const GpShape *shape, guint depth);

static void
write_element (const GpDrawing *self, const GpShape *shape)
{
  const GpElement *element = shape->element;
  gboolean at_fault = gp_verdict_blames (self->verdict, element);
  GpRow row = gp_element_row (self->profile, element);

  g_string_append_printf (self->out,
      "label=\"\" margin=3 style=%s penwidth=%d color=\"%s\"\n%s [",
      element->flags & GP_ELEMENT_GONE ? "dashed" : "solid", at_fault ? 4 : 1,
      at_fault ? GP_COLOUR_INK : GP_COLOUR_FAINT, shape->id);
  if (at_fault)
    g_string_append (self->out, "class=cause");
  gp_dot_tooltip (self->out, &row);
  gp_dot_label_element (self->out, &row, self->verdict);
  g_string_append (self->out, "]\n");
}

static void
write_bin (const GpDrawing *self, const GpShape *shape, guint depth)
{
  const GpElement *bin = shape->element;

  g_string_append_printf (self->out,
      "margin=10 style=\"rounded,filled\" penwidth=1 "
      "color=\"" GP_COLOUR_LINE "\" fillcolor=\"%s\"",
      depth % 2 ? "#ffffff" : GP_COLOUR_BIN);
  gp_dot_label_bin (self->out, bin);
  g_string_append_c (self->out, '\n');

  for (guint i = 0; i < bin->pads->len; i++) {
    g_string_append_printf (self->out,
        "%s_p%u [shape=box style=\"rounded,filled\" margin=\"0.04,0.02\" "
        "color=\"" GP_COLOUR_LINE "\" fillcolor=\"#ffffff\" "
        "tooltip=\"ghost pad\"",
        shape->id, i);
    gp_dot_label_ghost_pad (self->out, gp_element_pad (bin, i));
    g_string_append (self->out, "]\n");
  }
  for (guint i = 0; i < shape->children->len; i++)
    write_shape (self, shape->children->pdata[i], depth + 1);
}

static void
append_span_look (const GpDrawing *self, const GpSpan *span)
{
  GpRow row = gp_span_row (self->profile, span);

  g_string_append (self->out,
      "style=\"rounded,filled\" penwidth=2 color=\"" GP_COLOUR_SPAN "\" "
      "fillcolor=\"" GP_COLOUR_SPAN_FILL "\"");
  gp_dot_tooltip (self->out, &row);
  gp_dot_label_span (self->out, &row);
}

static void
write_shape (const GpDrawing *self, const GpShape *shape, guint depth)
{
  for (guint i = 0; i < shape->spans->len; i++) {
    g_string_append_printf (
        self->out, "subgraph cluster_%s_span%u {\nmargin=10 ", shape->id, i);
    append_span_look (self, shape->spans->pdata[i]);
    g_string_append_c (self->out, '\n');
  }

  g_string_append_printf (self->out, "subgraph cluster_%s {\n", shape->id);
  if (!(shape->element->flags & GP_ELEMENT_BIN))
    write_element (self, shape);
  else if (depth < GP_DRAWING_MAX_DEPTH)
    write_bin (self, shape, depth);

  for (guint i = 0; i <= shape->spans->len; i++)
    g_string_append (self->out, "}\n");
  gp_drawing_write_ends (self, shape);
}

/* A bin has no node, so an edge ends at its first or last element. */
static const gchar *
node_of_shape (const GpShape *shape, gboolean last)
{
  while (shape->children->len)
    shape = shape->children->pdata[last ? shape->children->len - 1 : 0];
  return shape->id;
}

static void
write_span_edge (GString *out, const gchar *from, const gchar *to)
{
  g_string_append_printf (out,
      "%s -> %s [style=dashed color=\"" GP_COLOUR_SPAN "\" weight=1 "
      "tooltip=\"span\"]\n",
      from, to);
}

/* A span across elements may overlap bins and other spans, which clusters
 * cannot do. It is a node beside them, joined to its start and its ends. */
static void
write_span_node (const GpDrawing *self, const GpSpan *span, guint index)
{
  g_autofree gchar *id = g_strdup_printf ("g%us%u", self->index, index);
  const GpShape *start = find_shape (self, span->from);

  g_string_append_printf (self->out, "%s [shape=box ", id);
  append_span_look (self, span);
  g_string_append (self->out, "]\n");

  if (start)
    write_span_edge (self->out, node_of_shape (start, FALSE), id);
  for (guint i = 0; i < span->to->len; i++) {
    const GpShape *end = find_shape (self, span->to->pdata[i]);

    if (end)
      write_span_edge (self->out, id, node_of_shape (end, TRUE));
  }
}

static void
place_spans (const GpDrawing *self)
{
  for (guint i = 0; i < self->profile->spans->len; i++) {
    GpSpan *span = self->profile->spans->pdata[i];
    const GpShape *shape = shape_of_span (self, span);

    if (shape && shape->spans->len < GP_DRAWING_MAX_DEPTH)
      g_ptr_array_add (shape->spans, span);
    else
      write_span_node (self, span, i);
  }
}

static void
write_links (const GpDrawing *self, const GpShape *parent, guint depth)
{
  for (guint i = 0; depth <= GP_DRAWING_MAX_DEPTH && i < parent->children->len;
       i++) {
    gp_drawing_write_links (self, parent->children->pdata[i]);
    write_links (self, parent->children->pdata[i], depth + 1);
  }
}

static void
write_pipeline (
    GString *out, const GpProfile *profile, guint index, gboolean titled)
{
  g_autoptr (GpVerdict) verdict = gp_verdict_new (profile);
  const GpGraph *graph = verdict->graph;
  g_autoptr (GArray) rows = gp_element_rows_in (profile, graph);
  g_autoptr (GPtrArray) outermost = g_ptr_array_new ();
  g_autoptr (GHashTable) shapes =
      g_hash_table_new_full (NULL, NULL, NULL, shape_free);
  GpDrawing self = { out, profile, graph, verdict, index, shapes };
  GpShape root = { .children = outermost };

  for (guint i = 0; i < rows->len; i++) {
    const GpElement *element = g_array_index (rows, GpRow, i).item;
    const GpShape *parent = ensure_parent (&self, element, &root, 0);

    g_ptr_array_add (parent->children, add_shape (&self, element));
  }

  g_string_append_printf (out,
      "subgraph cluster_g%u {\nlabelloc=t margin=12 penwidth=0 tooltip=\" \"",
      index);
  if (titled)
    gp_dot_label_pipeline (out, profile, verdict);
  g_string_append_c (out, '\n');
  /* Graphviz leaves out an empty cluster, label and all. */
  if (rows->len == 0)
    g_string_append_printf (out, "g%u [label=\"no elements\"]\n", index);

  gp_drawing_wrap (&self, rows);
  place_spans (&self);
  for (guint i = 0; i < outermost->len; i++)
    write_shape (&self, outermost->pdata[i], 0);
  write_links (&self, &root, 0);
  g_string_append (out, "}\n");
}

/* In hundredths of an inch. The links of a wide mixer or tee need room to fan
 * out, and such a graph is tall enough to spare it. */
static guint
gap_between_ranks (const GpProfile *const *profiles, guint count)
{
  guint most_pads = 0;

  for (guint i = 0; i < count; i++) {
    for (guint j = 0; j < profiles[i]->elements->len; j++)
      most_pads =
          MAX (most_pads, gp_profile_element (profiles[i], j)->pads->len);
  }
  return CLAMP (5 * most_pads, 15, 90);
}

static void
write_graph (GString *out, const GpProfile *const *profiles, guint count,
    gboolean titled)
{
  guint gap = gap_between_ranks (profiles, count);

  g_string_append_printf (out, "digraph profile {\nranksep=0.%02u ", gap);
  g_string_append (out,
      "rankdir=LR nodesep=0.2 pad=0.1 labelloc=b labeljust=l "
      "tooltip=\" \"\n"
      "fontname=Helvetica fontsize=11 fontcolor=\"" GP_COLOUR_INK "\"\n"
      "node [shape=plain width=0 height=0 fontname=Helvetica fontsize=11 "
      "fontcolor=\"" GP_COLOUR_INK "\"]\n"
      "edge [weight=4 penwidth=1.5 arrowsize=0.7 color=\"" GP_COLOUR_FAINT "\" "
      "fontname=Helvetica fontsize=10 fontcolor=\"" GP_COLOUR_INK "\"]\n");
  for (guint i = 0; i < count; i++)
    write_pipeline (out, profiles[i], i, titled);

  /* Last, since clusters inherit what is set before them. */
  gp_dot_label_legend (out);
  g_string_append (out, "\n}\n");
}

void
gp_dot_write (GString *out, const GpProfile *const *profiles, guint count)
{
  write_graph (out, profiles, count, TRUE);
}

void
gp_dot_write_bare (GString *out, const GpProfile *profile)
{
  write_graph (out, &profile, 1, FALSE);
}
