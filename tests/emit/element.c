/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* profileelement: what passes through it, when it emits, and its pad. */

#include <gst/check/gstharness.h>

#include "common.h"

#define ELEMENT "profileelement name=p summary=false"

static GstHarness *
harness_new (const gchar *properties)
{
  g_autofree gchar *description = g_strconcat (ELEMENT " ", properties, NULL);
  GstHarness *harness = gst_harness_new_parse (description);

  gst_harness_set_src_caps_str (harness, "x-any/thing");
  return harness;
}

GST_START_TEST (test_a_buffer_leaves_as_it_came)
{
  GstHarness *harness = harness_new ("");
  GstBuffer *in = gst_harness_create_buffer (harness, 16);
  g_autoptr (GstBuffer) out = gst_harness_push_and_pull (harness, in);
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (harness->sinkpad);
  gpointer state = NULL;

  fail_unless (out == in && gst_buffer_is_writable (out));
  fail_if (gst_buffer_iterate_meta (out, &state));
  fail_unless (
      gst_structure_has_name (gst_caps_get_structure (caps, 0), "x-any/thing"));
  /* stream-start, caps and segment. */
  assert_count (gst_harness_events_received (harness), 3);
  gst_harness_teardown (harness);
}
GST_END_TEST;

static GstBufferList *received_list;

static GstFlowReturn
receive_list (GstPad *pad, GstObject *parent, GstBufferList *list)
{
  received_list = list;
  return GST_FLOW_CUSTOM_SUCCESS;
}

GST_START_TEST (test_a_list_stays_whole)
{
  GstHarness *harness = harness_new ("");
  GstBufferList *list = gst_buffer_list_new ();

  for (guint i = 0; i < 3; i++)
    gst_buffer_list_add (list, gst_buffer_new ());
  gst_pad_set_chain_list_function (harness->sinkpad, receive_list);
  fail_unless_equals_int (
      gst_pad_push_list (harness->srcpad, list), GST_FLOW_CUSTOM_SUCCESS);
  fail_unless (received_list == list && gst_buffer_list_is_writable (list));
  gst_buffer_list_unref (list);
  gst_harness_teardown (harness);
}
GST_END_TEST;

GST_START_TEST (test_downstream_answers_the_allocation_query)
{
  GstHarness *harness = harness_new ("");
  g_autoptr (GstElement) element =
      gst_harness_find_element (harness, "profileelement");
  g_autoptr (GstPad) pad = gst_element_request_pad_simple (element, "profile");
  g_autoptr (GstCaps) caps = gst_caps_new_empty_simple ("x-any/thing");
  g_autoptr (GstQuery) query = gst_query_new_allocation (caps, TRUE);
  GType api = GST_REFERENCE_TIMESTAMP_META_API_TYPE;

  gst_harness_add_propose_allocation_meta (harness, api, NULL);
  fail_unless (gst_pad_peer_query (harness->srcpad, query));
  fail_unless (gst_query_find_allocation_meta (query, api, NULL));
  gst_element_release_request_pad (element, pad);
  gst_harness_teardown (harness);
}
GST_END_TEST;

/* Returns a checksum of a clip made with @between among its elements. */
static gchar *
make_clip (const gchar *between)
{
  g_autoptr (TestWatch) watch = test_watch_new (
      "videotestsrc pattern=ball num-buffers=20 ! " FRAMES " %s ! tee name=t "
      "! queue ! jpegenc %s ! avimux %s ! filesink location=%s "
      "t. ! queue ! videoflip method=clockwise ! fakesink",
      between, between, between, test_path ("clip.avi"));
  g_autofree gchar *data = NULL;
  gsize size;

  test_watch_play_through (watch);
  test_watch_stop (watch);
  fail_unless (
      g_file_get_contents (test_path ("clip.avi"), &data, &size, NULL));
  fail_unless (size > 10000);
  return g_compute_checksum_for_data (G_CHECKSUM_SHA256, (guchar *) data, size);
}

