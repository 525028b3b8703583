/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Which rows and columns of our own profiles a table shows. */

#pragma once

#include "report/table.h"

typedef struct {
  /* As typed after --rows. */
  const gchar *name;
  const GpColumnSet *set;
  /* The elements or spans of a profile, and the parts of one of those if the
   * rows are parts. A part is named after both. */
  GArray *(*wholes) (const GpProfile *profile);
  GArray *(*parts) (const GpGraph *graph, gconstpointer whole);
  /* What stands between the two names. */
  const gchar *joint;
} GpRowKind;

/* Elements come first. It ends with one that has no name. */
extern const GpRowKind gp_row_kinds[];

/* "elements, pads" and so on. */
gchar *gp_row_kind_names (void);
const GpRowKind *gp_row_kind_find (const gchar *name);

typedef struct {
  /* NULL for the first kind that has columns for the most of @patterns. */
  const GpRowKind *kind;
  /* Owned; NULL for all columns. See gp_table_new(). */
  gchar *patterns;
} GpSelection;

/* One table for all of @profiles (GpProfile *). With several, it always has
 * the column "pipeline". */
GpTable *gp_selection_apply (
    const GpSelection *self, const GPtrArray *profiles, GString *complaints);
