/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "profile/query.h"

#include <math.h>
#include <string.h>

#include "profile/parts.h"

#define NS_A_SECOND 1e9

GpElement *
gp_profile_find_element (const GpProfile *self, const gchar *path)
{
  for (guint i = 0; path && i < self->elements->len; i++) {
    if (g_strcmp0 (gp_profile_element (self, i)->path, path) == 0)
      return gp_profile_element (self, i);
  }
  return NULL;
}

GpPad *
gp_element_find_pad (const GpElement *self, const gchar *name)
{
  for (guint i = 0; name && i < self->pads->len; i++) {
    if (g_strcmp0 (gp_element_pad (self, i)->name, name) == 0)
      return gp_element_pad (self, i);
  }
  return NULL;
}

/* @direction is GP_PAD_SOURCE or 0, here and below. */
static guint64
count_buffers (const GpElement *self, GpPadFlags direction)
{
  guint64 buffers = 0;

  for (guint i = 0; i < self->pads->len; i++) {
    const GpPad *pad = gp_element_pad (self, i);

    if ((pad->flags & GP_PAD_SOURCE) == direction)
      buffers += pad->flow.buffers;
  }
  return buffers;
}

guint64
gp_element_buffers_in (const GpElement *self)
{
  return count_buffers (self, 0);
}

guint64
gp_element_buffers_out (const GpElement *self)
{
  return count_buffers (self, GP_PAD_SOURCE);
}

GpThreadTime
gp_element_thread_time (const GpElement *self)
{
  GpThreadTime time = { 0 };

  for (guint i = 0; i < self->pads->len; i++)
    gp_thread_time_add (&time, &gp_element_pad (self, i)->time);
  return time;
}

static const GpFlow *
busiest_flow (const GpElement *self, GpPadFlags direction)
{
  const GpFlow *busiest = NULL;

  for (guint i = 0; i < self->pads->len; i++) {
    const GpPad *pad = gp_element_pad (self, i);

    if ((pad->flags & GP_PAD_SOURCE) == direction &&
        (!busiest || pad->flow.buffers > busiest->buffers))
      busiest = &pad->flow;
  }
  return busiest;
}

const GpFlow *
gp_element_rate_flow (const GpElement *self)
{
  static const GpFlow empty;
  const GpFlow *flow = busiest_flow (self, GP_PAD_SOURCE);

  if (!flow)
    flow = busiest_flow (self, 0);
  return flow ? flow : &empty;
}

static gdouble
per_second (guint64 count, guint64 time_ns)
{
  return time_ns > 0 ? (gdouble) count * NS_A_SECOND / (gdouble) time_ns : NAN;
}

gdouble
gp_flow_fps (const GpFlow *self)
{
  return per_second (self->flow_buffers, self->flow_ns);
}

gdouble
gp_flow_bitrate (const GpFlow *self)
{
  return 8 * per_second (self->flow_bytes, self->flow_ns);
}

void
gp_profile_sample_rates (GpProfile *self)
{
  for (guint i = 0; i < self->elements->len; i++) {
    GpElement *element = gp_profile_element (self, i);
    const GpFlow *flow = gp_element_rate_flow (element);

    element->fps = (GpMoments){ 0 };
    if (flow->flow_ns > 0 && !(element->flags & GP_ELEMENT_BIN))
      gp_moments_add (&element->fps, gp_flow_fps (flow), 1);
  }
}

GpPad *
gp_element_twin_pad (const GpElement *self, const GpPad *pad)
{
  gboolean is_source = (pad->flags & GP_PAD_SOURCE) != 0;

  if (!g_str_has_prefix (pad->name, is_source ? "src_" : "sink_"))
    return NULL;

  g_autofree gchar *name =
      g_strconcat (is_source ? "sink" : "src", strchr (pad->name, '_'), NULL);

  return gp_element_find_pad (self, name);
}
