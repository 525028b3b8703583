/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Labels are Graphviz's HTML-like tables. They are tall rather than wide, since
 * a graph that runs from left to right is short of width. */

#include "report/dot/labels.h"

#include "profile/query.h"
#include "report/dot/pads.h"
#include "report/dot/palette.h"
#include "report/dot/text.h"

#include <math.h>

#define TABLE "<table border=\"0\" cellspacing=\"0\" cellpadding=\"1\""
#define WIDE_CELL "<td colspan=\"2\""
#define GAUGE_POINTS 90
#define VERDICT_COLUMNS 120

static void
append_bold (GString *out, const gchar *colour, guint points, const gchar *text)
{
  g_string_append_printf (
      out, "<font color=\"%s\" point-size=\"%u\"><b>", colour, points);
  gp_dot_append_text (out, text);
  g_string_append (out, "</b></font>");
}

static void
append_figure (GString *out, const gchar *caption, const gchar *figure)
{
  g_string_append (out, "<tr><td align=\"left\">");
  gp_dot_append_in_font (out, "<font color=\"" GP_COLOUR_FAINT "\">", caption);
  g_string_append_printf (
      out, "</td><td align=\"right\"> %s</td></tr>", figure);
}

/* Returns whether the figure is known, and so has its row. */
static gboolean
append_column (
    GString *out, const GpRow *row, const gchar *caption, const gchar *column)
{
  if (isnan (gp_row_number (row, column)))
    return FALSE;

  append_figure (out, caption, gp_row_readable (row, column).text);
  return TRUE;
}

static void
append_if_any (GString *out, const GpRow *row, const gchar *column)
{
  if (gp_row_number (row, column) > 0)
    append_column (out, row, column, column);
}

static void
append_range (
    GString *out, const GpRow *row, const gchar *min, const gchar *max)
{
  if (isnan (gp_row_number (row, min)))
    return;

  g_string_append_printf (out,
      "<tr>" WIDE_CELL " align=\"right\" cellpadding=\"0\">" GP_DOT_SMALL
      "%s – %s </font></td></tr>",
      gp_row_readable (row, min).text, gp_row_readable (row, max).text);
}

static void
append_gauge_part (GString *out, guint points, const gchar *colour)
{
  if (points > 0)
    g_string_append_printf (out,
        "<td width=\"%u\" height=\"7\" fixedsize=\"true\" cellpadding=\"0\" "
        "bgcolor=\"%s\"></td>",
        points, colour);
}

static void
append_gauge (GString *out, gdouble share, const gchar *colour)
{
  guint filled = (guint) lround (CLAMP (share, 0, 1) * GAUGE_POINTS);

  g_string_append (out, TABLE "><tr>");
  append_gauge_part (out, filled, colour);
  append_gauge_part (out, GAUGE_POINTS - filled, GP_COLOUR_TROUGH);
  g_string_append (out, "</tr></table>");
}

static void
append_gauge_row (GString *out, gdouble share, const gchar *colour)
{
  if (!isfinite (share))
    return;

  g_string_append (out, "<tr>" WIDE_CELL ">");
  append_gauge (out, share, colour);
  g_string_append (out, "</td></tr>");
}

static gdouble
share_of_limit (const GpRow *row, const gchar *level, const gchar *limit)
{
  return gp_row_number (row, level) / gp_row_number (row, limit);
}

static void
append_queue (GString *out, const GpRow *row)
{
  if (!append_column (out, row, "queue", "queue_mean"))
    return;

  append_range (out, row, "queue_min", "queue_max");

  /* A queue is full at whichever of its limits it reaches first. */
  gdouble buffers = share_of_limit (row, "queue_mean", "queue_limit");
  gdouble bytes = share_of_limit (row, "queue_bytes_mean", "queue_bytes_limit");
  gdouble time = share_of_limit (row, "queue_time_mean", "queue_time_limit");
  append_gauge_row (out, fmax (buffers, fmax (bytes, time)), GP_COLOUR_LEVEL);
}

