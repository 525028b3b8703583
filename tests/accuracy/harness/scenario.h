/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A pipeline, and what a test must know to tell the truth about it. */

#pragma once

#include "compare.h"

typedef struct {
  const gchar *element;
  const gchar *column;

  GtRange range;
} GtExpected;

typedef struct {
  /* NULL ends a list. */
  const gchar *name;
  const gchar *launch;
  /* A pipeline that writes $MEDIA first. */
  const gchar *prepare;
  /* For the tracer. */
  const gchar *settings;
  /* Runs the pipeline; by default it plays to its end. */
  void (*script) (GtTrial *trial);
  GtRuleFor rules[4];
  GtSpan span;
  /* Figures that hold on any machine, however loaded. */
  GtExpected expected[4];
  /* The pads do not show all that happened, so only those are checked. */
  gboolean opaque;
} GtScenario;

gboolean gt_scenario_can_run (const GtScenario *self);

/* Returns a finished trial. */
GtTrial *gt_scenario_run (const GtScenario *self);

/* Returns what is wrong, or NULL. A time is wrong if it is so in each of
 * several runs, since the profiler and the witness read a thread's clocks one
 * after the other, and the thread may lose its core in between. */
gchar *gt_scenario_check (const GtScenario *self);
