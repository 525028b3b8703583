/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The page's history, against the profiles that went into it. */

#include "report/html/history.h"

#include <gst/check/gstcheck.h>

#define LATENCY_FIGURE 2

static GpProfile *
make_profile (guint n_elements)
{
  GpProfile *profile = gp_profile_new ("pipeline");

  for (guint i = 0; i < n_elements; i++) {
    GpElement *element = gp_profile_add_element (profile);
    g_autofree gchar *name = g_strdup_printf ("element%u", i);

    element->name = g_ref_string_new (name);
    element->path = g_ref_string_new (name);
  }
  return profile;
}

/* Returns the latencies of the first element; the others have the same. */
static const GpDistribution *
next_second (GpProfile *profile, guint samples, guint64 latency_ns)
{
  profile->start_time_us = profile->end_time_us;
  profile->end_time_us += G_USEC_PER_SEC;
  for (guint i = 0; i < profile->elements->len; i++) {
    GpDistribution *latency = &gp_profile_element (profile, i)->latency;

    gp_distribution_clear (latency);
    for (guint j = 0; j < samples; j++)
      gp_distribution_add (latency, latency_ns);
  }
  return &gp_profile_element (profile, 0)->latency;
}

static const GArray *
latency_points (const GpCourse *course, const GpProfile *profile, guint index)
{
  GpRow row = gp_element_row (profile, gp_profile_element (profile, index));

  return gp_course_points (course, &row, LATENCY_FIGURE);
}

/* @seconds holds a GpDistribution, without buckets, for each second. */
static void
check_point (const GpPoint *point, const GpSlot *slot, const GArray *seconds)
{
  guint first = (guint) (slot->start_time_us / G_USEC_PER_SEC);
  guint end = first + (guint) (slot->duration_us / G_USEC_PER_SEC);
  GpDistribution all = { 0 };

  for (guint i = first; i < end; i++)
    gp_distribution_merge (&all, &g_array_index (seconds, GpDistribution, i));

  fail_unless (point->weight == (gdouble) all.count);
  fail_unless (point->total == all.total_ns / 1000);
  if (all.count > 0) {
    fail_unless (point->min == (gdouble) all.min_ns / 1000);
    fail_unless (point->max == (gdouble) all.max_ns / 1000);
  }
}

GST_START_TEST (test_points_sum_up_their_profiles)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);
  g_autoptr (GpProfile) profile = make_profile (1);
  g_autoptr (GArray) seconds =
      g_array_new (FALSE, FALSE, sizeof (GpDistribution));
  GpHistory *history = gp_history_new ();
  gdouble covered_us = 0;

  for (gint left = g_rand_int_range (random, 400, 9000); left > 0; left--) {
    GpDistribution sums =
        *next_second (profile, g_rand_int_range (random, 0, 4),
            1000 * (guint64) g_rand_int_range (random, 1, 100000));

    sums.buckets = NULL;
    sums.n_buckets = 0;
    g_array_append_val (seconds, sums);
    gp_history_add (history, profile);
    if (g_rand_int_range (random, 0, 500) == 0)
      gp_history_break (history);
  }

  const GpCourse *course = gp_history_find (history, "pipeline");
  const GArray *points = latency_points (course, profile, 0);

  fail_unless (course->slots->len <= 480);
  for (guint i = 0; i < course->slots->len; i++) {
    const GpSlot *slot = &g_array_index (course->slots, GpSlot, i);
    static const GpPoint absent = { 0 };

    check_point (
        i < points->len ? &g_array_index (points, GpPoint, i) : &absent, slot,
        seconds);
    covered_us += slot->duration_us;
  }
  fail_unless (covered_us == (gdouble) profile->end_time_us);
  gp_history_free (history);
}
GST_END_TEST;

GST_START_TEST (test_many_elements_get_fewer_slots)
{
  g_autoptr (GpProfile) profile = make_profile (4000);
  GpHistory *history = gp_history_new ();

  for (guint i = 0; i < 50; i++) {
    next_second (profile, 1, 1000);
    gp_history_add (history, profile);
  }

  const GpCourse *course = gp_history_find (history, "pipeline");

  fail_unless (latency_points (course, profile, 0)->len <= 16);
  fail_if (latency_points (course, profile, 3999));
  gp_history_free (history);
}
GST_END_TEST;

GST_START_TEST (test_short_remainder_joins_the_last_slot)
{
  g_autoptr (GpProfile) profile = make_profile (1);
  GpHistory *history = gp_history_new ();

  next_second (profile, 1, 1000);
  gp_history_add (history, profile);
  next_second (profile, 1, 9000);
  profile->end_time_us = profile->start_time_us + 1000;
  profile->sequence++;
  profile->final = TRUE;
  gp_history_add (history, profile);

  const GpCourse *course = gp_history_find (history, "pipeline");
  const GArray *points = latency_points (course, profile, 0);

  fail_unless_equals_int (course->slots->len, 1);
  fail_unless (g_array_index (points, GpPoint, 0).max == 9);
  gp_history_free (history);
}
GST_END_TEST;

static Suite *
history_suite (void)
{
  Suite *suite = suite_create ("history");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, test_points_sum_up_their_profiles, 0, 10);
  tcase_add_test (tests, test_many_elements_get_fewer_slots);
  tcase_add_test (tests, test_short_remainder_joins_the_last_slot);
  return suite;
}

GST_CHECK_MAIN (history)
