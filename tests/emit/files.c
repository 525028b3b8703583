/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* file= and dot-dir=, in good times and bad. */

#include <fcntl.h>
#include <glib/gstdio.h>
#include <glob.h>
#include <sys/resource.h>

#include "common.h"

#define COUNTED "fakesrc num-buffers=%u ! %s ! fakesink name=sink"

static GstTracer *
start_tracer (const gchar *key, const gchar *path, const gchar *more)
{
  g_autofree gchar *params =
      g_strdup_printf ("summary=false,%s=%s,%s", key, path, more);

  return test_tracer_start (params);
}

static guint64
size_of (const gchar *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 ? status.st_size : 0;
}

static guint64
count_in_file (const gchar *path)
{
  g_autoptr (GPtrArray) profiles = test_read_profiles (path);

  fail_unless (last_of (profiles)->final);
  return test_count_in (profiles, "sink");
}

static void
run_to_the_end (TestWatch *watch)
{
  test_watch_play_through (watch);
  test_watch_stop (watch);
}

static TestWatch *
counted_with_file (guint count, const gchar *path)
{
  g_autofree gchar *element =
      g_strdup_printf ("profileelement summary=false file=%s", path);

  return test_watch_new (COUNTED, count, element);
}

GST_START_TEST (test_the_tracer_replaces_a_file_and_puts_all_pipelines_in_it)
{
  const gchar *path = test_path ("run é.binarypb");
  g_autofree gchar *junk = g_strnfill (100000, 'x');

  g_file_set_contents (path, junk, -1, NULL);
  start_tracer ("file", path, "");
  for (guint count = 10; count <= 30; count += 10) {
    g_autoptr (TestWatch) watch = test_watch_new (COUNTED, count, "identity");

    run_to_the_end (watch);
  }
  assert_count (count_in_file (path), 60);
}
GST_END_TEST;

GST_START_TEST (test_an_element_goes_on_with_its_own_file_only)
{
  const gchar *path = test_path ("run.binarypb");
  g_autoptr (TestWatch) first = counted_with_file (10, path);
  g_autoptr (TestWatch) second = counted_with_file (7, path);

  run_to_the_end (first);
  run_to_the_end (first);
  assert_count (count_in_file (path), 20);
  run_to_the_end (second);
  assert_count (count_in_file (path), 7);
  run_to_the_end (first);
  assert_count (count_in_file (path), 10);
}
GST_END_TEST;

GST_START_TEST (test_emitters_with_one_path_get_a_file_each)
{
  g_autofree gchar *second = g_strdup_printf ("run.%d.binarypb", getpid ());
  g_autofree gchar *third = g_strdup_printf ("run.%d-2.binarypb", getpid ());
  const gchar *paths[] = { test_path ("run.binarypb"), test_path (second),
    test_path (third) };
  TestWatch *watches[G_N_ELEMENTS (paths)];

  test_stderr_divert ();
  for (guint i = 0; i < G_N_ELEMENTS (paths); i++) {
    watches[i] = counted_with_file (10 + i, paths[0]);
    test_watch_play_through (watches[i]);
    AWAIT (size_of (paths[i]) > 0);
  }
  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    test_watch_free (watches[i]);

  g_autofree gchar *printed = test_stderr_restore ();

  assert_count (test_count_text (printed, "\n"), 2);
  fail_unless (strstr (printed, second) && strstr (printed, third));
  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    assert_count (count_in_file (paths[i]), 10 + i);
}
GST_END_TEST;

GST_START_TEST (test_rotated_files_stand_alone)
{
  gboolean limited = __i__;
  g_autoptr (TestWatch) watch =
      test_watch_new (ENDLESS " ! fakesink name=sink");
  guint64 counted = 0;
  glob_t files;

  g_file_set_contents (test_path ("run-part000900.pb"), "old", -1, NULL);
  g_file_set_contents (test_path ("run-party.txt"), "other", -1, NULL);
  start_tracer ("file", test_path ("run.pb"),
      limited ? "interval=2,file-max-size=8k,file-count=3"
              : "interval=2,file-max-size=8k");
  test_watch_set_state (watch, GST_STATE_PLAYING);
  while (!limited && size_of (test_path ("run-part000005.pb")) == 0)
    test_watch_next (watch);
  while (limited && watch->profiles->len < 100)
    test_watch_next (watch);

  guint64 rendered = end_stream (watch);

  test_watch_stop (watch);
  fail_unless_equals_int (glob (test_path ("run*.pb"), 0, NULL, &files), 0);
  for (gsize i = 0; i < files.gl_pathc; i++) {
    g_autoptr (GPtrArray) profiles = test_read_profiles (files.gl_pathv[i]);
    const GpElement *source = test_element (profiles->pdata[0], "src");

    fail_unless (size_of (files.gl_pathv[i]) <= 8192);
    fail_unless_equals_string (source->factory, "fakesrc");
    fail_unless_equals_int (last_of (profiles)->final, i == files.gl_pathc - 1);
    counted += test_count_in (profiles, "sink");
  }
  if (limited)
    assert_count (files.gl_pathc, 3);
  else
    assert_count (counted, rendered);
  fail_unless (size_of (test_path ("run-party.txt")) > 0);
  globfree (&files);
}
GST_END_TEST;

