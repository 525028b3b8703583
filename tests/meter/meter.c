/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The meter is the shared library's and the takes are this program's own copy,
 * as they are the plugin's in a profiled process. */

#include <gst/check/gstcheck.h>
#include <gst/graphprofile/graphprofile.h>

#include "span/attachment.h"

#define MS GST_MSECOND
#define NOW GST_CLOCK_TIME_NONE
#define IN_ORDER GST_GRAPH_PROFILE_METER_IN_ORDER

static const gchar *const two_channels[] = { "boxes", "scores", NULL };

static GstGraphProfileMeter *meter;
static GstElement *element;
static GpProfile *total;

static void
begin (const gchar *const *channels, guint capacity)
{
  meter = gst_graph_profile_meter_new (channels, capacity, NULL);
  element = gst_object_ref_sink (gst_bin_new ("net"));
  total = gp_profile_new ("pipeline");
  fail_unless (gst_graph_profile_meter_attach (meter, element, NULL, NULL));
}

static void
finish (void)
{
  g_clear_object (&meter);
  g_clear_object (&element);
  g_clear_pointer (&total, gp_profile_free);
}

static const GpSpan *
take (gboolean final)
{
  g_autoptr (GpProfile) profile = gp_profile_new ("pipeline");

  gp_attachment_take (element, "/pipeline/net", final, profile);
  gp_profile_merge (total, profile);
  return total->spans->pdata[0];
}

static void
start (guint64 key, GstClockTime time)
{
  gst_graph_profile_meter_add_start (meter, key, time, 100);
}

static void
end (const gchar *channel, guint64 key, GstClockTime time)
{
  fail_unless (
      gst_graph_profile_meter_add_end (meter, channel, key, time, NULL));
}

static gint
refusal_of_end (const gchar *channel, guint64 key, GstClockTime time)
{
  g_autoptr (GError) error = NULL;

  fail_if (gst_graph_profile_meter_add_end (meter, channel, key, time, &error));
  fail_unless (error->domain == GST_GRAPH_PROFILE_ERROR);
  return error->code;
}

static GstClockTime
mean (gboolean clear)
{
  return gst_graph_profile_meter_get_mean (meter, clear);
}

GST_START_TEST (mean_is_of_whole_frames)
{
  begin (two_channels, 4);
  start (7, 0);
  start (8, 10 * MS);
  end ("scores", 7, 30 * MS);
  end ("boxes", 8, 15 * MS);
  fail_unless_equals_uint64 (mean (FALSE), GST_CLOCK_TIME_NONE);
  end ("scores", 8, 20 * MS);
  fail_unless_equals_uint64 (mean (FALSE), 10 * MS);
  end ("boxes", 7, 25 * MS);
  fail_unless_equals_uint64 (mean (TRUE), 20 * MS);
  fail_unless_equals_uint64 (mean (FALSE), GST_CLOCK_TIME_NONE);
  fail_unless_equals_uint64 (take (FALSE)->latency.total_ns, 40 * MS);
}
GST_END_TEST

GST_START_TEST (appears_as_a_span)
{
  const GpSpan *span;

  begin (two_channels, 4);
  start (IN_ORDER, 0);
  start (IN_ORDER, 10 * MS);
  end ("boxes", IN_ORDER, 5 * MS);
  end ("boxes", IN_ORDER, 15 * MS);
  end ("scores", IN_ORDER, 8 * MS);
  end ("scores", IN_ORDER, 18 * MS);
  g_clear_object (&meter);

  span = take (FALSE);
  fail_unless_equals_string (span->name, "net:device");
  fail_unless_equals_string (span->from, "/pipeline/net");
  fail_unless (span->metered);
  fail_unless_equals_uint64 (span->flow.bytes, 200);
  fail_unless_equals_uint64 (span->busy_ns, 16 * MS);
  fail_unless_equals_uint64 (span->lifetime_ns, 18 * MS);
  fail_unless_equals_string (
      g_array_index (span->ends, GpSpanEnd, 0).name, "boxes");
  fail_unless_equals_uint64 (
      g_array_index (span->ends, GpSpanEnd, 0).latency.max_ns, 5 * MS);
}
GST_END_TEST

