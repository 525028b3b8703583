/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Joins MediaPipe's own log files into the figures that its print_profile gives
 * for them. A log belongs to one thread at a time. */

#pragma once

#include "report/mediapipe/calculator.h"
#include "report/table.h"
#include "wire/reader.h"

typedef struct _GpMediapipeLog GpMediapipeLog;

GpMediapipeLog *gp_mediapipe_log_new (void);
void gp_mediapipe_log_free (GpMediapipeLog *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpMediapipeLog, gp_mediapipe_log_free)

/* Takes the next record of a file. Of a damaged one, the sound start counts. */
void gp_mediapipe_log_add (GpMediapipeLog *self, const GpRecord *record);

/* A file's calls count from here on. Ids and packets hold within one file.
 * Returns what the user should know about it, or NULL. */
const gchar *gp_mediapipe_log_end_file (GpMediapipeLog *self);

/* It has a row for each calculator that has a name and was called, in the order
 * of their names, and borrows from @self. See gp_table_new() for the rest. */
GpTable *gp_mediapipe_log_get_table (
    const GpMediapipeLog *self, const gchar *patterns, GString *complaints);

/* The calculators as elements and the streams as links, for drawing. */
GpProfile *gp_mediapipe_log_to_profile (const GpMediapipeLog *self);
