/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "base/clock.h"
#include "measure/lifecycle.h"
#include "measure/node.h"
#include "measure/peek.h"
#include "measure/roster.h"
#include "measure/spans.h"
#include "profile/parts.h"

static G_DEFINE_QUARK (GpMeasurement, measurement);

guint32
gp_next_id (void)
{
  static _Atomic guint32 last;
  guint32 id = 0;

  while (id == 0 || id == G_MAXUINT32)
    id = atomic_fetch_add_explicit (&last, 1, memory_order_relaxed) + 1;
  return id;
}

GpMeasurement *
gp_measurement_ref (GpMeasurement *self)
{
  g_atomic_ref_count_inc (&self->refs);
  return self;
}

void
gp_measurement_unref (GpMeasurement *self)
{
  if (!g_atomic_ref_count_dec (&self->refs))
    return;

  gp_spans_free (self->spans);
  if (self->own_recorder != NULL)
    gp_recorder_free (self->own_recorder);
  g_clear_pointer (&self->departed, gp_profile_free);
  g_queue_clear (&self->gone_sources);
  g_hash_table_unref (self->source_paths);
  g_ptr_array_unref (self->nodes);
  g_free (self->name);
  g_weak_ref_clear (&self->pipeline);
  g_mutex_clear (&self->lock);
  g_mutex_clear (&self->take_lock);
  g_free (self);
}

static GpMeasurement *
measurement_new (GstElement *root)
{
  GpMeasurement *self = g_new0 (GpMeasurement, 1);

  g_atomic_ref_count_init (&self->refs);
  g_mutex_init (&self->take_lock);
  g_mutex_init (&self->lock);
  g_weak_ref_init (&self->pipeline, root);
  self->id = gp_next_id ();
  self->is_pipeline = GST_IS_PIPELINE (root);
  self->name = g_strdup (GST_OBJECT_NAME (root));
  self->nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) gp_node_unref);
  self->source_paths = g_hash_table_new_full (
      NULL, NULL, NULL, (GDestroyNotify) g_ref_string_release);
  self->spans = gp_spans_new ();
  return self;
}

static void
release_with_root (gpointer data)
{
  g_autoptr (GpMeasurement) self = data;

  gp_lifecycle_stop (self);
}

static gpointer
ref_if_set (gpointer measurement, gpointer unused)
{
  return measurement != NULL ? gp_measurement_ref (measurement) : NULL;
}

GpMeasurement *
gp_measurement_of_root (GstElement *root)
{
  for (;;) {
    GpMeasurement *self = g_object_dup_qdata (
        G_OBJECT (root), measurement_quark (), ref_if_set, NULL);

    if (self != NULL)
      return self;
    self = measurement_new (root);
    if (!g_object_replace_qdata (G_OBJECT (root), measurement_quark (), NULL,
            self, release_with_root, NULL))
      gp_measurement_unref (self);
  }
}

GpMeasurement *
gp_measurement_of (GstElement *element)
{
  g_autoptr (GstElement) root = gp_peek_root (element);
  GpMeasurement *self = gp_measurement_of_root (root);

  if (MAX (GST_STATE (root), GST_STATE_NEXT (root)) >= GST_STATE_PAUSED)
    gp_lifecycle_start_if_new (self);
  return self;
}

GstElement *
gp_measurement_get_pipeline (GpMeasurement *self)
{
  return g_weak_ref_get (&self->pipeline);
}

static void
restart_node (GpNode *node)
{
  guint64 clock_ns =
      gp_pauses_running_clock (gp_node_pauses (node), gp_now_ns ());

  gp_node_reset (node);
  gp_lock (&node->lock);
  node->taken_until_ns = clock_ns;
  gp_unlock (&node->lock);
}

void
gp_measurement_set_enabled (GpMeasurement *self, gboolean enabled)
{
  if (enabled && !gp_load (&self->enabled)) {
    gp_roster_foreach (self, restart_node);
    gp_store (&self->stirred_ns, gp_now_ns ());

    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
    self->taken_until_ns =
        gp_pauses_running_clock (&self->pauses, gp_now_ns ());
    self->taken_until_us = g_get_real_time ();
    self->process_cpu_ns = gp_clock_read_ns (CLOCK_PROCESS_CPUTIME_ID);
  }
  if (atomic_exchange (&self->enabled, enabled) != enabled)
    gp_roster_foreach (self, gp_node_make_stale);
}

GpRecorder *
gp_measurement_start_trace (GpMeasurement *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->own_recorder == NULL)
    self->own_recorder = gp_recorder_new ();
  atomic_store (&self->recorder, self->own_recorder);
  return self->own_recorder;
}
