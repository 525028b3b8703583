/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Joins MediaPipe's own log files into the figures that its print_profile gives
 * for them. A log belongs to one thread at a time. */

#pragma once

#include "report/mediapipe/calculator.h"

typedef struct _GpMediapipeLog GpMediapipeLog;

GpMediapipeLog *gp_mediapipe_log_new (void);
void gp_mediapipe_log_free (GpMediapipeLog *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpMediapipeLog, gp_mediapipe_log_free)

/* These take the next encoded GraphTrace or CalculatorGraphConfig of a file,
 * and return FALSE if it is damaged. What came before the damage counts. */
gboolean gp_mediapipe_log_add_trace (
    GpMediapipeLog *self, const guint8 *data, gsize size);
gboolean gp_mediapipe_log_add_config (
    GpMediapipeLog *self, const guint8 *data, gsize size);

/* A file's calls count from here on. Ids and packets hold within one file. */
void gp_mediapipe_log_end_file (GpMediapipeLog *self);

/* Returns a GpRow of gp_calculator_columns for each calculator that has a name
 * and was called, in the order of their names. They borrow from @self. */
GArray *gp_mediapipe_log_rows (const GpMediapipeLog *self);

/* The calculators as elements and the streams as links, for drawing. */
GpProfile *gp_mediapipe_log_to_profile (const GpMediapipeLog *self);
