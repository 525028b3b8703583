/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/refresh.h"

#include "base/clock.h"
#include "measure/lifecycle.h"
#include "measure/node.h"
#include "measure/peek.h"
#include "measure/port.h"
#include "measure/spans.h"

static void
refresh_timing (GpPort *port, GstPad *pad)
{
  GpTiming timing = gp_timing_of_pad (pad);

  if (port->node != NULL)
    gp_lock (&port->node->lock);
  port->timing = timing;
  if (port->node != NULL)
    gp_unlock (&port->node->lock);
}

static void
refresh_port (GpPort *port, GstPad *pad)
{
  gp_store (&port->offset_ns, gst_pad_get_offset (pad));
  if (port->is_source)
    refresh_timing (port, pad);
  if (port->node == NULL || port->inner)
    return;

  g_autoptr (GstElement) element = gp_peek_element (pad);
  if (element == NULL)
    return;
  /* An element may hold its own locks while it pushes; a source does not. */
  if (port->role == GP_PORT_REAL &&
      (!port->is_source || element->numsinkpads == 0))
    gp_node_read_properties (port->node, element);
  gp_port_describe (port, pad);
  gp_spans_place_taps (port, element);
}

static void
spread_auxiliary (const GpPort *from, const GpPort *to)
{
  gboolean auxiliary = from->auxiliary;

  if (to->role != GP_PORT_REAL || !from->is_source)
    return;
  if (from->role == GP_PORT_REAL) {
    gp_lock (&from->node->lock);
    auxiliary = (from->node->flags & GP_ELEMENT_AUXILIARY) != 0;
    gp_unlock (&from->node->lock);
  }
  if (auxiliary) {
    gp_lock (&to->node->lock);
    to->node->flags |= GP_ELEMENT_AUXILIARY;
    gp_unlock (&to->node->lock);
  }
}

static const GpLink *
link_ports (GpThread *thread, GstPad *pad, GpPort *port, GpPort *peer)
{
  spread_auxiliary (port, peer);
  return gp_thread_link (thread, pad, port, peer);
}

const GpLink *
gp_resolve_link (GpThread *thread, GstPad *pad)
{
  const GpLink *link = gp_links_find (&thread->links, pad);

  if (gp_link_is_fresh (link, pad))
    return link;

  g_autoptr (GstPad) peer = gp_peek_peer (pad);
  g_autoptr (GpPort) port = gp_port_of (pad);
  g_autoptr (GpPort) peer_port = gp_port_of (peer);

  return link_ports (thread, pad, port, peer_port);
}

/* A port is marked fresh first, so that a change meanwhile is not lost. */
static void
freshen (GpPort *port, GstPad *pad, gboolean measured, gboolean lasting)
{
  if (pad == NULL)
    return;
  if (lasting)
    atomic_store (&port->fresh, pad);
  if (gp_port_is_gone (port))
    gp_port_make_stale (port);
  if (measured)
    refresh_port (port, pad);
}

const GpLink *
gp_refresh_link (GpThread *thread, GstPad *pad)
{
  g_autoptr (GstPad) peer = gp_peek_peer (pad);
  g_autoptr (GpPort) port = gp_port_of (pad);
  g_autoptr (GpPort) peer_port = gp_port_of (peer);
  GpMeasurement *measurement = gp_link_find_measurement (port, peer_port);
  gboolean lasting = !measurement || gp_lifecycle_note_buffer (measurement);
  gboolean measured = measurement && gp_load (&measurement->enabled);

  freshen (port, pad, measured, lasting);
  freshen (peer_port, peer, measured, lasting);
  if (!measured && measurement && atomic_load (&measurement->enabled))
    gp_port_make_stale (port);

  gp_thread_skip (thread, gp_now_ns ());
  return link_ports (thread, pad, port, peer_port);
}
