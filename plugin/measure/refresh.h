/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The slow path of the hooks: finds the records of a link, and notes what its
 * pads and elements say. It runs when a link is new or something has changed.
 */

#pragma once

#include "measure/thread.h"

/* For the hook of a buffer, where properties can be read. The time that this
 * takes is nobody's work. */
const GpLink *gp_refresh_link (GpThread *thread, GstPad *pad);

/* For the hook of an event: only finds the records. */
const GpLink *gp_resolve_link (GpThread *thread, GstPad *pad);

GP_HOT const GpLink *
gp_get_link (GpThread *thread, GstPad *pad)
{
  const GpLink *link = gp_links_find (&thread->links, pad);

  return G_LIKELY (gp_link_is_fresh (link, pad))
      ? link
      : gp_refresh_link (thread, pad);
}
