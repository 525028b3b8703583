/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The table of metrics: their names, and how each is read from a profile. */

#pragma once

#include "report/columns.h"
#include "report/verdict/verdict.h"

typedef enum {
  GP_METRIC_COUNTER,
  GP_METRIC_GAUGE,
  GP_METRIC_HISTOGRAM,
} GpMetricType;

typedef struct {
  const gchar *name;
  GpMetricType type;
  /* A gauge that is 1 while the verdict is of this kind and, for an element,
   * names it. */
  GpVerdictKind verdict;
  const gchar *help;
  /* A counter's growth in one interval or a gauge's value is that of @column,
   * or else what @number returns: NAN when it is not known. */
  const gchar *column;
  gdouble (*number) (gconstpointer item);
  /* A histogram's samples in one interval, or NULL. */
  const GpDistribution *(*samples) (gconstpointer item);
} GpFamily;

typedef enum {
  GP_SUBJECT_PIPELINE,
  GP_SUBJECT_ELEMENT,
  GP_SUBJECT_SPAN,
  GP_N_SUBJECTS,
} GpSubject;

/* A pipeline's item. */
typedef struct {
  const GpProfile *profile;
  gboolean was_stalled;
} GpPipelineInterval;

typedef struct {
  const GpFamily *families;
  guint count;
} GpFamilySet;

extern const GpFamilySet gp_families[GP_N_SUBJECTS];

/* In base units; NAN when it is not known. */
gdouble gp_family_read (
    const GpFamily *self, const GpRow *row, const GpVerdict *verdict);