/* The factory is left out where the name says it already. */
static const gchar *
telling_factory (const GpElement *element)
{
  const gchar *factory = element->factory;

  return factory && *factory && !g_str_has_prefix (element->name, factory)
      ? factory
      : NULL;
}

static void
append_heading (GString *out, const GpRow *row, const GpVerdict *verdict)
{
  const GpElement *element = row->item;
  const GpShade *shade = gp_shade_of_load (gp_row_number (row, "time_percent"));
  const gchar *factory = telling_factory (element);

  if (gp_verdict_blames (verdict, element)) {
    g_autofree gchar *kind =
        g_ascii_strup (gp_verdict_kind_name (verdict->kind), -1);

    g_string_append (out,
        "<tr>" WIDE_CELL " cellpadding=\"3\" bgcolor=\"" GP_COLOUR_INK "\">");
    append_bold (out, "#ffffff", 10, kind);
    g_string_append (out, "</td></tr>");
  }

  g_string_append_printf (
      out, "<tr>" WIDE_CELL " cellpadding=\"4\" bgcolor=\"%s\">", shade->fill);
  append_bold (out, shade->ink, 12, row->name);
  if (factory) {
    g_autofree gchar *font =
        g_strdup_printf ("<font point-size=\"9\" color=\"%s\">", shade->ink);

    g_string_append (out, "<br/>");
    gp_dot_append_in_font (out, font, factory);
  }
  g_string_append (out, "</td></tr>");
}

static void
append_flow (GString *out, const GpRow *row)
{
  const GpElement *element = row->item;

  append_column (out, row, "fps", "fps");
  if (!g_str_equal (gp_row_readable (row, "fps_min").text,
          gp_row_readable (row, "fps_max").text))
    append_range (out, row, "fps_min", "fps_max");
  append_column (out, row, "latency", "latency_mean");
  append_range (out, row, "latency_min", "latency_max");
  if ((element->flags & GP_ELEMENT_SINK) &&
      append_column (out, row, "end to end", "input_latency_mean"))
    append_range (out, row, "input_latency_min", "input_latency_max");
  append_queue (out, row);
  append_if_any (out, row, "dropped");
  append_if_any (out, row, "unmatched");
}

void
gp_dot_label_element (GString *out, const GpRow *row, const GpVerdict *verdict)
{
  const GpElement *element = row->item;
  const GpProfile *profile = row->owner;

  g_string_append (out, " label=<" TABLE " bgcolor=\"#ffffff\">");
  append_heading (out, row, verdict);
  append_column (out, row, "load", "time_percent");
  append_column (out, row, "own time", "time_mean");
  /* MediaPipe's fps is not a measured rate; the links have that. */
  if (profile->foreign)
    append_column (out, row, "input latency", "input_latency_mean");
  else
    append_flow (out, row);
  gp_dot_append_pads (out, element);
  g_string_append (out, "</table>>");
}

void
gp_dot_label_bin (GString *out, const GpElement *bin)
{
  const gchar *factory = telling_factory (bin);

  g_string_append (out, " label=<");
  append_bold (out, GP_COLOUR_FAINT, 12, bin->name);
  if (factory) {
    g_string_append (out, " ");
    gp_dot_append_in_font (out, GP_DOT_SMALL, factory);
  }
  g_string_append (out, "> tooltip=\"");
  gp_dot_append_tip (out, "%s", bin->path);
  g_string_append_c (out, '"');
}

void
gp_dot_label_ghost_pad (GString *out, const GpPad *pad)
{
  g_string_append (out, " label=<");
  gp_dot_append_in_font (out, GP_DOT_SMALL, pad->name);
  g_string_append_c (out, '>');
}

void
gp_dot_label_stub (
    GString *out, const gchar *way, const GpElement *element, const GpPad *pad)
{
  g_string_append_printf (out, " label=<<i>%s</i><br/>", way);
  append_bold (out, GP_COLOUR_INK, 11, element->name);
  g_string_append (out, "<br/>");
  gp_dot_append_in_font (out, GP_DOT_SMALL, pad->name);
  g_string_append_c (out, '>');
}

