/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Checks the verdict on pipelines with a planted cause. To run one of them, and
 * read its verdict:
 *
 *   CK_RUN_CASE=tee-branch meson test -C build -v verdict-limits */

#include <sched.h>

#include "accuracy/harness/runner.h"
#include "cases.h"
#include "report/verdict/verdict.h"

#define STALL_TIMEOUT_MS 200
#define MAX_RUNS 4
/* A thread that had no core for this share of a run is a cause of its own. */
#define SPOILING_SHARE 0.1

typedef struct {
  /* What was wrong; empty if nothing. */
  GString *faults;
  /* The timeline shows that the machine was too busy for the premise. */
  gboolean spoilt;
} Outcome;

static void
halve_costs (GstElement *element)
{
  static const gchar *const costs[] = { "sleep", "compute", "service",
    "delay" };

  for (gsize i = 0; i < G_N_ELEMENTS (costs); i++) {
    guint cost_us;

    if (!g_object_class_find_property (G_OBJECT_GET_CLASS (element), costs[i]))
      continue;
    g_object_get (element, costs[i], &cost_us, NULL);
    g_object_set (element, costs[i], cost_us / 2, NULL);
  }
}

/* With the costs of the element @halved cut in half, unless that is NULL. */
static GtTrial *
run (const GtCase *planted, const gchar *halved, Outcome *outcome)
{
  GtTrial *trial = gt_trial_new (planted->launch);

  if (halved)
    halve_costs (gt_trial_get (trial, halved));
  (planted->script ? planted->script : gt_trial_play_to_end) (trial);
  gt_trial_finish (trial, NULL);

  const GtTimeline *timeline = trial->timeline;
  outcome->spoilt |= !planted->on_one_core &&
      (gdouble) timeline->most_starved_ns > SPOILING_SHARE *
              (gdouble) (timeline->stopped_ns - timeline->started_ns);
  return trial;
}

static void
check_verdict (const GtCase *planted, const GpProfile *profile, GString *faults)
{
  g_autoptr (GpVerdict) verdict = gp_verdict_new (profile);
  const gchar *kind = gp_verdict_kind_name (verdict->kind);
  const gchar *element = verdict->element ? verdict->element->name : "nothing";

  g_print ("%s: %s\n", planted->name, verdict->text);
  if (!g_str_equal (kind, planted->kind) || !g_str_equal (element, "cause"))
    g_string_append_printf (faults, "It is %s at %s. ", kind, element);
  for (guint i = 0; planted->phrases[i]; i++) {
    if (!strstr (verdict->text, planted->phrases[i]))
      g_string_append_printf (faults, "It lacks '%s'. ", planted->phrases[i]);
  }
}

static gdouble
speed_of (const GtTrial *trial)
{
  const GtActor *sink = gt_timeline_find (trial->timeline, "sink");

  return gt_timeline_rate (trial->timeline, sink->inputs, TRUE).high;
}

static void
check_halving (const GtCase *planted, const GtTrial *whole, Outcome *outcome)
{
  g_autoptr (GtTrial) mended = run (planted, "cause", outcome);
  g_autoptr (GtTrial) in_vain = run (planted, planted->innocent, outcome);
  gdouble gain = speed_of (mended) / speed_of (whole);
  gdouble vain_gain = speed_of (in_vain) / speed_of (whole);

  if (!(gain > 1.25 && vain_gain < 1.15))
    g_string_append_printf (outcome->faults,
        "Halving the cause gives %.2f times the speed, and %s %.2f. ", gain,
        planted->innocent, vain_gain);
}

static void
keep_to_one_core (void)
{
  cpu_set_t cores;

  CPU_ZERO (&cores);
  CPU_SET (sched_getcpu (), &cores);
  fail_unless (sched_setaffinity (0, sizeof cores, &cores) == 0);
}

/* One wrong run may be a hiccup that no clock of the thread's shows, such as a
 * virtual machine's losing its core. */
GST_START_TEST (limit_is_found)
{
  const GtCase *planted = &gt_limit_cases[__i__];
  guint wrong = 0;

  if (planted->on_one_core)
    keep_to_one_core ();
  gt_init (NULL, NULL);
  if (!gt_has_elements (planted->launch))
    return;
  for (guint i = 0; i < MAX_RUNS; i++) {
    g_autoptr (GString) faults = g_string_new (NULL);
    Outcome outcome = { faults };
    g_autoptr (GtTrial) trial = run (planted, NULL, &outcome);

    check_verdict (planted, trial->profile, faults);
    if (planted->innocent && faults->len == 0)
      check_halving (planted, trial, &outcome);
    if (faults->len == 0)
      return;
    g_printerr ("%s%s: %s\n", planted->name,
        outcome.spoilt ? " (spoilt by load)" : "", faults->str);
    wrong += !outcome.spoilt;
    fail_if (wrong == 3, "%s", faults->str);
  }
  g_printerr ("%s: the machine is too busy to tell\n", planted->name);
}
GST_END_TEST

/* The timeout is short, so that a loaded machine may run into it at start-up,
 * before the planted stall. Then the pipeline is run again. */
GST_START_TEST (stall_is_explained)
{
  const GtCase *planted = &gt_stall_cases[__i__];
  g_autoptr (GString) faults = g_string_new (NULL);

  gt_init ("stall-timeout=" G_STRINGIFY (STALL_TIMEOUT_MS), NULL);
  if (!gt_has_elements (planted->launch))
    return;
  for (guint i = 0; i < MAX_RUNS; i++) {
    g_autoptr (GtTrial) trial = gt_trial_new (planted->launch);

    gst_element_set_state (trial->pipeline, GST_STATE_PLAYING);
    gt_trial_await_stall (trial);
    gt_trial_finish (trial, NULL);
    g_string_truncate (faults, 0);
    check_verdict (planted, trial->stalled, faults);
    /* So is the whole run, which ended in it. */
    check_verdict (planted, trial->profile, faults);
    if (faults->len == 0)
      return;
  }
  fail ("%s", faults->str);
}
GST_END_TEST

GST_START_TEST (standstill_is_no_stall)
{
  const GtCase *still = &gt_standstill_cases[__i__];

  gt_init ("stall-timeout=" G_STRINGIFY (STALL_TIMEOUT_MS), NULL);
  for (guint i = 0; i < MAX_RUNS; i++) {
    Outcome outcome = { NULL };
    g_autoptr (GtTrial) trial = run (still, NULL, &outcome);

    if (!trial->stalled)
      return;
  }
  fail ("a stall was reported");
}
GST_END_TEST

int
main (int argc, char **argv)
{
  SRunner *runner = srunner_create (NULL);
  Suite *limits = suite_create ("limits");
  Suite *stalls = suite_create ("stalls");

  for (gint i = 0; gt_limit_cases[i].name; i++)
    gt_suite_add (limits, gt_limit_cases[i].name, limit_is_found, i);
  for (gint i = 0; gt_stall_cases[i].name; i++)
    gt_suite_add (stalls, gt_stall_cases[i].name, stall_is_explained, i);
  for (gint i = 0; gt_standstill_cases[i].name; i++)
    gt_suite_add (
        stalls, gt_standstill_cases[i].name, standstill_is_no_stall, i);
  srunner_add_suite (runner, limits);
  srunner_add_suite (runner, stalls);
  return gt_run_suite (runner, argv[1]);
}
