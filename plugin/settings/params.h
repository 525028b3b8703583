/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The syntax of GST_TRACERS. gp_settings_parse() is the way in for a tracer. */

#pragma once

#include "settings/settings.h"

#define GP_TRACER_NAME "graphprofile"

/* Applies the parameters of our own entries in @tracers, a value of
 * GST_TRACERS or NULL. Returns the other entries, each after a ";". */
gchar *gp_settings_take_from_tracers (GpSettings *self, const gchar *tracers);

/* Returns the settings that were given, as parameters that pass whole through
 * GStreamer's reading of GST_TRACERS. */
gchar *gp_settings_to_params (const GpSettings *self);
