/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/roster.h"

#include "measure/harvest.h"
#include "measure/node.h"
#include "measure/port.h"
#include "span/attachment.h"

/* The departed are folded when they have grown to this many rows. */
#define MOST_DEPARTED 768
/* A source's buffers may arrive after it has gone. */
#define GONE_SOURCES_KEPT 1024

void
gp_roster_add_node (GpMeasurement *self, GpNode *node)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (gp_load (&node->gone))
    return;
  node->slot = self->nodes->len;
  g_ptr_array_add (self->nodes, gp_node_ref (node));
  g_hash_table_insert (self->source_paths, GUINT_TO_POINTER (node->id),
      g_ref_string_acquire (node->path));
  gp_measurement_graph_changed (self);
}

void
gp_roster_add_port (GpMeasurement *self, GpPort *port)
{
  GpNode *node = port->node;

  gp_lock (&node->lock);
  if (!gp_port_is_gone (port)) {
    g_ptr_array_add (node->ports, gp_port_ref (port));
    gp_node_rewire_locked (node);
  }
  gp_unlock (&node->lock);
  gp_measurement_graph_changed (self);
}

static void
compact_departed_locked (GpMeasurement *self)
{
  g_autoptr (GpProfile) loose = self->departed;

  self->departed = gp_profile_copy (loose);
  gp_profile_fold_gone (self->departed);
}

/* Returns NULL when nobody will ask for them. */
static GpProfile *
get_departed_locked (GpMeasurement *self)
{
  if (!gp_load (&self->enabled) || !gp_measurement_is_active (self))
    return NULL;
  if (self->departed == NULL)
    self->departed = gp_profile_new (self->name);
  else if (self->departed->elements->len >= MOST_DEPARTED)
    compact_departed_locked (self);
  return self->departed;
}

static void
forget_source_locked (GpMeasurement *self, guint32 id)
{
  g_queue_push_tail (&self->gone_sources, GUINT_TO_POINTER (id));
  if (self->gone_sources.length > GONE_SOURCES_KEPT)
    g_hash_table_remove (
        self->source_paths, g_queue_pop_head (&self->gone_sources));
}

/* The caller's reference keeps the node alive. Its ports point back at it, so
 * they are let go of here. */
static void
unlist_node_locked (GpMeasurement *self, GpNode *node)
{
  gp_lock (&node->lock);
  g_autoptr (GPtrArray) ports = node->ports;
  gboolean is_source = node->n_inputs == 0 || node->flags & GP_ELEMENT_SOURCE;

  for (guint i = 0; i < ports->len; i++)
    gp_port_let_go_locked (g_ptr_array_index (ports, i));
  node->ports = g_ptr_array_new_with_free_func ((GDestroyNotify) gp_port_unref);
  gp_node_rewire_locked (node);
  gp_unlock (&node->lock);

  if (node->slot == GP_ROSTER_NO_SLOT)
    return;
  if (is_source)
    forget_source_locked (self, node->id);
  else
    g_hash_table_remove (self->source_paths, GUINT_TO_POINTER (node->id));

  GpNode *last = g_ptr_array_index (self->nodes, self->nodes->len - 1);
  guint slot = last->slot = node->slot;

  node->slot = GP_ROSTER_NO_SLOT;
  g_ptr_array_remove_index_fast (self->nodes, slot);
  gp_measurement_graph_changed (self);
}

void
gp_roster_remove_node (GpMeasurement *self, GpNode *node, GstElement *element)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->frozen)
    return;

  GpProfile *departed = get_departed_locked (self);
  if (departed != NULL) {
    gp_harvest_gone_node_locked (node, departed);
    if (element != NULL)
      gp_attachment_take (element, node->path, TRUE, departed);
  }
  unlist_node_locked (self, node);
}

static void
unlist_port_locked (GpMeasurement *self, GpPort *port)
{
  GpNode *node = port->node;

  gp_lock (&node->lock);
  gp_port_let_go_locked (port);
  if (g_ptr_array_remove (node->ports, port))
    gp_node_rewire_locked (node);
  gp_unlock (&node->lock);
  gp_measurement_graph_changed (self);
}

void
gp_roster_remove_port (GpMeasurement *self, GpPort *port)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->frozen || port->node->slot == GP_ROSTER_NO_SLOT)
    return;

  GpProfile *departed = get_departed_locked (self);
  if (departed != NULL)
    gp_harvest_gone_port_locked (port, departed);
  unlist_port_locked (self, port);
}

GPtrArray *
gp_roster_list (GpMeasurement *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GPtrArray *nodes =
      g_ptr_array_new_full (self->nodes->len, (GDestroyNotify) gp_node_unref);

  for (guint i = 0; i < self->nodes->len; i++)
    g_ptr_array_add (nodes, gp_node_ref (g_ptr_array_index (self->nodes, i)));
  return nodes;
}

void
gp_roster_foreach (GpMeasurement *self, void (*visit) (GpNode *node))
{
  g_autoptr (GPtrArray) nodes = gp_roster_list (self);

  for (guint i = 0; i < nodes->len; i++)
    visit (g_ptr_array_index (nodes, i));
}

void
gp_roster_freeze (GpMeasurement *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->frozen = TRUE;
}

static void
unlist_if_gone (GpNode *node)
{
  GpMeasurement *self = node->measurement;
  g_autoptr (GPtrArray) ports = gp_node_list_ports (node);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (gp_load (&node->gone)) {
    unlist_node_locked (self, node);
    return;
  }
  for (guint i = 0; i < ports->len; i++) {
    if (gp_port_is_gone (g_ptr_array_index (ports, i)))
      unlist_port_locked (self, g_ptr_array_index (ports, i));
  }
}

void
gp_roster_thaw (GpMeasurement *self)
{
  g_mutex_lock (&self->lock);
  self->frozen = FALSE;
  g_mutex_unlock (&self->lock);
  gp_roster_foreach (self, unlist_if_gone);
}

GpProfile *
gp_roster_take_departed (GpMeasurement *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_steal_pointer (&self->departed);
}

gchar *
gp_roster_name_source_locked (GpMeasurement *self, guint32 source)
{
  gchar *path =
      g_hash_table_lookup (self->source_paths, GUINT_TO_POINTER (source));

  if (path != NULL)
    return g_ref_string_acquire (path);
  return g_ref_string_new (
      source == GP_SOURCE_APPLICATION ? "application" : "(gone)");
}
