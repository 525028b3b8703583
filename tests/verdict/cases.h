/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "accuracy/harness/trial.h"

/* A pipeline with a planted cause, in the element named "cause". */
typedef struct {
  /* NULL ends a list. */
  const gchar *name;
  const gchar *kind;
  const gchar *launch;
  /* What the text must say. */
  const gchar *phrases[4];
  /* For the halving check: a costly element that limits nothing. The speed is
   * that of the element named "sink". */
  const gchar *innocent;
  /* Runs the pipeline; by default it plays to its end, or until it stalls. */
  void (*script) (GtTrial *trial);
  gboolean on_one_core;
} GtCase;

extern const GtCase gt_limit_cases[];
extern const GtCase gt_stall_cases[];
/* These stand still for a while, and must report no stall. */
extern const GtCase gt_standstill_cases[];
