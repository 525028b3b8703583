/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* A part of a run, in time since its start. */
typedef struct {
  gint64 from_us;
  gint64 to_us;
} GpRange;

#define GP_RANGE_WHOLE ((GpRange){ 0, G_MAXINT64 })

/* Reads "90", "1.5 min", "1m30s", "500ms" or "1:30". A bare number is in
 * seconds. Returns FALSE for anything else. */
gboolean gp_duration_parse (const gchar *text, gint64 *duration_us);
