/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "command/plugin-path.h"

#include <dlfcn.h>
#include <gst/gst.h>
#include <string.h>

#include "command/commands.h"
#include "settings/params.h"

#define PLUGIN_FILE "libgst" GP_TRACER_NAME "." G_MODULE_SUFFIX

/* Where the plugin is installed, given where the command is: the tree may have
 * been moved, or staged with DESTDIR. */
static gchar *
installed_folder (const gchar *command_folder)
{
  g_auto (GStrv) from = g_strsplit (GP_BINDIR, "/", -1);
  g_auto (GStrv) to = g_strsplit (GP_PLUGINDIR, "/", -1);
  GString *way = g_string_new (".");
  guint shared = 0;

  while (from[shared] && g_strcmp0 (from[shared], to[shared]) == 0)
    shared++;
  for (guint i = shared; from[i]; i++)
    g_string_append (way, "/..");
  for (guint i = shared; to[i]; i++)
    g_string_append_printf (way, "/%s", to[i]);

  g_autofree gchar *filename = g_string_free (way, FALSE);
  return g_canonicalize_filename (filename, command_folder);
}

static gboolean
holds_plugin (const gchar *folder)
{
  g_autofree gchar *file = g_build_filename (folder, PLUGIN_FILE, NULL);

  return g_file_test (file, G_FILE_TEST_EXISTS);
}

static gchar *
expected_folder (void)
{
  g_autofree gchar *command = g_file_read_link ("/proc/self/exe", NULL);

  if (!command)
    return g_strdup (GP_PLUGINDIR);

  g_autofree gchar *folder = g_path_get_dirname (command);
  g_autofree gchar *in_build_tree = g_canonicalize_filename ("../gst", folder);

  return holds_plugin (in_build_tree) ? g_steal_pointer (&in_build_tree)
                                      : installed_folder (folder);
}

static gboolean
gstreamer_finds_plugin (void)
{
  /* The user's tracers are meant for the program, not for us. */
  g_unsetenv ("GST_TRACERS");
  if (!gst_init_check (NULL, NULL, NULL))
    return FALSE;
  return gst_registry_check_feature_version (
      gst_registry_get (), GP_TRACER_NAME, 0, 0, 0);
}

/* GStreamer would only blacklist it, in silence. */
static gboolean
check_loadable (const gchar *folder)
{
  g_autofree gchar *file = g_build_filename (folder, PLUGIN_FILE, NULL);

  if (strchr (folder, G_SEARCHPATH_SEPARATOR)) {
    gp_command_say ("not profiling: GStreamer cannot search %s for the plugin, "
                    "since there is a colon in it",
        folder);
    return FALSE;
  }
  if (!dlopen (file, RTLD_LAZY | RTLD_LOCAL)) {
    gp_command_say ("not profiling: cannot load the plugin: %s", dlerror ());
    return FALSE;
  }
  return TRUE;
}

static void
append_to_path (GStrv *environment, const gchar *folder)
{
  /* GStreamer reads the second only if the first is not set. */
  const gchar *variable = g_environ_getenv (*environment, "GST_PLUGIN_PATH_1_0")
      ? "GST_PLUGIN_PATH_1_0"
      : "GST_PLUGIN_PATH";
  const gchar *path = g_environ_getenv (*environment, variable);
  g_auto (GStrv) folders =
      g_strsplit (path ? path : "", G_SEARCHPATH_SEPARATOR_S, -1);

  if (g_strv_contains ((const gchar *const *) folders, folder))
    return;

  g_autofree gchar *longer = folders[0]
      ? g_strconcat (path, G_SEARCHPATH_SEPARATOR_S, folder, NULL)
      : g_strdup (folder);
  *environment = g_environ_setenv (*environment, variable, longer, TRUE);
}

gboolean
gp_plugin_path_provide (GStrv *environment)
{
  g_autofree gchar *folder = expected_folder ();

  if (holds_plugin (folder)) {
    append_to_path (environment, folder);
    return check_loadable (folder);
  }
  if (gstreamer_finds_plugin ())
    return TRUE;

  gp_command_say ("not profiling: the plugin " PLUGIN_FILE " was not found in "
                  "%s or by GStreamer; set GST_PLUGIN_PATH to its folder",
      folder);
  return FALSE;
}
