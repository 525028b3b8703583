/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/process.h"

#include "base/notice.h"
#include "emit/shutdown.h"
#include "emit/worker.h"
#include "report/dot/dot.h"
#include "settings/launcher.h"

/* For how long the end of the process waits for profiles to be written. */
#define EXIT_PATIENCE_MS 2000

static struct {
  /* Guards the rest. No other lock of the profiler's is held with it. */
  GMutex lock;
  /* GpMeasurement * to GpRun *, and the names of those runs. */
  GHashTable *runs;
  GHashTable *names;
  /* GpEmitter * */
  GPtrArray *tracers;
} process;

static gboolean
is_run_name (const gchar *name, gpointer names)
{
  return g_hash_table_contains (names, name);
}

static gpointer
ref_emitter (gconstpointer emitter, gpointer unused)
{
  return gp_emitter_ref ((GpEmitter *) emitter);
}

static void
attach_if_emitter (const GValue *item, gpointer run)
{
  GpEmitter *emitter = gp_emitter_of (g_value_get_object (item));

  if (emitter)
    gp_run_attach (run, emitter);
}

/* A source may be started before an element in another branch is. */
static void
attach_elements (GpRun *run, GstBin *pipeline)
{
  g_autoptr (GstIterator) elements = gst_bin_iterate_recurse (pipeline);

  gst_iterator_foreach (elements, attach_if_emitter, run);
}

static void
start_run (GpMeasurement *measurement)
{
  g_autoptr (GstElement) pipeline = gp_measurement_get_pipeline (measurement);
  g_autofree gchar *name = pipeline ? gst_element_get_name (pipeline) : NULL;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&process.lock);

  if (!name || g_hash_table_contains (process.runs, measurement))
    return;

  gchar *unique = gp_name_make_unique (name, is_run_name, process.names);
  g_autoptr (GpRun) run = gp_run_new (measurement, unique);
  g_autoptr (GPtrArray) tracers =
      g_ptr_array_copy (process.tracers, ref_emitter, NULL);

  g_hash_table_add (process.names, unique);
  g_hash_table_insert (process.runs, measurement, gp_run_ref (run));
  gp_shutdown_watch (gp_process_finish);
  g_clear_pointer (&locker, g_mutex_locker_free);

  gp_launcher_report (GP_LAUNCH_PIPELINE_STARTED);
  for (guint i = 0; i < tracers->len; i++)
    gp_run_attach (run, tracers->pdata[i]);
  if (GST_IS_BIN (pipeline))
    attach_elements (run, GST_BIN (pipeline));
}

static GpRun *
find_run (GpMeasurement *measurement)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&process.lock);
  GpRun *run = g_hash_table_lookup (process.runs, measurement);

  return run ? gp_run_ref (run) : NULL;
}

static void
forget_run (GpMeasurement *measurement, GpRun *run)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&process.lock);

  if (g_hash_table_lookup (process.runs, measurement) != run)
    return;
  g_hash_table_remove (process.names, gp_run_get_name (run));
  g_hash_table_remove (process.runs, measurement);
}

static void
release_signals_if_idle (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&process.lock);

  if (g_hash_table_size (process.runs) == 0)
    gp_shutdown_release_signals ();
}

static void
on_run_event (GpMeasurement *measurement, GpRunEvent event)
{
  if (gp_workers_were_left_in_parent ())
    return;
  if (event == GP_RUN_STARTED) {
    start_run (measurement);
    return;
  }

  g_autoptr (GpRun) run = find_run (measurement);

  if (!run)
    return;
  if (event == GP_RUN_CONTINUED) {
    gp_run_continue (run);
  } else if (event == GP_RUN_STOPPED) {
    /* First, since a handler of the final message may start it again. */
    forget_run (measurement, run);
    gp_run_stop (run);
    release_signals_if_idle ();
  } else {
    gp_run_end (run, event == GP_RUN_ERROR);
  }
}

static gpointer
start (gpointer unused)
{
  process.runs =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) gp_run_unref);
  process.names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  process.tracers =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gp_emitter_unref);
  if (!gp_hooks_install (on_run_event))
    gp_notice ("this GStreamer was built without tracer hooks, so nothing can "
               "be measured");
  return NULL;
}

void
gp_process_start (void)
{
  static GOnce once = G_ONCE_INIT;

  g_once (&once, start, NULL);
}

void
gp_process_add_tracer (GpEmitter *emitter)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&process.lock);

  g_ptr_array_add (process.tracers, gp_emitter_ref (emitter));
}

void
gp_process_remove_tracer (GpEmitter *emitter)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&process.lock);

  g_ptr_array_remove (process.tracers, emitter);
}

GpRun *
gp_process_find_run (GstElement *element)
{
  g_autoptr (GpMeasurement) measurement = gp_measurement_of (element);

  return find_run (measurement);
}

static gint
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (gp_run_get_name (*(GpRun *const *) a),
      gp_run_get_name (*(GpRun *const *) b));
}

static GPtrArray *
list_runs (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&process.lock);
  GPtrArray *runs =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gp_run_unref);
  GHashTableIter iter;
  gpointer run;

  g_hash_table_iter_init (&iter, process.runs);
  while (g_hash_table_iter_next (&iter, NULL, &run))
    g_ptr_array_add (runs, gp_run_ref (run));
  g_ptr_array_sort (runs, compare_names);
  return runs;
}

/* An element must not wait for the runs of other pipelines. */
static GPtrArray *
list_runs_of (GpEmitter *emitter)
{
  g_autoptr (GstElement) element = gp_emitter_get_element (emitter);

  if (!element)
    return list_runs ();

  GPtrArray *runs =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gp_run_unref);
  GpRun *run = gp_process_find_run (element);

  if (run)
    g_ptr_array_add (runs, run);
  return runs;
}

void
gp_process_finish (void)
{
  if (gp_workers_were_left_in_parent ())
    return;

  g_autoptr (GPtrArray) runs = list_runs ();

  for (guint i = 0; i < runs->len; i++)
    gp_run_abandon (runs->pdata[i]);
  gp_workers_settle (EXIT_PATIENCE_MS);
}

void
gp_process_set (GpEmitter *emitter, GpSettingId id, const GValue *value)
{
  g_autoptr (GPtrArray) runs = list_runs_of (emitter);

  gp_emitter_set (emitter, id, value);
  for (guint i = 0; i < runs->len; i++)
    gp_run_update (runs->pdata[i], emitter);
}

void
gp_process_capture (GpEmitter *emitter)
{
  g_autoptr (GPtrArray) runs = list_runs_of (emitter);

  for (guint i = 0; i < runs->len; i++)
    gp_run_capture (runs->pdata[i], emitter);
}

gchar *
gp_process_dump_graph (GpEmitter *emitter)
{
  g_autoptr (GPtrArray) runs = list_runs_of (emitter);
  g_autoptr (GPtrArray) profiles =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gp_profile_free);

  for (guint i = 0; i < runs->len; i++) {
    GpProfile *whole = gp_run_copy_whole (runs->pdata[i], emitter);

    if (whole)
      g_ptr_array_add (profiles, whole);
  }
  if (profiles->len == 0)
    return NULL;

  GString *graph = g_string_new (NULL);

  gp_dot_write (
      graph, (const GpProfile *const *) profiles->pdata, profiles->len);
  return g_string_free (graph, FALSE);
}
