/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One moment of the board as lines of text, for a screen or for a pipe. */

#pragma once

#include "command/top/board.h"
#include "report/columns.h"

typedef struct {
  /* An element's column, or NULL for the order of the pipeline. */
  const GpColumn *sort;
  /* Turns around the usual order: the largest first, and names from A. */
  gboolean reverse;
  gboolean whole_run;
  guint width;
} GpLayout;

typedef enum {
  GP_LINE_PLAIN,
  /* A pipeline's name, and the element at fault. */
  GP_LINE_STRONG,
  GP_LINE_HEADING,
} GpLineStyle;

typedef struct {
  GpLineStyle style;
  /* Printable, and no wider than the layout. */
  gchar *text;
  /* In a table, the text of its headings. */
  const gchar *heading;
} GpLine;

/* An array of GpLine. */
GArray *gp_frame_new (const GpBoard *board, const GpLayout *layout);

/* Takes a column's name or its heading. FALSE if there is none. */
gboolean gp_layout_sort_by (GpLayout *self, const gchar *name);

/* Sorts by the next column on the right (1) or left (-1). */
void gp_layout_step_sort (GpLayout *self, gint step);

/* The heading of the column that sorts, or NULL. */
const gchar *gp_layout_sort_heading (const GpLayout *self);