GST_START_TEST (test_the_media_is_bit_identical)
{
  g_autofree gchar *plain = make_clip ("");
  g_autofree gchar *with_element = make_clip ("! profileelement summary=false");

  test_tracer_start ("interval=1,summary=false");

  g_autofree gchar *with_tracer = make_clip ("");

  fail_unless_equals_string (with_element, plain);
  fail_unless_equals_string (with_tracer, plain);
}
GST_END_TEST;

GST_START_TEST (test_a_demuxer_pulls_through_it_unless_it_has_a_profile_pad)
{
  g_free (make_clip (""));

  for (guint with_pad = 0; with_pad < 2; with_pad++) {
    g_autoptr (TestWatch) watch = test_watch_new (
        "filesrc location=%s ! " ELEMENT " ! avidemux ! fakesink name=sink %s",
        test_path ("clip.avi"), with_pad ? "p.profile ! fakesink" : "");
    g_autoptr (GstPad) pad =
        gst_element_get_static_pad (test_watch_element (watch, "p"), "sink");

    test_watch_play_through (watch);
    fail_unless_equals_int (
        GST_PAD_MODE (pad), with_pad ? GST_PAD_MODE_PUSH : GST_PAD_MODE_PULL);
    assert_count (test_count_in (watch->profiles, "sink"), 20);
  }
}
GST_END_TEST;

static void
push_at (TestWatch *watch, GstClockTime timestamp)
{
  g_autoptr (GstBuffer) buffer = gst_buffer_new_allocate (NULL, 1, NULL);
  GstElement *sink = test_watch_element (watch, "sink");
  guint64 before = rendered_by (sink);
  GstFlowReturn flow;

  GST_BUFFER_PTS (buffer) = timestamp;
  g_signal_emit_by_name (
      test_watch_element (watch, "src"), "push-buffer", buffer, &flow);
  AWAIT (rendered_by (sink) > before);
}

GST_START_TEST (test_it_emits_at_the_first_buffer_and_on_stream_time)
{
  static const guint times_s[] = { 7, 60, 106, 107, 150, 207, 3, 102, 103 };
  g_autoptr (TestWatch) watch = test_watch_new (
      "appsrc name=src format=time ! " ELEMENT " interval=100000 "
      "stall-timeout=0 ! fakesink name=sink");

  gst_element_set_state (watch->pipeline, GST_STATE_PLAYING);
  for (gsize i = 0; i < G_N_ELEMENTS (times_s); i++) {
    push_at (watch, times_s[i] * GST_SECOND);
    if (times_s[i] % 100 == 7 || times_s[i] == 103) {
      test_watch_next (watch);
      assert_count (test_count_in (watch->profiles, "p"), i + 1);
    }
  }
  end_stream (watch);
  assert_count (watch->profiles->len, 5);
  fail_unless_equals_string (last_of (watch->profiles)->emitter, "p");
  fail_unless (GST_MESSAGE_SRC (watch->messages->pdata[0]) ==
      GST_OBJECT (test_watch_element (watch, "p")));
}
GST_END_TEST;

GST_START_TEST (test_it_emits_on_wall_time_if_asked_or_without_timestamps)
{
  for (guint timed = 0; timed < 2; timed++) {
    g_autoptr (TestWatch) watch = test_watch_new (
        "appsrc name=src format=time ! " ELEMENT " interval=5 stall-timeout=0 "
        "interval-clock=%s ! fakesink name=sink",
        timed ? "wall" : "stream");

    gst_element_set_state (watch->pipeline, GST_STATE_PLAYING);
    push_at (watch, timed ? 0 : GST_CLOCK_TIME_NONE);
    for (guint i = 0; i < 4; i++)
      fail_if (test_watch_next (watch)->final);
  }
}
GST_END_TEST;

