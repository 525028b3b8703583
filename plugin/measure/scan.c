/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/scan.h"

#include "measure/level.h"
#include "measure/node.h"
#include "measure/peek.h"
#include "measure/port.h"
#include "measure/roster.h"

static GPtrArray *
copy_objects (gpointer owner, GList *const *list)
{
  GPtrArray *objects = g_ptr_array_new_with_free_func (g_object_unref);

  GST_OBJECT_LOCK (owner);
  for (const GList *item = *list; item != NULL; item = item->next)
    g_ptr_array_add (objects, g_object_ref (item->data));
  GST_OBJECT_UNLOCK (owner);
  return objects;
}

/* A change of caps makes a port stale, and its next buffer describes it. */
static void
scan_pad (GpPort *port, GstPad *pad)
{
  gp_lock (&port->node->lock);
  gboolean described = gp_load (&port->fresh) == pad &&
      port->role == GP_PORT_REAL && port->described_peer == GST_PAD_PEER (pad);

  /* The ends of a span follow the element's links. */
  if (port->taps != NULL)
    gp_port_make_stale (port);
  gp_unlock (&port->node->lock);

  if (!described)
    gp_port_describe (port, pad);
}

static void
scan_pads (GpNode *node, GstElement *element, guint64 scan)
{
  g_autoptr (GPtrArray) pads = copy_objects (element, &element->pads);

  for (guint i = 0; i < pads->len; i++) {
    GstPad *pad = g_ptr_array_index (pads, i);
    g_autoptr (GpPort) port = gp_port_in (node, pad);

    gp_store (&port->seen_in_scan, scan);
    if (port->node != NULL)
      scan_pad (port, pad);
  }
}

static void
scan_properties (GpNode *node, GstElement *element)
{
  guint64 drops = gp_properties_read_drops (element, node->traits);

  gp_node_read_properties (node, element);
  gp_lock (&node->lock);
  /* The element's count starts again at a flush. */
  node->dropped +=
      drops >= node->own_drop_count ? drops - node->own_drop_count : drops;
  node->own_drop_count = drops;
  gboolean sampled = node->push_flags & GP_FRAME_FROM_SAMPLED_QUEUE;
  gp_unlock (&node->lock);

  if (sampled)
    gp_level_sample (node, element, FALSE);
}

static void
scan_element (GstElement *element, guint64 scan)
{
  g_autoptr (GpNode) node = gp_node_of (element);

  gp_store (&node->seen_in_scan, scan);
  scan_pads (node, element, scan);
  if (!GST_IS_BIN (element)) {
    scan_properties (node, element);
    return;
  }

  /* A bin lists its newest child first. */
  g_autoptr (GPtrArray) children =
      copy_objects (element, &GST_BIN_CHILDREN (element));
  for (guint i = children->len; i-- > 0;)
    scan_element (g_ptr_array_index (children, i), scan);
}

static void
retire_if_unseen (GpNode *node)
{
  guint64 scan = gp_load (&node->measurement->scans);

  if (gp_load (&node->seen_in_scan) < scan) {
    g_autoptr (GstElement) element = g_weak_ref_get (&node->element);

    gp_node_retire (node, element);
    return;
  }

  g_autoptr (GPtrArray) ports = gp_node_list_ports (node);
  for (guint i = 0; i < ports->len; i++) {
    GpPort *port = g_ptr_array_index (ports, i);

    if (!port->inner && gp_load (&port->seen_in_scan) < scan)
      gp_port_retire (port);
  }
}

void
gp_scan (GpMeasurement *measurement)
{
  g_autoptr (GstElement) root = gp_measurement_get_pipeline (measurement);

  if (root == NULL)
    return;
  scan_element (root, atomic_fetch_add (&measurement->scans, 1) + 1);
  gp_roster_foreach (measurement, retire_if_unseen);
}
