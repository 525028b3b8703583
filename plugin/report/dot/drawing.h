/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One pipeline while it is being written as a graph. */

#pragma once

#include "report/columns.h"
#include "report/verdict/verdict.h"

/* Bins below this depth are left out, so that a file cannot exhaust the stack
 * or Graphviz's. */
#define GP_DRAWING_MAX_DEPTH 64

/* An element or bin that is drawn. */
typedef struct {
  const GpElement *element;
  /* Of its node. Its cluster's and its ghost pads' are made from this, never
   * from the user's names. */
  gchar id[32];
  /* GpShape *, from upstream to downstream. */
  GPtrArray *children;
  /* GpSpan *: those that begin and end in it, and so are drawn around it. */
  GPtrArray *spans;
  /* How many elements come before it in its line of the picture. */
  guint place;
  /* Its inputs come from the end of the line above. */
  gboolean starts_line;
} GpShape;

typedef struct {
  GString *out;
  const GpProfile *profile;
  const GpGraph *graph;
  GpVerdict *verdict;
  guint index;
  /* From GpElement to GpShape, for those that are drawn. */
  GHashTable *shapes;
} GpDrawing;

static inline GpShape *
gp_drawing_shape (const GpDrawing *self, const GpElement *element)
{
  return g_hash_table_lookup (self->shapes, element);
}

/* Breaks long chains into lines. @rows are those of the elements. */
void gp_drawing_wrap (const GpDrawing *self, const GArray *rows);

/* The nodes for the application and for unlinked pads beside @shape. */
void gp_drawing_write_ends (const GpDrawing *self, const GpShape *shape);

/* The edges that leave @shape. */
void gp_drawing_write_links (const GpDrawing *self, const GpShape *shape);
