/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "command/top/frame.h"

#include "report/grid.h"
#include "report/verdict/verdict.h"

#include <math.h>
#include <string.h>

#define INDENT 2

typedef struct {
  const gchar *heading;
  const gchar *column;
} Field;

/* The most telling come first, since a narrow screen loses the last. */
static const Field element_fields[] = {
  { "calculator", "calculator" },
  { "fps", "fps" },
  { "load", "time_percent" },
  { "own time", "time_mean" },
  { "latency", "latency_mean" },
  { "p95", "latency_p95" },
  { "queue", "queue_mean" },
  { "dropped", "dropped" },
  { "cpu", "cpu_percent" },
  { "blocked", "blocked_percent" },
  { "age", "input_latency_mean" },
  { NULL },
};

static const Field span_fields[] = {
  { "span", "name" },
  { "fps", "fps" },
  { "busy", "busy_percent" },
  { "latency", "latency_mean" },
  { "p95", "latency_p95" },
  { "in flight", "in_flight_mean" },
  { "incomplete", "incomplete" },
  { NULL },
};

#define N_ELEMENT_FIELDS ((gint) G_N_ELEMENTS (element_fields) - 1)

/* Stands for the order of the pipeline, and for a column that has no field. */
#define NO_FIELD N_ELEMENT_FIELDS

static gint
sorting_field (const GpLayout *self)
{
  for (gint i = 0; self->sort && i < N_ELEMENT_FIELDS; i++) {
    if (g_str_equal (element_fields[i].column, self->sort->name))
      return i;
  }
  return NO_FIELD;
}

gboolean
gp_layout_sort_by (GpLayout *self, const gchar *name)
{
  g_autofree gchar *lower = g_ascii_strdown (name, -1);
  const gchar *column = lower;

  for (const Field *field = element_fields; field->heading; field++) {
    if (g_str_equal (field->heading, lower))
      column = field->column;
  }
  self->sort = gp_column_find (&gp_element_columns, column);
  return self->sort != NULL;
}

void
gp_layout_step_sort (GpLayout *self, gint step)
{
  gint field = (sorting_field (self) + step + NO_FIELD + 1) % (NO_FIELD + 1);

  self->sort = field == NO_FIELD
      ? NULL
      : gp_column_find (&gp_element_columns, element_fields[field].column);
}

const gchar *
gp_layout_sort_heading (const GpLayout *self)
{
  gint field = sorting_field (self);

  if (field != NO_FIELD)
    return element_fields[field].heading;
  return self->sort ? self->sort->name : NULL;
}

/* What is absent comes last, either way up. */
static gint
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  const GpLayout *layout = data;
  g_auto (GpValue) left = gp_column_get (layout->sort, a);
  g_auto (GpValue) right = gp_column_get (layout->sort, b);
  gint sign = layout->reverse ? -1 : 1;

  if (left.type == GP_VALUE_ABSENT || right.type == GP_VALUE_ABSENT)
    return (left.type == GP_VALUE_ABSENT) - (right.type == GP_VALUE_ABSENT);
  if (left.type == GP_VALUE_TEXT)
    return sign * strverscmp (left.text, right.text);
  return sign *
      ((gp_value_number (&left) < gp_value_number (&right)) -
          (gp_value_number (&left) > gp_value_number (&right)));
}

static GpLine *
add_line (GArray *frame, GpLineStyle style, const gchar *text)
{
  GpLine line = { style, g_strdup (text) };

  g_array_append_val (frame, line);
  return &g_array_index (frame, GpLine, frame->len - 1);
}

static void
add_paragraph (GArray *frame, GpLineStyle style, const gchar *text, guint width)
{
  g_autoptr (GString) wrapped = g_string_new (NULL);

  gp_text_wrap_within (wrapped, text, INDENT, width);

  g_auto (GStrv) lines = g_strsplit (wrapped->str, "\n", -1);

  for (gchar **line = lines; *line && **line; line++)
    add_line (frame, style, *line);
}

static void
add_cell (GpGrid *grid, const GpRow *row, const gchar *name)
{
  const GpColumn *column = gp_column_find (row->set, name);
  g_auto (GpValue) value = gp_column_get (column, row);
  g_autoptr (GString) cell = g_string_new (value.type == GP_VALUE_TEXT
          ? value.text
          : gp_value_readable (&value, column->unit).text);

  if (g_str_equal (name, "queue_mean") &&
      !isnan (gp_row_number (row, "queue_limit")))
    g_string_append_printf (
        cell, "/%s", gp_row_readable (row, "queue_limit").text);
  gp_grid_add (grid, cell->str);
}

