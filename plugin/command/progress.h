/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Shows on a terminal how far a long read has got. */

#pragma once

#include <glib.h>

typedef struct {
  /* The file being read. */
  const gchar *path;
  gint64 start_time_us;
  gint64 next_time_us;
  gboolean shown;
} GpProgress;

/* Nothing is shown for the first moments, nor ever if stderr is no terminal. */
GpProgress gp_progress_start (void);

/* @fraction is NAN where the length is not known. */
void gp_progress_show (GpProgress *self, gdouble fraction);

/* Call it before printing anything else. */
void gp_progress_erase (GpProgress *self);

/* Erases it, and says @message as a warning. */
void gp_progress_warn (GpProgress *self, const gchar *message);
