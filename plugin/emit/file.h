/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "emit/outlet.h"
#include "settings/settings.h"

/* Writes profiles to the "file" of @settings, and rotates it. While the file
 * cannot be written, profiles wait and merge. Closing the outlet lets other
 * writers have the file; if none has touched it, opening goes on with it. */
GpOutlet *gp_file_outlet_new (const GpSettings *settings);
