/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "profile/graph.h"

#include <string.h>

/* Bins nest no deeper than this, so a longer way through ghost pads is a
 * loop. */
#define MAX_GHOST_PADS 256
/* Up to this many pads, searching is quicker than making a table. */
#define MAX_SEARCHED_PADS 16

typedef struct _Node Node;

struct _Node {
  const GpElement *element;
  const Node *parent;
  /* The name to show, where it is not the element's own, and the innermost bin
   * that is not part of it yet. */
  gchar *long_name;
  const Node *unnamed_bin;
  /* Name to GpPad, for an element that has many. */
  GHashTable *pads;

  /* For sorting: the links into it from elements that have no place yet. */
  guint waiting_links;
  gboolean placed;
};

struct _GpGraph {
  Node *nodes;
  guint n_nodes;
  GHashTable *by_path;
  GHashTable *by_element;
  /* Real sink pad to GpEndpoint. */
  GHashTable *feeders;
  GPtrArray *order;
};

static Node *
node_at (const GpGraph *self, const gchar *path)
{
  return path ? g_hash_table_lookup (self->by_path, path) : NULL;
}

static Node *
node_of (const GpGraph *self, const GpElement *element)
{
  return g_hash_table_lookup (self->by_element, element);
}

static const gchar *
node_name (const Node *node)
{
  return node->long_name ? node->long_name : node->element->name;
}

const GpElement *
gp_graph_find (const GpGraph *self, const gchar *path)
{
  const Node *node = node_at (self, path);

  return node ? node->element : NULL;
}

const GpElement *
gp_graph_parent (const GpGraph *self, const GpElement *element)
{
  const Node *parent = node_of (self, element)->parent;

  return parent ? parent->element : NULL;
}

const gchar *
gp_graph_name (const GpGraph *self, const GpElement *element)
{
  return node_name (node_of (self, element));
}

GpEndpoint
gp_graph_next (const GpGraph *self, const GpPad *pad)
{
  const Node *node = node_at (self, pad->next_element);

  if (!node || !pad->next_pad)
    return (GpEndpoint){ 0 };

  const GpPad *next = node->pads
      ? g_hash_table_lookup (node->pads, pad->next_pad)
      : gp_element_find_pad (node->element, pad->next_pad);

  return (GpEndpoint){ next ? node->element : NULL, next };
}

GpEndpoint
gp_graph_downstream (const GpGraph *self, const GpPad *pad)
{
  for (guint i = 0; i < MAX_GHOST_PADS; i++) {
    GpEndpoint next = gp_graph_next (self, pad);

    if (!next.element || !(next.element->flags & GP_ELEMENT_BIN))
      return next;
    pad = next.pad;
  }
  return (GpEndpoint){ 0 };
}

GpEndpoint
gp_graph_upstream (const GpGraph *self, const GpPad *pad)
{
  const GpEndpoint *feeder = g_hash_table_lookup (self->feeders, pad);

  return feeder ? *feeder : (GpEndpoint){ 0 };
}

const GPtrArray *
gp_graph_order (const GpGraph *self)
{
  return self->order;
}

static void
index_node (GpGraph *self, Node *node)
{
  const GpElement *element = node->element;

  g_hash_table_insert (self->by_element, (gpointer) element, node);
  if (!(element->flags & GP_ELEMENT_GONE) || !node_at (self, element->path))
    g_hash_table_insert (self->by_path, element->path, node);

  if (element->pads->len <= MAX_SEARCHED_PADS)
    return;
  node->pads = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < element->pads->len; i++) {
    GpPad *pad = gp_element_pad (element, i);

    g_hash_table_insert (node->pads, pad->name, pad);
  }
}

static void
find_parent (const GpGraph *self, Node *node)
{
  const GpElement *element = node->element;

  /* A bin's path is shorter than its children's, which rules out a loop. */
  if (element->parent && strlen (element->parent) < strlen (element->path))
    node->parent = node_at (self, element->parent);
  node->unnamed_bin = node->parent;
}

/* Puts one more bin in front of each name that clashes, and keeps in @nodes
 * those that may still do so. */
static void
lengthen_names (GPtrArray *nodes)
{
  g_autoptr (GHashTable) first = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) clashing = g_hash_table_new (NULL, NULL);
  gint kept = 0;

  for (guint i = 0; i < nodes->len; i++) {
    Node *node = g_ptr_array_index (nodes, i);
    Node *other = g_hash_table_lookup (first, node_name (node));

    if (other) {
      g_hash_table_add (clashing, other);
      g_hash_table_add (clashing, node);
    } else {
      g_hash_table_insert (first, (gpointer) node_name (node), node);
    }
  }

  for (guint i = 0; i < nodes->len; i++) {
    Node *node = g_ptr_array_index (nodes, i);

    if (!node->unnamed_bin || !g_hash_table_contains (clashing, node))
      continue;

    gchar *longer = g_strconcat (
        node->unnamed_bin->element->name, "/", node_name (node), NULL);

    g_free (node->long_name);
    node->long_name = longer;
    node->unnamed_bin = node->unnamed_bin->parent;
    g_ptr_array_index (nodes, kept++) = node;
  }
  g_ptr_array_set_size (nodes, kept);
}

