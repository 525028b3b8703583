/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "trial.h"

#include <glib/gstdio.h>
#include <stdlib.h>

#include "witness.h"

#define PATIENCE_S 30

static gchar *media_path;

void
gt_init (const gchar *settings, const gchar *other_tracers)
{
  /* Short intervals make each run a sum of several profiles. */
  g_autofree gchar *tracers =
      g_strdup_printf ("graphprofile(interval=70,summary=false%s%s)%s%s",
          settings ? "," : "", settings ? settings : "",
          other_tracers ? ";" : "", other_tracers ? other_tracers : "");

  g_setenv ("GST_TRACERS", tracers, TRUE);
  gst_init (NULL, NULL);
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  g_assert_true (gst_registry_check_feature_version (
      gst_registry_get (), "truthsrc", 0, 0, 0));
  g_assert_true (gst_registry_check_feature_version (
      gst_registry_get (), "profileelement", 0, 0, 0));
}

gboolean
gt_has_elements (const gchar *launch)
{
  g_autoptr (GstParseContext) context = gst_parse_context_new ();
  g_autoptr (GError) error = NULL;
  GstElement *pipeline = gst_parse_launch_full (
      launch, context, GST_PARSE_FLAG_FATAL_ERRORS, &error);
  g_auto (GStrv) missing = gst_parse_context_get_missing_elements (context);

  gst_clear_object (&pipeline);
  if (missing)
    g_printerr ("Left out, for lack of %s: %s\n", missing[0], launch);
  return !missing;
}

static GstElement *
parse (const gchar *launch)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) parts = g_strsplit (launch, "$MEDIA", -1);
  g_autofree gchar *text = g_strjoinv (media_path, parts);
  GstElement *pipeline = gst_parse_launch (text, &error);

  g_assert_no_error (error);
  return gst_object_ref_sink (pipeline);
}

static void
take_profile (GtTrial *self, const GstStructure *structure)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (GError) error = NULL;
  gsize size;
  const guint8 *data = g_bytes_get_data (
      g_value_get_boxed (gst_structure_get_value (structure, "profile")),
      &size);
  g_autoptr (GpProfile) profile =
      gp_decoder_decode (self->decoder, data, size, &error);

  g_assert_no_error (error);
  self->finals += profile->final;
  if (profile->stall && self->stalls++ == 0)
    self->stalled = gp_profile_copy (profile);
  if (self->profile)
    gp_profile_merge (self->profile, profile);
  else
    self->profile = g_steal_pointer (&profile);
  g_cond_broadcast (&self->changed);
}

static GstBusSyncReply
on_message (GstBus *bus, GstMessage *message, gpointer data)
{
  if (!gst_message_has_name (message, "GraphProfile"))
    return GST_BUS_PASS;
  /* A profileelement reports the same pipeline again. */
  if (GST_IS_PIPELINE (GST_MESSAGE_SRC (message)))
    take_profile (data, gst_message_get_structure (message));
  gst_message_unref (message);
  return GST_BUS_DROP;
}

GtTrial *
gt_trial_new (const gchar *launch)
{
  GtTrial *self = g_new0 (GtTrial, 1);

  self->decoder = gp_decoder_new ();
  self->pipeline = parse (launch);
  gst_bus_set_sync_handler (
      GST_ELEMENT_BUS (self->pipeline), on_message, self, NULL);
  gt_witness_begin ();
  return self;
}

void
gt_trial_free (GtTrial *self)
{
  gst_bus_set_sync_handler (GST_ELEMENT_BUS (self->pipeline), NULL, NULL, NULL);
  gst_object_unref (self->pipeline);
  g_clear_pointer (&self->timeline, gt_timeline_free);
  g_clear_pointer (&self->profile, gp_profile_free);
  g_clear_pointer (&self->stalled, gp_profile_free);
  gp_decoder_free (self->decoder);
  g_free (self);
}

static void
remove_media (void)
{
  g_remove (media_path);
}

void
gt_prepare_media (const gchar *launch)
{
  if (!media_path) {
    g_close (g_file_open_tmp ("media-XXXXXX", &media_path, NULL), NULL);
    atexit (remove_media);
  }

  g_autoptr (GtTrial) trial = gt_trial_new (launch);
  gt_trial_play_to_end (trial);
  gt_trial_finish (trial, NULL);
}

GstElement *
gt_trial_get (const GtTrial *self, const gchar *name)
{
  GstElement *element = gst_bin_get_by_name (GST_BIN (self->pipeline), name);

  g_assert_nonnull (element);
  gst_object_unref (element);
  return element;
}

void
gt_trial_set_state (GtTrial *self, GstState state)
{
  gst_element_set_state (self->pipeline, state);

  GstStateChangeReturn result = gst_element_get_state (
      self->pipeline, NULL, NULL, PATIENCE_S * GST_SECOND);
  if (result == GST_STATE_CHANGE_FAILURE)
    gt_trial_await (self, GST_MESSAGE_ERROR);
  g_assert_cmpint (result, !=, GST_STATE_CHANGE_ASYNC);
}

void
gt_trial_await (GtTrial *self, GstMessageType type)
{
  g_autoptr (GstMessage) message =
      gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (self->pipeline),
          PATIENCE_S * GST_SECOND, type | GST_MESSAGE_ERROR);

  g_assert_nonnull (message);
  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
    g_error (
        "%s", gst_structure_to_string (gst_message_get_structure (message)));
}

void
gt_trial_await_stall (GtTrial *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gint64 end_us = g_get_monotonic_time () + PATIENCE_S * G_TIME_SPAN_SECOND;

  while (!self->stalled) {
    if (!g_cond_wait_until (&self->changed, &self->lock, end_us))
      g_error ("No stall was reported");
  }
}

void
gt_trial_play_to_end (GtTrial *self)
{
  gst_element_set_state (self->pipeline, GST_STATE_PLAYING);
  gt_trial_await (self, GST_MESSAGE_EOS);
}

void
gt_trial_await_buffers (GtTrial *self, const gchar *name, guint count)
{
  const GtLedger *ledger = gt_ledger_of (gt_trial_get (self, name));

  for (guint ms = 0; ledger->samples < count; ms++) {
    g_assert_cmpuint (ms, <, PATIENCE_S * 1000);
    g_usleep (1000);
  }
}

void
gt_trial_finish (GtTrial *self, const GtRuleFor *rules)
{
  static const GtRuleFor no_rules = { NULL };

  gt_trial_set_state (self, GST_STATE_NULL);
  self->timeline = gt_witness_end ();
  gt_timeline_pair (self->timeline, rules ? rules : &no_rules);
  g_assert_cmpuint (self->finals, >, 0);
}

const GpElement *
gt_profile_find (const GpProfile *profile, const gchar *name)
{
  for (guint i = 0; i < profile->elements->len; i++) {
    if (g_str_equal (gp_profile_element (profile, i)->name, name))
      return gp_profile_element (profile, i);
  }
  return NULL;
}
