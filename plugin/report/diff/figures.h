/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The figures that two runs are compared by, and how sure a run is of each. */

#pragma once

#include "report/columns.h"
#include "report/diff/change.h"
#include "report/diff/conditions.h"

typedef enum {
  GP_FIGURE_TIME,
  GP_FIGURE_CPU,
  GP_FIGURE_LATENCY,
  GP_FIGURE_FPS,
  GP_N_FIGURES,
} GpFigure;

/* In these, @row is an element's or a span's. The column is NULL if the row has
 * no such figure; a sink's latency is that from end to end. */
const GpColumn *gp_figure_column (GpFigure figure, const GpRow *row);
GpEstimate gp_figure_estimate (
    GpFigure figure, const GpRow *row, const GpConditions *conditions);

/* FALSE for a latency that is mostly backlog: behind a source that is not live,
 * a queue fills up when what is before it gets faster. */
gboolean gp_figure_is_a_cost (
    GpFigure figure, const GpRow *row, const GpConditions *conditions);
