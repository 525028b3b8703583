/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/html/graphviz.h"

#include "profile/query.h"
#include "report/dot/dot.h"

#include <gio/gio.h>
#include <string.h>

/* The time that a layout takes grows faster than the graph. */
#define MAX_ELEMENTS 1000
#define TIMEOUT_SECONDS 20

#define SVG_END "</svg>"
#define ADVICE "; --format=dot gives the graph for a layout of your own"

static guint
count_drawn (const GpProfile *profile)
{
  guint count = 1;

  for (guint i = 0; i < profile->elements->len; i++)
    count += !(gp_profile_element (profile, i)->flags & GP_ELEMENT_HIDDEN);
  return count;
}

/* A digraph for each pipeline, so that one process serves them all. */
static GString *
write_graphs (const GPtrArray *profiles)
{
  GString *graphs = g_string_new (NULL);
  guint elements = 0;

  for (guint i = 0; i < profiles->len; i++) {
    const GpProfile *profile = g_ptr_array_index (profiles, i);

    elements += count_drawn (profile);
    if (elements > MAX_ELEMENTS)
      break;
    gp_dot_write_bare (graphs, profile);
  }
  return graphs;
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer location)
{
  *(GAsyncResult **) location = g_object_ref (result);
}

static gboolean
give_up (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return G_SOURCE_REMOVE;
}

/* In a context of its own, since the library's caller may be using the default
 * one. */
static GBytes *
communicate (GSubprocess *process, GError **error)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GSource) timeout = g_timeout_source_new_seconds (TIMEOUT_SECONDS);
  g_autoptr (GAsyncResult) result = NULL;
  GBytes *output = NULL;

  g_source_set_callback (timeout, give_up, cancellable, NULL);
  g_source_attach (timeout, context);
  g_main_context_push_thread_default (context);
  g_subprocess_communicate_async (
      process, NULL, cancellable, keep_result, &result);
  while (!result)
    g_main_context_iteration (context, TRUE);
  g_main_context_pop_thread_default (context);

  if (!g_subprocess_communicate_finish (process, result, &output, NULL, error))
    g_subprocess_force_exit (process);
  return output;
}

/* Its input is a file: a pipe would raise SIGPIPE in us if dot failed early. */
static GSubprocess *
start_dot (const GString *graphs, GError **error)
{
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file =
      g_file_new_tmp ("gst-profile-XXXXXX", &stream, error);
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  GSubprocess *process = NULL;

  if (!file)
    return NULL;

  g_subprocess_launcher_set_stdin_file_path (launcher, g_file_peek_path (file));
  if (g_output_stream_write_all (
          g_io_stream_get_output_stream (G_IO_STREAM (stream)), graphs->str,
          graphs->len, NULL, NULL, error))
    process =
        g_subprocess_launcher_spawn (launcher, error, "dot", "-Tsvg", NULL);
  g_file_delete (file, NULL, NULL);
  return process;
}

static GBytes *
run_dot (const GString *graphs, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) output = NULL;
  g_autoptr (GSubprocess) process = start_dot (graphs, &failure);

  if (process)
    output = communicate (process, &failure);
  if (output &&
      g_spawn_check_exit_status (g_subprocess_get_status (process), &failure))
    return g_steal_pointer (&output);

  if (g_error_matches (failure, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
        "Graphviz's dot is not installed");
  else if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
        "Graphviz took more than %d s" ADVICE, TIMEOUT_SECONDS);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "Graphviz failed: %s",
        failure->message);
  return NULL;
}

/* Text in them is escaped, so their tags are the only matches. */
static void
split_pictures (GBytes *output, GPtrArray *pictures)
{
  gsize size = 0;
  const gchar *data = g_bytes_get_data (output, &size);
  g_autofree gchar *text = g_strndup (size ? data : "", size);
  const gchar *start;
  const gchar *end = text;

  while ((start = strstr (end, "<svg")) && (end = strstr (start, SVG_END)))
    g_ptr_array_add (
        pictures, g_strndup (start, (gsize) (end - start) + strlen (SVG_END)));
}

GPtrArray *
gp_graphviz_draw (const GPtrArray *profiles, GError **error)
{
  GPtrArray *pictures = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) graphs = write_graphs (profiles);
  g_autoptr (GBytes) output = run_dot (graphs, error);

  if (!output)
    return pictures;

  split_pictures (output, pictures);
  if (pictures->len < profiles->len)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
        "a page draws at most %d elements" ADVICE, MAX_ELEMENTS);
  return pictures;
}
