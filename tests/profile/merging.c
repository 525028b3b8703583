/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gst/check/gstcheck.h>

#include "profile/graph.h"
#include "profile/parts.h"
#include "sample.h"

#define N_SEEDS 40

/* What must add up, whatever happens to the rows. */
typedef struct {
  guint64 buffers;
  guint64 work_ns;
  guint64 dropped;
  guint64 timed;
  guint64 frames;
  guint64 started;
  guint64 ended;
} Totals;

static void
count_origins (Totals *totals, const GArray *origins)
{
  for (guint i = 0; origins && i < origins->len; i++)
    totals->frames += g_array_index (origins, GpOrigin, i).frames;
}

static void
count (Totals *totals, const GpProfile *profile)
{
  for (guint i = 0; i < profile->elements->len; i++) {
    const GpElement *element = gp_profile_element (profile, i);

    if (element->flags & GP_ELEMENT_BIN)
      continue;
    totals->buffers +=
        gp_element_buffers_in (element) + gp_element_buffers_out (element);
    totals->work_ns += gp_element_thread_time (element).work_ns;
    totals->dropped += element->dropped;
    totals->timed += element->time.count;
    count_origins (totals, element->origins);
  }
  for (guint i = 0; i < profile->spans->len; i++) {
    const GpSpan *span = g_ptr_array_index (profile->spans, i);

    totals->started += span->started;
    count_origins (totals, span->origins);
    for (guint j = 0; j < span->ends->len; j++)
      totals->ended += g_array_index (span->ends, GpSpanEnd, j).latency.count;
  }
}

static void
assert_totals (const GpProfile *profile, const Totals *expected)
{
  Totals totals = { 0 };

  count (&totals, profile);
  fail_unless (memcmp (&totals, expected, sizeof totals) == 0);
}

static GpProfile *
some_profile (GRand *rand)
{
  guint first = g_rand_int_range (rand, 0, 20);

  return sample_profile (rand, "p", first, g_rand_int_range (rand, 0, 20));
}

static void
mark_gone (GpProfile *profile)
{
  for (guint i = 0; i < profile->elements->len; i++)
    gp_profile_element (profile, i)->flags |= GP_ELEMENT_GONE;
}

GST_START_TEST (test_a_copy_is_the_same)
{
  for (guint seed = 0; seed < N_SEEDS; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    g_autoptr (GpProfile) profile = some_profile (rand);

    sample_add_stall (rand, profile);

    g_autoptr (GpProfile) copy = gp_profile_copy (profile);

    assert_same_profile (copy, profile);
  }
}
GST_END_TEST;

/* So profiles that were merged while they waited give the same whole run. */
GST_START_TEST (test_grouping_does_not_matter_and_no_count_is_lost)
{
  for (guint seed = 0; seed < N_SEEDS; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    g_autoptr (GpProfile) a = some_profile (rand);
    g_autoptr (GpProfile) b = some_profile (rand);
    g_autoptr (GpProfile) c = some_profile (rand);
    g_autoptr (GpProfile) in_turn = gp_profile_copy (a);
    Totals expected = { 0 };

    count (&expected, a);
    count (&expected, b);
    count (&expected, c);
    gp_profile_merge (in_turn, b);
    gp_profile_merge (in_turn, c);
    gp_profile_merge (b, c);
    gp_profile_merge (a, b);
    assert_same_profile (a, in_turn);
    assert_totals (a, &expected);
  }
}
GST_END_TEST;

GST_START_TEST (test_an_element_outlives_the_one_whose_path_it_took)
{
  for (guint gone = 0; gone < 2; gone++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (gone);
    g_autoptr (GpProfile) both = sample_profile (rand, "p", 0, 2);
    g_autoptr (GpProfile) last = sample_profile (rand, "p", 0, 1);

    gp_string_set (&gp_profile_element (both, 1)->path,
        gp_profile_element (both, 0)->path);
    gp_profile_element (both, gone)->flags |= GP_ELEMENT_GONE;

    g_autoptr (GpProfile) total = gp_profile_copy (both);

    assert_equals_int (total->elements->len, 1);
    fail_if (gp_profile_element (total, 0)->flags & GP_ELEMENT_GONE);

    mark_gone (last);
    gp_profile_merge (total, last);
    fail_unless (gp_profile_element (total, 0)->flags & GP_ELEMENT_GONE);
  }
}
GST_END_TEST;

GST_START_TEST (test_an_element_that_was_folded_on_leaving_is_gone)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GpProfile) total = sample_profile (rand, "p", 0, 1000);
  g_autoptr (GpProfile) last = gp_profile_copy (total);

  mark_gone (last);
  gp_profile_fold_gone (last);
  gp_profile_merge (total, last);
  gp_profile_fold_gone (total);
  fail_unless (total->elements->len <= 256);
}
GST_END_TEST;

