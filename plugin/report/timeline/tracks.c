/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/timeline/tracks.h"

#include "report/mediapipe/calculator.h"

typedef struct {
  gint32 number;
  guint pid;
  guint tid;
  gchar *driver;
  guint64 longest_ns;
} Thread;

typedef struct {
  gchar *name;
  /* 0 until something is shown in it. */
  guint pid;
  gint64 base_us;
  /* Thread * by its number. */
  GHashTable *threads;
} Process;

struct _GpTracks {
  /* Process * by base time and name: the files of one run share both. */
  GHashTable *processes;
  Process *selected;
  /* Those that have been shown, in that order. */
  GPtrArray *shown_processes;
  GPtrArray *shown_threads;
  /* Viewers take a tid that equals a pid for the same track. */
  guint last_id;
  gint64 origin_us;
};

static void
thread_free (gpointer data)
{
  Thread *thread = data;

  g_free (thread->driver);
  g_free (thread);
}

static void
process_free (gpointer data)
{
  Process *process = data;

  g_hash_table_unref (process->threads);
  g_free (process->name);
  g_free (process);
}

GpTracks *
gp_tracks_new (void)
{
  GpTracks *self = g_new0 (GpTracks, 1);

  self->processes =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, process_free);
  self->shown_processes = g_ptr_array_new ();
  self->shown_threads = g_ptr_array_new_with_free_func (thread_free);
  return self;
}

void
gp_tracks_free (GpTracks *self)
{
  g_ptr_array_unref (self->shown_threads);
  g_ptr_array_unref (self->shown_processes);
  g_hash_table_unref (self->processes);
  g_free (self);
}

void
gp_tracks_select (GpTracks *self, const GpTraceHeader *header)
{
  const gchar *name =
      header->pipeline ? header->pipeline : GP_MEDIAPIPE_GRAPH_NAME;
  g_autofree gchar *key =
      g_strdup_printf ("%" G_GINT64_FORMAT " %s", header->base_time_us, name);

  self->selected = g_hash_table_lookup (self->processes, key);
  if (self->selected)
    return;

  self->selected = g_new0 (Process, 1);
  self->selected->name = g_strdup (name);
  self->selected->base_us = header->base_time_us;
  self->selected->threads = g_hash_table_new (NULL, NULL);
  g_hash_table_insert (self->processes, g_steal_pointer (&key), self->selected);
}

static Process *
show_selected (GpTracks *self)
{
  Process *process = self->selected;

  if (process->pid == 0) {
    if (self->last_id == 0)
      self->origin_us = process->base_us;
    process->pid = ++self->last_id;
    g_ptr_array_add (self->shown_processes, process);
  }
  return process;
}

/* Viewers drop what lies before 0, so a run that began before the first one
 * shown is moved up to it. */
GpChromePoint
gp_tracks_process_point (GpTracks *self, gint64 time_ns)
{
  const Process *process = show_selected (self);
  guint64 later_us =
      (guint64) MAX (process->base_us, self->origin_us) - self->origin_us;

  return (GpChromePoint){ process->pid, process->pid,
    later_us * 1000 + MAX (time_ns, 0) };
}

static Thread *
find_thread (GpTracks *self, gint32 number)
{
  const Process *process = show_selected (self);
  Thread *thread =
      g_hash_table_lookup (process->threads, GINT_TO_POINTER (number));

  if (!thread) {
    thread = g_new (Thread, 1);
    *thread = (Thread){ number, process->pid, ++self->last_id };
    g_hash_table_insert (process->threads, GINT_TO_POINTER (number), thread);
    g_ptr_array_add (self->shown_threads, thread);
  }
  return thread;
}

GpChromePoint
gp_tracks_thread_point (GpTracks *self, gint32 thread, gint64 time_ns)
{
  GpChromePoint point = gp_tracks_process_point (self, time_ns);

  point.tid = find_thread (self, thread)->tid;
  return point;
}

void
gp_tracks_offer_name (
    GpTracks *self, gint32 number, const gchar *name, guint64 duration_ns)
{
  Thread *thread = find_thread (self, number);

  if (duration_ns <= thread->longest_ns)
    return;
  thread->longest_ns = duration_ns;
  g_free (thread->driver);
  thread->driver = g_strdup (name);
}

void
gp_tracks_write_names (const GpTracks *self, GpChrome *chrome)
{
  for (guint i = 0; i < self->shown_processes->len; i++) {
    const Process *process = g_ptr_array_index (self->shown_processes, i);

    gp_chrome_name_process (chrome, process->pid, process->name);
  }
  for (guint i = 0; i < self->shown_threads->len; i++) {
    const Thread *thread = g_ptr_array_index (self->shown_threads, i);
    g_autofree gchar *name = thread->driver
        ? g_strdup (thread->driver)
        : g_strdup_printf ("thread %d", thread->number);

    gp_chrome_name_thread (chrome, thread->pid, thread->tid, name);
  }
}
