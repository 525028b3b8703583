/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A long chain would be a ribbon too thin to read. It is set in lines, as text
 * is, by freeing a few of its links from running left to right. */

#include "report/dot/drawing.h"

#include <math.h>

#define MIN_LINE_ELEMENTS 10
/* A chain may overhang by this much before it is wrapped. */
#define OVERHANG 1.5
/* A bin cannot be split, so a line ends before one once it is this full. */
#define EARLY_BREAK 0.75
/* The lines of more chains than this, side by side, would be hard to follow. */
#define MAX_STRANDS 2.5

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

static const GpElement *
outermost (const GpDrawing *self, const GpElement *element)
{
  const GpElement *bin = element;

  for (guint i = 0; bin && i < GP_DRAWING_MAX_DEPTH; i++) {
    element = bin;
    bin = gp_graph_parent (self->graph, element);
  }
  return element;
}

/* Returns the shape that would start a line between @from and @to: a whole bin,
 * or an element with a plain link and more behind it. NULL where no line may
 * end. */
static GpShape *
line_starter (const GpDrawing *self, const GpElement *from, const GpElement *to)
{
  const GpElement *outer = outermost (self, to);

  if (outer == outermost (self, from) ||
      (outer == to &&
          (to->flags & GP_ELEMENT_SINK || count_links (to, 0) > 1 ||
              count_links (from, GP_PAD_SOURCE) > 1)))
    return NULL;
  return gp_drawing_shape (self, outer);
}

/* Gives each shape its place in lines of @length, and returns the longest. */
static guint
set_lines (const GpDrawing *self, const GArray *rows, gdouble length)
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
      GpShape *starter = before ? line_starter (self, feeder, element) : NULL;

      if (starter &&
          before->place + 1 >= (starter == shape ? 1 : EARLY_BREAK) * length)
        starter->starts_line = TRUE;
      if (before && !(starter && starter->starts_line))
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
  gdouble longest = set_lines (self, rows, INFINITY);

  if (longest > OVERHANG * fitting && rows->len < MAX_STRANDS * longest)
    set_lines (self, rows, longest / round (longest / fitting));
}
