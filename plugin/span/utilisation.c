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

static void
count_times (GpUtilisation *self, const GpPassage *frame)
{
  guint64 start_ns = frame->start_ns, end_ns = frame->end_ns;
  gboolean is_first = self->last == 0;
  guint64 frontier_ns = is_first ? start_ns : self->ends_ns[self->last - 1];
  guint64 advance_ns = end_ns - MIN (end_ns, frontier_ns);

  if (!is_first) {
    self->flow.flow_buffers++;
    self->flow.flow_bytes += frame->bytes;
    self->flow.flow_ns += advance_ns;
  }
  self->lifetime_ns += advance_ns;
  self->busy_ns += MIN (advance_ns, end_ns - start_ns);
  self->gaps += start_ns > frontier_ns;
  count_in_flight (self, start_ns, end_ns);
}

static void
count_all_but (GpUtilisation *self, guint kept)
{
  guint counted = self->n_waiting - MIN (kept, self->n_waiting);

  for (guint i = 0; i < counted; i++)
    count_times (self, &self->waiting[i]);
  self->n_waiting -= counted;
  memmove (self->waiting, self->waiting + counted,
      self->n_waiting * sizeof (GpPassage));
}

void
gp_utilisation_add (
    GpUtilisation *self, guint64 start_ns, guint64 end_ns, guint64 bytes)
{
  guint at;

  self->flow.buffers++;
  self->flow.bytes += bytes;

  if (self->n_waiting == G_N_ELEMENTS (self->waiting))
    count_all_but (self, GP_UTILISATION_MAX_DISORDER);
  for (at = self->n_waiting; at > 0; at--) {
    if (self->waiting[at - 1].start_ns <= start_ns)
      break;
    self->waiting[at] = self->waiting[at - 1];
  }
  self->waiting[at] = (GpPassage){ start_ns, end_ns, bytes };
  self->disorder = MAX (self->disorder, self->n_waiting - at);
  self->n_waiting++;
}

void
gp_utilisation_skip (GpUtilisation *self, guint64 from_ns, guint64 to_ns)
{
  count_all_but (self, 0);
  for (guint i = self->first; i < self->last; i++)
    self->ends_ns[i] = gp_time_across_pause (self->ends_ns[i], from_ns, to_ns);
}

void
gp_utilisation_take (GpUtilisation *self, gboolean final, GpSpan *span)
{
  /* The frames to come are likely to be as much out of order as the last. */
  count_all_but (self, final ? 0 : self->disorder);

  span->flow = self->flow;
  span->lifetime_ns = self->lifetime_ns;
  span->busy_ns = self->busy_ns;
  span->gaps = self->gaps;
  span->in_flight_max = self->in_flight_max;

  self->flow = (GpFlow){ 0 };
  self->lifetime_ns = self->busy_ns = self->gaps = self->in_flight_max = 0;
  self->disorder = 0;
  /* The time until the pipeline runs again is no gap. */
  if (final)
    self->first = self->last = 0;
}

void
gp_utilisation_clear (GpUtilisation *self)
{
  g_clear_pointer (&self->ends_ns, g_free);
}
