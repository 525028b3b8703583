/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What counts as a regression, on made-up runs of "source ! queue ! work". */

#include <gst/check/gstcheck.h>
#include <math.h>

#include "report/diff/output.h"

#define LIMIT_PERCENT 10
#define PERIOD_US 33333

typedef struct {
  /* The sink "work" takes time_us, give or take jitter_us, and once spike_us
   * more. Of all that, cpu_us a frame is on the CPU. */
  gdouble time_us;
  gdouble jitter_us;
  gdouble spike_us;
  gdouble cpu_us;
  /* CPU time a frame in the queue, and in threads that no hook sees. */
  gdouble queue_cpu_us;
  gdouble workers_us;
  /* A frame's wait for a core, and in the queue. */
  gdouble starved_us;
  gdouble queued_us;
  /* The default is PERIOD_US. */
  gdouble period_us;
  guint frames;
  gboolean live;
  /* "work" has a second input. */
  gboolean mixer;
  gboolean stalled;
} Run;

static GpElement *
add_element (GpProfile *profile, const gchar *name, GpElementFlags flags)
{
  GpElement *element = gp_profile_add_element (profile);

  element->name = g_ref_string_new (name);
  element->path = g_ref_string_new (name);
  element->flags = flags;
  return element;
}

static GpProfile *
make_profile (const gchar *name, Run run, GRand *random)
{
  GpProfile *profile = gp_profile_new (name);
  GpElement *queue = add_element (profile, "queue", GP_ELEMENT_THREADED);
  GpElement *work = add_element (profile, "work", GP_ELEMENT_SINK);
  GpPad *driver = gp_element_add_pad (queue);
  GpPad *input = gp_element_add_pad (work);
  gdouble frames_ns = 1000.0 * run.frames;

  add_element (
      profile, "source", GP_ELEMENT_SOURCE | (run.live ? GP_ELEMENT_LIVE : 0));
  profile->running_ns =
      (guint64) (frames_ns * (run.period_us ? run.period_us : PERIOD_US));
  profile->cores = 1;
  profile->process_cpu_ns =
      (guint64) (frames_ns * (run.cpu_us + run.workers_us));
  if (run.stalled)
    gp_profile_add_stall (profile);

  queue->queue = g_new0 (GpQueue, 1);
  queue->time_cpu_ns = (guint64) (frames_ns * run.queue_cpu_us);
  driver->name = g_ref_string_new ("src");
  driver->flags = GP_PAD_SOURCE | GP_PAD_DRIVER;
  driver->time.starved_ns = (guint64) (frames_ns * run.starved_us);
  input->name = g_ref_string_new ("sink");
  input->thread = driver->thread = 1;
  input->flow = driver->flow =
      (GpFlow){ run.frames, 0, run.frames, 0, profile->running_ns };
  work->time_cpu_ns = input->time.cpu_ns = (guint64) (frames_ns * run.cpu_us);

  for (guint i = 0; i < run.frames; i++) {
    gdouble time_us = run.time_us + (i == 0 ? run.spike_us : 0) +
        run.jitter_us * g_rand_double_range (random, -1, 1);

    gp_distribution_add (&work->time, (guint64) (1000 * time_us));
    gp_distribution_add (&queue->time, (guint64) (1000 * run.queue_cpu_us));
    gp_distribution_add (&queue->latency, (guint64) (1000 * run.queued_us));
  }
  gp_distribution_merge (&work->input_latency, &queue->latency);
  if (run.mixer)
    gp_element_add_pad (work)->name = g_ref_string_new ("other");
  return profile;
}

static GPtrArray *
new_side (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) gp_profile_free);
}

static guint
count_regressions (Run before, Run after, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GPtrArray) older = new_side ();
  g_autoptr (GPtrArray) newer = new_side ();

  g_ptr_array_add (older, make_profile ("pipeline0", before, random));
  g_ptr_array_add (newer, make_profile ("renamed", after, random));

  g_autoptr (GpComparison) comparison =
      gp_comparison_new (older, newer, LIMIT_PERCENT);
  fail_unless (comparison->n_compared > 0);
  return comparison->n_regressions;
}

#define RUN(...) \
  { \
    __VA_ARGS__, .frames = 100 \
  }

