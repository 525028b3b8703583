/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/diff/output.h"

#include <math.h>

#include "report/grid.h"
#include "report/verdict/verdict.h"

#define MAX_LISTED 10
#define BUSY_SHARE 0.25

/* A change for the worse, for the list at the top. */
typedef struct {
  const gchar *pipeline;
  const GpRowPair *pair;
  GpFigure figure;
} Finding;

static void G_GNUC_PRINTF (2, 3) say (GString *out, const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree gchar *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  gp_text_wrap (out, text, 4);
}

static GpReadable
readable_value (gdouble value, GpFigure figure)
{
  return gp_readable (value,
      figure == GP_FIGURE_FPS ? GP_UNIT_PER_SECOND : GP_UNIT_MICROSECONDS);
}

static GpReadable
readable_change (const GpChange *change)
{
  gdouble percent = gp_change_percent (change);
  GpReadable size = gp_readable (fabs (percent), GP_UNIT_PERCENT);
  GpReadable result;

  g_snprintf (result.text, sizeof result.text, "%s%s", percent < 0 ? "-" : "+",
      isfinite (percent) ? size.text : "");
  return result;
}

static void
add_figure (GpGrid *grid, const GpChange *change, GpFigure figure)
{
  static const gchar *const marks[][2] = {
    [GP_OUTCOME_UNJUDGED] = { "[", "]" },
    [GP_OUTCOME_NOISE] = { "(", ")" },
    [GP_OUTCOME_BETTER] = { "", " " },
    [GP_OUTCOME_WORSE] = { "", " " },
    [GP_OUTCOME_REGRESSION] = { "", "!" },
  };
  g_autofree gchar *cell = change->outcome == GP_OUTCOME_UNKNOWN
      ? g_strdup ("")
      : g_strconcat (marks[change->outcome][0], readable_change (change).text,
            marks[change->outcome][1], NULL);

  if (figure != GP_FIGURE_CPU) {
    gp_grid_add (grid, readable_value (change->old_value, figure).text);
    gp_grid_add (grid, readable_value (change->new_value, figure).text);
  }
  gp_grid_add (grid, cell);
}

static void
write_table (GString *out, const gchar *heading, const GArray *pairs)
{
  const gchar *const headings[] = { heading, "old time", "new", "change",
    "on CPU", "old latency", "new", "change", "old fps", "new", "change",
    NULL };
  g_autoptr (GpGrid) grid = gp_grid_new (headings, 1);

  if (pairs->len == 0)
    return;

  for (guint i = 0; i < pairs->len; i++) {
    const GpRowPair *pair = &g_array_index (pairs, GpRowPair, i);
    g_autofree gchar *name = g_strconcat (gp_row_pair_latest (pair)->name,
        pair->rows[GP_OLD] ? "" : " (added)",
        pair->rows[GP_NEW] ? "" : " (removed)", NULL);

    gp_grid_add (grid, name);
    for (GpFigure figure = 0; figure < GP_N_FIGURES; figure++)
      add_figure (grid, &pair->changes[figure], figure);
  }
  g_string_append_c (out, '\n');
  gp_grid_write (grid, out);
}

static void
write_pipeline (GString *out, const GpPipelinePair *pair)
{
  static const gchar *const sides[GP_N_SIDES] = { "old", "new" };
  const gchar *name = gp_pipeline_pair_name (pair);

  g_string_append_c (out, '\n');
  if (!pair->profiles[GP_OLD] || !pair->profiles[GP_NEW]) {
    say (out, "%s is only in the %s run.", name,
        sides[pair->profiles[GP_NEW] ? GP_NEW : GP_OLD]);
    return;
  }

  for (guint side = 0; side < GP_N_SIDES; side++) {
    const GpProfile *profile = pair->profiles[side];
    g_autoptr (GpVerdict) verdict = gp_verdict_new (profile);

    say (out, "%s, %s (%s): %s", profile->pipeline, sides[side],
        gp_readable_ns ((gdouble) profile->running_ns).text, verdict->text);
  }
  write_table (out, "calculator", pair->elements);
  write_table (out, "span", pair->spans);
}

