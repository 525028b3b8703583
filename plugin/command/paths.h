/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* Returns the files to read (gchar *): those in each of @lists, which are
 * parted by commas, and @files. Either may be NULL. Our own files come oldest
 * first, since a shell does not sort rotated ones by age. */
GPtrArray *gp_paths_gather (GStrv lists, GStrv files);