void
gp_dot_label_span (GString *out, const GpRow *row)
{
  const GpSpan *span = row->item;
  g_autoptr (GArray) ends = gp_span_end_rows (span);
  g_autofree gchar *title = g_strconcat ("span ", row->name, NULL);

  g_string_append (out, " label=<" TABLE "><tr>" WIDE_CELL ">");
  append_bold (out, GP_COLOUR_SPAN, 12, title);
  g_string_append (out, "</td></tr>");
  if (append_column (out, row, "latency", "fast_peak"))
    append_column (out, row, "or", "slow_peak");
  else
    append_column (out, row, "latency", "latency_mean");
  append_range (out, row, "latency_min", "latency_max");
  for (guint i = 0; ends->len > 1 && i < ends->len; i++) {
    const GpRow *end = &g_array_index (ends, GpRow, i);
    g_autofree gchar *caption = g_strconcat ("to ", end->name, NULL);

    append_column (out, end, caption, "latency_mean");
  }
  append_column (out, row, span->batches ? "batches/s" : "fps", "fps");
  append_column (out, row, "in flight", "in_flight_mean");
  append_if_any (out, row, "incomplete");
  append_column (out, row, "busy", "busy_percent");
  append_gauge_row (
      out, gp_row_number (row, "busy_percent") / 100, GP_COLOUR_SPAN);
  g_string_append (out, "</table>>");
}

void
gp_dot_label_link (GString *out, const GpElement *element, const GpPad *pad)
{
  GpRow row = gp_pad_row (element, pad);
  gboolean has_rate = !isnan (gp_row_number (&row, "fps"));

  if (!has_rate && !pad->caps)
    return;

  g_string_append (out, " label=<");
  if (has_rate)
    g_string_append_printf (out, "<b>%s fps</b>%s",
        gp_row_readable (&row, "fps").text, pad->caps ? "<br/>" : "");
  if (pad->caps) {
    g_string_append (out, GP_DOT_SMALL);
    gp_dot_append_short_caps (out, pad->caps);
    g_string_append (out, "</font>");
  }
  g_string_append_c (out, '>');
}

void
gp_dot_label_pipeline (
    GString *out, const GpProfile *profile, const GpVerdict *verdict)
{
  g_string_append (out, " label=<" TABLE "><tr><td align=\"left\">");
  append_bold (out, GP_COLOUR_INK, 20, profile->pipeline);
  g_string_append_printf (out,
      "<font point-size=\"14\" color=\"" GP_COLOUR_FAINT "\">  %s",
      gp_verdict_kind_name (verdict->kind));
  if (profile->running_ns)
    g_string_append_printf (
        out, ", over %s", gp_readable_ns ((gdouble) profile->running_ns).text);
  g_string_append (out,
      "</font></td></tr><tr><td align=\"left\">"
      "<font point-size=\"14\">");
  gp_dot_append_lines (out, verdict->text, VERDICT_COLUMNS);
  g_string_append (out, "</font></td></tr></table>>");
}

void
gp_dot_label_legend (GString *out)
{
  g_string_append (out,
      " label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"3\"><tr>"
      "<td>load (own time as a share of the run)</td>");
  for (guint i = 0; i < GP_N_SHADES; i++)
    g_string_append_printf (out,
        "<td bgcolor=\"%s\"><font color=\"%s\">%d%%+</font></td>",
        gp_shades[i].fill, gp_shades[i].ink, (int) gp_shades[i].from_percent);
  g_string_append (out, "<td>     queue fill</td><td>");
  append_gauge (out, 0.6, GP_COLOUR_LEVEL);
  g_string_append (out, "</td><td>     threads");
  for (guint32 thread = 1; thread <= 3; thread++)
    g_string_append_printf (out, "<font color=\"%s\"> <b>T%u</b></font>",
        gp_colour_of_thread (thread), thread);
  g_string_append (out,
      "</td><td>     figures: mean</td><td>" GP_DOT_SMALL "min – max</font>"
      "</td></tr></table>>");
}
