/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the tracer posts on the bus. */

#include "common.h"
#include "wire/cursor.h"
#include "wire/record.h"

static const GstStructure *
structure_at (const TestWatch *watch, guint index)
{
  return gst_message_get_structure (watch->messages->pdata[index]);
}

static const GstStructure *
find_row (const GstStructure *message, const gchar *name)
{
  const GValue *rows = gst_structure_get_value (message, "elements");

  for (guint i = 0; i < gst_value_array_get_size (rows); i++) {
    const GstStructure *row =
        gst_value_get_structure (gst_value_array_get_value (rows, i));

    if (g_str_equal (gst_structure_get_string (row, "calculator"), name))
      return row;
  }
  return NULL;
}

static gboolean
has_config (const GstStructure *message)
{
  GBytes *bytes =
      g_value_get_boxed (gst_structure_get_value (message, "profile"));
  GpCursor cursor =
      gp_cursor_over (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  while (gp_cursor_next (&cursor)) {
    if (cursor.tag == GP_BYTES_TAG (GP_FIELD_CONFIG))
      return TRUE;
  }
  return FALSE;
}

/* Only the last is final, and the numbers have no gap. */
static void
check_series (const TestWatch *watch)
{
  for (guint i = 0; i < watch->messages->len; i++) {
    guint64 sequence;
    gboolean final;

    fail_unless (gst_structure_get (structure_at (watch, i), "sequence",
        G_TYPE_UINT64, &sequence, "final", G_TYPE_BOOLEAN, &final, NULL));
    assert_count (sequence, i);
    fail_unless_equals_int (final, i == watch->messages->len - 1);
  }
}

GST_START_TEST (test_plain_fields)
{
  test_tracer_start ("interval=1h,summary=false,inference=work");
  g_autoptr (TestWatch) watch =
      test_watch_new ("videotestsrc num-buffers=30 ! " FRAMES
                      " ! identity name=work sleep-time=2000 ! fakesink");

  test_watch_play_through (watch);
  assert_count (watch->messages->len, 1);

  const GstStructure *message = structure_at (watch, 0);
  const GstStructure *row = find_row (message, "work");
  const GstStructure *verdict =
      gst_value_get_structure (gst_structure_get_value (message, "verdict"));
  const GValue *spans = gst_structure_get_value (message, "spans");
  guint64 counter;
  gdouble time_mean;

  fail_unless_equals_string (gst_structure_get_string (message, "pipeline"),
      GST_OBJECT_NAME (watch->pipeline));
  fail_unless_equals_string (
      gst_structure_get_string (message, "emitter"), "graphprofile");
  fail_unless (gst_structure_get (row, "counter", G_TYPE_UINT64, &counter,
      "time_mean", G_TYPE_DOUBLE, &time_mean, NULL));
  assert_count (counter, 30);
  fail_unless (time_mean >= 2000);
  fail_if (gst_structure_has_field (row, "queue_mean"));
  fail_unless (gst_structure_has_field_typed (verdict, "kind", G_TYPE_STRING));
  fail_unless (gst_structure_has_field_typed (verdict, "text", G_TYPE_STRING));
  assert_count (gst_value_array_get_size (spans), 1);
}
GST_END_TEST;

GST_START_TEST (test_profiles_add_up_with_the_graph_in_the_first)
{
  test_tracer_start ("interval=5,summary=false");
  g_autoptr (TestWatch) watch = test_watch_new (
      ENDLESS " ! ( ( queue name=queue ) ) ! fakesink name=sink");

  test_watch_set_state (watch, GST_STATE_PLAYING);
  while (watch->profiles->len < 10)
    test_watch_next (watch);

  guint64 rendered = end_stream (watch);

  test_watch_stop (watch);
  check_series (watch);
  assert_count (test_count_in (watch->profiles, "sink"), rendered);
  assert_count (test_count_in (watch->profiles, "queue"), rendered);
  for (guint i = 0; i < watch->messages->len; i++)
    fail_unless_equals_int (has_config (structure_at (watch, i)), i == 0);
}
GST_END_TEST;

GST_START_TEST (test_final_comes_before_error)
{
  test_tracer_start ("summary=false");
  g_autoptr (TestWatch) watch =
      test_watch_new ("fakesrc ! identity error-after=10 ! fakesink name=sink");

  gst_element_set_state (watch->pipeline, GST_STATE_PLAYING);
  test_watch_until (watch, GST_MESSAGE_ERROR);
  fail_unless (last_of (watch->profiles)->final);
  assert_count (test_count_in (watch->profiles, "sink"), 9);
  test_watch_stop (watch);
  check_series (watch);
}
GST_END_TEST;

GST_START_TEST (test_final_comes_on_a_plain_stop)
{
  test_tracer_start ("summary=false");
  g_autoptr (TestWatch) watch =
      test_watch_new (ENDLESS " ! fakesink name=sink");

  test_watch_set_state (watch, GST_STATE_PLAYING);
  let_flow (watch, 5);
  test_watch_stop (watch);
  check_series (watch);
  fail_unless (test_count_in (watch->profiles, "sink") >= 5);
}
GST_END_TEST;

GST_START_TEST (test_an_empty_final_has_the_verdict_of_the_run)
{
  GstTracer *tracer = test_tracer_start ("interval=1h,summary=false");
  g_autoptr (TestWatch) watch = test_watch_new (
      "appsrc name=src ! identity sleep-time=2000 ! appsink name=sink");
  GstFlowReturn result;

  gst_element_set_state (watch->pipeline, GST_STATE_PLAYING);
  for (guint i = 0; i < 30; i++) {
    g_autoptr (GstBuffer) buffer = gst_buffer_new ();
    g_autoptr (GstSample) sample = NULL;

    g_signal_emit_by_name (
        test_watch_element (watch, "src"), "push-buffer", buffer, &result);
    g_signal_emit_by_name (
        test_watch_element (watch, "sink"), "pull-sample", &sample);
  }
  g_signal_emit_by_name (tracer, "capture-profile");
  test_watch_next (watch);
  test_watch_stop (watch);

  const GstStructure *verdict = gst_value_get_structure (
      gst_structure_get_value (structure_at (watch, 1), "verdict"));
  fail_unless (g_str_has_prefix (
      gst_structure_get_string (verdict, "text"), "Over the whole run: "));
}
GST_END_TEST;

GST_START_TEST (test_seeking_and_running_again_count_each_buffer_once)
{
  test_tracer_start ("summary=false");
  g_autoptr (TestWatch) watch =
      test_watch_new ("videotestsrc ! " FRAMES " ! fakesink name=sink");

  for (guint run = 1; run <= 2; run++) {
    /* The frame that prerolls is flushed. */
    test_watch_set_state (watch, GST_STATE_PAUSED);
    for (guint pass = 0; pass < 2; pass++) {
      fail_unless (gst_element_seek (watch->pipeline, 1, GST_FORMAT_TIME,
          GST_SEEK_FLAG_FLUSH, GST_SEEK_TYPE_SET, 0, GST_SEEK_TYPE_SET,
          GST_SECOND - 1));
      test_watch_play_through (watch);
      fail_unless (last_of (watch->profiles)->final);
    }
    test_watch_stop (watch);
    assert_count (test_count_in (watch->profiles, "sink"), run * 61);
  }
}
GST_END_TEST;

GST_START_TEST (test_pipelines_of_one_name_stay_apart)
{
  test_tracer_start ("summary=false");
  g_autoptr (TestWatch) older =
      test_watch_new ("fakesrc num-buffers=3 ! fakesink name=sink");
  g_autoptr (TestWatch) newer =
      test_watch_new ("fakesrc num-buffers=5 ! fakesink name=sink");

  gst_element_set_name (older->pipeline, "camera");
  gst_element_set_name (newer->pipeline, "camera");
  test_watch_play_through (older);
  test_watch_play_through (newer);
  fail_unless_equals_string (last_of (older->profiles)->pipeline, "camera");
  fail_unless_equals_string (last_of (newer->profiles)->pipeline, "camera#2");
  assert_count (test_count_in (older->profiles, "sink"), 3);
  assert_count (test_count_in (newer->profiles, "sink"), 5);

  test_watch_stop (older);
  test_watch_stop (newer);
  test_watch_play_through (newer);
  fail_unless_equals_string (last_of (newer->profiles)->pipeline, "camera");
}
GST_END_TEST;

GST_START_TEST (test_filters_hold)
{
  test_tracer_start ("summary=false,include=a*+sink,exclude=a2");
  g_autoptr (TestWatch) watch =
      test_watch_new ("fakesrc num-buffers=3 name=src ! identity name=a1 ! "
                      "identity name=a2 ! fakesink name=sink");

  test_watch_play_through (watch);

  const GstStructure *message = structure_at (watch, 0);

  fail_unless (find_row (message, "a1") && find_row (message, "sink"));
  fail_if (find_row (message, "a2") || find_row (message, "src"));
}
GST_END_TEST;

GST_START_TEST (test_an_unread_bus_is_bounded_and_loses_nothing)
{
  GstTracer *tracer = test_tracer_start ("interval=1,summary=false");
  g_autoptr (TestWatch) watch =
      test_watch_new (ENDLESS " ! fakesink name=sink");

  test_watch_set_state (watch, GST_STATE_PLAYING);
  for (guint i = 0; i < 100; i++) {
    let_flow (watch, 1);
    g_signal_emit_by_name (tracer, "capture-profile");
  }
  g_object_set (tracer, "interval", G_MAXINT, NULL);

  guint64 rendered = end_stream (watch);

  fail_unless (watch->messages->len <= 18, "%u waited", watch->messages->len);
  check_series (watch);
  assert_count (test_count_in (watch->profiles, "sink"), rendered);
}
GST_END_TEST;

GST_START_TEST (test_messages_that_are_kept_are_not_unread)
{
  test_tracer_start ("interval=1,summary=false");
  g_autoptr (TestWatch) watch = test_watch_new (ENDLESS " ! fakesink");

  test_watch_set_state (watch, GST_STATE_PLAYING);
  while (watch->messages->len < 60)
    fail_if (test_watch_next (watch)->final);
}
GST_END_TEST;

GST_START_TEST (test_an_unread_bus_keeps_no_pipeline_alive)
{
  test_tracer_start ("interval=1,summary=false");

  for (guint i = 0; i < 20; i++) {
    GstElement *pipeline =
        gst_parse_launch (ENDLESS " ! profileelement interval=1 summary=false "
                                  "! fakesink",
            NULL);

    gst_element_set_state (pipeline, GST_STATE_PLAYING);
    gst_element_get_state (pipeline, NULL, NULL, GST_CLOCK_TIME_NONE);
    g_usleep (i * 500);
    gst_element_set_state (pipeline, GST_STATE_NULL);
    /* GStreamer's own threads may take a moment to let go. */
    AWAIT (GST_OBJECT_REFCOUNT_VALUE (pipeline) == 1);
    gst_object_unref (pipeline);
  }
}
GST_END_TEST;

static GMutex gate;
static gint handler_entered;

static GstBusSyncReply
wait_at_gate (GstBus *bus, GstMessage *message, gpointer data)
{
  if (gst_message_has_name (message, "GraphProfile")) {
    g_atomic_int_set (&handler_entered, TRUE);
    g_mutex_lock (&gate);
    g_mutex_unlock (&gate);
  }
  return GST_BUS_PASS;
}

GST_START_TEST (test_a_stuck_handler_holds_up_no_media)
{
  test_tracer_start ("interval=1,summary=false");
  g_autoptr (TestWatch) watch =
      test_watch_new (ENDLESS " ! fakesink name=sink");

  g_mutex_lock (&gate);
  gst_bus_set_sync_handler (watch->bus, wait_at_gate, NULL, NULL);
  test_watch_set_state (watch, GST_STATE_PLAYING);
  AWAIT (g_atomic_int_get (&handler_entered));
  let_flow (watch, 50);
  g_mutex_unlock (&gate);

  guint64 rendered = end_stream (watch);

  check_series (watch);
  assert_count (test_count_in (watch->profiles, "sink"), rendered);
}
GST_END_TEST;

static void
add_tests (TCase *tcase)
{
  tcase_add_test (tcase, test_plain_fields);
  tcase_add_test (tcase, test_profiles_add_up_with_the_graph_in_the_first);
  tcase_add_test (tcase, test_final_comes_before_error);
  tcase_add_test (tcase, test_final_comes_on_a_plain_stop);
  tcase_add_test (tcase, test_an_empty_final_has_the_verdict_of_the_run);
  tcase_add_test (tcase, test_seeking_and_running_again_count_each_buffer_once);
  tcase_add_test (tcase, test_pipelines_of_one_name_stay_apart);
  tcase_add_test (tcase, test_filters_hold);
  tcase_add_test (tcase, test_an_unread_bus_is_bounded_and_loses_nothing);
  tcase_add_test (tcase, test_messages_that_are_kept_are_not_unread);
  tcase_add_test (tcase, test_an_unread_bus_keeps_no_pipeline_alive);
  tcase_add_test (tcase, test_a_stuck_handler_holds_up_no_media);
}

int
main (void)
{
  return test_main ("messages", add_tests);
}
