/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/summary.h"

#include "report/columns.h"
#include "report/grid.h"
#include "report/verdict/verdict.h"

#include <math.h>

#define INDENT 2
#define SPAN_NAME_WIDTH 32

static void write_line (GString *out, const gchar *format, ...)
    G_GNUC_PRINTF (2, 3);

static void
write_line (GString *out, const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree gchar *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  gp_text_wrap (out, line, INDENT);
}

/* @columns is parted by spaces. One that the row's set lacks is left blank. */
static void
add_figures (GpGrid *grid, const GpRow *row, const gchar *columns)
{
  g_auto (GStrv) names = g_strsplit (columns, " ", -1);

  for (gchar **name = names; *name; name++) {
    if (gp_column_find (row->set, *name))
      gp_grid_add (grid, gp_row_readable (row, *name).text);
    else
      gp_grid_add (grid, "");
  }
}

/* A column of signs of trouble is blank where there is none. */
static void
add_if_notable (GpGrid *grid, const GpRow *row, const gchar *column)
{
  gp_grid_add (grid,
      gp_row_number (row, column) >= 1 ? gp_row_readable (row, column).text
                                       : "");
}

static void
add_pair (GpGrid *grid, const GpRow *row, const gchar *first,
    const gchar *between, const gchar *second)
{
  g_autofree gchar *pair = g_strconcat (gp_row_readable (row, first).text,
      isnan (gp_row_number (row, second)) ? NULL : between,
      gp_row_readable (row, second).text, NULL);

  gp_grid_add (grid, pair);
}

static void
add_name (GpGrid *grid, const GpRow *row, const gchar *column)
{
  gp_grid_add (grid, row->name);
}

static void
add_level (GpGrid *grid, const GpRow *row, const gchar *column)
{
  add_pair (grid, row, column, "/", "queue_limit");
}

static void
write_verdict (GString *out, const GpProfile *profile, const GpVerdict *verdict)
{
  write_line (out, "%s (%s) - %s: %s", profile->pipeline,
      gp_readable_ns ((gdouble) profile->running_ns).text,
      gp_verdict_kind_name (verdict->kind), verdict->text);
}

static const struct {
  const gchar *heading;
  const gchar *column;
  void (*add) (GpGrid *grid, const GpRow *row, const gchar *column);
} element_fields[] = {
  { "calculator", "calculator", add_name },
  { "fps", "fps", add_figures },
  { "in", "counter", add_figures },
  { "out", "completed", add_figures },
  { "dropped", "dropped", add_figures },
  { "own time", "time_mean", add_figures },
  { "load", "time_percent", add_figures },
  { "cpu", "cpu_percent", add_figures },
  { "latency", "latency_mean", add_figures },
  { "age", "input_latency_mean", add_figures },
  { "queue", "queue_mean", add_level },
  { "blocked", "blocked_percent", add_if_notable },
  { "unmatched", "unmatched", add_if_notable },
};

const gchar *
gp_summary_column_under (const gchar *heading)
{
  for (guint i = 0; i < G_N_ELEMENTS (element_fields); i++) {
    if (g_ascii_strcasecmp (element_fields[i].heading, heading) == 0)
      return element_fields[i].column;
  }
  return NULL;
}

static void
write_elements (GString *out, const GArray *rows)
{
  const gchar *headings[G_N_ELEMENTS (element_fields) + 1] = { NULL };

  for (guint i = 0; i < G_N_ELEMENTS (element_fields); i++)
    headings[i] = element_fields[i].heading;

  g_autoptr (GpGrid) grid = gp_grid_new (headings, 1);

  for (guint i = 0; i < rows->len; i++) {
    for (guint j = 0; j < G_N_ELEMENTS (element_fields); j++)
      element_fields[j].add (
          grid, &g_array_index (rows, GpRow, i), element_fields[j].column);
  }

  g_string_append_c (out, '\n');
  gp_grid_write (grid, out);
  write_line (out,
      "(Means. load, cpu: own time as a share of the run. latency: in to out. "
      "age: since the source. queue: level/limit.)");
}

static void
add_path (GpGrid *grid, const GpRow *sink, const GpRow *origin)
{
  gp_grid_add (grid, sink->name);
  gp_grid_add (grid, origin->name);
  add_figures (grid, origin,
      "input_latency_count input_latency_mean input_latency_min "
      "input_latency_p50 input_latency_p95 input_latency_p99 "
      "input_latency_max");
}

static void
write_end_to_end (GString *out, const GpGraph *graph, const GArray *rows)
{
  static const gchar *const headings[] = { "end-to-end latency at", "from",
    "buffers", "mean", "min", "p50", "p95", "p99", "max", NULL };
  g_autoptr (GpGrid) grid = gp_grid_new (headings, 2);

  for (guint i = 0; i < rows->len; i++) {
    const GpRow *sink = &g_array_index (rows, GpRow, i);
    const GpElement *element = sink->item;

    if (!(element->flags & GP_ELEMENT_SINK) || !element->input_latency.count)
      continue;

    g_autoptr (GArray) origins = gp_sink_origin_rows (graph, element);
    GpRow overall = *sink;

    overall.name = "(any source)";
    if (origins->len != 1 || element->origins->len != 1)
      add_path (grid, sink, &overall);
    for (guint j = 0; j < origins->len; j++)
      add_path (grid, sink, &g_array_index (origins, GpRow, j));
  }

  if (!gp_grid_is_empty (grid)) {
    g_string_append_c (out, '\n');
    gp_grid_write (grid, out);
  }
}

