/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/numbering.h"

#include <string.h>

#include "profile/parts.h"

struct _GpLabels {
  /* Part of the description to GpLabel, which it owns. */
  GHashTable *by_part;
  GHashTable *by_element_id;
  GHashTable *by_pad_id;
};

typedef struct {
  GpLabels *labels;
  const GpLabels *previous;
  GpNumbering *numbering;
  const GpGraph *graph;
  gchar *pipeline;
} Labelling;

GpNumbering *
gp_numbering_new (void)
{
  GDestroyNotify release = (GDestroyNotify) g_ref_string_release;
  GpNumbering *self = g_new0 (GpNumbering, 1);

  self->node_names = g_ptr_array_new_with_free_func (release);
  self->stream_names = g_ptr_array_new_with_free_func (release);
  self->max_names = G_MAXUINT;
  self->node_owners =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, release);
  self->taken_streams = g_hash_table_new (g_str_hash, g_str_equal);

  /* Stream 0 is no stream. */
  g_ptr_array_add (self->stream_names, g_ref_string_new (""));
  self->n_streams = 1;
  return self;
}

void
gp_numbering_free (GpNumbering *self)
{
  g_hash_table_unref (self->node_owners);
  g_hash_table_unref (self->taken_streams);
  g_ptr_array_unref (self->node_names);
  g_ptr_array_unref (self->stream_names);
  g_free (self);
}

/* MediaPipe's tools add up nodes by name, so one that another pipeline has used
 * gets this pipeline's in front. */
static void
number_node (const Labelling *self, GpLabel *label, const GpElement *element)
{
  GpNumbering *numbering = self->numbering;
  const gchar *name = gp_graph_name (self->graph, element);
  const gchar *owner = g_hash_table_lookup (numbering->node_owners, name);
  g_autofree gchar *long_name = owner && strcmp (owner, self->pipeline) != 0
      ? g_strconcat (self->pipeline, "/", name, NULL)
      : NULL;

  label->id = numbering->n_nodes++;
  label->name = g_ref_string_new (long_name ? long_name : name);
  if (label->id >= numbering->max_names)
    return;
  g_ptr_array_add (numbering->node_names, g_ref_string_acquire (label->name));
  g_hash_table_insert (numbering->node_owners, label->name,
      g_ref_string_acquire (self->pipeline));
}

/* MediaPipe allows only [a-z_][a-z0-9_]*. */
static GString *
stream_name_for (const GpElement *element, const GpPad *pad, guint32 id)
{
  GString *name = g_string_new (NULL);

  if (element->flags & GP_ELEMENT_HIDDEN)
    g_string_printf (name, "input_%u", id);
  else
    g_string_printf (name, "%s%s_%s",
        g_ascii_isdigit (element->name[0]) ? "_" : "", element->name,
        pad->name);

  for (gchar *at = name->str; *at; at++)
    *at = g_ascii_isalnum (*at) ? g_ascii_tolower (*at) : '_';
  return name;
}

static void
number_stream (GpNumbering *numbering, GpLabel *label, const GpElement *element,
    const GpPad *pad)
{
  label->id = numbering->n_streams++;

  g_autoptr (GString) name = stream_name_for (element, pad, label->id);

  while (g_hash_table_contains (numbering->taken_streams, name->str))
    g_string_append_printf (name, "_%u", label->id);
  label->name = g_ref_string_new (name->str);
  if (label->id >= numbering->max_names)
    return;
  g_ptr_array_add (numbering->stream_names, g_ref_string_acquire (label->name));
  g_hash_table_add (numbering->taken_streams, label->name);
}

/* Returns the label of @part if that still needs a number and a name. */
static GpLabel *
add_label (const Labelling *self, gconstpointer part, gboolean is_named,
    GHashTable *by_id, guint32 id, const GpLabel *old)
{
  GpLabel *label = g_new0 (GpLabel, 1);
  /* Parts that share an id must not share a label. */
  gboolean is_first = g_hash_table_insert (by_id, GUINT_TO_POINTER (id), label);

  g_hash_table_insert (self->labels->by_part, (gpointer) part, label);
  if (is_first && old && (old->name != NULL) == is_named) {
    label->id = old->id;
    gp_string_set (&label->name, old->name);
    return NULL;
  }
  if (is_named)
    return label;
  label->id = GP_FIRST_OTHER_ID + self->numbering->n_others++;
  return NULL;
}

static void
label_element (const Labelling *self, const GpElement *element)
{
  GpLabel *label = add_label (self, element, gp_element_is_listed (element),
      self->labels->by_element_id, element->id,
      gp_labels_find_element (self->previous, element->id));

  if (label)
    number_node (self, label, element);

  for (guint i = 0; i < element->pads->len; i++) {
    const GpPad *pad = gp_element_pad (element, i);
    gboolean is_stream =
        (pad->flags & GP_PAD_SOURCE) && !(element->flags & GP_ELEMENT_BIN);

    label = add_label (self, pad, is_stream, self->labels->by_pad_id, pad->id,
        gp_labels_find_pad (self->previous, pad->id));
    if (label)
      number_stream (self->numbering, label, element, pad);
  }
}

static void
free_label (gpointer data)
{
  GpLabel *label = data;

  gp_string_clear (&label->name);
  g_free (label);
}

GpLabels *
gp_labels_new (GpNumbering *numbering, const GpProfile *description,
    const GpGraph *graph, const GpLabels *previous)
{
  GpLabels *self = g_new (GpLabels, 1);
  Labelling labelling = { self, previous, numbering, graph,
    description->pipeline };
  const GPtrArray *order = gp_graph_order (graph);

  self->by_part = g_hash_table_new_full (NULL, NULL, NULL, free_label);
  self->by_element_id = g_hash_table_new (NULL, NULL);
  self->by_pad_id = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < order->len; i++)
    label_element (&labelling, g_ptr_array_index (order, i));
  for (guint i = 0; i < description->elements->len; i++) {
    if (gp_profile_element (description, i)->flags & GP_ELEMENT_BIN)
      label_element (&labelling, gp_profile_element (description, i));
  }
  return self;
}

void
gp_labels_free (GpLabels *self)
{
  g_hash_table_unref (self->by_element_id);
  g_hash_table_unref (self->by_pad_id);
  g_hash_table_unref (self->by_part);
  g_free (self);
}

const GpLabel *
gp_labels_get (const GpLabels *self, gconstpointer part)
{
  return g_hash_table_lookup (self->by_part, part);
}

const GpLabel *
gp_labels_find_element (const GpLabels *self, guint32 id)
{
  return self ? g_hash_table_lookup (self->by_element_id, GUINT_TO_POINTER (id))
              : NULL;
}

const GpLabel *
gp_labels_find_pad (const GpLabels *self, guint32 id)
{
  return self ? g_hash_table_lookup (self->by_pad_id, GUINT_TO_POINTER (id))
              : NULL;
}
