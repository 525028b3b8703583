/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The tracks of a timeline: a process for each run of a pipeline, and in it a
 * track for each of its threads. */

#pragma once

#include "report/timeline/chrome.h"
#include "wire/trace-reader.h"

typedef struct _GpTracks GpTracks;

GpTracks *gp_tracks_new (void);
void gp_tracks_free (GpTracks *self);

/* Says which trace the calls below are about. */
void gp_tracks_select (GpTracks *self, const GpTraceHeader *header);

/* @time_ns is from the base time of that trace. */
GpChromePoint gp_tracks_process_point (GpTracks *self, gint64 time_ns);
GpChromePoint gp_tracks_thread_point (
    GpTracks *self, gint32 thread, gint64 time_ns);

/* A thread is named after the element of its longest slice, which is that of
 * the outermost ones: the element that drives it. */
void gp_tracks_offer_name (
    GpTracks *self, gint32 number, const gchar *name, guint64 duration_ns);

void gp_tracks_write_names (const GpTracks *self, GpChrome *chrome);
