/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One thread's table from the pad that a hook names to the records at both ends
 * of its link. It holds references to them, so the thread can use them without
 * a lock and after their pads are gone. */

#pragma once

#include "measure/records.h"

typedef struct {
  gconstpointer link, port, peer, node;
} GpAddresses;

typedef struct {
  /* Only compared. */
  GstPad *pad;
  GpPort *port;
  GpPort *peer;
  /* That of the ports' node, or NULL if both are outside. */
  GpMeasurement *measurement;
  /* What the thread needed after this link last time. Never dereferenced. */
  GpAddresses ahead;
} GpLink;

typedef struct {
  GpLink *slots;
  guint mask;
  guint count;
  /* The slot that was crossed last, in a table large enough to look ahead. */
  GpLink *latest;
  /* GpPort *: out of the table, but perhaps still in a call. */
  GPtrArray *retired;
} GpLinks;

void gp_links_init (GpLinks *self);
void gp_links_clear (GpLinks *self);

/* Returns the slot for @pad, which may be empty or out of date. */
static inline GpLink *
gp_links_find (const GpLinks *self, const GstPad *pad)
{
  guint slot = (guint) (((guint64) (guintptr) pad *
                            G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) >>
      40);

  for (;; slot++) {
    GpLink *link = &self->slots[slot & self->mask];

    if (G_LIKELY (link->pad == pad) || link->pad == NULL)
      return link;
  }
}

static inline gboolean
gp_link_is_fresh (const GpLink *link, GstPad *pad)
{
  return link->pad != NULL && gp_load (&link->port->fresh) == pad &&
      gp_load (&link->peer->fresh) == GST_PAD_PEER (pad);
}

static inline void
gp_prefetch (gconstpointer start, gsize size)
{
#pragma GCC unroll 8
  for (gsize offset = 0; offset < size; offset += 64)
    __builtin_prefetch ((const gchar *) start + offset, 1);
}

/* The records of a long chain do not all fit in the nearest cache, but a thread
 * crosses its links in the same order each time. Those of the next link are
 * fetched while GStreamer is on its way there. */
GP_HOT void
gp_links_look_ahead (GpLinks *self, const GpLink *link)
{
  GpLink *latest = self->latest;

  if (latest == NULL)
    return;
  self->latest = (GpLink *) link;
  if (G_UNLIKELY (latest->ahead.link != link))
    latest->ahead =
        (GpAddresses){ link, link->port, link->peer, link->peer->node };
  gp_prefetch (link->ahead.link, 1);
  gp_prefetch (link->ahead.port, GP_PORT_HOT_SIZE);
  gp_prefetch (link->ahead.peer, GP_PORT_HOT_SIZE);
  gp_prefetch (link->ahead.node, GP_NODE_HOT_SIZE);
}

static inline GpMeasurement *
gp_link_find_measurement (const GpPort *port, const GpPort *peer)
{
  const GpNode *node = port->node ? port->node : peer->node;

  return node ? node->measurement : NULL;
}

/* Points the slot for @pad at these records. It holds until the next update. */
GpLink *gp_links_update (
    GpLinks *self, GstPad *pad, GpPort *port, GpPort *peer);

/* Lets go of the records that have left the table and are not @in_use. */
void gp_links_release_retired (GpLinks *self,
    gboolean (*in_use) (const GpPort *port, gconstpointer data),
    gconstpointer data);
