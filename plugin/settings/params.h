/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The syntax of GST_TRACERS. gp_settings_parse() is the way in for a tracer. */

#pragma once

#include "settings/settings.h"

#define GP_TRACER_NAME "graphprofile"

/* Returns the ")" that closes the parameters starting at @params, or NULL.
 * Unlike GStreamer it minds quotes and inner parentheses. */
const gchar *gp_params_find_end (const gchar *params);

/* Returns the settings that were given, as parameters that pass whole through
 * GStreamer's reading of GST_TRACERS. */
gchar *gp_settings_to_params (const GpSettings *self);
