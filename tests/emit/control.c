/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Steering the profiler, and changing the pipeline, while it runs. */

#include "branch.h"

/* The loop tests run once with each. */
enum {
  WITH_TRACER,
  WITH_ELEMENT,
  N_EMITTERS
};

/* Starts an endless pipeline, and a profiler that is quiet until told. */
static TestWatch *
start (gint kind, gpointer *emitter)
{
  *emitter = kind == WITH_TRACER ? test_tracer_start (NULL) : NULL;

  TestWatch *watch = test_watch_new (ENDLESS " ! %s name=p ! tee name=t ! "
                                             "fakesink name=sink",
      kind == WITH_TRACER ? "identity" : "profileelement");

  if (kind == WITH_ELEMENT)
    *emitter = test_watch_element (watch, "p");
  g_object_set (*emitter, "interval", G_MAXINT, "summary", FALSE, NULL);
  test_watch_set_state (watch, GST_STATE_PLAYING);
  if (kind == WITH_ELEMENT)
    test_watch_next (watch);
  return watch;
}

static gchar *
dump_graph (gpointer emitter)
{
  gchar *graph = NULL;

  g_signal_emit_by_name (emitter, "dump-graph", &graph);
  return graph;
}

GST_START_TEST (test_capture_and_dump_on_demand)
{
  gpointer emitter;
  g_autoptr (TestWatch) watch = start (__i__, &emitter);

  let_flow (watch, 10);
  g_signal_emit_by_name (emitter, "capture-profile");
  fail_if (test_watch_next (watch)->final);
  fail_unless (test_count_in (watch->profiles, "sink") >= 10);

  g_autofree gchar *graph = dump_graph (emitter);
  guint64 rendered = end_stream (watch);

  fail_unless (strstr (graph, "digraph") && strstr (graph, "fakesink"));
  assert_count (test_count_in (watch->profiles, "sink"), rendered);
  test_watch_stop (watch);
  fail_if (dump_graph (emitter));
}
GST_END_TEST;

GST_START_TEST (test_the_interval_changes_at_once)
{
  gpointer emitter;
  g_autoptr (TestWatch) watch = start (__i__, &emitter);

  g_object_set (emitter, "interval", 2, NULL);
  for (guint i = 0; i < 5; i++)
    fail_if (test_watch_next (watch)->final);
}
GST_END_TEST;

GST_START_TEST (test_a_pause_of_profiling_is_left_out)
{
  gpointer emitter;
  g_autoptr (TestWatch) watch = start (__i__, &emitter);
  guint before = watch->profiles->len;

  let_flow (watch, 10);
  g_object_set (emitter, "enabled", FALSE, NULL);
  g_object_set (emitter, "interval", 1, NULL);
  let_flow (watch, 52);
  test_watch_read_pending (watch);
  assert_count (watch->profiles->len, before);

  g_object_set (emitter, "enabled", TRUE, NULL);
  let_flow (watch, 12);
  fail_if (test_watch_next (watch)->final);

  guint64 rendered = end_stream (watch);
  guint64 counted = test_count_in (watch->profiles, "sink");

  fail_unless (counted >= 20 && counted <= rendered - 50);
}
GST_END_TEST;

GST_START_TEST (test_the_tracer_is_listed)
{
  GstTracer *tracer = test_tracer_start ("interval=250");
  GList *tracers = gst_tracing_get_active_tracers ();
  guint interval;

  fail_unless (g_list_find (tracers, tracer) != NULL);
  g_list_free_full (tracers, gst_object_unref);
  g_object_get (tracer, "interval", &interval, NULL);
  assert_count (interval, 250);
}
GST_END_TEST;

static gint dumping;

static gpointer
keep_dumping (gpointer tracer)
{
  while (g_atomic_int_get (&dumping)) {
    g_free (dump_graph (tracer));
    g_usleep (10000);
  }
  return NULL;
}

