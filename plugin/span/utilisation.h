/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Turns finished frames into a span's rate, lifetime, busy time, gaps and most
 * frames in flight. In the order of their starts, each frame adds only what
 * lies beyond the latest end so far, so overlap counts once and takes add up
 * wherever they fall. A zeroed struct is an empty one. */

#pragma once

#include "profile/profile.h"

/* A device that tells its times afterwards tells them in the order of the ends.
 * A frame may come this many places after its turn. */
#define GP_UTILISATION_MAX_DISORDER 64

typedef struct {
  guint64 start_ns;
  guint64 end_ns;
  guint64 bytes;
} GpPassage;

typedef struct {
  /* Since the last take. */
  GpFlow flow;
  guint64 lifetime_ns;
  guint64 busy_ns;
  guint64 gaps;
  guint64 in_flight_max;
  guint disorder;

  /* Frames whose times are not counted yet, by their starts. */
  GpPassage waiting[2 * GP_UTILISATION_MAX_DISORDER];
  guint n_waiting;

  /* From @first to @last, ascending: the ends of the frames that were inside
   * at the latest start. Empty only before the first frame. */
  guint64 *ends_ns;
  guint first;
  guint last;
  guint room;
} GpUtilisation;

/* A pause moves all that came before it forward, up to its end. */
static inline guint64
gp_time_across_pause (guint64 time_ns, guint64 from_ns, guint64 to_ns)
{
  return time_ns < from_ns ? time_ns + (to_ns - from_ns) : MAX (time_ns, to_ns);
}

void gp_utilisation_add (
    GpUtilisation *self, guint64 start_ns, guint64 end_ns, guint64 bytes);
void gp_utilisation_skip (GpUtilisation *self, guint64 from_ns, guint64 to_ns);

/* Moves the figures since the last call into @span. After a @final one, the
 * next frame is a first one again. */
void gp_utilisation_take (GpUtilisation *self, gboolean final, GpSpan *span);
void gp_utilisation_clear (GpUtilisation *self);