GST_START_TEST (test_a_pad_keeps_the_caps_and_link_that_its_buffers_had)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GpProfile) total = sample_profile (rand, "p", 0, 2);
  g_autoptr (GpProfile) stopped = sample_profile (rand, "p", 0, 2);
  GpPad *pad = gp_element_pad (gp_profile_element (total, 0), 0);
  GpPad *bare = gp_element_pad (gp_profile_element (stopped, 0), 0);

  pad->flow.buffers = 1;
  bare->flags = GP_PAD_SOURCE;
  gp_string_clear (&bare->caps);
  gp_string_clear (&bare->next_element);
  gp_profile_merge (total, stopped);
  assert_equals_string (pad->caps, "video/x-raw, width=(int)1");
  assert_equals_string (pad->next_element, "/p/e1");
}
GST_END_TEST;

/* A branch that is gone, and what it leaves at a mixer that stays. */
static GpProfile *
passing_branch (GRand *rand, guint index)
{
  GpProfile *profile = sample_profile (rand, "p", 4 * index + 10, 4);
  g_autoptr (GpProfile) staying = sample_profile (rand, "p", 0, 2);
  GpElement *mixer = gp_profile_element (staying, 1);
  GpSpan *span = g_ptr_array_index (staying->spans, 0);
  const GpElement *source = gp_profile_element (profile, 0);

  gp_string_set (&gp_element_pad (mixer, 0)->name, source->name);
  gp_string_set (
      &g_array_index (mixer->origins, GpOrigin, 0).source, source->path);
  gp_string_set (&g_array_index (span->ends, GpSpanEnd, 0).name, source->name);
  mark_gone (profile);
  gp_profile_merge (profile, staying);
  return profile;
}

GST_START_TEST (test_folding_bounds_what_is_gone_and_loses_no_count)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  g_autoptr (GpProfile) total = gp_profile_new ("p");
  Totals expected = { 0 };

  for (guint i = 0; i < 300; i++) {
    g_autoptr (GpProfile) branch = passing_branch (rand, i);

    count (&expected, branch);
    gp_profile_merge (total, branch);
    gp_profile_fold_gone (total);
    fail_unless (total->elements->len <= 2 + 256);
    assert_totals (total, &expected);
  }

  const GpElement *mixer = gp_profile_find_element (total, "/p/e1");

  fail_unless (mixer->pads->len <= 67);
  fail_unless (mixer->origins->len <= 65 + 256);
  fail_unless (total->spans->len <= 65 + 256);
  for (guint i = 0; i < total->spans->len; i++)
    fail_unless (((GpSpan *) total->spans->pdata[i])->ends->len <= 129);
}
GST_END_TEST;

static gchar *
list_order (const GpProfile *profile)
{
  g_autoptr (GpGraph) graph = gp_graph_new (profile);
  const GPtrArray *order = gp_graph_order (graph);
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < order->len; i++) {
    if (gp_element_is_listed (order->pdata[i]))
      g_string_append_printf (
          names, "%s ", gp_graph_name (graph, order->pdata[i]));
  }
  return g_string_free (names, FALSE);
}

GST_START_TEST (test_order_follows_the_data_and_names_do_not_clash)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autoptr (GpProfile) profile = sample_profile (rand, "p", 4, 5);

  gp_string_set (&gp_profile_element (profile, 2)->name,
      gp_profile_element (profile, 0)->name);
  for (guint i = 0; i < 20; i++) {
    gpointer moved = g_ptr_array_steal_index (
        profile->elements, g_rand_int_range (rand, 0, 5));

    g_ptr_array_add (profile->elements, moved);

    g_autofree gchar *order = list_order (profile);

    assert_equals_string (order, "e4 e5/e4 e7 e8 ");
  }
}
GST_END_TEST;

GST_START_TEST (test_a_filter_matches_names_and_bins)
{
  const gchar *const include[] = { "e5", "?7", "e8", NULL };
  const gchar *const exclude[] = { "/p/*8", NULL };
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autoptr (GpProfile) profile = sample_profile (rand, "p", 4, 5);

  gp_profile_filter (profile, include, exclude);

  g_autofree gchar *order = list_order (profile);

  assert_equals_string (order, "e6 e7 ");
}
GST_END_TEST;

static Suite *
merging_suite (void)
{
  Suite *suite = suite_create ("merging");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_a_copy_is_the_same);
  tcase_add_test (tests, test_grouping_does_not_matter_and_no_count_is_lost);
  tcase_add_test (tests, test_an_element_outlives_the_one_whose_path_it_took);
  tcase_add_test (tests, test_an_element_that_was_folded_on_leaving_is_gone);
  tcase_add_test (
      tests, test_a_pad_keeps_the_caps_and_link_that_its_buffers_had);
  tcase_add_test (tests, test_folding_bounds_what_is_gone_and_loses_no_count);
  tcase_add_test (tests, test_order_follows_the_data_and_names_do_not_clash);
  tcase_add_test (tests, test_a_filter_matches_names_and_bins);
  return suite;
}

GST_CHECK_MAIN (merging);
