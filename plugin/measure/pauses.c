/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/pauses.h"

void
gp_pauses_begin (GpPauses *self, guint64 now_ns)
{
  gp_lock (&self->lock);
  if (!gp_pauses_is_paused (self)) {
    self->began_ns = now_ns;
    gp_store (&self->limit_ns, now_ns - gp_load (&self->offset_ns));
  }
  gp_unlock (&self->lock);
}

guint64
gp_pauses_end (GpPauses *self, guint64 now_ns)
{
  gp_lock (&self->lock);
  guint64 began_ns = self->began_ns;

  if (began_ns != 0) {
    guint slot = self->count++ % GP_PAUSES_KEPT;

    self->past[slot].from_ns = began_ns;
    self->past[slot].to_ns = now_ns;
    self->began_ns = 0;
  }
  if (gp_pauses_is_paused (self)) {
    gp_store (&self->offset_ns, now_ns - gp_load (&self->limit_ns));
    atomic_store_explicit (&self->limit_ns, G_MAXUINT64, memory_order_release);
  }
  gp_store (&self->resumed_ns, now_ns);
  gp_unlock (&self->lock);
  return began_ns;
}

guint64
gp_pauses_overlap (GpPauses *self, guint64 from_ns, guint64 to_ns)
{
  guint64 overlap_ns = 0;

  gp_lock (&self->lock);
  for (guint i = 0; i < MIN (self->count, GP_PAUSES_KEPT); i++)
    overlap_ns += gp_time_since (
        MAX (from_ns, self->past[i].from_ns), MIN (to_ns, self->past[i].to_ns));
  gp_unlock (&self->lock);
  return MIN (overlap_ns, gp_time_since (from_ns, to_ns));
}
