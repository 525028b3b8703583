/* SPDX-License-Identifier: LGPL-2.1-or-later */

/*   gst-profile-1.0 diff --fail-above=10 old.binarypb new.binarypb */

#include <math.h>

#include "command/commands.h"
#include "command/paths.h"
#include "command/progress.h"
#include "report/diff/output.h"
#include "report/report.h"

/* Stands between the sides, where one has several files. */
#define SEPARATOR "vs"

typedef struct {
  gdouble limit_percent;
  GpRange range;
  gboolean csv;
} Options;

static gboolean
refuse (
    const gchar *option, const gchar *text, const gchar *wanted, GError **error)
{
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
      "%s: '%s' is not %s", option, text, wanted);
  return FALSE;
}

static gboolean
parse_limit (
    const gchar *option, const gchar *text, gpointer data, GError **error)
{
  if (!g_regex_match_simple (
          "^ *\\+?(\\d+\\.?\\d*|\\.\\d+) *%? *$", text, G_REGEX_RAW, 0))
    return refuse (option, text, "a percentage, such as 10 or 2.5%", error);
  ((Options *) data)->limit_percent = g_ascii_strtod (text, NULL);
  return TRUE;
}

static gboolean
parse_time (
    const gchar *option, const gchar *text, gpointer data, GError **error)
{
  GpRange *range = &((Options *) data)->range;

  return gp_duration_parse (text,
             g_str_equal (option, "--to") ? &range->to_us : &range->from_us) ||
      refuse (option, text, "a time, such as 10, 500ms or 1:30", error);
}

static gboolean
parse_format (
    const gchar *option, const gchar *text, gpointer data, GError **error)
{
  Options *options = data;

  options->csv = g_ascii_strcasecmp (text, "csv") == 0;
  return options->csv || g_ascii_strcasecmp (text, "table") == 0 ||
      refuse (option, text, "table or csv", error);
}

static gboolean
parse_options (Options *self, GStrv *files, int argc, char **argv)
{
  const GOptionEntry entries[] = {
    { "fail-above", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK,
        parse_limit, "Exit with 1 if a figure is worse by more than this",
        "PERCENT" },
    { "format", 'f', G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK,
        parse_format, "table (default), csv", "FORMAT" },
    { "from", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, parse_time,
        "Skip the start of each run: 10, 500ms, 1m30s, 1:30", "TIME" },
    { "to", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, parse_time,
        "Stop at this time since the start of each run", "TIME" },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, files, NULL,
        "OLD NEW" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, self, NULL);

  g_option_context_set_summary (context,
      "Prints how each element and span changed between two runs. What is\n"
      "within the runs' own spread, or too small to matter, is not a change.\n"
      "With several files a side, write OLD... " SEPARATOR " NEW...");
  g_option_group_add_entries (group, entries);
  g_option_context_set_main_group (context, group);
  return gp_command_parse (context, &argc, &argv);
}

/* Leaves the old side's files in @files, and returns the new side's or NULL. */
static GStrv
take_new_side (GStrv files)
{
  guint count = files ? g_strv_length (files) : 0;
  guint end = count == 2 ? 1 : 0;

  for (guint i = 1; end == 0 && i + 1 < count; i++)
    end = g_str_equal (files[i], SEPARATOR) ? i : 0;
  if (end == 0)
    return NULL;

  GStrv new_side = g_strdupv (files + end + (count > 2));
  for (guint i = end; i < count; i++)
    g_clear_pointer (&files[i], g_free);
  return new_side;
}

static void
show_progress (const gchar *path, gdouble fraction, gpointer progress)
{
  gp_progress_show (progress, fraction);
}

static void
show_warning (const gchar *message, gpointer progress)
{
  gp_progress_warn (progress, message);
}

/* Returns NULL after saying why. A gate must not pass on part of its input. */
static GpReport *
read_side (GStrv files, GpRange range)
{
  g_autoptr (GPtrArray) paths = gp_paths_gather (NULL, files);
  g_autoptr (GpReport) report = gp_report_new ();
  g_autoptr (GError) error = NULL;
  GpProgress progress = gp_progress_start ();

  report->range = range;
  report->listener =
      (GpReportListener){ show_progress, show_warning, &progress };
  for (guint i = 0; i < paths->len && !error; i++) {
    progress.path = g_ptr_array_index (paths, i);
    gp_report_add_file (report, progress.path, &error);
    gp_progress_erase (&progress);
  }
  report->listener = (GpReportListener){ 0 };

  if (error)
    gp_command_say ("%s", error->message);
  else if (report->totals->len > 0)
    return g_steal_pointer (&report);
  else
    gp_command_say ("%s has no profile in the time range", files[0]);
  return NULL;
}

int
gp_command_diff (int argc, char **argv)
{
  Options options = { INFINITY, GP_RANGE_WHOLE };
  g_auto (GStrv) files = NULL;

  if (!parse_options (&options, &files, argc, argv))
    return GP_EXIT_ERROR;

  g_auto (GStrv) new_files = take_new_side (files);
  if (!new_files) {
    gp_command_say ("expected OLD NEW, or OLD... " SEPARATOR
                    " NEW...; see %s --help",
        g_get_prgname ());
    return GP_EXIT_ERROR;
  }

  g_autoptr (GpReport) before = read_side (files, options.range);
  g_autoptr (GpReport) after =
      before ? read_side (new_files, options.range) : NULL;
  if (!after)
    return GP_EXIT_ERROR;

  g_autoptr (GpComparison) comparison =
      gp_comparison_new (before->totals, after->totals, options.limit_percent);
  gp_format_put (options.csv ? gp_comparison_to_csv (comparison)
                             : gp_comparison_to_text (comparison),
      stdout);

  if (comparison->n_regressions > 0)
    return GP_EXIT_REGRESSION;
  if (comparison->n_compared > 0)
    return GP_EXIT_SUCCESS;
  gp_command_say ("the runs have no element or span in common that has a "
                  "figure; they are paired by name");
  return GP_EXIT_ERROR;
}