GST_START_TEST (test_what_cannot_be_written_gives_one_line)
{
  const struct {
    const gchar *key, *path, *cause;
  } cases[] = {
    { "file", test_path ("missing/run.binarypb"), g_strerror (ENOENT) },
    { "file", test_path (""), g_strerror (EISDIR) },
    { "file", "/dev/full", g_strerror (ENOSPC) },
    { "file", test_path ("pipe"), "nothing is reading it" },
    { "dot-dir", test_path ("pipe/graphs"), g_strerror (ENOTDIR) },
  };

  fail_unless_equals_int (mkfifo (test_path ("pipe"), 0600), 0);
  test_stderr_divert ();
  start_tracer (cases[__i__].key, cases[__i__].path, "interval=2");

  g_autoptr (TestWatch) watch =
      test_watch_new (ENDLESS " ! fakesink name=sink");

  test_watch_set_state (watch, GST_STATE_PLAYING);
  let_flow (watch, 20);

  guint64 rendered = end_stream (watch);

  test_watch_stop (watch);

  g_autofree gchar *printed = test_stderr_restore ();

  assert_count (test_count_in (watch->profiles, "sink"), rendered);
  assert_count (test_count_text (printed, "\n"), 1);
  fail_unless (strstr (printed, cases[__i__].path) &&
          strstr (printed, cases[__i__].cause),
      "%s", printed);
}
GST_END_TEST;

GST_START_TEST (test_nothing_is_lost_if_room_comes_back)
{
  const gchar *path = test_path ("run.binarypb");
  g_autoptr (TestWatch) watch =
      test_watch_new (ENDLESS " ! fakesink name=sink");
  GstElement *sink = test_watch_element (watch, "sink");
  struct rlimit ample;

  /* check notes each assertion in a file, so none is made under the limit. */
  getrlimit (RLIMIT_FSIZE, &ample);
  test_stderr_divert ();
  start_tracer ("file", path, "interval=2");
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 3000, ample.rlim_max });
  gst_element_set_state (watch->pipeline, GST_STATE_PLAYING);
  while (size_of (path) < 3000 || rendered_by (sink) < 50)
    g_usleep (1000);
  setrlimit (RLIMIT_FSIZE, &ample);

  guint64 rendered = end_stream (watch);

  test_watch_stop (watch);
  g_free (test_stderr_restore ());
  assert_count (count_in_file (path), rendered);
}
GST_END_TEST;

GST_START_TEST (test_a_blocked_file_holds_up_neither_media_nor_bus)
{
  const gchar *path = test_path ("pipe");
  g_autoptr (TestWatch) watch =
      test_watch_new (ENDLESS " ! fakesink name=sink");

  fail_unless_equals_int (mkfifo (path, 0600), 0);

  int reader = open (path, O_RDWR | O_NONBLOCK);

  while (write (reader, "x", 1) == 1)
    ;
  test_stderr_divert ();
  start_tracer ("file", path, "interval=2");
  test_watch_set_state (watch, GST_STATE_PLAYING);
  let_flow (watch, 50);
  fail_if (test_watch_next (watch)->final);

  guint64 rendered = end_stream (watch);

  test_watch_stop (watch);

  g_autofree gchar *printed = test_stderr_restore ();

  assert_count (test_count_in (watch->profiles, "sink"), rendered);
  assert_count (test_count_text (printed, "is blocked or slow"), 1);
  /* The write now fails, and SIGPIPE must not end the process. */
  test_stderr_divert ();
  close (reader);
  AWAIT (size_of (test_path ("stderr")) > 0);
  g_free (test_stderr_restore ());
}
GST_END_TEST;

GST_START_TEST (test_the_graph_is_kept_whole_and_ends_as_the_whole_run)
{
  const gchar *path = test_path ("new/graphs/a_b.dot");
  GstTracer *tracer =
      start_tracer ("dot-dir", test_path ("new/graphs"), "interval=2");
  g_autoptr (TestWatch) watch =
      test_watch_new (ENDLESS " ! fakesink name=sink");
  g_autofree gchar *last = NULL;
  g_autofree gchar *whole = NULL;
  glob_t files;

  gst_element_set_name (watch->pipeline, "a/b");
  test_watch_set_state (watch, GST_STATE_PLAYING);
  AWAIT (size_of (path) > 0);
  for (guint i = 0; i < 50; i++) {
    g_autofree gchar *graph = NULL;

    let_flow (watch, 1);
    fail_unless (g_file_get_contents (path, &graph, NULL, NULL));
    fail_unless (strstr (graph, "digraph") && g_str_has_suffix (graph, "}\n"));
  }
  end_stream (watch);
  g_signal_emit_by_name (tracer, "dump-graph", &whole);
  test_watch_stop (watch);

  fail_unless (g_file_get_contents (path, &last, NULL, NULL));
  fail_unless (g_str_equal (last, whole));
  glob (test_path ("new/graphs/*"), 0, NULL, &files);
  assert_count (files.gl_pathc, 1);
  globfree (&files);
}
GST_END_TEST;

static void
add_tests (TCase *tcase)
{
  tcase_add_test (
      tcase, test_the_tracer_replaces_a_file_and_puts_all_pipelines_in_it);
  tcase_add_test (tcase, test_an_element_goes_on_with_its_own_file_only);
  tcase_add_test (tcase, test_emitters_with_one_path_get_a_file_each);
  tcase_add_loop_test (tcase, test_rotated_files_stand_alone, 0, 2);
  tcase_add_loop_test (tcase, test_what_cannot_be_written_gives_one_line, 0, 5);
  tcase_add_test (tcase, test_nothing_is_lost_if_room_comes_back);
  tcase_add_test (tcase, test_a_blocked_file_holds_up_neither_media_nor_bus);
  tcase_add_test (
      tcase, test_the_graph_is_kept_whole_and_ends_as_the_whole_run);
}

int
main (void)
{
  return test_main ("files", add_tests);
}
