/* SPDX-License-Identifier: LGPL-2.1-or-later */

/*   gst-profile-1.0 run --interval=500 --file=run.binarypb -- ./my-app */

#include <getopt.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/child.h"
#include "command/commands.h"
#include "command/plugin-path.h"
#include "settings/launcher.h"
#include "settings/params.h"
#include "settings/table.h"

/* As a shell's. */
#define EXIT_CANNOT_EXECUTE 126
#define EXIT_NOT_FOUND 127

/* getopt_long() gives a setting's id plus one of these. */
#define OPTION_SET 0x100
#define OPTION_NEGATE 0x200

static void
print_help (void)
{
  g_autoptr (GpSettings) defaults = gp_settings_new ();

  printf (
      "Usage: %s [SETTING...] -- COMMAND...\n\n"
      "Runs a program with its GStreamer pipelines profiled, and exits with "
      "its status.\n\nSettings:\n",
      g_get_prgname ());
  for (GpSettingId id = 1; id <= GP_SETTING_LAST_SHARED; id++) {
    const GpSetting *setting = &gp_setting_table[id];
    g_autofree gchar *initial = gp_settings_get_text (defaults, id);

    if (setting->kind == GP_KIND_FLAG)
      printf ("  --%s[=BOOL], --no-%s", setting->name, setting->name);
    else
      printf ("  --%s=%s", setting->name, setting->placeholder);
    if (initial)
      printf ("  (default: %s)", initial);
    printf ("\n      %s\n", setting->blurb);
  }
}

/* Not GOption: it would take the program's name as the value of "--trace".
 * The options' names are kept in @names. */
static GArray *
make_options (GStringChunk *names)
{
  GArray *options = g_array_new (TRUE, TRUE, sizeof (struct option));
  struct option help = { "help", no_argument, NULL, 'h' };

  g_array_append_val (options, help);
  for (GpSettingId id = 1; id <= GP_SETTING_LAST_SHARED; id++) {
    const GpSetting *setting = &gp_setting_table[id];
    gboolean flag = setting->kind == GP_KIND_FLAG;
    g_autofree gchar *underscored =
        g_strdelimit (g_strdup (setting->name), "-", '_');
    g_autofree gchar *negated = g_strconcat ("no-", setting->name, NULL);
    struct option option = { setting->name,
      flag ? optional_argument : required_argument, NULL,
      OPTION_SET + (int) id };

    g_array_append_val (options, option);
    option.name = g_string_chunk_insert (names, underscored);
    g_array_append_val (options, option);
    if (flag) {
      option = (struct option){ g_string_chunk_insert (names, negated),
        no_argument, NULL, OPTION_NEGATE + (int) id };
      g_array_append_val (options, option);
    }
  }
  return options;
}

static void
refuse_option (const gchar *argument)
{
  g_autofree gchar *key = g_strndup (argument, strcspn (argument, "="));
  const gchar *nearest = gp_setting_suggest (key);

  if (gp_setting_find (key) > GP_SETTING_LAST_SHARED)
    gp_command_say ("%s is a property of profileelement only", key);
  else if (nearest)
    gp_command_say ("unknown option %s; did you mean --%s?", key, nearest);
  else
    gp_command_say ("unknown option %s; see %s --help", key, g_get_prgname ());
}

/* Settings may be written as in GST_TRACERS too: "interval=500,trace". */
static gboolean
is_params (const gchar *argument)
{
  return argument[strcspn (argument, "=/")] == '=';
}

/* The word after a switch, as in "--summary false -- app", is its value only
 * where a "--" is still to come: "true" and "false" are programs too. */
static const gchar *
take_switch_value (char **argv)
{
  const gchar *const *rest = (const gchar *const *) argv + optind;

  if (rest[0] && gp_setting_is_switch_word (rest[0]) &&
      g_strv_contains (rest, "--"))
    return argv[optind++];
  return "true";
}