static void
collect (GArray *findings, const gchar *pipeline, const GArray *pairs,
    GpOutcome outcome)
{
  for (guint i = 0; i < pairs->len; i++) {
    Finding finding = { pipeline, &g_array_index (pairs, GpRowPair, i) };

    for (; finding.figure < GP_N_FIGURES; finding.figure++) {
      if (finding.pair->changes[finding.figure].outcome == outcome)
        g_array_append_val (findings, finding);
    }
  }
}

static GArray *
find (const GpComparison *self, GpOutcome outcome)
{
  GArray *findings = g_array_new (FALSE, FALSE, sizeof (Finding));

  for (guint i = 0; i < self->pipelines->len; i++) {
    const GpPipelinePair *pair =
        &g_array_index (self->pipelines, GpPipelinePair, i);
    const gchar *name =
        self->pipelines->len > 1 ? gp_pipeline_pair_name (pair) : NULL;

    collect (findings, name, pair->elements, outcome);
    collect (findings, name, pair->spans, outcome);
  }
  return findings;
}

static gdouble
size_of (const Finding *finding)
{
  const GpChange *change = &finding->pair->changes[finding->figure];

  return fabs (change->new_value - change->old_value);
}

/* Causes before their effects: one element's time slows all of them down. */
static gint
compare_findings (gconstpointer a, gconstpointer b)
{
  const Finding *left = a, *right = b;

  if (left->figure != right->figure)
    return (gint) left->figure - (gint) right->figure;
  return (size_of (left) < size_of (right)) -
      (size_of (left) > size_of (right));
}

static void
write_findings (GString *out, GArray *findings)
{
  g_array_sort (findings, compare_findings);
  for (guint i = 0; i < MIN (findings->len, MAX_LISTED); i++) {
    const Finding *finding = &g_array_index (findings, Finding, i);
    const GpRow *row = gp_row_pair_latest (finding->pair);
    const GpChange *change = &finding->pair->changes[finding->figure];

    say (out, "  %s%s%s%s: %s went from %s to %s (%s)",
        finding->pipeline ? finding->pipeline : "",
        finding->pipeline ? ": " : "",
        row->set == &gp_span_columns ? "span " : "", row->name,
        gp_figure_column (finding->figure, row)->name,
        readable_value (change->old_value, finding->figure).text,
        readable_value (change->new_value, finding->figure).text,
        readable_change (change).text);
  }
  if (findings->len > MAX_LISTED)
    say (out, "  and %u more", findings->len - MAX_LISTED);
}

static void
write_answer (GString *out, const GpComparison *self)
{
  g_autoptr (GArray) regressions = find (self, GP_OUTCOME_REGRESSION);
  g_autoptr (GArray) worse = find (self, GP_OUTCOME_WORSE);
  g_autoptr (GArray) better = find (self, GP_OUTCOME_BETTER);

  if (self->n_regressions > 0) {
    say (out, "%u regression%s above %g%%:", self->n_regressions,
        self->n_regressions > 1 ? "s" : "", self->limit_percent);
  } else {
    if (isfinite (self->limit_percent))
      g_string_append_printf (
          out, "No regression above %g%%. ", self->limit_percent);
    say (out, "Beyond noise, %u of %u figures got worse and %u better%s",
        worse->len, self->n_compared, better->len, worse->len ? ":" : ".");
  }

  for (guint i = 0; i < self->pipelines->len; i++) {
    const GpPipelinePair *pair =
        &g_array_index (self->pipelines, GpPipelinePair, i);

    if (pair->newly_stalled)
      say (out, "  %s: the new run ends in a stall",
          gp_pipeline_pair_name (pair));
  }
  write_findings (out, self->n_regressions > 0 ? regressions : worse);

  if (self->starved_share > BUSY_SHARE)
    say (out,
        "Up to %.0f%% of a run went in waiting for a core. What that could "
        "explain counts as noise, so a quieter machine would show more.",
        100 * self->starved_share);
}

GString *
gp_comparison_to_text (const GpComparison *self)
{
  GString *out = g_string_new (NULL);

  write_answer (out, self);
  for (guint i = 0; i < self->pipelines->len; i++)
    write_pipeline (out, &g_array_index (self->pipelines, GpPipelinePair, i));
  g_string_append (out,
      "\n( ) noise, or too small to matter   [ ] backlog, not judged   "
      "! above the limit   A sink's latency is end to end.\n");
  return out;
}