GST_START_TEST (test_branches_come_and_go_while_graphs_are_dumped)
{
  gpointer tracer;
  g_autoptr (TestWatch) watch = start (WITH_TRACER, &tracer);

  dumping = TRUE;

  GThread *dumper = g_thread_new (NULL, keep_dumping, tracer);

  g_object_set (tracer, "interval", 20, NULL);
  for (guint i = 0; i < 200; i++)
    cycle_branch (watch, i);
  g_atomic_int_set (&dumping, FALSE);
  g_thread_join (dumper);

  guint64 rendered = end_stream (watch);

  assert_count (test_count_in (watch->profiles, "sink"), rendered);

  /* Only what is known to be gone is ever folded. */
  g_autoptr (GpProfile) total = test_sum (watch->profiles, NULL);

  for (guint i = 0; i < total->elements->len; i++) {
    const GpElement *element = gp_profile_element (total, i);

    fail_unless (g_str_has_prefix (element->name, "branch-") ==
            ((element->flags & (GP_ELEMENT_GONE | GP_ELEMENT_FOLDED)) ==
                GP_ELEMENT_GONE),
        "%s has the flags %x", element->name, element->flags);
  }
}
GST_END_TEST;

#define TEE_WITHOUT_QUEUES \
  "fakesrc ! tee name=t ! fakesink name=a t. ! fakesink"

GST_START_TEST (test_a_stall_is_announced_at_once_and_once)
{
  test_stderr_divert ();
  GstTracer *tracer = test_tracer_start ("interval=1h,stall-timeout=0");
  g_autoptr (TestWatch) watch = test_watch_new (TEE_WITHOUT_QUEUES);

  /* A slow start must not count as a stall of its own. */
  gst_element_set_state (watch->pipeline, GST_STATE_PLAYING);
  gst_element_get_state (
      test_watch_element (watch, "a"), NULL, NULL, GST_CLOCK_TIME_NONE);
  g_object_set (tracer, "stall-timeout", 50, NULL);
  fail_unless (test_watch_next (watch)->stall != NULL);
  g_usleep (150000);
  test_watch_read_pending (watch);
  assert_count (watch->profiles->len, 1);

  g_signal_emit_by_name (tracer, "capture-profile");
  fail_unless (test_watch_next (watch)->stall != NULL);
  test_watch_stop (watch);

  g_autofree gchar *printed = test_stderr_restore ();

  fail_unless (last_of (watch->profiles)->final);
  fail_unless (last_of (watch->profiles)->stall != NULL);
  assert_count (test_count_text (printed, " is stalled: "), 1);
}
GST_END_TEST;

GST_START_TEST (test_a_finished_pipeline_is_silent)
{
  test_tracer_start ("interval=5,stall-timeout=20,summary=false");
  g_autoptr (TestWatch) watch =
      test_watch_new ("fakesrc num-buffers=3 ! fakesink");

  test_watch_play_through (watch);

  guint at_eos = watch->profiles->len;

  g_usleep (100000);
  test_watch_stop (watch);
  assert_count (watch->profiles->len, at_eos);
}
GST_END_TEST;

static void
add_tests (TCase *tcase)
{
  tcase_add_loop_test (tcase, test_capture_and_dump_on_demand, 0, N_EMITTERS);
  tcase_add_loop_test (tcase, test_the_interval_changes_at_once, 0, N_EMITTERS);
  tcase_add_loop_test (
      tcase, test_a_pause_of_profiling_is_left_out, 0, N_EMITTERS);
  tcase_add_test (tcase, test_the_tracer_is_listed);
  tcase_add_test (tcase, test_branches_come_and_go_while_graphs_are_dumped);
  tcase_add_test (tcase, test_a_stall_is_announced_at_once_and_once);
  tcase_add_test (tcase, test_a_finished_pipeline_is_silent);
}

int
main (void)
{
  return test_main ("control", add_tests);
}
