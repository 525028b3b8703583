/* SPDX-License-Identifier: LGPL-2.1-or-later */

/*   gst-profile-1.0 top --sort=load run.binarypb */

#include "command/commands.h"
#include "command/top/screen.h"
#include "report/grid.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* After its last pipeline has ended, a program may yet start another. */
#define LINGER_POLLS 10

typedef struct {
  gchar *sort;
  GStrv files;
  gboolean batch;
  gint frames;
  GpLayout layout;
} Options;

static void
options_clear (Options *self)
{
  g_free (self->sort);
  g_strfreev (self->files);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

/* Users of top(1) type "-bn1", and GOption wants "-bn 1". The array owns its
 * strings, and ends with NULL. */
static GPtrArray *
detach_numbers (char **argv)
{
  GPtrArray *arguments = g_ptr_array_new_with_free_func (g_free);

  for (; *argv; argv++) {
    gsize length =
        g_regex_match_simple ("^-[a-z]*n\\d+$", *argv, G_REGEX_RAW, 0)
        ? strcspn (*argv, "0123456789")
        : strlen (*argv);

    g_ptr_array_add (arguments, g_strndup (*argv, length));
    if ((*argv)[length])
      g_ptr_array_add (arguments, g_strdup (*argv + length));
  }
  g_ptr_array_add (arguments, NULL);
  return arguments;
}

static gboolean
parse_options (Options *self, const GPtrArray *arguments)
{
  const GOptionEntry entries[] = {
    { "sort", 's', 0, G_OPTION_ARG_FILENAME, &self->sort,
        "Sort by this heading or column, the largest first", "COLUMN" },
    { "reverse", 'r', 0, G_OPTION_ARG_NONE, &self->layout.reverse,
        "Sort the other way up" },
    { "whole-run", 'w', 0, G_OPTION_ARG_NONE, &self->layout.whole_run,
        "Show the run so far, not its last interval" },
    { "batch", 'b', 0, G_OPTION_ARG_NONE, &self->batch,
        "Print plain frames, as when piped" },
    { "frames", 'n', 0, G_OPTION_ARG_INT, &self->frames,
        "Print this many plain frames at most", "N" },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->files, NULL,
        "FILE" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  /* Parsing takes pointers out of its array. */
  g_autoptr (GPtrArray) left = g_ptr_array_new ();

  g_ptr_array_extend (left, (GPtrArray *) arguments, NULL, NULL);

  int argc = (int) left->len - 1;
  char **argv = (char **) left->pdata;

  g_option_context_set_summary (context,
      "Shows a profile file as it grows or rotates; - is standard input.");
  g_option_context_set_description (context,
      "Keys: q quits, < and > choose the column that sorts, r reverses it,\n"
      "w shows the whole run, p pauses, and the arrow and page keys scroll.\n");
  g_option_context_add_main_entries (context, entries, NULL);
  if (!gp_command_parse (context, &argc, &argv))
    return FALSE;

  if (!self->files || g_strv_length (self->files) != 1)
    gp_command_say ("top takes one file; see %s --help", g_get_prgname ());
  else if (self->frames < 0)
    gp_command_say ("--frames: %d is not a number of frames", self->frames);
  else if (self->sort && !gp_layout_sort_by (&self->layout, self->sort))
    gp_command_say ("--sort: '%s' is not a column; see " GP_COMMAND_NAME
                    " report --list-columns",
        self->sort);
  else
    return TRUE;
  return FALSE;
}

/* Returns whether the output still takes them. */
static gboolean
print_frame (const GpBoard *board, const GpLayout *layout)
{
  g_autoptr (GArray) frame = gp_frame_new (board, layout);

  for (guint i = 0; i < frame->len; i++)
    puts (g_array_index (frame, GpLine, i).text);
  putchar ('\n');
  return fflush (stdout) == 0;
}

static gboolean
give_up (const GpBoard *board, GError **error)
{
  const gchar *name = gp_reader_get_name (board->reader);

  if (board->count == 0) {
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
        "%s: it has no profile, and nothing is writing it", name);
    return FALSE;
  }
  gp_command_say (
      "warning: %s: its run has no end, and nothing is writing it", name);
  return TRUE;
}

static gboolean
print_frames (GpBoard *board, const Options *options, GError **error)
{
  guint64 shown = 0;
  gint frames = 0;

  for (guint quiet_polls = 0; gp_board_read (board, error);) {
    if (!board->caught_up)
      continue;

    if (board->count != shown) {
      shown = board->count;
      quiet_polls = 0;
      if (!print_frame (board, &options->layout) ||
          (options->frames > 0 && ++frames == options->frames))
        return TRUE;
    }
    if (gp_reader_has_ended (board->reader))
      return TRUE;
    if (++quiet_polls > LINGER_POLLS) {
      if (gp_board_is_finished (board))
        return TRUE;
      if (gp_reader_is_abandoned (board->reader))
        return give_up (board, error);
    }
    g_usleep (GP_TOP_POLL_MS * G_TIME_SPAN_MILLISECOND);
  }
  return FALSE;
}

static gboolean
follow (GpBoard *board, const Options *options, GError **error)
{
  if (options->batch || options->frames > 0 || !isatty (STDOUT_FILENO) ||
      g_strcmp0 (g_getenv ("TERM"), "dumb") == 0)
    return print_frames (board, options, error);
  return gp_screen_run (board, options->layout, error);
}

int
gp_command_top (int argc, char **argv)
{
  g_auto (Options) options = { .layout.width = GP_TERMINAL_WIDTH };
  g_autoptr (GError) error = NULL;

  g_autoptr (GPtrArray) arguments = detach_numbers (argv);

  if (!parse_options (&options, arguments))
    return GP_EXIT_ERROR;

  g_autoptr (GpBoard) board = gp_board_open (options.files[0], &error);

  if (!board || !follow (board, &options, &error)) {
    gp_command_say ("%s", error->message);
    return GP_EXIT_ERROR;
  }
  if (gp_reader_get_warning (board->reader))
    gp_command_say ("warning: %s", gp_reader_get_warning (board->reader));
  return GP_EXIT_SUCCESS;
}
