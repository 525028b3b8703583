/* SPDX-License-Identifier: LGPL-2.1-or-later */

/*   gst-profile-1.0 run --file=run.binarypb -- gst-launch-1.0 ...
 *   gst-profile-1.0 report run.binarypb
 */

#include "base/notice.h"
#include "command/commands.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>

typedef struct {
  const gchar *name;
  const gchar *purpose;
  int (*run) (int argc, char **argv);
} Command;

static const Command commands[] = {
  { "run", "Run a program with its pipelines profiled", gp_command_run },
  { "report", "Print the figures in profile files", gp_command_report },
  { "diff", "Compare two runs, or fail on a regression", gp_command_diff },
#ifdef HAVE_TOP
  { "top", "Watch a profile file as it grows", gp_command_top },
#endif
};

void
gp_command_say (const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree gchar *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree gchar *line = gp_printable (message);
  fprintf (stderr, GP_COMMAND_NAME ": %s\n", line);
}

gboolean
gp_command_parse (GOptionContext *context, int *argc, char ***argv)
{
  g_autoptr (GError) error = NULL;

  if (g_option_context_parse (context, argc, argv, &error))
    return TRUE;

  gp_command_say ("%s; see %s --help", error->message, g_get_prgname ());
  return FALSE;
}

static void
print_usage (FILE *out)
{
  fputs ("Usage: " GP_COMMAND_NAME " COMMAND [OPTION...]\n\n"
         "Shows where a GStreamer pipeline spends its time.\n\nCommands:\n",
      out);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (out, "  %-8s %s\n", commands[i].name, commands[i].purpose);
  fputs ("\n" GP_COMMAND_NAME " COMMAND --help lists a command's options, "
         "and --version prints the version.\n",
      out);
}

static const Command *
find_command (const gchar *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    if (g_str_equal (commands[i].name, name))
      return &commands[i];
  }
  return NULL;
}

static int
dispatch (int argc, char **argv)
{
  static const gchar *const help[] = { "--help", "-h", "help", NULL };

  if (argc < 2) {
    print_usage (stderr);
    return GP_EXIT_ERROR;
  }
  if (argc == 3 && g_str_equal (argv[1], "help")) {
    static gchar help_option[] = "--help";

    argv[1] = argv[2];
    argv[2] = help_option;
  }
  if (g_strv_contains (help, argv[1])) {
    print_usage (stdout);
    return GP_EXIT_SUCCESS;
  }
  if (g_str_equal (argv[1], "--version")) {
    puts (GP_COMMAND_NAME " " PACKAGE_VERSION);
    return GP_EXIT_SUCCESS;
  }

  const Command *command = find_command (argv[1]);
  if (!command) {
    gp_command_say ("'%s' is not a command", argv[1]);
    print_usage (stderr);
    return GP_EXIT_ERROR;
  }

  g_autofree gchar *name = g_strconcat (GP_COMMAND_NAME " ", argv[1], NULL);
  g_set_prgname (name);
  return command->run (argc - 1, argv + 1);
}

int
main (int argc, char **argv)
{
  /* Only the character set: numbers and messages are the same everywhere. */
  setlocale (LC_CTYPE, "");

  int status = dispatch (argc, argv);

  if (status == GP_EXIT_SUCCESS && (fflush (stdout) != 0 || ferror (stdout))) {
    gp_command_say ("cannot write the output: %s", g_strerror (errno));
    return GP_EXIT_ERROR;
  }
  return status;
}
