/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/verdict/verdict.h"

#include "report/verdict/prose.h"

static void
judge_stall (GpVerdict *self, GpProse *prose)
{
  g_autoptr (GpBlockage) blockage =
      gp_blockage_new (prose->profile, prose->graph);

  self->kind = GP_VERDICT_STALLED;
  self->element = prose->subject = blockage->cause.culprit;
  gp_blockage_describe (prose, blockage);
}

static void
judge_flow (GpVerdict *self, GpProse *prose)
{
  static const GpVerdictKind kinds[] = {
    [GP_LIMIT_NONE] = GP_VERDICT_UNKNOWN,
    [GP_LIMIT_THREAD] = GP_VERDICT_BOTTLENECK,
    [GP_LIMIT_DEVICE] = GP_VERDICT_BOTTLENECK,
    [GP_LIMIT_APPLICATION] = GP_VERDICT_BOTTLENECK,
    [GP_LIMIT_LONG_CALL] = GP_VERDICT_BOTTLENECK,
    [GP_LIMIT_PACE] = GP_VERDICT_REALTIME,
    [GP_LIMIT_CORES] = GP_VERDICT_CPU,
  };
  g_autoptr (GpLoad) load = gp_load_new (prose->profile);
  GpLimit limit = gp_limit_find (load);

  self->kind = kinds[limit.kind];
  self->element = prose->subject =
      limit.station ? limit.station->element : NULL;
  gp_limit_describe (prose, load, limit);
}

GpVerdict *
gp_verdict_new (const GpProfile *profile)
{
  GpVerdict *self = g_new0 (GpVerdict, 1);
  g_autoptr (GPtrArray) scraps = g_ptr_array_new_with_free_func (g_free);
  GpGraph *graph = self->graph = gp_graph_new (profile);
  GpProse prose = { profile, graph, NULL, g_string_sized_new (256), scraps };

  if (profile->foreign)
    g_string_append (prose.text,
        "A MediaPipe log does not record who waits for whom, so it does not "
        "tell what limits the graph.");
  else if (profile->stall)
    judge_stall (self, &prose);
  else
    judge_flow (self, &prose);
  self->text = g_string_free (prose.text, FALSE);
  return self;
}

void
gp_verdict_free (GpVerdict *self)
{
  gp_graph_free (self->graph);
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