GST_START_TEST (test_the_pad_makes_a_file)
{
  const gchar *path = test_path ("pad.binarypb");
  g_autoptr (TestWatch) watch = test_watch_new (
      "videotestsrc num-buffers=300 ! " FRAMES " ! " ELEMENT " interval=100 ! "
      "fakesink name=sink p.profile ! filesink location=%s",
      path);

  for (guint run = 0; run < 2; run++) {
    test_watch_play_through (watch);
    test_watch_stop (watch);

    g_autoptr (GPtrArray) profiles = test_read_profiles (path);

    fail_unless (profiles->len >= 2 && last_of (profiles)->final);
    assert_count (test_count_in (profiles, "sink"), 300);
  }
  assert_count (test_count_in (watch->profiles, "sink"), 600);
}
GST_END_TEST;

GST_START_TEST (test_a_blocked_pad_holds_up_no_media_and_loses_nothing)
{
  const gchar *path = test_path ("pad.binarypb");
  g_autoptr (TestWatch) watch =
      test_watch_new (ENDLESS " ! " ELEMENT " interval=1 ! fakesink name=sink "
                              "p.profile ! filesink location=%s",
          path);
  g_autoptr (GstPad) pad =
      gst_element_get_static_pad (test_watch_element (watch, "p"), "profile");
  gulong probe = gst_pad_add_probe (pad,
      GST_PAD_PROBE_TYPE_BLOCK | GST_PAD_PROBE_TYPE_BUFFER, NULL, NULL, NULL);

  test_watch_set_state (watch, GST_STATE_PLAYING);
  AWAIT (gst_pad_is_blocking (pad));
  let_flow (watch, 50);
  gst_pad_remove_probe (pad, probe);

  guint64 rendered = end_stream (watch);

  test_watch_stop (watch);

  g_autoptr (GPtrArray) profiles = test_read_profiles (path);

  assert_count (test_count_in (profiles, "sink"), rendered);
}
GST_END_TEST;

GST_START_TEST (test_the_pad_hinders_no_preroll_seek_or_eos)
{
  static const gchar *const cases[] = {
    "enabled=false p.profile ! fakesink",
    "p.profile ! queue ! fakesink sync=true",
    "p.profile ! fakesink num-buffers=1",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TestWatch) watch = test_watch_new (
        "videotestsrc ! " FRAMES " ! p.sink p.src ! fakesink " ELEMENT " %s",
        cases[i]);
    gint64 position;

    test_watch_set_state (watch, GST_STATE_PAUSED);
    fail_unless (gst_element_seek (watch->pipeline, 1, GST_FORMAT_TIME,
        GST_SEEK_FLAG_FLUSH, GST_SEEK_TYPE_SET, GST_SECOND, GST_SEEK_TYPE_SET,
        5 * GST_SECOND));
    test_watch_set_state (watch, GST_STATE_PAUSED);
    fail_unless (gst_element_query_position (
        watch->pipeline, GST_FORMAT_TIME, &position));
    assert_count (position, GST_SECOND);
    test_watch_play_through (watch);
  }
}
GST_END_TEST;

GST_START_TEST (test_marks_make_a_span_and_an_end_posts_nothing)
{
  g_autoptr (TestWatch) watch = test_watch_new (
      "videotestsrc num-buffers=10 ! " FRAMES " ! " ELEMENT " span-start=net ! "
      "identity sleep-time=2000 ! profileelement span-end=net ! fakesink");

  test_watch_play_through (watch);
  for (guint i = 0; i < watch->profiles->len; i++)
    fail_unless_equals_string (
        ((GpProfile *) watch->profiles->pdata[i])->emitter, "p");

  g_autoptr (GpProfile) sum = test_sum (watch->profiles, NULL);

  assert_count (sum->spans->len, 1);

  const GpSpan *span = sum->spans->pdata[0];

  fail_unless_equals_string (span->name, "net");
  assert_count (span->flow.buffers, 10);
  fail_unless (span->latency.total_ns >= 20 * GST_MSECOND);
}
GST_END_TEST;

