/* SPDX-License-Identifier: LGPL-2.1-or-later */

/*   gst-profile-1.0 report --cols='fps,latency_p*' --from=10s run.binarypb */

#include <gst/graphprofile/graphprofile.h>

#include "command/commands.h"
#include "command/paths.h"
#include "command/progress.h"
#include "report/range.h"

typedef struct {
  gchar *format;
  gchar *rows;
  gchar *from;
  gchar *to;
  GStrv columns;
  GStrv logfiles;
  GStrv files;
  gboolean compact;
  gboolean list_columns;
} Options;

static void
options_clear (Options *self)
{
  g_free (self->format);
  g_free (self->rows);
  g_free (self->from);
  g_free (self->to);
  g_strfreev (self->columns);
  g_strfreev (self->logfiles);
  g_strfreev (self->files);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

/* Takes @names. */
static gchar *
describe_choices (GStrv names)
{
  g_autofree gchar *others = g_strjoinv (", ", names + 1);
  gchar *text = g_strdup_printf ("%s (default), %s", names[0], others);

  g_strfreev (names);
  return text;
}

/* print_profile takes "--compact=false", which GOption would read as true. */
static void
respell_negations (char **argv)
{
  static const gchar *const negations[] = { "false", "f", "no", "n", "off", "0",
    NULL };
  static gchar negated[] = "--nocompact";

  for (; *argv && !g_str_equal (*argv, "--"); argv++) {
    g_autofree gchar *lower = g_ascii_strdown (*argv, -1);

    if (g_str_has_prefix (lower, "--compact=") &&
        g_strv_contains (negations, strchr (lower, '=') + 1))
      *argv = negated;
  }
}

/* All values are taken as file names, which are not converted from the locale:
 * that fails for any accent where none is set. */
static gboolean
parse_options (Options *self, int argc, char **argv)
{
  g_autofree gchar *formats =
      describe_choices (gst_graph_profile_list_formats ());
  g_autofree gchar *kinds =
      describe_choices (gst_graph_profile_list_row_kinds ());
  const GOptionEntry entries[] = {
    { "format", 'f', 0, G_OPTION_ARG_FILENAME, &self->format, formats,
        "FORMAT" },
    { "cols", 'c', 0, G_OPTION_ARG_FILENAME_ARRAY, &self->columns,
        "Columns to show, parted by commas; * and ? match", "GLOBS" },
    { "rows", 0, 0, G_OPTION_ARG_FILENAME, &self->rows, kinds, "KIND" },
    { "compact", 0, 0, G_OPTION_ARG_NONE, &self->compact,
        "One space between cells; JSON on one line" },
    { "nocompact", 0, G_OPTION_FLAG_HIDDEN | G_OPTION_FLAG_REVERSE,
        G_OPTION_ARG_NONE, &self->compact },
    { "from", 0, 0, G_OPTION_ARG_FILENAME, &self->from,
        "Skip the start of each run: 10, 500ms, 1m30s, 1:30", "TIME" },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &self->to,
        "Stop at this time since the start of each run", "TIME" },
    { "logfiles", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->logfiles,
        "Files to read, parted by commas", "A,B" },
    { "list-columns", 0, 0, G_OPTION_ARG_NONE, &self->list_columns,
        "List each column with its unit and meaning" },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->files, NULL,
        "FILE..." },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);

  g_option_context_set_summary (context,
      "Prints the figures in profile files or MediaPipe logs. Several files\n"
      "merge by pipeline and element name; - is standard input.");
  g_option_context_add_main_entries (context, entries, NULL);
  respell_negations (argv);
  return gp_command_parse (context, &argc, &argv);
}

static void
list_columns (void)
{
  g_auto (GStrv) kinds = gst_graph_profile_list_row_kinds ();

  for (GStrv kind = kinds; *kind; kind++) {
    g_auto (GStrv) columns = gst_graph_profile_list_columns (*kind);

    printf ("%s--rows=%s\n", kind == kinds ? "" : "\n", *kind);
    for (GStrv column = columns; *column; column++) {
      const gchar *unit, *meaning;

      gst_graph_profile_describe_column (*kind, *column, &unit, &meaning);
      printf ("  %-22s %-9s  %s\n", *column, *unit ? unit : "-", meaning);
    }
  }
}

