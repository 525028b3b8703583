/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Prints the true mean latency of the slowest element in each scenario, beside
 * our figure and that of GStreamer's latency tracer, all from the same run. */

#include <stdlib.h>

#include "scenarios.h"

typedef struct {
  gdouble total_us;
  guint count;
} Sum;

typedef struct {
  guint scenarios;
  guint ours;
  guint core;
} Score;

/* Sum, by element name. */
static GHashTable *core_sums;
G_LOCK_DEFINE_STATIC (core_sums);

static void
on_log (GstDebugCategory *category, GstDebugLevel level, const gchar *file,
    const gchar *function, gint line, GObject *object, GstDebugMessage *message,
    gpointer data)
{
  const gchar *text = gst_debug_message_get (message);
  guint64 time_ns = 0;

  if (!g_str_has_prefix (text, "element-latency,"))
    return;

  g_autoptr (GstStructure) record = gst_structure_from_string (text, NULL);
  const gchar *element = gst_structure_get_string (record, "element");

  gst_structure_get_uint64 (record, "time", &time_ns);
  G_LOCK (core_sums);
  if (!g_hash_table_contains (core_sums, element))
    g_hash_table_insert (core_sums, g_strdup (element), g_new0 (Sum, 1));

  Sum *sum = g_hash_table_lookup (core_sums, element);
  sum->total_us += (gdouble) time_ns / GST_USECOND;
  sum->count++;
  G_UNLOCK (core_sums);
}

/* The one that paces a scenario is not what the scenario is about. */
static const GtActor *
find_slowest (const GtTimeline *timeline, GtRange *mean_us)
{
  const GtActor *slowest = NULL;

  for (guint i = 0; i < timeline->actors->len; i++) {
    const GtActor *actor = g_ptr_array_index (timeline->actors, i);
    g_autoptr (GArray) samples = gt_true_latencies (timeline, actor, TRUE);
    GtRange mean = gt_samples_mean (samples);

    if (samples->len > 0 && !gt_actor_is_named (actor, "pace") &&
        (!slowest || mean.low > mean_us->low)) {
      slowest = actor;
      *mean_us = mean;
    }
  }
  return slowest;
}

static gboolean
print_figure (gdouble mean_us, GtRange truth_us)
{
  gboolean right = gt_is_near (mean_us, truth_us, GT_TIME_TOLERANCE);

  if (isnan (mean_us))
    g_print (" %9s %-5s", "-", "none");
  else
    g_print (" %9.2f %-5s", mean_us / 1000, right ? "" : "wrong");
  return right;
}

static void
measure (const GtGroup *group, const GtScenario *scenario, Score *score)
{
  g_hash_table_remove_all (core_sums);

  g_autoptr (GtTrial) trial = gt_scenario_run (scenario);
  GtRange truth_us = { 0, 0 };
  const GtActor *actor = find_slowest (trial->timeline, &truth_us);

  /* Under the tolerance, any small figure is right. */
  if (!actor || truth_us.low < 1000)
    return;

  const Sum *core =
      g_hash_table_lookup (core_sums, GST_OBJECT_NAME (actor->element));
  GpRow row = gp_element_row (
      trial->profile, gp_profile_find_element (trial->profile, actor->path));

  g_print ("%-10s %-30s %-18s %9.2f", group->name, scenario->name, row.name,
      truth_us.low / 1000);
  score->scenarios++;
  score->ours += print_figure (gp_row_number (&row, "latency_mean"), truth_us);
  score->core +=
      print_figure (core ? core->total_us / core->count : NAN, truth_us);
  g_print ("\n");
}

int
main (void)
{
  Score score = { 0 };

  core_sums = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  gt_init (NULL, "latency(flags=element)");
  gst_debug_remove_log_function (gst_debug_log_default);
  gst_debug_add_log_function (on_log, NULL, NULL);
  gst_debug_set_threshold_for_name ("GST_TRACER", GST_LEVEL_TRACE);

  g_print ("%-41s %-18s %9s %9s %15s\n", "mean latency, ms", "element", "truth",
      "ours", "core tracer");
  for (const GtGroup *group = gt_groups; group->name; group++) {
    for (const GtScenario *next = group->scenarios; next->name; next++) {
      if (!next->settings && !next->span.name && !next->script &&
          gt_scenario_can_run (next))
        measure (group, next, &score);
    }
  }
  g_print ("Within 3%% or 0.2 ms, of %u: ours %u, the core tracer %u\n",
      score.scenarios, score.ours, score.core);
  return EXIT_SUCCESS;
}
