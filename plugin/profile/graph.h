/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How the elements of a profile relate: bins, links, names and order.
 *
 * A graph borrows from its profile, which must not change while it is in use.
 * Making one takes linear time, and each question then constant time. */

#pragma once

#include "profile/query.h"

typedef struct _GpGraph GpGraph;

/* One end of a link; both members are NULL when there is none. */
typedef struct {
  const GpElement *element;
  const GpPad *pad;
} GpEndpoint;

GpGraph *gp_graph_new (const GpProfile *profile);
void gp_graph_free (GpGraph *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpGraph, gp_graph_free)

/* Returns NULL when @path is NULL or names no element. */
const GpElement *gp_graph_find (const GpGraph *self, const gchar *path);

/* Returns the bin that @element is in, or NULL directly in the pipeline. */
const GpElement *gp_graph_parent (
    const GpGraph *self, const GpElement *element);

/* The name to show: "queue0", or "left/queue0" where two names clash. */
const gchar *gp_graph_name (const GpGraph *self, const GpElement *element);

/* The pad that @pad's next_element and next_pad name, which may be a ghost. */
GpEndpoint gp_graph_next (const GpGraph *self, const GpPad *pad);

/* The real sink pad that data from @pad reaches, through any ghost pads. */
GpEndpoint gp_graph_downstream (const GpGraph *self, const GpPad *pad);

/* The real source pad that feeds the real sink pad @pad. */
GpEndpoint gp_graph_upstream (const GpGraph *self, const GpPad *pad);

/* All elements (const GpElement *) but the bins, hidden ones included, from
 * upstream to downstream, with each branch in one piece. It does not depend on
 * the order in the profile. A cycle is cut where it closes. */
const GPtrArray *gp_graph_order (const GpGraph *self);
