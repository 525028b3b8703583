/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Facts about one element that every view derives in the same way. Those that
 * need the other elements are in graph.h. */

#pragma once

#include "profile/profile.h"

static inline GpElement *
gp_profile_element (const GpProfile *self, guint index)
{
  return g_ptr_array_index (self->elements, index);
}

static inline GpPad *
gp_element_pad (const GpElement *self, guint index)
{
  return &g_array_index (self->pads, GpPad, index);
}

/* Whether it has a row in the views: it is no bin and is not hidden. */
static inline gboolean
gp_element_is_listed (const GpElement *self)
{
  return !(self->flags & (GP_ELEMENT_BIN | GP_ELEMENT_HIDDEN));
}

/* These search, and return NULL when there is none. To look up many elements,
 * make a GpGraph. */
GpElement *gp_profile_find_element (const GpProfile *self, const gchar *path);
GpPad *gp_element_find_pad (const GpElement *self, const gchar *name);

/* In an element that carries streams side by side, as a multiqueue does, the
 * other pad of @pad's stream: "src_1" for "sink_1", and back. Otherwise
 * NULL. */
GpPad *gp_element_twin_pad (const GpElement *self, const GpPad *pad);

/* Sums over the sink pads, the source pads, and all pads. */
guint64 gp_element_buffers_in (const GpElement *self);
guint64 gp_element_buffers_out (const GpElement *self);
GpThreadTime gp_element_thread_time (const GpElement *self);

/* The flow that gives the element's fps and bitrate: that of its busiest source
 * pad or, for a sink, of its busiest sink pad. Empty, not NULL, without
 * pads. */
const GpFlow *gp_element_rate_flow (const GpElement *self);

/* Buffers and bits a second, or NAN while no rate is known. */
gdouble gp_flow_fps (const GpFlow *self);
gdouble gp_flow_bitrate (const GpFlow *self);

/* Sets GP_ELEMENT_HIDDEN on the elements that match no glob of @include or one
 * of @exclude; either may be NULL or empty. A glob matches an element by its
 * name, by its path if the glob has a slash, or by a bin that it is in. A bin
 * stays while anything in it does. */
void gp_profile_filter (
    GpProfile *self, const gchar *const *include, const gchar *const *exclude);
