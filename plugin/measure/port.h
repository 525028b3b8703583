/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The life of a pad's record, and its description. */

#pragma once

#include "measure/records.h"

/* Returns a reference to the record of @pad, made if need be. For NULL, that is
 * a port outside. */
GpPort *gp_port_of (GstPad *pad);

/* The same, for a pad that is known to be one of @node's. */
GpPort *gp_port_in (GpNode *node, GstPad *pad);

GpPort *gp_port_ref (GpPort *self);
void gp_port_unref (GpPort *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpPort, gp_port_unref)

static inline gboolean
gp_port_is_gone (GpPort *self)
{
  return gp_load (&self->gone) || (self->node && gp_load (&self->node->gone));
}

/* Says that the pad has left its element. */
void gp_port_retire (GpPort *self);

/* A hook. The next scan would find the pad gone, but until then a mixer would
 * seem to go on showing its last frame. */
void gp_port_on_pad_removed (
    GObject *tracer, guint64 ts, GstElement *element, GstPad *pad);

/* For a port that is no longer its node's, though a thread may still have it.
 */
void gp_port_let_go_locked (GpPort *self);

/* Notes the pad's caps and where it leads. It takes pad locks. */
void gp_port_describe (GpPort *self, GstPad *pad);

/* For a flush or a restart: what was in flight will not come out. */
void gp_port_reset_locked (GpPort *self);

/* Counts buffers that pass. The time since those before gives the rate, unless
 * there was a flush or a pause between. */
GP_HOT void
gp_port_count_locked (GpPort *self, guint count, guint64 bytes, guint64 now_ns)
{
  GpFlow *flow = &self->flow;

  flow->buffers += count;
  flow->bytes += bytes;
  if (G_LIKELY (self->last_ns >
          gp_load (&self->node->measurement->flowing_since_ns))) {
    flow->flow_buffers += count;
    flow->flow_bytes += bytes;
    flow->flow_ns += gp_time_since (self->last_ns, now_ns);
  }
  self->last_ns = MAX (self->last_ns, now_ns);
}
