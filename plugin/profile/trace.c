/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "profile/trace.h"

#include "base/clock.h"
#include "profile/profile.h"

const GpTraceEpoch *
gp_trace_epoch (void)
{
  static GpTraceEpoch epoch;
  static gsize fixed;

  if (g_once_init_enter (&fixed)) {
    epoch = (GpTraceEpoch){ gp_now_ns (), g_get_real_time () };
    g_once_init_leave (&fixed, TRUE);
  }
  return &epoch;
}

void
gp_profile_add_trace (GpProfile *self, const GPtrArray *runs)
{
  if (!runs)
    return;
  if (!self->trace)
    self->trace =
        g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  for (guint i = 0; i < runs->len; i++)
    g_ptr_array_add (self->trace, g_bytes_ref (g_ptr_array_index (runs, i)));
}

guint64
gp_profile_shed_trace (GpProfile *self)
{
  g_autoptr (GPtrArray) runs = g_steal_pointer (&self->trace);
  guint64 size = 0;

  for (guint i = 0; runs && i < runs->len; i++)
    size += g_bytes_get_size (g_ptr_array_index (runs, i));
  return size / sizeof (GpTraceEvent);
}
