/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The running totals of one pipeline, element or span, and their text in
 * Prometheus's exposition format. */

#pragma once

#include "metrics/families.h"

typedef struct _GpSeries GpSeries;

/* Returns `key="value"`, with @value escaped. */
gchar *gp_metric_label (const gchar *key, const gchar *value);

/* @labels is what goes between the braces. */
GpSeries *gp_series_new (GpSubject subject, const gchar *labels);
GpSeries *gp_series_copy (const GpSeries *self);
void gp_series_free (GpSeries *self);

void gp_series_add (GpSeries *self, const GpRow *row, const GpVerdict *verdict);

/* Once the subject is gone, its last levels would mislead. A pipeline's gauges
 * are states, and become 0; the others vanish. */
void gp_series_retire_gauges (GpSeries *self);

/* Appends the families of @subject, with a sample for each of @series. */
void gp_series_write (GString *out, GpSubject subject, const GPtrArray *series);
