/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Memory stays flat, with the default settings and a bus that nobody reads. */

#include <glib/gstdio.h>
#include <malloc.h>

#include "branch.h"

#define CYCLES 10000
#define BUFFERS 100000000
#define MAX_GROWTH_KIB 1024

static gint64
heap_kib (void)
{
  struct mallinfo2 heap = mallinfo2 ();

  return (gint64) (heap.uordblks + heap.hblkhd) / 1024;
}

static void
assert_flat (gint64 warm_kib)
{
  gint64 growth_kib = heap_kib () - warm_kib;

  g_print ("the heap grew by %" G_GINT64_FORMAT " KiB\n", growth_kib);
  fail_unless (growth_kib < MAX_GROWTH_KIB);
}

/* GStreamer's own messages would pile up too. */
static GstBusSyncReply
pass_profiles_only (GstBus *bus, GstMessage *message, gpointer data)
{
  if (GST_MESSAGE_TYPE (message) & (GST_MESSAGE_ELEMENT | GST_MESSAGE_EOS))
    return GST_BUS_PASS;
  gst_message_unref (message);
  return GST_BUS_DROP;
}

GST_START_TEST (test_branches_come_and_go)
{
  GstTracer *tracer = test_tracer_start ("interval=100");
  g_autoptr (TestWatch) watch =
      test_watch_new (ENDLESS " ! tee name=t ! fakesink name=sink");
  gint64 warm_kib = 0;

  gst_bus_set_sync_handler (watch->bus, pass_profiles_only, NULL, NULL);
  test_watch_set_state (watch, GST_STATE_PLAYING);
  for (guint i = 1; i <= CYCLES; i++) {
    cycle_branch (watch, i);
    if (i == CYCLES / 4 || i == CYCLES) {
      g_signal_emit_by_name (tracer, "capture-profile");
      g_usleep (G_USEC_PER_SEC / 2);
    }
    if (i == CYCLES / 4)
      warm_kib = heap_kib ();
  }
  assert_flat (warm_kib);

  guint64 rendered = end_stream (watch);

  assert_count (test_count_in (watch->profiles, "sink"), rendered);
  test_stderr_divert ();
  test_watch_stop (watch);

  g_autofree gchar *summary = test_stderr_restore ();

  fail_unless (test_count_text (summary, "\n") < 300);
}
GST_END_TEST;

GST_START_TEST (test_pipelines_and_their_threads_come_and_go)
{
  g_autofree gchar *params = g_strconcat ("file=", test_path ("run.pb"), NULL);
  gint64 warm_kib = 0;

  test_tracer_start (params);
  test_stderr_divert ();
  for (guint i = 0; i < CYCLES; i++) {
    g_autoptr (TestWatch) watch = test_watch_new (
        "fakesrc num-buffers=3 ! queue ! profileelement ! fakesink name=sink");

    test_watch_play_through (watch);
    g_thread_pool_stop_unused_threads ();
    if (i == CYCLES / 10)
      warm_kib = heap_kib ();
  }
  assert_flat (warm_kib);
  g_free (test_stderr_restore ());

  g_autoptr (GPtrArray) profiles = test_read_profiles (test_path ("run.pb"));

  assert_count (test_count_in (profiles, "sink"), 3 * CYCLES);
}
GST_END_TEST;

GST_START_TEST (test_a_hundred_million_buffers)
{
  test_tracer_start ("interval=100");
  g_autoptr (TestWatch) watch = test_watch_new (
      "fakesrc num-buffers=%d ! identity ! fakesink name=sink", BUFFERS);
  GstElement *sink = test_watch_element (watch, "sink");
  gint64 warm_kib = 0;

  test_watch_set_state (watch, GST_STATE_PLAYING);
  while (rendered_by (sink) < BUFFERS) {
    g_usleep (G_USEC_PER_SEC);
    if (!warm_kib && rendered_by (sink) > BUFFERS / 10)
      warm_kib = heap_kib ();
  }
  assert_flat (warm_kib);
  test_watch_until (watch, GST_MESSAGE_EOS);
  assert_count (test_count_in (watch->profiles, "sink"), BUFFERS);
}
GST_END_TEST;

static void
add_tests (TCase *tcase)
{
  tcase_set_timeout (tcase, 1800);
  tcase_add_test (tcase, test_branches_come_and_go);
  tcase_add_test (tcase, test_pipelines_and_their_threads_come_and_go);
  tcase_add_test (tcase, test_a_hundred_million_buffers);
}

int
main (void)
{
  return test_main ("soak", add_tests);
}
