/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Which file a writer may have. A writer holds an advisory lock on its file, so
 * that another one, in this process or not, goes elsewhere. These block. */

#pragma once

#include <glib.h>

/* Opens and locks the file at *@path, which is made if it is missing and is not
 * emptied. If another writer holds it, says so, and replaces *@path with a name
 * that has the process id in it. Returns -1, with errno set, on failure. */
int gp_claim_file (gchar **path);

/* Renames the file at @path, which the caller holds, to its part @number, and
 * returns a new, locked file at @path; or -1, with errno set. */
int gp_claim_next_part (const gchar *path, guint64 number);

void gp_remove_part (const gchar *path, guint64 number);
void gp_remove_all_parts (const gchar *path);
