/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Compares every figure with the truth, on each scenario. To run some of them:
 *
 *   CK_RUN_CASE=deep meson test -C build accuracy-queues
 *
 * GT_SEEDS=N tries that many random graphs. */

#include "harness/runner.h"
#include "scenarios.h"

#define DEFAULT_SEEDS 30

static GPtrArray *scenarios;

static void
check (const GtScenario *scenario)
{
  gt_init (scenario->settings, NULL);
  if (!gt_scenario_can_run (scenario))
    return;

  g_autofree gchar *faults = gt_scenario_check (scenario);
  if (faults)
    g_printerr ("%s", faults);
  fail_if (faults != NULL, "figures differ from the timeline");
}

GST_START_TEST (scenario_matches_timeline)
{
  check (g_ptr_array_index (scenarios, __i__));
}
GST_END_TEST

GST_START_TEST (random_graph_matches_timeline)
{
  g_autofree gchar *name = g_strdup_printf ("seed %d", __i__);
  g_autofree gchar *launch = gt_random_launch (__i__);

  check (&(GtScenario){ name, launch });
}
GST_END_TEST

static Suite *
group_suite (const GtGroup *group)
{
  Suite *suite = suite_create (group->name);

  for (const GtScenario *next = group->scenarios; next->name; next++) {
    gint index = (gint) scenarios->len;

    g_ptr_array_add (scenarios, (gpointer) next);
    gt_suite_add (suite, next->name, scenario_matches_timeline, index);
  }
  return suite;
}

static Suite *
random_suite (void)
{
  Suite *suite = suite_create ("random");
  TCase *test = tcase_create ("graphs");
  const gchar *seeds = g_getenv ("GT_SEEDS");

  tcase_add_loop_test (test, random_graph_matches_timeline, 0,
      seeds ? (gint) g_ascii_strtoll (seeds, NULL, 10) : DEFAULT_SEEDS);
  suite_add_tcase (suite, test);
  return suite;
}

int
main (int argc, char **argv)
{
  SRunner *runner = srunner_create (random_suite ());

  scenarios = g_ptr_array_new ();
  for (const GtGroup *group = gt_groups; group->name; group++)
    srunner_add_suite (runner, group_suite (group));
  return gt_run_suite (runner, argv[1]);
}
