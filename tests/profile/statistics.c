/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gst/check/gstcheck.h>
#include <math.h>

#include "profile/histogram.h"

#define N_SEEDS 200
#define MAX_SAMPLES 500

static void
assert_near (gdouble value, gdouble expected, gdouble tolerance)
{
  g_assert_true (fabs (value - expected) <= tolerance * expected);
}

static gint
compare_samples (gconstpointer a, gconstpointer b)
{
  guint64 left = *(const guint64 *) a;
  guint64 right = *(const guint64 *) b;

  return (left > right) - (left < right);
}

/* From nanoseconds to minutes, spread narrowly or widely. */
static GArray *
make_samples (GRand *rand)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (guint64));
  gdouble low = g_rand_double_range (rand, 0, 30);
  gdouble high = low + g_rand_double_range (rand, 0.1, 10);

  for (gint i = g_rand_int_range (rand, 2, MAX_SAMPLES); i > 0; i--) {
    guint64 sample = (guint64) exp2 (g_rand_double_range (rand, low, high));

    g_array_append_val (samples, sample);
  }
  return samples;
}

/* Through a histogram that is taken at random times, as measuring does. */
static void
collect (GRand *rand, const GArray *samples, GpDistribution *whole)
{
  GpHistogram histogram = { 0 };
  GpBatch batch = { 0 };

  for (guint i = 0; i < samples->len; i++) {
    gp_histogram_add_through (
        &histogram, &batch, g_array_index (samples, guint64, i));
    if (i == samples->len - 1 || g_rand_int_range (rand, 0, 50) == 0) {
      GpDistribution part = { 0 };

      gp_histogram_add_batch (&histogram, &batch);
      gp_histogram_take (&histogram, &part);
      gp_distribution_merge (whole, &part);
      gp_distribution_clear (&part);
    }
  }
}

static void
check_against_sorted (
    const GpDistribution *whole, const guint64 *sorted, guint n)
{
  gdouble mean = 0;
  gdouble deviations = 0;

  for (guint i = 0; i < n; i++)
    mean += (gdouble) sorted[i];
  mean /= n;
  for (guint i = 0; i < n; i++)
    deviations += pow ((gdouble) sorted[i] - mean, 2);

  assert_equals_uint64 (whole->count, n);
  assert_equals_uint64 (whole->min_ns, sorted[0]);
  assert_equals_uint64 (whole->max_ns, sorted[n - 1]);
  assert_near (gp_distribution_mean (whole), mean, 1e-12);
  assert_near (gp_distribution_variance (whole), deviations / (n - 1), 1e-6);
  for (guint percent = 1; percent <= 100; percent++) {
    guint rank = (percent * n + 99) / 100;

    assert_near (gp_distribution_percentile (whole, percent),
        (gdouble) sorted[rank - 1], 0.016);
  }
}

GST_START_TEST (test_merged_intervals_give_the_figures_of_all_samples)
{
  for (guint seed = 0; seed < N_SEEDS; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    g_autoptr (GArray) samples = make_samples (rand);
    GpDistribution whole = { 0 };

    collect (rand, samples, &whole);
    g_array_sort (samples, compare_samples);
    check_against_sorted (
        &whole, &g_array_index (samples, guint64, 0), samples->len);
    gp_distribution_clear (&whole);
  }
}
GST_END_TEST;

GST_START_TEST (test_buckets_cover_all_values_without_overlap)
{
  for (guint bucket = 0; bucket < GP_N_BUCKETS; bucket++) {
    assert_equals_int (gp_bucket_of (gp_bucket_start (bucket)), bucket);
    assert_equals_int (gp_bucket_of (gp_bucket_start (bucket + 1) - 1), bucket);
  }
  assert_equals_int (gp_bucket_of (G_MAXUINT64), GP_N_BUCKETS - 1);
  /* Stored files depend on these. */
  assert_equals_int (GP_N_BUCKETS, 1184);
  assert_equals_uint64 (
      gp_bucket_start (500), (32 + 500 % 32) << (500 / 32 - 1));
}
GST_END_TEST;

GST_START_TEST (test_too_few_samples_give_no_figure)
{
  GpDistribution distribution = { 0 };
  GpMoments moments = { 0 };

  fail_unless (isnan (gp_distribution_mean (&distribution)));
  fail_unless (isnan (gp_distribution_percentile (&distribution, 50)));
  fail_unless (isnan (gp_moments_mean (&moments)));

  gp_distribution_add (&distribution, 1001);
  gp_moments_add (&moments, 3, 10);
  assert_near (gp_distribution_percentile (&distribution, 50), 1001, 0);
  fail_unless (isnan (gp_distribution_variance (&distribution)));
  fail_unless (isnan (gp_moments_variance (&moments)));
  gp_distribution_clear (&distribution);
}
GST_END_TEST;

GST_START_TEST (test_a_level_is_weighted_by_how_long_it_held)
{
  GpMoments first = { 0 };
  GpMoments second = { 0 };
  GpMoments whole = { 0 };

  gp_moments_add (&first, 10, 1);
  gp_moments_add (&second, 2, 3);
  gp_moments_merge (&whole, &first);
  gp_moments_merge (&whole, &(GpMoments){ 0 });
  gp_moments_merge (&whole, &second);

  assert_near (gp_moments_mean (&whole), 4, 0);
  assert_near (gp_moments_variance (&whole), (36 + 3 * 4) / 4.0 * 2, 1e-12);
  assert_near (whole.min, 2, 0);
  assert_near (whole.max, 10, 0);
}
GST_END_TEST;

static Suite *
statistics_suite (void)
{
  Suite *suite = suite_create ("statistics");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_merged_intervals_give_the_figures_of_all_samples);
  tcase_add_test (tests, test_buckets_cover_all_values_without_overlap);
  tcase_add_test (tests, test_too_few_samples_give_no_figure);
  tcase_add_test (tests, test_a_level_is_weighted_by_how_long_it_held);
  return suite;
}

GST_CHECK_MAIN (statistics);