/* Bins have no rows, so their names clash only with each other. */
static void
name_nodes (GpGraph *self, GpElementFlags bin_flag)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_sized_new (self->n_nodes);

  for (guint i = 0; i < self->n_nodes; i++) {
    if ((self->nodes[i].element->flags & GP_ELEMENT_BIN) == bin_flag)
      g_ptr_array_add (nodes, &self->nodes[i]);
  }
  while (nodes->len > 0)
    lengthen_names (nodes);
}

/* Where the data from @node's pad number @index goes, if it is a source pad. */
static GpEndpoint
output_of (const GpGraph *self, const Node *node, guint index)
{
  const GpPad *pad = gp_element_pad (node->element, index);

  return pad->flags & GP_PAD_SOURCE ? gp_graph_downstream (self, pad)
                                    : (GpEndpoint){ 0 };
}

static void
link_node (GpGraph *self, const Node *node)
{
  for (guint i = 0; i < node->element->pads->len; i++) {
    const GpPad *pad = gp_element_pad (node->element, i);
    GpEndpoint next = output_of (self, node, i);

    if (!next.element)
      continue;
    node_of (self, next.element)->waiting_links++;

    /* A sink pad that was relinked has had several; the busiest stands. */
    const GpPad *rival = gp_graph_upstream (self, next.pad).pad;

    if (!rival || pad->flow.buffers > rival->flow.buffers) {
      GpEndpoint *feeder = g_new (GpEndpoint, 1);

      *feeder = (GpEndpoint){ node->element, pad };
      g_hash_table_insert (self->feeders, (gpointer) next.pad, feeder);
    }
  }
}

/* Places @start and, depth first, all that then waits for nothing else. What
 * is reached but still waits is added to @reached. */
static void
place_from (GpGraph *self, Node *start, GQueue *reached)
{
  GQueue ready = G_QUEUE_INIT;

  for (Node *node = start; node; node = g_queue_pop_head (&ready)) {
    if (node->placed)
      continue;
    node->placed = TRUE;
    g_ptr_array_add (self->order, (gpointer) node->element);

    for (guint i = node->element->pads->len; i > 0; i--) {
      Node *next = node_of (self, output_of (self, node, i - 1).element);

      if (next && --next->waiting_links == 0)
        g_queue_push_head (&ready, next);
      else if (next)
        g_queue_push_tail (reached, next);
    }
  }
}

/* Sources come first, then shorter paths, so that src9 is before src10. */
static gint
compare_starts (gconstpointer a, gconstpointer b)
{
  const GpElement *left = (*(Node *const *) a)->element;
  const GpElement *right = (*(Node *const *) b)->element;
  gboolean left_source = (left->flags & GP_ELEMENT_SOURCE) != 0;
  gboolean right_source = (right->flags & GP_ELEMENT_SOURCE) != 0;
  gsize left_length = strlen (left->path);
  gsize right_length = strlen (right->path);

  if (left_source != right_source)
    return right_source - left_source;
  if (left_length != right_length)
    return left_length < right_length ? -1 : 1;
  return strcmp (left->path, right->path);
}

static void
sort_nodes (GpGraph *self)
{
  g_autoptr (GPtrArray) starts = g_ptr_array_sized_new (self->n_nodes);
  GQueue reached = G_QUEUE_INIT;

  for (guint i = 0; i < self->n_nodes; i++) {
    if (!(self->nodes[i].element->flags & GP_ELEMENT_BIN)) {
      link_node (self, &self->nodes[i]);
      g_ptr_array_add (starts, &self->nodes[i]);
    }
  }
  g_ptr_array_sort (starts, compare_starts);

  for (guint i = 0; i < starts->len; i++) {
    Node *node = g_ptr_array_index (starts, i);

    if (node->waiting_links == 0)
      place_from (self, node, &reached);
  }

  /* What is left is in or behind a cycle: enter each where data does. */
  for (guint i = 0; i < starts->len;) {
    Node *node = g_queue_pop_head (&reached);

    place_from (self, node ? node : g_ptr_array_index (starts, i++), &reached);
  }
  g_queue_clear (&reached);
}

GpGraph *
gp_graph_new (const GpProfile *profile)
{
  GpGraph *self = g_new0 (GpGraph, 1);

  self->n_nodes = profile->elements->len;
  self->nodes = g_new0 (Node, self->n_nodes);
  self->by_path = g_hash_table_new (g_str_hash, g_str_equal);
  self->by_element = g_hash_table_new (NULL, NULL);
  self->feeders = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->order = g_ptr_array_sized_new (self->n_nodes);

  for (guint i = 0; i < self->n_nodes; i++) {
    self->nodes[i].element = gp_profile_element (profile, i);
    index_node (self, &self->nodes[i]);
  }
  for (guint i = 0; i < self->n_nodes; i++)
    find_parent (self, &self->nodes[i]);
  name_nodes (self, 0);
  name_nodes (self, GP_ELEMENT_BIN);
  sort_nodes (self);
  return self;
}

void
gp_graph_free (GpGraph *self)
{
  for (guint i = 0; i < self->n_nodes; i++) {
    g_free (self->nodes[i].long_name);
    g_clear_pointer (&self->nodes[i].pads, g_hash_table_unref);
  }
  g_free (self->nodes);
  g_hash_table_unref (self->by_path);
  g_hash_table_unref (self->by_element);
  g_hash_table_unref (self->feeders);
  g_ptr_array_unref (self->order);
  g_free (self);
}
