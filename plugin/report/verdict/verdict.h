/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "profile/graph.h"

typedef enum {
  /* Too little has moved to tell. */
  GP_VERDICT_UNKNOWN,
  GP_VERDICT_BOTTLENECK,
  GP_VERDICT_REALTIME,
  GP_VERDICT_CPU,
  GP_VERDICT_STALLED,
} GpVerdictKind;

typedef struct {
  GpVerdictKind kind;
  /* Borrowed from the profile; NULL when no one element is the cause. */
  const GpElement *element;
  /* Sentences with the evidence, on one line. Names in it are not escaped. */
  gchar *text;
  /* The profile's, which a view may use too. */
  GpGraph *graph;
} GpVerdict;

GpVerdict *gp_verdict_new (const GpProfile *profile);
void gp_verdict_free (GpVerdict *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpVerdict, gp_verdict_free)

/* "bottleneck", "realtime", "cpu", "stalled" or "unknown". */
const gchar *gp_verdict_kind_name (GpVerdictKind kind);

/* Whether views mark @element as the cause of the trouble. */
static inline gboolean
gp_verdict_blames (const GpVerdict *self, const GpElement *element)
{
  return self->element == element &&
      (self->kind == GP_VERDICT_BOTTLENECK || self->kind == GP_VERDICT_STALLED);
}