GST_START_TEST (times_may_be_told_afterwards)
{
  const GpSpan *span;

  /* Every 20 ms, a slow frame and two quick ones that start and end in it. */
  static const guint passages[][2] = { { 2, 3 }, { 5, 6 }, { 0, 10 } };

  begin (NULL, 4);
  for (guint64 i = 0; i < 900; i++) {
    start (i, (i / 3 * 20 + passages[i % 3][0]) * MS);
    end (NULL, i, (i / 3 * 20 + passages[i % 3][1]) * MS);
    if (i % 200 == 199)
      take (FALSE);
  }

  span = take (TRUE);
  fail_unless_equals_uint64 (span->busy_ns, 3000 * MS);
  fail_unless_equals_uint64 (span->lifetime_ns, 5990 * MS);
  fail_unless_equals_uint64 (span->gaps, 299);
  fail_unless_equals_uint64 (span->in_flight_max, 2);
}
GST_END_TEST

GST_START_TEST (mistakes_are_errors_and_change_nothing)
{
  begin (two_channels, 4);
  fail_unless_equals_int (
      refusal_of_end ("boxes", IN_ORDER, 0), GST_GRAPH_PROFILE_ERROR_NO_START);
  start (IN_ORDER, 10 * MS);
  fail_unless_equals_int (refusal_of_end ("masks", IN_ORDER, 11 * MS),
      GST_GRAPH_PROFILE_ERROR_UNKNOWN_CHANNEL);
  fail_unless_equals_int (refusal_of_end (NULL, IN_ORDER, 11 * MS),
      GST_GRAPH_PROFILE_ERROR_UNKNOWN_CHANNEL);
  fail_unless_equals_int (refusal_of_end ("boxes", IN_ORDER, 9 * MS),
      GST_GRAPH_PROFILE_ERROR_TOO_EARLY);
  fail_unless_equals_int (
      refusal_of_end ("boxes", 0, 11 * MS), GST_GRAPH_PROFILE_ERROR_NO_START);
  end ("boxes", IN_ORDER, 12 * MS);
  end ("scores", IN_ORDER, 13 * MS);

  start (1, 20 * MS);
  end ("boxes", 1, 21 * MS);
  fail_unless_equals_int (
      refusal_of_end ("boxes", 1, 22 * MS), GST_GRAPH_PROFILE_ERROR_NO_START);
  fail_unless_equals_uint64 (mean (FALSE), 3 * MS);
  fail_if (gst_graph_profile_meter_attach (meter, element, "again", NULL));
}
GST_END_TEST

GST_START_TEST (impossible_meters_are_refused)
{
  static const gchar *const twice[] = { "boxes", "boxes", NULL };
  g_autoptr (GError) error = NULL;
  g_autofree gchar *commas = g_strnfill (64, ',');
  g_auto (GStrv) too_many = g_strsplit (commas, ",", -1);

  fail_if (gst_graph_profile_meter_new (NULL, 0, NULL));
  fail_if (gst_graph_profile_meter_new (NULL, G_MAXUINT, NULL));
  fail_if (gst_graph_profile_meter_new (twice, 4, NULL));
  fail_if (
      gst_graph_profile_meter_new ((const gchar *const *) too_many, 4, &error));
  fail_unless_equals_string (
      error->message, "A meter has at most 64 channels, not 65");
}
GST_END_TEST

