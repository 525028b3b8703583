/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The edges of the graph, and the nodes where it ends. */

#include "report/dot/drawing.h"
#include "report/dot/labels.h"
#include "report/dot/palette.h"

static gboolean
is_source_pad (const GpPad *pad)
{
  return (pad->flags & GP_PAD_SOURCE) != 0;
}

static guint
index_of_pad (const GpShape *shape, const GpPad *pad)
{
  return (guint) (pad - gp_element_pad (shape->element, 0));
}

/* @side is the compass point at which the edge meets the pad. */
static void
append_pad (GString *out, const GpShape *shape, const GpPad *pad, gchar side)
{
  g_string_append_printf (out, "%s%cp%u:%c", shape->id,
      shape->element->flags & GP_ELEMENT_BIN ? '_' : ':',
      index_of_pad (shape, pad), side);
}

/* A ghost pad has no thread of its own. */
static const gchar *
colour_of_link (const GpDrawing *self, const GpPad *pad)
{
  const GpPad *end = gp_graph_downstream (self->graph, pad).pad;

  return gp_colour_of_thread (pad->thread || !end ? pad->thread : end->thread);
}

/* Only the hop that leaves a real pad is labelled, so that a link through ghost
 * pads has its figures once. */
static void
append_link_look (const GpDrawing *self, const GpShape *shape, const GpPad *pad)
{
  GpRow row = gp_pad_row (shape->element, pad);

  g_string_append_printf (
      self->out, " color=\"%s\"", colour_of_link (self, pad));
  if (!(shape->element->flags & GP_ELEMENT_BIN))
    gp_dot_label_link (self->out, shape->element, pad);
  gp_dot_tooltip (self->out, &row);
}

/* A link into the next line is drawn as two stubs that name each other, since
 * Graphviz would lead it back through the whole picture. */
static void
write_stubs (const GpDrawing *self, const GpShape *shape, const GpPad *pad,
    const GpShape *next, const GpPad *next_pad)
{
  GString *out = self->out;
  g_autofree gchar *id = g_strdup_printf ("%s_%u_%s_%u", shape->id,
      index_of_pad (shape, pad), next->id, index_of_pad (next, next_pad));

  g_string_append_printf (out, "%s_to [tooltip=\" \"", id);
  gp_dot_label_stub (out, "to", next->element, next_pad);
  g_string_append_printf (out, "]\n%s_from [tooltip=\" \"", id);
  gp_dot_label_stub (out, "from", shape->element, pad);
  g_string_append (out, "]\n");

  append_pad (out, shape, pad, 'e');
  g_string_append_printf (out, " -> %s_to [", id);
  append_link_look (self, shape, pad);
  g_string_append_printf (out, "]\n%s_from -> ", id);
  append_pad (out, next, next_pad, 'w');
  g_string_append_printf (
      out, " [tooltip=\" \" color=\"%s\"]\n", colour_of_link (self, pad));
}

static void
write_link (const GpDrawing *self, const GpShape *shape, const GpPad *pad,
    GpEndpoint to, gboolean direct)
{
  GString *out = self->out;
  const GpShape *next = gp_drawing_shape (self, to.element);

  append_pad (out, shape, pad, 'e');
  g_string_append (out, " -> ");
  append_pad (out, next, to.pad, 'w');

  /* Unseen, it still keeps the two lines together. */
  if (next->starts_line && !is_source_pad (to.pad)) {
    g_string_append (out, " [style=invis constraint=false]\n");
    write_stubs (self, shape, pad, next, to.pad);
    return;
  }

  g_string_append_printf (out, " [style=%s arrowhead=%s",
      direct ? "solid" : "dotted",
      to.element->flags & GP_ELEMENT_BIN ? "none" : "normal");
  append_link_look (self, shape, pad);
  g_string_append (out, "]\n");
}

