/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "emit/outlet.h"

/* Keeps "<pipeline>.dot" in @folder, which is made if it is missing. */
GpOutlet *gp_dot_folder_outlet_new (const gchar *folder);
