/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a profiled run leaves behind: profiles, files and stderr. */

#pragma once

#include "profile/query.h"

/* Returns the sum of those of @profiles (GpProfile *) that @emitter made, or
 * of all if that is NULL. */
GpProfile *test_sum (const GPtrArray *profiles, const gchar *emitter);

/* The element with this plain name, which must be there. */
const GpElement *test_element (const GpProfile *profile, const gchar *name);

/* Buffers into the element called @name in all of @profiles. */
guint64 test_count_in (const GPtrArray *profiles, const gchar *name);

/* Returns the profiles (GpProfile *) of a file, which must be whole. */
GPtrArray *test_read_profiles (const gchar *path);

/* Returns a path in a folder that is removed when the test ends. It lasts as
 * long. */
const gchar *test_path (const gchar *name);

/* Diverts stderr until the next, which returns what was written to it. */
void test_stderr_divert (void);
gchar *test_stderr_restore (void);

guint test_count_text (const gchar *text, const gchar *wanted);