/* Leaves *@time as it is without @text. */
static gboolean
parse_time (
    const gchar *option, const gchar *text, GstClockTime *time, GError **error)
{
  gint64 time_us = 0;

  if (!text)
    return TRUE;
  if (!gp_duration_parse (text, &time_us)) {
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
        "%s: '%s' is not a time, such as 10, 2.5s, 500ms, 1m30s or 1:30",
        option, text);
    return FALSE;
  }
  *time = (GstClockTime) time_us * GST_USECOND;
  return TRUE;
}

static gboolean
configure (
    GstGraphProfileReporter *reporter, const Options *options, GError **error)
{
  GstClockTime from = 0, to = GST_CLOCK_TIME_NONE;

  gst_graph_profile_reporter_set_compact (reporter, options->compact);
  return parse_time ("--from", options->from, &from, error) &&
      parse_time ("--to", options->to, &to, error) &&
      gst_graph_profile_reporter_set_range (reporter, from, to, error) &&
      gst_graph_profile_reporter_set_row_kind (
          reporter, options->rows, error) &&
      (!options->format ||
          gst_graph_profile_reporter_set_format (
              reporter, options->format, error));
}

/* Returns how many could be read, after saying why the others could not. */
static guint
read_files (GstGraphProfileReporter *reporter, const GPtrArray *paths)
{
  GpProgress progress = gp_progress_start ();
  guint good = 0;

  g_signal_connect_swapped (
      reporter, "progress", G_CALLBACK (gp_progress_show), &progress);
  g_signal_connect_swapped (
      reporter, "warning", G_CALLBACK (gp_progress_warn), &progress);

  for (guint i = 0; i < paths->len; i++) {
    g_autoptr (GError) error = NULL;

    progress.path = g_ptr_array_index (paths, i);
    good +=
        gst_graph_profile_reporter_add_file (reporter, progress.path, &error);
    gp_progress_erase (&progress);
    if (error)
      gp_command_say ("%s", error->message);
  }
  g_signal_handlers_disconnect_by_data (reporter, &progress);
  return good;
}

/* The lines about bad patterns are print_profile's, and so have no prefix. */
static gboolean
choose_columns (GstGraphProfileReporter *reporter, GStrv lists)
{
  g_autofree gchar *patterns = lists ? g_strjoinv (",", lists) : NULL;
  g_autoptr (GError) error = NULL;

  if (gst_graph_profile_reporter_set_columns (reporter, patterns, &error))
    return TRUE;
  fprintf (stderr, "%s\n", error->message);
  return FALSE;
}

static int
fail (const GError *error)
{
  gp_command_say ("%s", error->message);
  return GP_EXIT_ERROR;
}

int
gp_command_report (int argc, char **argv)
{
  g_auto (Options) options = { 0 };

  if (!parse_options (&options, argc, argv))
    return GP_EXIT_ERROR;
  if (options.list_columns) {
    list_columns ();
    return GP_EXIT_SUCCESS;
  }

  g_autoptr (GstGraphProfileReporter) reporter =
      gst_graph_profile_reporter_new ();
  g_autoptr (GPtrArray) paths =
      gp_paths_gather (options.logfiles, options.files);
  g_autoptr (GError) error = NULL;

  if (!configure (reporter, &options, &error))
    return fail (error);
  if (paths->len == 0) {
    gp_command_say ("no file to read; see %s --help", g_get_prgname ());
    return GP_EXIT_ERROR;
  }

  guint good_files = read_files (reporter, paths);
  if (good_files == 0)
    return GP_EXIT_ERROR;

  gboolean good_columns = choose_columns (reporter, options.columns);
  GpProgress no_progress = { 0 };

  g_signal_connect_swapped (
      reporter, "warning", G_CALLBACK (gp_progress_warn), &no_progress);
  if (!gst_graph_profile_reporter_print (reporter, &error))
    return fail (error);
  return good_columns && good_files == paths->len ? GP_EXIT_SUCCESS
                                                  : GP_EXIT_ERROR;
}
