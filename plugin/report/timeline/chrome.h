/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Streams events in Chrome's JSON trace format. There may be many millions, so
 * they are spelled directly and never built as a tree. */

#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct _GpChrome GpChrome;

/* A moment on one track. */
typedef struct {
  guint pid;
  guint tid;
  guint64 time_ns;
} GpChromePoint;

/* Nothing goes to @out before the first event. Errors are left in @out. */
GpChrome *gp_chrome_new (FILE *out);
void gp_chrome_free (GpChrome *self);

/* Ends the document, or returns FALSE if it has no event. */
gboolean gp_chrome_finish (GpChrome *self);

/* Returns @text as a JSON string, which is what each @quoted_name must be. */
gchar *gp_chrome_quote (const gchar *text);

void gp_chrome_name_process (GpChrome *self, guint pid, const gchar *name);
void gp_chrome_name_thread (
    GpChrome *self, guint pid, guint tid, const gchar *name);

typedef struct {
  GpChromePoint start;
  guint64 duration_ns;
  const gchar *quoted_name;
  /* A plain word. */
  const gchar *category;
  gint64 packet;
  gboolean has_own_time;
  guint64 own_ns;
} GpChromeSlice;

void gp_chrome_slice (GpChrome *self, const GpChromeSlice *slice);

/* Each end is tied to the slice that it lies in. */
void gp_chrome_arrow (
    GpChrome *self, const GpChromePoint *from, const GpChromePoint *to);

void gp_chrome_counter (GpChrome *self, const GpChromePoint *at,
    const gchar *quoted_name, guint64 buffers);

/* These may overlap; those of one name share a group of tracks. */
void gp_chrome_async_slice (GpChrome *self, const GpChromePoint *start,
    guint64 duration_ns, const gchar *quoted_name);
