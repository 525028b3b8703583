/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The one table of columns. Every view takes its figures from here, so no two
 * can disagree. All of it is safe from any thread.
 *
 *   g_autoptr (GArray) rows = gp_element_rows (profile);
 *   const GpRow *row = &g_array_index (rows, GpRow, 0);
 *   gdouble fps = gp_row_number (row, "fps");
 */

#pragma once

#include "profile/graph.h"
#include "report/value.h"

typedef struct _GpRow GpRow;

typedef struct {
  const gchar *name;
  const gchar *meaning;
  GpUnit unit;
  /* Of its values, where they are not absent. */
  GpValueType type;
  /* @part picks what @get reads, or returns NULL where the figure is absent.
   * Without it, @get is given the row. */
  GpValue (*get) (gconstpointer part);
  gconstpointer (*part) (const GpRow *row);
  /* @get returns nanoseconds, which gp_column_get() converts. */
  gboolean from_ns;
  /* One of the few that bus messages carry as plain fields. */
  gboolean main;
} GpColumn;

/* The first column of a set names the row, and the last its pipeline. */
typedef struct {
  const GpColumn *columns;
  guint count;
} GpColumnSet;

/* A row's item is a GpElement, GpPad, GpSpan or GpSpanEnd, in this order, */
extern const GpColumnSet gp_element_columns;
extern const GpColumnSet gp_pad_columns;
extern const GpColumnSet gp_span_columns;
extern const GpColumnSet gp_span_end_columns;
/* and a GpOrigin, of a sink and of a span. */
extern const GpColumnSet gp_sink_origin_columns;
extern const GpColumnSet gp_span_origin_columns;

/* A row borrows from its profile. */
struct _GpRow {
  const GpColumnSet *set;
  /* What the first column says; not escaped. */
  const gchar *name;
  gconstpointer item;
  /* The GpElement or GpSpan that @item is part of, or else the GpProfile. */
  gconstpointer owner;
  /* Set where the rows of several pipelines share a table. */
  const gchar *pipeline;
};

/* NULL if there is none of that name. */
const GpColumn *gp_column_find (const GpColumnSet *set, const gchar *name);
GpValue gp_column_get (const GpColumn *self, const GpRow *row);

/* By the name of a column, which must be in the row's set. Absent is NAN, or
 * "-" when readable. */
gdouble gp_row_number (const GpRow *row, const gchar *column);
GpReadable gp_row_readable (const GpRow *row, const gchar *column);

/* These return arrays of GpRow. The elements are those that views list (no
 * bins, none hidden or auxiliary), upstream to downstream. */
GArray *gp_element_rows (const GpProfile *profile);
GArray *gp_element_rows_in (const GpProfile *profile, const GpGraph *graph);
GArray *gp_span_rows (const GpProfile *profile);
GArray *gp_pad_rows (const GpElement *element);
GArray *gp_span_end_rows (const GpSpan *span);
GArray *gp_sink_origin_rows (const GpGraph *graph, const GpElement *sink);
GArray *gp_span_origin_rows (const GpGraph *graph, const GpSpan *span);

/* One row by itself, for a view that walks the graph its own way. An element's
 * has the element's plain name, also where that clashes with another's. */
GpRow gp_element_row (const GpProfile *profile, const GpElement *element);
GpRow gp_pad_row (const GpElement *element, const GpPad *pad);
GpRow gp_span_row (const GpProfile *profile, const GpSpan *span);

/* An array of GpRow that owns their names. Adding copies @name or, if that is
 * NULL, the row's own. */
GArray *gp_rows_new (void);
void gp_rows_add (GArray *rows, GpRow row, const gchar *name);
