/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/feed.h"

#include "base/clock.h"
#include "emit/bus.h"
#include "emit/feed-timing.h"
#include "profile/query.h"

static void
add_spans (
    GpMeasurement *measurement, const GpSettings *settings, GstElement *element)
{
  for (GStrv glob = settings->inference; glob && *glob; glob++)
    gp_measurement_add_inference (measurement, *glob);

  for (GStrv text = settings->spans; text && *text; text++) {
    g_autoptr (GpSpanSetting) span = gp_span_setting_parse (*text);

    gp_measurement_add_span (
        measurement, span->name, span->from, (const gchar *const *) span->to);
  }

  if (element && settings->span_start)
    gp_measurement_mark_span_start (measurement, settings->span_start, element);
  if (element && settings->span_end)
    gp_measurement_mark_span_end (measurement, settings->span_end, element);
}

static gboolean
only_marks_an_end (GpEmitter *emitter, const GpSettings *settings)
{
  g_autoptr (GpOutlet) pad = gp_emitter_get_pad_outlet (emitter);

  return settings->span_end && !settings->span_start && !pad &&
      !settings->post_messages && !settings->summary && !settings->file &&
      !settings->dot_dir && !settings->metrics;
}

GpFeed *
gp_feed_new (GpEmitter *emitter, GpMeasurement *measurement)
{
  g_autoptr (GpSettings) settings = gp_emitter_copy_settings (emitter);
  g_autoptr (GstElement) element = gp_emitter_get_element (emitter);
  g_autoptr (GstElement) pipeline = gp_measurement_get_pipeline (measurement);

  add_spans (measurement, settings, element);
  if (only_marks_an_end (emitter, settings))
    return NULL;

  GpFeed *self = g_atomic_rc_box_new0 (GpFeed);

  self->emitter = gp_emitter_ref (emitter);
  self->measurement = gp_measurement_ref (measurement);
  self->of_element = element != NULL;
  if (settings->trace)
    self->recorder = gp_measurement_start_trace (measurement);
  self->interval_start_ns = gp_now_ns ();
  self->destinations = gp_emitter_open (emitter, settings);
  self->bus = gp_bus_outlet_new (element ? element : pipeline);
  self->settings = g_steal_pointer (&settings);
  return self;
}

