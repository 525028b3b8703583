/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Chosen columns of some rows, as plain text or CSV. It works on any set of
 * columns, so it serves MediaPipe's logs as it does our own profiles. */

#pragma once

#include "report/columns.h"

/* Returns the columns (const GpColumn *) that @patterns choose: the set's
 * first, then those of each pattern in alphabetical order, each once. Patterns
 * are parted by commas and may hold * and ?; NULL chooses all, in the set's
 * order. Each bad pattern adds a line to @complaints, and the rest apply. */
GPtrArray *gp_columns_select (
    const GpColumnSet *set, const gchar *patterns, GString *complaints);

/* A cell as the plain table has it, but not escaped: two decimals, or "-". */
gchar *gp_table_cell (const GpColumn *column, const GpRow *row);

/* The layout of MediaPipe's print_profile. @rows holds GpRow. */
void gp_table_write (GString *out, const GPtrArray *columns, const GArray *rows,
    gboolean compact);

/* RFC 4180, with an empty cell for what is absent. */
void gp_csv_write (GString *out, const GPtrArray *columns, const GArray *rows);
