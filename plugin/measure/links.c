/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/links.h"

#include "measure/port.h"

#define FIRST_SIZE 16
/* The records of fewer links than this stay in the nearest cache. */
#define CACHED_LINKS 24

void
gp_links_init (GpLinks *self)
{
  *self = (GpLinks){
    .slots = g_new0 (GpLink, FIRST_SIZE),
    .mask = FIRST_SIZE - 1,
    .retired = g_ptr_array_new_with_free_func ((GDestroyNotify) gp_port_unref),
  };
}

static void
retire (GpLinks *self, const GpLink *link)
{
  g_ptr_array_add (self->retired, link->port);
  g_ptr_array_add (self->retired, link->peer);
}

void
gp_links_clear (GpLinks *self)
{
  for (guint i = 0; i <= self->mask; i++) {
    if (self->slots[i].pad != NULL)
      retire (self, &self->slots[i]);
  }
  g_ptr_array_unref (self->retired);
  g_free (self->slots);
}

/* Leaves out the links of pads that are gone, and leaves the table a quarter
 * full at most. */
static void
rebuild (GpLinks *self)
{
  g_autofree GpLink *old = self->slots;
  guint old_size = self->mask + 1;
  guint size = FIRST_SIZE;

  for (guint i = 0; i < old_size; i++) {
    if (old[i].pad != NULL &&
        (gp_port_is_gone (old[i].port) || gp_port_is_gone (old[i].peer))) {
      retire (self, &old[i]);
      old[i].pad = NULL;
      self->count--;
    }
  }

  while (size < self->count * 4)
    size *= 2;
  self->slots = g_new0 (GpLink, size);
  self->mask = size - 1;
  self->latest = self->count >= CACHED_LINKS ? self->slots : NULL;
  for (guint i = 0; i < old_size; i++) {
    if (old[i].pad != NULL)
      *gp_links_find (self, old[i].pad) = old[i];
  }
}

GpLink *
gp_links_update (GpLinks *self, GstPad *pad, GpPort *port, GpPort *peer)
{
  if (self->count * 2 > self->mask)
    rebuild (self);

  GpLink *link = gp_links_find (self, pad);
  if (link->pad == NULL)
    self->count++;
  else if (link->port == port && link->peer == peer)
    return link;
  else
    retire (self, link);

  *link = (GpLink){ pad, gp_port_ref (port), gp_port_ref (peer),
    gp_link_find_measurement (port, peer) };
  return link;
}

void
gp_links_release_retired (GpLinks *self,
    gboolean (*in_use) (const GpPort *port, gconstpointer data),
    gconstpointer data)
{
  for (guint i = self->retired->len; i-- > 0;) {
    if (!in_use (g_ptr_array_index (self->retired, i), data))
      g_ptr_array_remove_index_fast (self->retired, i);
  }
}
