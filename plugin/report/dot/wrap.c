/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A long chain would be a ribbon too thin to read. It is set in lines, as text
 * is, by freeing a few of its links from running left to right. */

#include "report/dot/drawing.h"

#include <math.h>

#define MIN_LINE_ELEMENTS 10
/* A chain may overhang by this much before it is wrapped. */
#define OVERHANG 1.5

static guint
count_links (const GpElement *element, GpPadFlags direction)
{
  guint count = 0;

  for (guint i = 0; i < element->pads->len; i++) {
    GpPadFlags flags = gp_element_pad (element, i)->flags;

    count += (flags & GP_PAD_SOURCE) == direction && (flags & GP_PAD_LINKED);
  }
  return count;
}

/* A line ends only in a plain link, and never in the middle of a bin. */
static gboolean
may_end_line (const GpElement *from, const GpElement *to)
{
  return !from->parent && !to->parent && count_links (to, 0) == 1 &&
      count_links (from, GP_PAD_SOURCE) == 1;
}

/* Gives each shape its place in lines of @length, and returns the longest. */
static guint
set_lines (const GpDrawing *self, const GArray *rows, guint length)
{
  guint longest = 0;

  for (guint i = 0; i < rows->len; i++) {
    const GpElement *element = g_array_index (rows, GpRow, i).item;
    GpShape *shape = gp_drawing_shape (self, element);

    shape->place = 0;
    for (guint j = 0; j < element->pads->len; j++) {
      const GpElement *feeder =
          gp_graph_upstream (self->graph, gp_element_pad (element, j)).element;
      const GpShape *before = gp_drawing_shape (self, feeder);

      if (!before)
        continue;
      shape->starts_line =
          before->place + 1 >= length && may_end_line (feeder, element);
      if (!shape->starts_line)
        shape->place = MAX (shape->place, before->place + 1);
    }
    longest = MAX (longest, shape->place + 1);
  }
  return longest;
}

void
gp_drawing_wrap (const GpDrawing *self, const GArray *rows)
{
  gdouble fitting = fmax (sqrt (rows->len), MIN_LINE_ELEMENTS);
  gdouble longest = set_lines (self, rows, G_MAXUINT);

  if (longest > OVERHANG * fitting)
    set_lines (self, rows, (guint) ceil (longest / round (longest / fitting)));
}
