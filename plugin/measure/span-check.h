/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds the elements that a span names, and says why one cannot work. */

#pragma once

#include "profile/profile.h"

/* Whether @typed, a name or the end of a path, names the element at @path. */
gboolean gp_path_is_named (const gchar *path, const gchar *typed);

/* Prefers one that is not gone; NULL if there is none. */
const GpElement *gp_profile_find_named (
    const GpProfile *profile, const gchar *typed);

/* Prints one line if the span cannot work. @from is NULL for one that has ends
 * only. */
void gp_span_check (const GpProfile *profile, const gchar *name,
    const gchar *from, const GPtrArray *to);
