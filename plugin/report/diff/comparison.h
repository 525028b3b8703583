/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Two runs side by side: pipelines, elements and spans paired by name. */

#pragma once

#include "report/diff/figures.h"

enum {
  GP_OLD,
  GP_NEW,
  GP_N_SIDES,
};

/* An element or a span. */
typedef struct {
  /* NULL on a side that does not have it. */
  const GpRow *rows[GP_N_SIDES];
  GpChange changes[GP_N_FIGURES];
} GpRowPair;

typedef struct {
  /* NULL on a side that does not have it; there are then no rows. */
  const GpProfile *profiles[GP_N_SIDES];
  /* GpRowPair, in the new run's order, and then those that are gone. */
  GArray *elements;
  GArray *spans;
  /* The new run ended in a stall and the old did not. */
  gboolean newly_stalled;
  /* The arrays that the rows are in. */
  GPtrArray *storage;
} GpPipelinePair;

typedef struct {
  /* GpPipelinePair */
  GArray *pipelines;
  /* INFINITY where nothing is to count as a regression. */
  gdouble limit_percent;
  /* Figures that both runs have. */
  guint n_compared;
  guint n_regressions;
  /* The largest GpConditions.starved_share of either run. */
  gdouble starved_share;
} GpComparison;

/* It borrows from the profiles (GpProfile *), each a pipeline's whole run. */
GpComparison *gp_comparison_new (const GPtrArray *old_profiles,
    const GPtrArray *new_profiles, gdouble limit_percent);
void gp_comparison_free (GpComparison *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpComparison, gp_comparison_free)

/* The newer of those that there are. */
static inline const GpRow *
gp_row_pair_latest (const GpRowPair *self)
{
  return self->rows[self->rows[GP_NEW] ? GP_NEW : GP_OLD];
}

static inline const gchar *
gp_pipeline_pair_name (const GpPipelinePair *self)
{
  return self->profiles[self->profiles[GP_NEW] ? GP_NEW : GP_OLD]->pipeline;
}
