/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* When a pipeline stood paused, so that no figure counts that time. Preroll on
 * the way to PLAYING is no pause. A zeroed struct has never run. */

#pragma once

#include "measure/lock.h"

/* A buffer that sits through more pauses than this has the earliest in its
 * latency. */
#define GP_PAUSES_KEPT 64

typedef struct {
  /* When the pipeline last went to PLAYING. */
  _Atomic guint64 resumed_ns;
  /* The running clock is the time less @offset_ns, and stops at @limit_ns. */
  _Atomic guint64 offset_ns;
  _Atomic guint64 limit_ns;

  /* Guards the rest, and writing the above. */
  GpLock lock;
  /* Of the pause that goes on, or 0. */
  guint64 began_ns;
  guint count;
  struct {
    guint64 from_ns;
    guint64 to_ns;
  } past[GP_PAUSES_KEPT];
} GpPauses;

/* Does nothing in a pause. */
void gp_pauses_begin (GpPauses *self, guint64 now_ns);

/* Returns when the pause began, or 0 if there was none. */
guint64 gp_pauses_end (GpPauses *self, guint64 now_ns);

static inline gboolean
gp_pauses_is_paused (GpPauses *self)
{
  return gp_load (&self->limit_ns) != G_MAXUINT64;
}

/* A clock that stands still in pauses. @now_ns must be recent. */
static inline guint64
gp_pauses_running_clock (GpPauses *self, guint64 now_ns)
{
  guint64 limit_ns =
      atomic_load_explicit (&self->limit_ns, memory_order_acquire);

  return MIN (now_ns - gp_load (&self->offset_ns), limit_ns);
}

/* Whether the pipeline has gone to PLAYING since @time_ns. */
static inline gboolean
gp_pauses_resumed_since (GpPauses *self, guint64 time_ns)
{
  return time_ns < gp_load (&self->resumed_ns);
}

guint64 gp_pauses_overlap (GpPauses *self, guint64 from_ns, guint64 to_ns);

/* Two threads' readings of the clock may be used out of order. */
static inline guint64
gp_time_since (guint64 from_ns, guint64 to_ns)
{
  return to_ns > from_ns ? to_ns - from_ns : 0;
}

/* The time from @from_ns to @to_ns, less the pauses that ended in it. A pause
 * that still goes on has held nothing up that is moving now. */
static inline guint64
gp_pauses_elapsed (GpPauses *self, guint64 from_ns, guint64 to_ns)
{
  guint64 elapsed_ns = gp_time_since (from_ns, to_ns);

  if (G_UNLIKELY (gp_pauses_resumed_since (self, from_ns)))
    elapsed_ns -= gp_pauses_overlap (self, from_ns, to_ns);
  return elapsed_ns;
}
