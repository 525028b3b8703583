/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/watch.h"

#define PATIENCE (30 * GST_SECOND)

GstTracer *
test_tracer_start (const gchar *params)
{
  g_autoptr (GstPluginFeature) listed =
      gst_registry_lookup_feature (gst_registry_get (), "graphprofile");

  if (!listed)
    g_error ("the plugin is not on the plugin path");

  g_autoptr (GstPluginFeature) factory = gst_plugin_feature_load (listed);
  GstTracer *tracer = g_object_new (
      gst_tracer_factory_get_tracer_type (GST_TRACER_FACTORY (factory)),
      "params", params, NULL);

  gst_object_unref (gst_object_ref_sink (tracer));
  return tracer;
}

TestWatch *
test_watch_new (const gchar *format, ...)
{
  TestWatch *self = g_new0 (TestWatch, 1);
  g_autoptr (GError) error = NULL;
  va_list arguments;

  va_start (arguments, format);
  g_autofree gchar *description = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  self->pipeline = gst_parse_launch (description, &error);
  fail_if (error != NULL, "%s: %s", description, error ? error->message : "");
  gst_object_ref_sink (self->pipeline);
  self->bus = gst_element_get_bus (self->pipeline);
  self->messages =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gst_message_unref);
  self->profiles =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gp_profile_free);
  self->decoder = gp_decoder_new ();
  return self;
}

void
test_watch_free (TestWatch *self)
{
  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  gp_decoder_free (self->decoder);
  g_ptr_array_unref (self->profiles);
  g_ptr_array_unref (self->messages);
  gst_object_unref (self->bus);

  /* GStreamer's own threads may take a moment to let go. */
  gint64 deadline_us = g_get_monotonic_time () + PATIENCE / GST_USECOND;

  while (GST_OBJECT_REFCOUNT_VALUE (self->pipeline) > 1) {
    fail_if (g_get_monotonic_time () > deadline_us, "pipeline is kept alive");
    g_usleep (1000);
  }
  gst_object_unref (self->pipeline);
  g_free (self);
}

GstElement *
test_watch_element (TestWatch *self, const gchar *name)
{
  g_autoptr (GstElement) element =
      gst_bin_get_by_name (GST_BIN (self->pipeline), name);

  fail_unless (element != NULL, "no element is called %s", name);
  return element;
}

void
test_watch_set_state (TestWatch *self, GstState state)
{
  gst_element_set_state (self->pipeline, state);
  fail_if (gst_element_get_state (self->pipeline, NULL, NULL, PATIENCE) ==
      GST_STATE_CHANGE_ASYNC);
}

static gboolean
keep_if_profile (TestWatch *self, GstMessage *message)
{
  if (!gst_message_has_name (message, "GraphProfile"))
    return FALSE;

  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  fail_unless (gst_structure_get (gst_message_get_structure (message),
      "profile", G_TYPE_BYTES, &bytes, NULL));

  GpProfile *profile = gp_decoder_decode (self->decoder,
      g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &error);

  fail_unless (profile != NULL, "%s", error ? error->message : "");
  g_ptr_array_add (self->profiles, profile);
  g_ptr_array_add (self->messages, gst_message_ref (message));
  return TRUE;
}

static GstMessage *
await_message (TestWatch *self, gint64 since_us)
{
  GstMessage *message = gst_bus_timed_pop (self->bus, PATIENCE);

  fail_if (
      !message || (g_get_monotonic_time () - since_us) * GST_USECOND > PATIENCE,
      "the awaited message has not come");
  return message;
}

const GpProfile *
test_watch_next (TestWatch *self)
{
  for (gint64 since_us = g_get_monotonic_time ();;) {
    g_autoptr (GstMessage) message = await_message (self, since_us);

    if (keep_if_profile (self, message))
      return self->profiles->pdata[self->profiles->len - 1];
  }
}

GstMessageType
test_watch_until (TestWatch *self, GstMessageType types)
{
  for (gint64 since_us = g_get_monotonic_time ();;) {
    g_autoptr (GstMessage) message = await_message (self, since_us);

    keep_if_profile (self, message);
    if (GST_MESSAGE_TYPE (message) & types)
      return GST_MESSAGE_TYPE (message);
  }
}

void
test_watch_read_pending (TestWatch *self)
{
  GstMessage *message;

  while ((message = gst_bus_pop (self->bus))) {
    keep_if_profile (self, message);
    gst_message_unref (message);
  }
}

void
test_watch_play_through (TestWatch *self)
{
  gst_element_set_state (self->pipeline, GST_STATE_PLAYING);
  fail_unless_equals_int (
      test_watch_until (self, GST_MESSAGE_EOS | GST_MESSAGE_ERROR),
      GST_MESSAGE_EOS);
}

void
test_watch_stop (TestWatch *self)
{
  test_watch_set_state (self, GST_STATE_READY);
  test_watch_read_pending (self);
  test_watch_set_state (self, GST_STATE_NULL);
}

int
test_main (const gchar *suite_name, void (*add_tests) (TCase *tcase))
{
  gst_check_init (NULL, NULL);

  Suite *suite = suite_create (suite_name);
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  add_tests (tcase);
  return gst_check_run_suite (suite, suite_name, suite_name);
}
