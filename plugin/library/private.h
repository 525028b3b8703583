/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Where the public types meet the internal ones. */

#pragma once

#include <gst/graphprofile/graphprofile.h>

#include "profile/profile.h"

/* Takes @profile. */
GstGraphProfileSnapshot *gp_snapshot_new (GpProfile *profile);
const GpProfile *gp_snapshot_profile (GstGraphProfileSnapshot *snapshot);

/* Moves *@error, if there is one, from an internal domain to the public one.
 * Returns FALSE, to end a call that failed. */
gboolean gp_error_publish (GError **error);

/* Ends @strings with NULL and frees all but them. */
GStrv gp_strv_from_array (GPtrArray *strings);