GST_START_TEST (lost_frames_shift_no_others)
{
  const GpSpan *span;

  begin (NULL, 2);
  /* One is pushed out, one has its key used again, and one is reported. */
  for (guint64 i = 0; i < 3; i++)
    start (IN_ORDER, i * MS);
  fail_unless_equals_int (refusal_of_end (NULL, IN_ORDER, 5 * MS),
      GST_GRAPH_PROFILE_ERROR_NO_START);
  end (NULL, IN_ORDER, 6 * MS);
  end (NULL, IN_ORDER, 7 * MS);

  start (1, 10 * MS);
  start (1, 20 * MS);
  end (NULL, 1, 25 * MS);

  start (IN_ORDER, 30 * MS);
  start (IN_ORDER, 40 * MS);
  gst_graph_profile_meter_add_loss (meter, IN_ORDER);
  end (NULL, IN_ORDER, 45 * MS);

  span = take (FALSE);
  fail_unless_equals_uint64 (span->incomplete, 3);
  fail_unless_equals_uint64 (span->latency.count, 4);
  fail_unless_equals_uint64 (span->latency.min_ns, 5 * MS);
  fail_unless_equals_uint64 (span->latency.max_ns, 5 * MS);
}
GST_END_TEST

GST_START_TEST (profiling_does_not_change_its_answers)
{
  begin (NULL, 2);
  start (1, 0);
  fail_unless_equals_uint64 (take (TRUE)->incomplete, 1);
  end (NULL, 1, 5 * MS);
  g_clear_object (&element);
  start (2, 10 * MS);
  end (NULL, 2, 25 * MS);
  fail_unless_equals_uint64 (mean (FALSE), 10 * MS);
}
GST_END_TEST

GST_START_TEST (one_span_for_each_name)
{
  g_autoptr (GpProfile) profile = gp_profile_new ("pipeline");

  begin (NULL, 2);
  for (guint i = 0; i < 5; i++) {
    g_autoptr (GstGraphProfileMeter) other =
        gst_graph_profile_meter_new (NULL, 1, NULL);

    fail_unless (
        gst_graph_profile_meter_attach (other, element, "upload", NULL));
  }
  gp_attachment_take (element, "/pipeline/bin/net", FALSE, profile);
  fail_unless_equals_int (profile->spans->len, 2);
  fail_unless_equals_string (
      ((GpSpan *) profile->spans->pdata[1])->name, "bin/net:upload");
}
GST_END_TEST

#define THREADS 4
#define FRAMES_A_THREAD 5000

static gpointer
pass_frames (gpointer data)
{
  guint64 key = GPOINTER_TO_UINT (data);

  for (guint i = 0; i < FRAMES_A_THREAD; i++) {
    start (key, NOW);
    if (!gst_graph_profile_meter_add_end (meter, NULL, key, NOW, NULL))
      break;
  }
  return NULL;
}

GST_START_TEST (threads_lose_no_frame)
{
  GThread *threads[THREADS];
  const GpSpan *span;

  begin (NULL, THREADS * FRAMES_A_THREAD);
  for (guint i = 0; i < THREADS; i++)
    threads[i] = g_thread_new ("frames", pass_frames, GUINT_TO_POINTER (i));
  for (guint i = 0; i < 200; i++) {
    take (FALSE);
    mean (TRUE);
  }
  for (guint i = 0; i < THREADS; i++)
    g_thread_join (threads[i]);

  span = take (TRUE);
  fail_unless_equals_uint64 (
      span->latency.count + span->incomplete, THREADS * FRAMES_A_THREAD);
  fail_unless (span->in_flight_max <= THREADS);
}
GST_END_TEST

static Suite *
meter_suite (void)
{
  Suite *suite = suite_create ("meter");
  TCase *tests = tcase_create ("meter");

  suite_add_tcase (suite, tests);
  tcase_add_checked_fixture (tests, NULL, finish);
  tcase_add_test (tests, mean_is_of_whole_frames);
  tcase_add_test (tests, appears_as_a_span);
  tcase_add_test (tests, times_may_be_told_afterwards);
  tcase_add_test (tests, mistakes_are_errors_and_change_nothing);
  tcase_add_test (tests, impossible_meters_are_refused);
  tcase_add_test (tests, lost_frames_shift_no_others);
  tcase_add_test (tests, profiling_does_not_change_its_answers);
  tcase_add_test (tests, one_span_for_each_name);
  tcase_add_test (tests, threads_lose_no_frame);
  return suite;
}

GST_CHECK_MAIN (meter)