static const struct {
  const gchar *what;
  guint regressions;
  Run before;
  Run after;
} cases[] = {
  { "above the limit", 1, RUN (.time_us = 10000), RUN (.time_us = 11200) },
  { "below the limit", 0, RUN (.time_us = 10000), RUN (.time_us = 10800) },
  { "faster", 0, RUN (.time_us = 10000), RUN (.time_us = 1000) },
  { "too small", 0, RUN (.time_us = 2), RUN (.time_us = 15) },
  { "too small a part of a frame", 0, RUN (.time_us = 200),
      RUN (.time_us = 400) },
  { "the same, at a high rate", 1, RUN (.time_us = 200, .period_us = 500),
      RUN (.time_us = 400, .period_us = 500) },
  { "one hiccup", 0, RUN (.time_us = 1000),
      RUN (.time_us = 1000, .spike_us = 900000) },
  { "one sample", 0, { .time_us = 1000, .frames = 1 },
      { .time_us = 5000, .frames = 1 } },
  { "within the spread of long runs", 0,
      { .time_us = 10000, .jitter_us = 8000, .frames = 20000 },
      { .time_us = 12000, .jitter_us = 8000, .frames = 20000 } },
  { "uneven times, doubled", 1, RUN (.time_us = 5000, .jitter_us = 4000),
      RUN (.time_us = 10000, .jitter_us = 8000) },
  { "a busy machine", 0, RUN (.time_us = 10000, .cpu_us = 10000),
      RUN (.time_us = 45000, .cpu_us = 10000, .starved_us = 35000,
          .period_us = 45000) },
  { "more CPU on a busy machine, in time and cpu", 2,
      RUN (.time_us = 5000, .cpu_us = 5000),
      RUN (.time_us = 20000, .cpu_us = 10000, .starved_us = 10000) },
  { "more waiting on a machine as busy", 1,
      RUN (.time_us = 15000, .starved_us = 10000),
      RUN (.time_us = 20000, .starved_us = 10000) },
  { "more CPU, in a time that waiting blurs", 1,
      RUN (.time_us = 5000, .cpu_us = 2000, .jitter_us = 4000,
          .starved_us = 3000),
      RUN (.time_us = 7000, .cpu_us = 4000, .jitter_us = 4000,
          .starved_us = 3000) },
  { "a codec's threads on a busy machine", 0,
      RUN (.time_us = 9000, .cpu_us = 100, .workers_us = 9000,
          .period_us = 9500),
      RUN (.time_us = 27000, .cpu_us = 100, .workers_us = 9000,
          .starved_us = 200, .period_us = 27500) },
  { "the phase of a live mixer's inputs", 0,
      RUN (.queued_us = 2000, .live = TRUE, .mixer = TRUE),
      RUN (.queued_us = 30000, .live = TRUE, .mixer = TRUE) },
  { "more than that", 2, RUN (.queued_us = 2000, .live = TRUE, .mixer = TRUE),
      RUN (.queued_us = 70000, .live = TRUE, .mixer = TRUE) },
  { "a slightly slower CPU", 0, RUN (.time_us = 10000, .cpu_us = 10000),
      RUN (.time_us = 11200, .cpu_us = 11200) },
  { "more work in one element", 2,
      RUN (.time_us = 10000, .cpu_us = 10000, .queue_cpu_us = 4),
      RUN (.time_us = 13000, .cpu_us = 13000, .queue_cpu_us = 4) },
  { "a CPU that is slower for all", 0,
      RUN (.time_us = 10000, .cpu_us = 10000, .queue_cpu_us = 4),
      RUN (.time_us = 13000, .cpu_us = 13000, .queue_cpu_us = 5) },
  { "twice the work for all", 2,
      RUN (.time_us = 10000, .cpu_us = 10000, .queue_cpu_us = 4),
      RUN (.time_us = 20000, .cpu_us = 20000, .queue_cpu_us = 8) },
  { "a lower rate, at both", 2, RUN (.period_us = 20000),
      RUN (.period_us = 30000) },
  { "a higher rate", 0, RUN (.period_us = 30000), RUN (.period_us = 20000) },
  { "nothing arrives", 1, RUN (.time_us = 1000), { .frames = 0 } },
  { "backlog", 0, RUN (.queued_us = 1000), RUN (.queued_us = 90000) },
  { "live latency, in the queue and at the sink", 2,
      RUN (.queued_us = 1000, .live = TRUE),
      RUN (.queued_us = 90000, .live = TRUE) },
  { "a new stall", 1, RUN (.stalled = FALSE), RUN (.stalled = TRUE) },
  { "an old stall", 0, RUN (.stalled = TRUE), RUN (.stalled = TRUE) },
};

GST_START_TEST (test_what_is_a_regression)
{
  guint found = count_regressions (cases[__i__].before, cases[__i__].after, 1);

  fail_unless (found == cases[__i__].regressions, "%s: %u regressions",
      cases[__i__].what, found);
}
GST_END_TEST;

GST_START_TEST (test_chance_alone_is_none)
{
  for (guint32 seed = 0; seed < 500; seed++) {
    Run run = { .time_us = 10000, .jitter_us = 9000, .frames = 10 + seed % 50 };

    fail_unless_equals_int (count_regressions (run, run, seed), 0);
  }
}
GST_END_TEST;

GST_START_TEST (test_several_pipelines_pair_by_name)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GPtrArray) older = new_side ();
  g_autoptr (GPtrArray) newer = new_side ();
  Run fast = RUN (.time_us = 1000), slow = RUN (.time_us = 9000);

  g_ptr_array_add (older, make_profile ("a", fast, random));
  g_ptr_array_add (older, make_profile ("b", slow, random));
  g_ptr_array_add (older, make_profile ("gone", fast, random));
  g_ptr_array_add (newer, make_profile ("b", slow, random));
  g_ptr_array_add (newer, make_profile ("a", slow, random));

  g_autoptr (GpComparison) comparison =
      gp_comparison_new (older, newer, LIMIT_PERCENT);
  g_autoptr (GString) text = gp_comparison_to_text (comparison);

  fail_unless (g_str_has_prefix (text->str,
                   "1 regression above 10%:\n"
                   "  a: work: time_mean went from 1.00 ms to 9.00 ms (+800%)"),
      "%s", text->str);
  fail_unless (strstr (text->str, "gone is only in the old run") != NULL);
}
GST_END_TEST;

static Suite *
comparison_suite (void)
{
  Suite *suite = suite_create ("comparison");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (
      tests, test_what_is_a_regression, 0, G_N_ELEMENTS (cases));
  tcase_add_test (tests, test_chance_alone_is_none);
  tcase_add_test (tests, test_several_pipelines_pair_by_name);
  return suite;
}

GST_CHECK_MAIN (comparison);
