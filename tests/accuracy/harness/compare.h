/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Holds the figures of a finished trial against its timeline. */

#pragma once

#include "faults.h"
#include "trial.h"

/* Every figure of every element. */
void gt_compare_elements (
    GtFaults *faults, const GtTrial *trial, const GtRuleFor *rules);

/* The true latency (GtRange) of each output that came of an input. */
GArray *gt_true_latencies (
    const GtTimeline *timeline, const GtActor *actor, gboolean refused_too);

typedef struct {
  const gchar *name;
  /* Names of the first element in it, and of the last ones. */
  const gchar *from;
  const gchar *to[3];
} GtSpan;

void gt_compare_span (
    GtFaults *faults, const GtTrial *trial, const GtSpan *span);