/* Adds the pads by which data leaves an element that it entered at @entry. */
static void
add_exits (GPtrArray *exits, GpEndpoint entry)
{
  const GpElement *element = entry.element;

  if (element->flags & GP_ELEMENT_BIN) {
    g_ptr_array_add (exits, (gpointer) entry.pad);
    return;
  }

  GpPad *twin = gp_element_twin_pad (element, entry.pad);

  if (twin) {
    g_ptr_array_add (exits, twin);
    return;
  }

  for (guint i = 0; i < element->pads->len; i++) {
    if (is_source_pad (gp_element_pad (element, i)))
      g_ptr_array_add (exits, gp_element_pad (element, i));
  }
}

/* Links @pad to the drawn pads that its data reaches through hidden ones. */
static void
write_links_from (const GpDrawing *self, const GpShape *shape, const GpPad *pad)
{
  g_autoptr (GPtrArray) pads = g_ptr_array_new ();
  g_autoptr (GHashTable) reached = g_hash_table_new (NULL, NULL);

  g_ptr_array_add (pads, (gpointer) pad);
  for (guint i = 0; i < pads->len; i++) {
    GpEndpoint next = gp_graph_next (self->graph, pads->pdata[i]);

    if (!next.pad || !g_hash_table_add (reached, (gpointer) next.pad))
      continue;
    if (gp_drawing_shape (self, next.element))
      write_link (self, shape, pad, next, i == 0);
    else
      add_exits (pads, next);
  }
}

void
gp_drawing_write_links (const GpDrawing *self, const GpShape *shape)
{
  for (guint i = 0; i < shape->element->pads->len; i++)
    write_links_from (self, shape, gp_element_pad (shape->element, i));
}

static void
write_end_node (GString *out, const gchar *id, const gchar *label)
{
  g_string_append_printf (out,
      "%s [shape=box style=\"rounded,dashed\" margin=\"0.08,0.04\" "
      "color=\"" GP_COLOUR_FAINT "\" label=\"%s\" tooltip=\"%s\"]\n",
      id, label, label);
}

static void
write_pad_end (const GpDrawing *self, const GpShape *shape, const GpPad *pad,
    const gchar *label)
{
  GString *out = self->out;
  g_autofree gchar *id =
      g_strdup_printf ("%s_end%u", shape->id, index_of_pad (shape, pad));

  write_end_node (out, id, label);
  if (is_source_pad (pad)) {
    append_pad (out, shape, pad, 'e');
    g_string_append_printf (out, " -> %s", id);
  } else {
    g_string_append_printf (out, "%s -> ", id);
    append_pad (out, shape, pad, 'w');
  }
  g_string_append (out, " [style=dashed");
  append_link_look (self, shape, pad);
  g_string_append (out, "]\n");
}

static void
write_application_end (GString *out, const GpShape *shape)
{
  gboolean enters = (shape->element->flags & GP_ELEMENT_SOURCE) != 0;
  g_autofree gchar *id = g_strconcat (shape->id, "_application", NULL);

  write_end_node (
      out, id, enters ? "from the\\napplication" : "to the\\napplication");
  g_string_append_printf (out, "%s -> %s [style=dashed tooltip=\" \"]\n",
      enters ? id : shape->id, enters ? shape->id : id);
}

void
gp_drawing_write_ends (const GpDrawing *self, const GpShape *shape)
{
  const GpElement *element = shape->element;

  if (element->flags & GP_ELEMENT_APPLICATION)
    write_application_end (self->out, shape);

  for (guint i = 0; i < element->pads->len; i++) {
    const GpPad *pad = gp_element_pad (element, i);

    /* The pads of an element that has left are all unlinked. */
    if (pad->flags & GP_PAD_EXTERNAL)
      write_pad_end (self, shape, pad,
          is_source_pad (pad) ? "to the\\napplication"
                              : "from the\\napplication");
    else if (!(pad->flags & GP_PAD_LINKED) &&
        !(element->flags & GP_ELEMENT_GONE))
      write_pad_end (self, shape, pad, "unlinked");
  }
}
