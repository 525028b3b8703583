/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/verdict/verdict.h"

GpVerdict *
gp_verdict_new (const GpProfile *profile)
{
  GpVerdict *self = g_new0 (GpVerdict, 1);

  self->kind = GP_VERDICT_UNKNOWN;
  self->text = g_strdup ("The profiler cannot tell what sets the pace.");
  return self;
}

void
gp_verdict_free (GpVerdict *self)
{
  g_free (self->text);
  g_free (self);
}

const gchar *
gp_verdict_kind_name (GpVerdictKind kind)
{
  static const gchar *const names[] = {
    [GP_VERDICT_UNKNOWN] = "unknown",
    [GP_VERDICT_BOTTLENECK] = "bottleneck",
    [GP_VERDICT_REALTIME] = "realtime",
    [GP_VERDICT_CPU] = "cpu",
    [GP_VERDICT_STALLED] = "stalled",
  };

  return names[kind];
}