static GpGrid *
make_grid (const Field *fields, const GArray *rows)
{
  g_autoptr (GPtrArray) headings = g_ptr_array_new ();

  for (const Field *field = fields; field->heading; field++)
    g_ptr_array_add (headings, (gpointer) field->heading);
  g_ptr_array_add (headings, NULL);

  GpGrid *grid = gp_grid_new ((const gchar *const *) headings->pdata, 1);

  for (guint i = 0; i < rows->len; i++) {
    for (const Field *field = fields; field->heading; field++)
      add_cell (grid, &g_array_index (rows, GpRow, i), field->column);
  }
  return grid;
}

static void
add_table (GArray *frame, const Field *fields, const GArray *rows,
    const GpVerdict *verdict, guint width)
{
  if (rows->len == 0)
    return;

  g_autoptr (GpGrid) grid = make_grid (fields, rows);
  g_autoptr (GString) text = g_string_new (NULL);

  gp_grid_write_within (grid, text, width, width / 3);
  add_line (frame, GP_LINE_PLAIN, "");

  g_auto (GStrv) lines = g_strsplit (text->str, "\n", -1);
  const gchar *heading = add_line (frame, GP_LINE_HEADING, lines[0])->text;

  for (guint i = 0; i < rows->len; i++) {
    gboolean at_fault =
        gp_verdict_blames (verdict, g_array_index (rows, GpRow, i).item);

    add_line (frame, at_fault ? GP_LINE_STRONG : GP_LINE_PLAIN, lines[i + 1])
        ->heading = heading;
  }
}

/* The last interval of a run is only its remainder, so one that has ended is
 * shown whole. */
static void
add_pipeline (GArray *frame, const GpWatched *watched, const GpLayout *layout)
{
  gboolean ended = watched->latest->final;
  gboolean whole = ended || layout->whole_run;
  const GpProfile *profile = whole ? watched->whole_run : watched->latest;
  g_autoptr (GpVerdict) verdict = gp_verdict_new (profile);
  g_autoptr (GArray) elements = gp_element_rows_in (profile, verdict->graph);
  g_autoptr (GArray) spans = gp_span_rows (profile);
  g_autofree gchar *title = g_strdup_printf ("%s: %s %s, showing %s%s",
      profile->pipeline, ended ? "ended after" : "at",
      gp_readable_ns ((gdouble) watched->whole_run->running_ns).text,
      whole ? "the whole run" : "the last ",
      whole ? "" : gp_readable_ns ((gdouble) profile->running_ns).text);
  g_autofree gchar *answer = g_strdup_printf (
      "%s: %s", gp_verdict_kind_name (verdict->kind), verdict->text);

  if (layout->sort)
    g_array_sort_with_data (elements, compare_rows, (gpointer) layout);
  if (frame->len > 0)
    add_line (frame, GP_LINE_PLAIN, "");
  add_paragraph (frame, GP_LINE_STRONG, title, layout->width);
  add_paragraph (frame, GP_LINE_PLAIN, answer, layout->width);
  add_table (frame, span_fields, spans, verdict, layout->width);
  add_table (frame, element_fields, elements, verdict, layout->width);
}

/* Of those that have ended, the newest comes first. */
static void
add_pipelines (
    GArray *frame, const GpBoard *board, const GpLayout *layout, gboolean ended)
{
  guint count = board->pipelines->len;

  for (guint i = 0; i < count; i++) {
    const GpWatched *watched =
        g_ptr_array_index (board->pipelines, ended ? count - 1 - i : i);

    if (watched->latest->final == ended)
      add_pipeline (frame, watched, layout);
  }
}

static void
clear_line (gpointer line)
{
  g_free (((GpLine *) line)->text);
}

GArray *
gp_frame_new (const GpBoard *board, const GpLayout *layout)
{
  GArray *frame = g_array_new (FALSE, FALSE, sizeof (GpLine));

  g_array_set_clear_func (frame, clear_line);
  add_pipelines (frame, board, layout, FALSE);
  add_pipelines (frame, board, layout, TRUE);
  return frame;
}
