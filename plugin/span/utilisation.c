/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "span/utilisation.h"

#include <string.h>

/* Only a meter that is given wrong times gets here. */
#define MAX_OVERLAPPING_FRAMES (1 << 20)

static void
make_room (GpUtilisation *self)
{
  guint inside = self->last - self->first;

  if (inside >= self->room / 2) {
    self->room = MAX (self->room * 2, 16);
    self->ends_ns = g_renew (guint64, self->ends_ns, self->room);
  }
  memmove (
      self->ends_ns, self->ends_ns + self->first, inside * sizeof (guint64));
  self->first = 0;
  self->last = inside;
}

static void
count_in_flight (GpUtilisation *self, guint64 start_ns, guint64 end_ns)
{
  guint at;

  while (self->first < self->last && self->ends_ns[self->first] <= start_ns)
    self->first++;
  if (self->last - self->first == MAX_OVERLAPPING_FRAMES)
    self->first++;
  if (self->last == self->room)
    make_room (self);

  /* Frames end in order, or nearly. */
  for (at = self->last++; at > self->first; at--) {
    if (self->ends_ns[at - 1] <= end_ns)
      break;
    self->ends_ns[at] = self->ends_ns[at - 1];
  }
  self->ends_ns[at] = end_ns;
  self->in_flight_max = MAX (self->in_flight_max, self->last - self->first);
}

void
gp_utilisation_add (
    GpUtilisation *self, guint64 start_ns, guint64 end_ns, guint64 bytes)
{
  gboolean is_first = self->last == 0;
  guint64 frontier_ns = is_first ? start_ns : self->ends_ns[self->last - 1];
  guint64 advance_ns = end_ns - MIN (end_ns, frontier_ns);

  self->flow.buffers++;
  self->flow.bytes += bytes;
  if (!is_first) {
    self->flow.flow_buffers++;
    self->flow.flow_bytes += bytes;
    self->flow.flow_ns += advance_ns;
  }
  self->lifetime_ns += advance_ns;
  self->busy_ns += MIN (advance_ns, end_ns - start_ns);
  self->gaps += start_ns > frontier_ns;
  count_in_flight (self, start_ns, end_ns);
}

void
gp_utilisation_skip (GpUtilisation *self, guint64 from_ns, guint64 to_ns)
{
  for (guint i = self->first; i < self->last; i++)
    self->ends_ns[i] = gp_time_across_pause (self->ends_ns[i], from_ns, to_ns);
}

void
gp_utilisation_take (GpUtilisation *self, GpSpan *span)
{
  span->flow = self->flow;
  span->lifetime_ns = self->lifetime_ns;
  span->busy_ns = self->busy_ns;
  span->gaps = self->gaps;
  span->in_flight_max = self->in_flight_max;

  self->flow = (GpFlow){ 0 };
  self->lifetime_ns = self->busy_ns = self->gaps = self->in_flight_max = 0;
}

void
gp_utilisation_clear (GpUtilisation *self)
{
  g_free (self->ends_ns);
  *self = (GpUtilisation){ 0 };
}
