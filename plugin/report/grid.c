/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/grid.h"

#include "base/notice.h"

#include <string.h>

#define ELLIPSIS "..."
#define ELLIPSIS_WIDTH 3
#define GUTTER 2
#define WIDEST_CHARACTER 2
#define MIN_NAME_WIDTH 10

struct _GpGrid {
  guint n_columns;
  guint n_names;
  /* Printable text, the headings first. */
  GPtrArray *cells;
};

static guint
width_at (const gchar *at)
{
  if ((guchar) *at < 0x80)
    return 1;

  gunichar character = g_utf8_get_char (at);

  if (g_unichar_iszerowidth (character))
    return 0;
  return g_unichar_iswide (character) ? 2 : 1;
}

guint
gp_text_width (const gchar *text)
{
  guint width = 0;

  for (const gchar *at = text; *at; at = g_utf8_next_char (at))
    width += width_at (at);
  return width;
}

/* Returns the end of the longest start of @text that fits in @width. */
static const gchar *
skip_width (const gchar *text, guint width)
{
  while (*text && width_at (text) <= width) {
    width -= width_at (text);
    text = g_utf8_next_char (text);
  }
  return text;
}

gchar *
gp_text_fit (const gchar *text, guint width)
{
  g_autofree gchar *whole = gp_printable (text);
  guint whole_width = gp_text_width (whole);

  if (whole_width <= width)
    return g_steal_pointer (&whole);
  if (width <= ELLIPSIS_WIDTH)
    return g_strnfill (width, '.');

  guint head_width = (width - ELLIPSIS_WIDTH) / 2;
  guint tail_width = width - ELLIPSIS_WIDTH - head_width;
  const gchar *tail = skip_width (whole, whole_width - tail_width);

  /* The cut fell inside a wide character. */
  if (gp_text_width (tail) > tail_width)
    tail = g_utf8_next_char (tail);
  return g_strdup_printf ("%.*s" ELLIPSIS "%s",
      (gint) (skip_width (whole, head_width) - whole), whole, tail);
}

void
gp_text_wrap (GString *out, const gchar *text, guint indent)
{
  gp_text_wrap_within (out, text, indent, GP_TERMINAL_WIDTH);
}

void
gp_text_wrap_within (GString *out, const gchar *text, guint indent, guint width)
{
  g_autofree gchar *printable = gp_printable (text);
  const gchar *line = printable;

  for (guint margin = 0; *line; margin = indent) {
    const gchar *end =
        skip_width (line, MAX (width, margin + WIDEST_CHARACTER) - margin);
    const gchar *space = *end ? memrchr (line, ' ', end - line + 1) : NULL;

    if (space && space > line)
      end = space;
    g_string_append_printf (
        out, "%*s%.*s\n", (gint) margin, "", (gint) (end - line), line);
    line = end + strspn (end, " ");
  }
}

GpGrid *
gp_grid_new (const gchar *const *headings, guint n_names)
{
  GpGrid *self = g_new0 (GpGrid, 1);

  self->n_names = n_names;
  self->cells = g_ptr_array_new_with_free_func (g_free);
  while (headings[self->n_columns])
    gp_grid_add (self, headings[self->n_columns++]);
  return self;
}

void
gp_grid_free (GpGrid *self)
{
  g_ptr_array_unref (self->cells);
  g_free (self);
}

void
gp_grid_add (GpGrid *self, const gchar *text)
{
  g_ptr_array_add (self->cells, gp_printable (text));
}

gboolean
gp_grid_is_empty (const GpGrid *self)
{
  return self->cells->len == self->n_columns;
}

/* 0 for a column that is left out. */
static guint
natural_width (const GpGrid *self, guint column)
{
  gboolean used = column < self->n_names;
  guint width = 0;

  for (guint i = column; i < self->cells->len; i += self->n_columns) {
    const gchar *cell = g_ptr_array_index (self->cells, i);

    width = MAX (width, gp_text_width (cell));
    used |= i != column && *cell && !g_str_equal (cell, "-");
  }
  return used ? width : 0;
}

/* The widest names give way first, and only then the last columns. */
static void
narrow_to_fit (const GpGrid *self, guint *widths, guint width, guint name_width)
{
  guint total = 0;

  for (guint i = 0; i < self->n_columns; i++) {
    widths[i] = MIN (widths[i], width);
    total += widths[i] ? widths[i] + GUTTER : 0;
  }

  for (guint last = self->n_columns - 1; total > width + GUTTER && last > 0;) {
    guint widest = 0;

    for (guint i = 1; i < self->n_names; i++)
      widest = widths[i] > widths[widest] ? i : widest;

    if (widths[widest] > name_width) {
      widths[widest]--;
      total--;
    } else {
      total -= widths[last] ? widths[last] + GUTTER : 0;
      widths[last--] = 0;
    }
  }
}

static void
write_row (const GpGrid *self, guint first, const guint *widths, GString *out)
{
  gint padding = 0;

  for (guint i = 0; i < self->n_columns && first + i < self->cells->len; i++) {
    if (widths[i] == 0)
      continue;

    g_autofree gchar *cell =
        gp_text_fit (g_ptr_array_index (self->cells, first + i), widths[i]);
    gint spare = (gint) (widths[i] - gp_text_width (cell));

    if (i >= self->n_names)
      padding += spare;
    if (*cell) {
      g_string_append_printf (out, "%*s%s", padding, "", cell);
      padding = 0;
    }
    padding += GUTTER + (i < self->n_names ? spare : 0);
  }
  g_string_append_c (out, '\n');
}

void
gp_grid_write (const GpGrid *self, GString *out)
{
  gp_grid_write_within (self, out, GP_TERMINAL_WIDTH, MIN_NAME_WIDTH);
}

void
gp_grid_write_within (
    const GpGrid *self, GString *out, guint width, guint name_width)
{
  guint *widths = g_new0 (guint, self->n_columns);

  for (guint i = 0; i < self->n_columns; i++)
    widths[i] = natural_width (self, i);
  narrow_to_fit (self, widths, width, name_width);

  for (guint i = 0; i < self->cells->len; i += self->n_columns)
    write_row (self, i, widths, out);
  g_free (widths);
}