GpFeed *
gp_feed_ref (GpFeed *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
feed_clear (gpointer data)
{
  GpFeed *self = data;

  gp_destinations_clear (&self->destinations);
  gp_outlet_unref (self->bus);
  g_clear_pointer (&self->stalled, gp_parcel_unref);
  g_clear_pointer (&self->total, gp_profile_free);
  g_clear_pointer (&self->pending, gp_profile_free);
  g_clear_pointer (&self->name, g_ref_string_release);
  g_clear_pointer (&self->pipeline_name, g_ref_string_release);
  gp_settings_free (self->settings);
  gp_measurement_unref (self->measurement);
  gp_emitter_unref (self->emitter);
}

void
gp_feed_unref (GpFeed *self)
{
  g_atomic_rc_box_release_full (self, feed_clear);
}

static void
replace_string (gchar **field, gchar *value)
{
  g_clear_pointer (field, g_ref_string_release);
  *field = g_ref_string_acquire (value);
}

static void
add_to (GpProfile **sum, const GpProfile *later)
{
  if (*sum)
    gp_profile_merge (*sum, later);
  else
    *sum = gp_profile_copy (later);
  gp_profile_fold_gone (*sum);
}

void
gp_feed_collect (GpFeed *self, GpProfile *profile)
{
  replace_string (&profile->pipeline, self->pipeline_name);
  replace_string (&profile->emitter, self->name);
  gp_profile_filter (profile, (const gchar *const *) self->settings->include,
      (const gchar *const *) self->settings->exclude);
  if (!self->recorder) {
    gp_profile_shed_trace (profile);
    profile->trace_dropped = 0;
  }

  if (!self->pending) {
    self->pending = profile;
    return;
  }
  add_to (&self->pending, profile);
  gp_profile_free (profile);
}

static gboolean
has_moved (const GpProfile *profile)
{
  for (guint i = 0; i < profile->elements->len; i++) {
    const GpElement *element = profile->elements->pdata[i];

    if (element->flags & (GP_ELEMENT_AUXILIARY | GP_ELEMENT_BIN))
      continue;
    for (guint j = 0; j < element->pads->len; j++) {
      if (g_array_index (element->pads, GpPad, j).flow.buffers > 0)
        return TRUE;
    }
  }
  return FALSE;
}

/* Stopping has freed the threads and flushed the queues, so @profile gets the
 * stall, and the levels that explain it, as they were last seen. */
static void
carry_stall_over (GpProfile *profile, const GpProfile *stalled)
{
  g_autoptr (GpProfile) copy = gp_profile_copy (stalled);
  g_autoptr (GHashTable) by_path = g_hash_table_new (g_str_hash, g_str_equal);

  profile->stall = g_steal_pointer (&copy->stall);
  for (guint i = 0; i < copy->elements->len; i++) {
    GpElement *element = copy->elements->pdata[i];

    g_hash_table_insert (by_path, element->path, element);
  }
  for (guint i = 0; i < profile->elements->len; i++) {
    GpElement *element = profile->elements->pdata[i];
    const GpElement *before = g_hash_table_lookup (by_path, element->path);

    if (!before)
      continue;
    element->in_flight = before->in_flight;
    if (element->queue && before->queue) {
      element->queue->last_buffers = before->queue->last_buffers;
      element->queue->last_full = before->queue->last_full;
    }
  }
}

static void
send_to (GpOutlet *outlet, GpParcel *parcel, guint64 *sequence)
{
  if (!outlet)
    return;
  gp_outlet_put (outlet, parcel, sequence);
  gp_outlet_wake (outlet);
}

static void
send_everywhere (GpFeed *self, GpParcel *parcel)
{
  const GpDestinations *to = &self->destinations;
  GpOutlet *bus = self->settings->post_messages ? self->bus : NULL;
  g_autoptr (GpOutlet) pad = gp_emitter_get_pad_outlet (self->emitter);

  if (to->metrics)
    gp_metrics_add (to->metrics, parcel->profile);
  send_to (to->file, parcel, &self->sequences.file);
  send_to (pad, parcel, &self->sequences.pad);

  if (!parcel->profile->final) {
    send_to (bus, parcel, &self->sequences.bus);
    send_to (to->dot_folder, parcel, &self->sequences.dot_folder);
  } else if (bus) {
    gp_outlet_put (bus, parcel, &self->sequences.bus);
  }
}

/* Done at each final profile, since a program may well end without a stop. */
static void
draw_whole_run (GpFeed *self)
{
  if (!self->destinations.dot_folder)
    return;

  g_autoptr (GpParcel) whole = gp_parcel_new (gp_profile_copy (self->total));

  send_to (self->destinations.dot_folder, whole, &self->sequences.dot_folder);
}

void
gp_feed_emit (GpFeed *self, const GpMoment *moment, gboolean final)
{
  if (!self->pending)
    return;
  gp_feed_settle_request (self, moment->now_ns);
  if (self->ended && !has_moved (self->pending))
    return;

  g_autoptr (GpParcel) parcel =
      gp_parcel_new (g_steal_pointer (&self->pending));
  GpProfile *profile = parcel->profile;

  gp_feed_forget_ended_stall (self, moment);
  if (gp_feed_is_stalled (self, moment))
    gp_measurement_describe_stall (self->measurement, profile);
  else if (self->stalled)
    carry_stall_over (profile, self->stalled->profile);
  g_clear_pointer (&self->stalled, gp_parcel_unref);
  if (profile->stall && !final)
    self->stalled = gp_parcel_ref (parcel);

  profile->final = self->ended = final;
  gp_profile_sample_rates (profile);
  add_to (&self->total, profile);
  gp_profile_shed_trace (self->total);
  if (final)
    gp_parcel_judge_as_end_of (parcel, self->total);
  send_everywhere (self, parcel);
  if (final)
    draw_whole_run (self);
}

void
gp_feed_emit_on_pad (GpFeed *self, GpOutlet *pad)
{
  if (!self->pending)
    return;

  g_autoptr (GpParcel) parcel = gp_parcel_new (gp_profile_copy (self->pending));

  parcel->profile->final = TRUE;
  gp_profile_sample_rates (parcel->profile);
  gp_outlet_put (pad, parcel, &self->sequences.pad);
}

GpProfile *
gp_feed_copy_whole (const GpFeed *self)
{
  GpProfile *whole = self->total ? gp_profile_copy (self->total) : NULL;

  if (self->pending && (!self->ended || has_moved (self->pending))) {
    add_to (&whole, self->pending);
    gp_profile_shed_trace (whole);
    if (self->stalled)
      carry_stall_over (whole, self->stalled->profile);
  }
  return whole;
}

GstState
gp_pipeline_target (GstElement *pipeline)
{
  if (!pipeline)
    return GST_STATE_NULL;

  GST_OBJECT_LOCK (pipeline);
  GstState target = GST_STATE_TARGET (pipeline);
  GST_OBJECT_UNLOCK (pipeline);
  return target;
}

static gboolean
is_meant_to_play (gpointer measurement)
{
  g_autoptr (GstElement) pipeline = gp_measurement_get_pipeline (measurement);

  return gp_pipeline_target (pipeline) == GST_STATE_PLAYING;
}

void
gp_feed_end (GpFeed *self)
{
  const GpDestinations *to = &self->destinations;

  if (to->metrics)
    gp_metrics_end_pipeline (to->metrics, self->pipeline_name);
  /* The tracer keeps its file for the pipelines to come. */
  if (to->file && self->of_element)
    gp_outlet_close (to->file);
}

void
gp_feed_post_final (GpFeed *self)
{
  /* A handler that pauses or stops the pipeline waits for this thread. */
  gp_outlet_drain (self->bus, is_meant_to_play, self->measurement);
}

void
gp_feed_flush (GpFeed *self)
{
  if (self->destinations.file)
    gp_outlet_flush (self->destinations.file);
  if (self->destinations.dot_folder)
    gp_outlet_flush (self->destinations.dot_folder);
}