static void
add_span_line (GpGrid *grid, const gchar *prefix, const GpRow *row)
{
  g_autofree gchar *name = g_strconcat (prefix, row->name, NULL);

  gp_grid_add (grid, name);
  add_figures (grid, row, "fps frames incomplete");
  if (gp_column_find (row->set, "fast_peak") &&
      !isnan (gp_row_number (row, "fast_peak")))
    add_pair (grid, row, "fast_peak", " | ", "slow_peak");
  else
    add_figures (grid, row, "latency_mean");
  add_figures (grid, row,
      "latency_p95 latency_max in_flight_mean in_flight_max busy_percent "
      "gap_mean bytes_per_second lifetime");
}

static void
add_span (GpGrid *grid, const GpGraph *graph, const GpRow *row)
{
  const GpSpan *span = row->item;
  g_autoptr (GArray) ends = gp_span_end_rows (span);
  g_autoptr (GArray) origins = gp_span_origin_rows (graph, span);

  add_span_line (grid, "", row);
  for (guint i = 0; ends->len > 1 && i < ends->len; i++)
    add_span_line (grid, "  to ", &g_array_index (ends, GpRow, i));
  for (guint i = 0; (span->batches || origins->len > 1) && i < origins->len;
       i++)
    add_span_line (grid, "  from ", &g_array_index (origins, GpRow, i));
}

static void
write_span_remarks (GString *out, const GpRow *row)
{
  const GpSpan *span = row->item;
  gdouble slow_percent = gp_row_number (row, "slow_percent");
  g_autoptr (GString) text = g_string_new (NULL);

  if (span->batches)
    g_string_append (text, " The rate is in batches, not frames.");
  if (!isnan (slow_percent))
    g_string_append_printf (text, " Latency has two peaks: %s at %s, %s at %s.",
        gp_readable (100 - slow_percent, GP_UNIT_PERCENT).text,
        gp_row_readable (row, "fast_peak").text,
        gp_readable (slow_percent, GP_UNIT_PERCENT).text,
        gp_row_readable (row, "slow_peak").text);
  if (text->len)
    write_line (out, "%s:%s", row->name, text->str);
}

static void
write_spans (GString *out, const GpProfile *profile, const GpGraph *graph)
{
  static const gchar *const headings[] = { "span", "fps", "frames",
    "incomplete", "latency", "p95", "max", "in flight", "at most", "busy",
    "gap", "data rate", "lifetime", NULL };
  g_autoptr (GArray) rows = gp_span_rows (profile);
  g_autoptr (GpGrid) grid = gp_grid_new (headings, 1);

  if (rows->len == 0)
    return;

  for (guint i = 0; i < rows->len; i++)
    add_span (grid, graph, &g_array_index (rows, GpRow, i));

  g_string_append_c (out, '\n');
  gp_grid_write_within (grid, out, GP_TERMINAL_WIDTH, SPAN_NAME_WIDTH);
  for (guint i = 0; i < rows->len; i++)
    write_span_remarks (out, &g_array_index (rows, GpRow, i));
}

static void
write_losses (GString *out, const GpProfile *profile, const GArray *rows)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean unmatched = FALSE;

  for (guint i = 0; i < rows->len; i++) {
    const GpRow *row = &g_array_index (rows, GpRow, i);

    unmatched |= gp_row_number (row, "unmatched") > 0;
    if (gp_row_number (row, "forgotten") > 0)
      write_line (text,
          "%s: the profiler stopped following %s inputs, to bound its memory.",
          row->name, gp_row_readable (row, "forgotten").text);
  }
  if (unmatched)
    write_line (text,
        "Unmatched outputs could not be paired with an input, "
        "and are in no latency figure.");
  if (profile->trace_dropped)
    write_line (text,
        "The trace lacks %" G_GUINT64_FORMAT
        " events that there was no room for. The figures above are complete.",
        profile->trace_dropped);

  if (text->len)
    g_string_append_printf (out, "\n%s", text->str);
}

static gboolean
has_hidden (const GpProfile *profile)
{
  for (guint i = 0; i < profile->elements->len; i++) {
    if (gp_profile_element (profile, i)->flags & GP_ELEMENT_HIDDEN)
      return TRUE;
  }
  return FALSE;
}

void
gp_summary_write (GString *out, const GpProfile *profile)
{
  g_autoptr (GpVerdict) verdict = gp_verdict_new (profile);
  const GpGraph *graph = verdict->graph;
  g_autoptr (GArray) rows = gp_element_rows_in (profile, graph);

  write_verdict (out, profile, verdict);
  if (rows->len)
    write_elements (out, rows);
  else if (has_hidden (profile))
    write_line (out, "The settings include and exclude leave no element.");
  write_end_to_end (out, graph, rows);
  write_spans (out, profile, graph);
  write_losses (out, profile, rows);
}
