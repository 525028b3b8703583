/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "metrics/registry.h"

#include "metrics/series.h"

#define OTHER "(other)"

typedef struct {
  GpSeries *series;
  guint64 seen_ns;
  /* It stands for all that had no room, and so has no gauges. */
  gboolean shared;
} Entry;

typedef struct {
  /* Entry by labels. The pipeline's own table has the one entry. */
  GHashTable *entries[GP_N_SUBJECTS];
  gchar *labels;
  gboolean shared;
  gchar *emitter;
  gboolean listening;
  gint64 counted_until_us;
  gboolean stalled;
} Pipeline;

struct _GpRegistry {
  /* Guards the rest, and is not held while text is made. */
  GMutex lock;
  /* Pipeline by labels. */
  GHashTable *pipelines;
  /* Of entries that are not shared. */
  guint counts[GP_N_SUBJECTS];
  guint64 now_ns;
  guint64 next_sweep_ns;
};

static const guint limits[GP_N_SUBJECTS] = {
  [GP_SUBJECT_PIPELINE] = GP_METRICS_MAX_PIPELINES,
  [GP_SUBJECT_ELEMENT] = GP_METRICS_MAX_ELEMENTS,
  [GP_SUBJECT_SPAN] = GP_METRICS_MAX_SPANS,
};

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  gp_series_free (entry->series);
  g_free (entry);
}

static void
pipeline_free (gpointer data)
{
  Pipeline *pipeline = data;

  for (GpSubject subject = 0; subject < GP_N_SUBJECTS; subject++)
    g_hash_table_unref (pipeline->entries[subject]);
  g_free (pipeline->labels);
  g_free (pipeline->emitter);
  g_free (pipeline);
}

GpRegistry *
gp_registry_new (void)
{
  GpRegistry *self = g_new0 (GpRegistry, 1);

  g_mutex_init (&self->lock);
  self->pipelines =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, pipeline_free);
  return self;
}

void
gp_registry_free (GpRegistry *self)
{
  g_hash_table_unref (self->pipelines);
  g_mutex_clear (&self->lock);
  g_free (self);
}

/* Returns TRUE if nothing is left of the pipeline. */
static gboolean
sweep_pipeline_locked (gpointer labels, gpointer value, gpointer data)
{
  GpRegistry *self = data;
  Pipeline *pipeline = value;

  for (GpSubject subject = 0; subject < GP_N_SUBJECTS; subject++) {
    GHashTableIter iter;
    Entry *entry = NULL;

    g_hash_table_iter_init (&iter, pipeline->entries[subject]);
    while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &entry)) {
      if (entry->seen_ns + GP_METRICS_KEEP_NS < self->now_ns) {
        self->counts[subject] -= !entry->shared;
        g_hash_table_iter_remove (&iter);
      }
    }
  }
  return g_hash_table_size (pipeline->entries[GP_SUBJECT_PIPELINE]) == 0;
}

static gboolean
has_room_locked (const GpRegistry *self, GpSubject subject)
{
  return self->counts[subject] < limits[subject];
}

static void
make_room_locked (GpRegistry *self)
{
  if (self->now_ns < self->next_sweep_ns ||
      (has_room_locked (self, GP_SUBJECT_PIPELINE) &&
          has_room_locked (self, GP_SUBJECT_ELEMENT) &&
          has_room_locked (self, GP_SUBJECT_SPAN)))
    return;
  g_hash_table_foreach_remove (self->pipelines, sweep_pipeline_locked, self);
  self->next_sweep_ns = self->now_ns + GP_METRICS_KEEP_NS / 60;
}

static Pipeline *
obtain_pipeline_locked (GpRegistry *self, const gchar *name)
{
  g_autofree gchar *labels = gp_metric_label ("pipeline", name);
  Pipeline *pipeline = g_hash_table_lookup (self->pipelines, labels);

  if (!pipeline && !has_room_locked (self, GP_SUBJECT_PIPELINE)) {
    name = OTHER;
    g_free (labels);
    labels = gp_metric_label ("pipeline", name);
    pipeline = g_hash_table_lookup (self->pipelines, labels);
  }
  if (pipeline)
    return pipeline;

  pipeline = g_new0 (Pipeline, 1);
  pipeline->labels = g_steal_pointer (&labels);
  pipeline->shared = g_str_equal (name, OTHER);
  for (GpSubject subject = 0; subject < GP_N_SUBJECTS; subject++)
    pipeline->entries[subject] =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, entry_free);
  g_hash_table_insert (self->pipelines, pipeline->labels, pipeline);
  return pipeline;
}

static gchar *
make_labels (const Pipeline *pipeline, GpSubject subject, const gchar *name)
{
  if (subject == GP_SUBJECT_PIPELINE)
    return g_strdup (pipeline->labels);

  g_autofree gchar *label =
      gp_metric_label (subject == GP_SUBJECT_SPAN ? "span" : "element", name);
  return g_strconcat (pipeline->labels, ",", label, NULL);
}

