/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "command/paths.h"

#include <gst/graphprofile/graphprofile.h>

typedef struct {
  gchar *path;
  gint64 start_time_us;
} Input;

static gboolean
exists (const gchar *path)
{
  return g_file_test (path, G_FILE_TEST_EXISTS);
}

/* A shell leaves the "~" of "--logfiles=~/a,~/b" as it is. */
static void
add_input (GArray *inputs, const gchar *path)
{
  Input input = { g_str_has_prefix (path, "~/")
        ? g_build_filename (g_get_home_dir (), path + 2, NULL)
        : g_strdup (path) };

  g_array_append_val (inputs, input);
}

/* A comma, or a space beside one, may also be part of a file's name. */
static void
add_list (GArray *inputs, const gchar *list)
{
  g_auto (GStrv) parts = g_strsplit (list, ",", exists (list) ? 1 : -1);

  for (GStrv part = parts; *part; part++) {
    if (exists (*part) || *g_strstrip (*part))
      add_input (inputs, *part);
  }
}

/* Last of all for a pipe, which can be read only once, and for whatever has no
 * profile of ours. */
static gint64
peek_start_time (const gchar *path)
{
  if (g_str_equal (path, "-") || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return G_MAXINT64;

  g_autoptr (GstGraphProfileReader) reader =
      gst_graph_profile_reader_new (path, NULL);
  g_autoptr (GstGraphProfileSnapshot) first =
      reader ? gst_graph_profile_reader_next (reader, NULL) : NULL;

  return first ? gst_graph_profile_snapshot_get_start_time (first) : G_MAXINT64;
}

static gint
compare_start_times (gconstpointer a, gconstpointer b)
{
  gint64 left = ((const Input *) a)->start_time_us;
  gint64 right = ((const Input *) b)->start_time_us;

  return (left > right) - (left < right);
}

GPtrArray *
gp_paths_gather (GStrv lists, GStrv files)
{
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (Input));
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (GStrv list = lists; list && *list; list++)
    add_list (inputs, *list);
  for (GStrv file = files; file && *file; file++)
    add_input (inputs, *file);

  for (guint i = 0; inputs->len > 1 && i < inputs->len; i++) {
    Input *input = &g_array_index (inputs, Input, i);

    input->start_time_us = peek_start_time (input->path);
  }
  g_array_sort (inputs, compare_start_times);

  for (guint i = 0; i < inputs->len; i++)
    g_ptr_array_add (paths, g_array_index (inputs, Input, i).path);
  return paths;
}
