/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Where end-to-end latency goes, on the way to the sink that has the most. */

#pragma once

#include "report/columns.h"

typedef struct {
  const GpElement *element;
  gdouble latency_ns;
} GpStep;

typedef struct {
  const GpElement *source;
  const GpElement *sink;
  /* The mean, as measured at the sink. The steps are means of their own, so
   * they need not add up to exactly this. */
  gdouble latency_ns;
  /* GpStep: the listed elements between the two whose latency is known. */
  GArray *steps;
} GpPath;

/* @rows are the elements' rows. NULL if no sink has an end-to-end latency. */
GpPath *gp_path_new_slowest (const GpGraph *graph, const GArray *rows);
void gp_path_free (GpPath *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpPath, gp_path_free)