static Entry *
obtain_entry_locked (
    GpRegistry *self, Pipeline *pipeline, GpSubject subject, const gchar *name)
{
  GHashTable *entries = pipeline->entries[subject];
  g_autofree gchar *labels = make_labels (pipeline, subject, name);
  Entry *entry = g_hash_table_lookup (entries, labels);

  if (!entry && !has_room_locked (self, subject)) {
    name = OTHER;
    g_free (labels);
    labels = make_labels (pipeline, subject, name);
    entry = g_hash_table_lookup (entries, labels);
  }
  if (entry)
    return entry;

  entry = g_new0 (Entry, 1);
  entry->series = gp_series_new (subject, labels);
  entry->shared = g_str_equal (name, OTHER);
  self->counts[subject] += !entry->shared;
  g_hash_table_insert (entries, g_steal_pointer (&labels), entry);
  return entry;
}

static void
add_row_locked (GpRegistry *self, Pipeline *pipeline, GpSubject subject,
    const GpRow *row, const GpVerdict *verdict)
{
  Entry *entry = obtain_entry_locked (self, pipeline, subject, row->name);

  entry->seen_ns = self->now_ns;
  gp_series_add (entry->series, row, verdict);
  if (entry->shared || pipeline->shared)
    gp_series_retire_gauges (entry->series);
}

static void
retire_gauges_locked (Pipeline *pipeline, GpSubject subject)
{
  GHashTableIter iter;
  Entry *entry = NULL;

  g_hash_table_iter_init (&iter, pipeline->entries[subject]);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &entry))
    gp_series_retire_gauges (entry->series);
}

/* Two emitters of one pipeline report the same buffers, so another is heard
 * only once the first has ended, and only for the time after that. */
static gboolean
listen_to_locked (Pipeline *pipeline, const GpProfile *profile)
{
  if (pipeline->shared)
    return TRUE;

  if (g_strcmp0 (pipeline->emitter, profile->emitter) != 0) {
    if (pipeline->listening ||
        profile->start_time_us < pipeline->counted_until_us)
      return FALSE;
    g_free (pipeline->emitter);
    pipeline->emitter = g_strdup (profile->emitter);
  }
  pipeline->listening = TRUE;
  pipeline->counted_until_us = profile->end_time_us;
  return TRUE;
}

void
gp_registry_add (GpRegistry *self, const GpProfile *profile, guint64 now_ns)
{
  g_autoptr (GpVerdict) verdict = gp_verdict_new (profile);
  g_autoptr (GArray) elements = gp_element_rows_in (profile, verdict->graph);
  g_autoptr (GArray) spans = gp_span_rows (profile);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&self->lock);

  self->now_ns = MAX (self->now_ns, now_ns);
  make_room_locked (self);

  Pipeline *pipeline = obtain_pipeline_locked (self, profile->pipeline);
  if (!listen_to_locked (pipeline, profile))
    return;

  GpPipelineInterval interval = { profile, pipeline->stalled };
  GpRow own = { .name = pipeline->shared ? OTHER : profile->pipeline,
    .item = &interval };
  add_row_locked (self, pipeline, GP_SUBJECT_PIPELINE, &own, verdict);
  pipeline->stalled = profile->stall != NULL;

  retire_gauges_locked (pipeline, GP_SUBJECT_ELEMENT);
  for (guint i = 0; i < elements->len; i++)
    add_row_locked (self, pipeline, GP_SUBJECT_ELEMENT,
        &g_array_index (elements, GpRow, i), verdict);
  for (guint i = 0; i < spans->len; i++)
    add_row_locked (self, pipeline, GP_SUBJECT_SPAN,
        &g_array_index (spans, GpRow, i), verdict);
}

void
gp_registry_end_pipeline (GpRegistry *self, const gchar *pipeline)
{
  g_autofree gchar *labels = gp_metric_label ("pipeline", pipeline);

  g_mutex_lock (&self->lock);
  Pipeline *ended = g_hash_table_lookup (self->pipelines, labels);
  if (ended) {
    ended->listening = FALSE;
    ended->stalled = FALSE;
    for (GpSubject subject = 0; subject < GP_N_SUBJECTS; subject++)
      retire_gauges_locked (ended, subject);
  }
  g_mutex_unlock (&self->lock);
}

static GPtrArray *
copy_series_locked (GpRegistry *self, GpSubject subject)
{
  GPtrArray *copies =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gp_series_free);
  GHashTableIter pipelines;
  Pipeline *pipeline = NULL;

  g_hash_table_iter_init (&pipelines, self->pipelines);
  while (g_hash_table_iter_next (&pipelines, NULL, (gpointer *) &pipeline)) {
    GHashTableIter entries;
    Entry *entry = NULL;

    g_hash_table_iter_init (&entries, pipeline->entries[subject]);
    while (g_hash_table_iter_next (&entries, NULL, (gpointer *) &entry))
      g_ptr_array_add (copies, gp_series_copy (entry->series));
  }
  return copies;
}

GString *
gp_registry_render (GpRegistry *self)
{
  GPtrArray *copies[GP_N_SUBJECTS];
  GString *out = g_string_new (NULL);

  g_mutex_lock (&self->lock);
  for (GpSubject subject = 0; subject < GP_N_SUBJECTS; subject++)
    copies[subject] = copy_series_locked (self, subject);
  g_mutex_unlock (&self->lock);

  for (GpSubject subject = 0; subject < GP_N_SUBJECTS; subject++) {
    gp_series_write (out, subject, copies[subject]);
    g_ptr_array_unref (copies[subject]);
  }
  return out;
}