/* Returns the program's arguments; or NULL, and *@status to exit with. */
static GStrv
parse_arguments (int argc, char **argv, GpSettings *settings, int *status)
{
  GStringChunk *names = g_string_chunk_new (256);
  g_autoptr (GArray) options = make_options (names);
  GStrv program = NULL;

  *status = GP_EXIT_ERROR;
  while (!program) {
    const gchar *argument = argv[optind];
    int found = getopt_long (
        argc, argv, "+:h", (const struct option *) options->data, NULL);

    if (found == ':' || (found > OPTION_SET && g_strcmp0 (optarg, "--") == 0)) {
      gp_command_say ("%s needs a value", argument);
      break;
    }
    if (found == '?') {
      refuse_option (argument);
      break;
    }
    if (found == 'h') {
      print_help ();
      *status = GP_EXIT_SUCCESS;
      break;
    }

    if (found > OPTION_NEGATE)
      gp_settings_set_text (settings, found - OPTION_NEGATE, "false");
    else if (found > OPTION_SET)
      gp_settings_set_text (settings, found - OPTION_SET,
          optarg ? optarg : take_switch_value (argv));
    else if (argument && is_params (argument))
      gp_settings_parse (settings, argv[optind++]);
    else
      program = argv + optind;
  }
  g_string_chunk_free (names);

  if (program && !program[0]) {
    gp_command_say ("no program to run; usage: %s [SETTING...] -- COMMAND...",
        g_get_prgname ());
    return NULL;
  }
  return program;
}

static gchar *
create_progress_file (void)
{
  gchar *path = NULL;
  int fd = g_file_open_tmp ("gst-profile-XXXXXX", &path, NULL);

  if (fd >= 0)
    close (fd);
  return path;
}

static void
explain_silence (const gchar *progress_file, const gchar *program)
{
  GStatBuf progress;

  if (g_stat (progress_file, &progress) != 0)
    return;
  if (progress.st_size == GP_LAUNCH_TRACER_LOADED)
    gp_command_say ("no profile: %s started no pipeline", program);
  else if (progress.st_size == GP_LAUNCH_NOTHING)
    gp_command_say ("no profile: %s started no pipeline, or its GStreamer did "
                    "not load the plugin (it may bring its own, or reset "
                    "GST_TRACERS or GST_PLUGIN_PATH)",
        program);
}

static int
run_program (GStrv program, const gchar *tracers)
{
  g_auto (GStrv) environment = g_get_environ ();
  g_autoptr (GError) error = NULL;
  g_autofree gchar *progress_file = NULL;
  int wait_status = 0;

  environment = g_environ_setenv (environment, "GST_TRACERS", tracers, TRUE);
  if (gp_plugin_path_provide (&environment))
    progress_file = create_progress_file ();
  if (progress_file)
    environment = g_environ_setenv (
        environment, GP_LAUNCHER_VARIABLE, progress_file, TRUE);

  gboolean ran = gp_child_run (program, environment, &wait_status, &error);

  if (progress_file && ran && WIFEXITED (wait_status))
    explain_silence (progress_file, program[0]);
  if (progress_file)
    g_unlink (progress_file);
  if (ran)
    return gp_child_imitate_end (wait_status);

  gp_command_say ("%s", error->message);
  return error->code == G_SPAWN_ERROR_NOENT ? EXIT_NOT_FOUND
                                            : EXIT_CANNOT_EXECUTE;
}

int
gp_command_run (int argc, char **argv)
{
  g_autoptr (GpSettings) settings = gp_settings_new ();
  g_autofree gchar *others =
      gp_settings_take_from_tracers (settings, g_getenv ("GST_TRACERS"));
  int status = GP_EXIT_ERROR;
  GStrv program = parse_arguments (argc, argv, settings, &status);

  if (!program)
    return status;

  g_autofree gchar *params = gp_settings_to_params (settings);
  g_autofree gchar *tracers =
      g_strdup_printf (GP_TRACER_NAME "(%s)%s", params, others);

  return run_program (program, tracers);
}
