/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Chosen columns of some rows, as plain text or CSV. It works on any set of
 * columns, so it serves MediaPipe's logs as it does our own profiles. */

#pragma once

#include "report/columns.h"

typedef struct {
  const GpColumnSet *set;
  /* const GpColumn * */
  GPtrArray *columns;
  /* GpRow, from gp_rows_new(); the maker of the table fills or replaces it. */
  GArray *rows;
} GpTable;

/* Returns each pattern (gchar *) of a list as typed; none for NULL. */
GPtrArray *gp_patterns_split (const gchar *patterns);

/* Its columns are the set's first, then those of each pattern in alphabetical
 * order, each once. Patterns are parted by commas and may hold * and ?; none
 * chooses all, in the set's order. Each bad pattern adds a line to @complaints,
 * which may be NULL, and the rest apply. */
GpTable *gp_table_new (
    const GpColumnSet *set, const gchar *patterns, GString *complaints);
void gp_table_free (GpTable *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpTable, gp_table_free)

/* Does nothing if it is there already. */
void gp_table_add_column (GpTable *self, const GpColumn *column);

/* Line 0 is the headings, the first of which is "calculator" whatever the rows
 * are. Text is not escaped, a real number has two decimals,
 * and what is absent is "-". */
gchar *gp_table_cell (const GpTable *self, guint line, guint column);

/* The layout of MediaPipe's print_profile. */
GString *gp_table_to_text (const GpTable *self, gboolean compact);

/* An absent figure is an empty cell. */
GString *gp_table_to_csv (const GpTable *self);
