/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Turns graph traces, ours or MediaPipe's, into a timeline for Perfetto. It is
 * written as they are read, so memory does not grow with their length. */

#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct _GpTimeline GpTimeline;

/* Errors in writing are left in @out. */
GpTimeline *gp_timeline_new (FILE *out);
void gp_timeline_free (GpTimeline *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpTimeline, gp_timeline_free)

/* The nodes of our own traces are named by this alone, beforehand. */
void gp_timeline_name_node (GpTimeline *self, guint node, const gchar *text);

/* Takes the next encoded GraphTrace of a file; FALSE if it is damaged. */
gboolean gp_timeline_add_trace (
    GpTimeline *self, const guint8 *data, gsize size, gboolean foreign);

/* Names hold within one file. */
void gp_timeline_end_file (GpTimeline *self);

/* Returns FALSE, with nothing written, if no trace had anything to show. */
gboolean gp_timeline_finish (GpTimeline *self);