GST_START_TEST (test_all_emitters_see_each_buffer_and_one_prints)
{
  static const gchar *const emitters[] = { "graphprofile", "a", "b" };

  test_stderr_divert ();
  test_tracer_start ("interval=3");
  g_autoptr (TestWatch) watch =
      test_watch_new ("videotestsrc num-buffers=500 ! " FRAMES
                      " ! profileelement name=a ! queue name=unique ! "
                      "profileelement name=b interval=70 ! fakesink name=sink");

  test_watch_play_through (watch);
  test_watch_stop (watch);

  g_autofree gchar *printed = test_stderr_restore ();

  assert_count (test_count_text (printed, "\nunique "), 1);
  for (gsize i = 0; i < G_N_ELEMENTS (emitters); i++) {
    g_autoptr (GpProfile) sum = test_sum (watch->profiles, emitters[i]);

    fail_unless (sum->final);
    assert_count (gp_element_buffers_in (test_element (sum, "sink")), 500);
  }
}
GST_END_TEST;

GST_START_TEST (test_it_sees_a_branch_that_starts_before_it)
{
  g_autoptr (GString) chain = g_string_new (NULL);

  for (guint i = 0; i < 100; i++)
    g_string_append (chain, " ! identity");

  g_autoptr (TestWatch) watch =
      test_watch_new ("fakesrc num-buffers=1 ! " ELEMENT " %s ! fakesink "
                      "fakesrc num-buffers=50 ! fakesink name=sink",
          chain->str);

  test_watch_play_through (watch);
  assert_count (test_count_in (watch->profiles, "sink"), 50);
}
GST_END_TEST;

GST_START_TEST (test_it_can_join_and_leave_a_running_pipeline)
{
  g_autoptr (TestWatch) watch = test_watch_new (
      ENDLESS " ! tee name=t allow-not-linked=true ! fakesink name=sink");
  GstElement *branch = gst_parse_bin_from_description (
      ELEMENT " interval=5 ! fakesink async=false", TRUE, NULL);
  GstElement *tee = test_watch_element (watch, "t");

  test_watch_set_state (watch, GST_STATE_PLAYING);
  gst_bin_add (GST_BIN (watch->pipeline), branch);
  gst_element_sync_state_with_parent (branch);
  fail_unless (gst_element_link (tee, branch));
  while (test_count_in (watch->profiles, "sink") < 10)
    fail_if (test_watch_next (watch)->final);

  gst_element_unlink (tee, branch);
  let_flow (watch, 2);
  gst_element_set_state (branch, GST_STATE_NULL);
  test_watch_read_pending (watch);
  fail_unless (last_of (watch->profiles)->final);
  gst_bin_remove (GST_BIN (watch->pipeline), branch);
  let_flow (watch, 2);
}
GST_END_TEST;

static void
add_tests (TCase *tcase)
{
  tcase_add_test (tcase, test_a_buffer_leaves_as_it_came);
  tcase_add_test (tcase, test_a_list_stays_whole);
  tcase_add_test (tcase, test_downstream_answers_the_allocation_query);
  tcase_add_test (tcase, test_the_media_is_bit_identical);
  tcase_add_test (
      tcase, test_a_demuxer_pulls_through_it_unless_it_has_a_profile_pad);
  tcase_add_test (tcase, test_it_emits_at_the_first_buffer_and_on_stream_time);
  tcase_add_test (
      tcase, test_it_emits_on_wall_time_if_asked_or_without_timestamps);
  tcase_add_test (tcase, test_the_pad_makes_a_file);
  tcase_add_test (
      tcase, test_a_blocked_pad_holds_up_no_media_and_loses_nothing);
  tcase_add_test (tcase, test_the_pad_hinders_no_preroll_seek_or_eos);
  tcase_add_test (tcase, test_marks_make_a_span_and_an_end_posts_nothing);
  tcase_add_test (tcase, test_all_emitters_see_each_buffer_and_one_prints);
  tcase_add_test (tcase, test_it_sees_a_branch_that_starts_before_it);
  tcase_add_test (tcase, test_it_can_join_and_leave_a_running_pipeline);
}

int
main (void)
{
  return test_main ("element", add_tests);
}
