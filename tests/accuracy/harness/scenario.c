/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "scenario.h"

#define RUNS 5

gboolean
gt_scenario_can_run (const GtScenario *self)
{
  return gt_has_elements (self->launch) &&
      (!self->prepare || gt_has_elements (self->prepare));
}

GtTrial *
gt_scenario_run (const GtScenario *self)
{
  if (self->prepare)
    gt_prepare_media (self->prepare);

  GtTrial *trial = gt_trial_new (self->launch);
  (self->script ? self->script : gt_trial_play_to_end) (trial);
  gt_trial_finish (trial, self->rules);
  return trial;
}

static void
check_expected (
    GtFaults *faults, const GpProfile *profile, const GtExpected *expected)
{
  const GpElement *element = gt_profile_find (profile, expected->element);

  if (!element) {
    gt_note_missing (faults, expected->element);
    return;
  }

  GpRow row = gp_element_row (profile, element);

  gt_check_figure (
      faults, &row, expected->column, expected->range, (GtTolerance){ 0, 0 });
}

static gboolean
is_not_in (gpointer figure, gpointer value, gpointer figures)
{
  return !g_hash_table_contains (figures, figure);
}

gchar *
gt_scenario_check (const GtScenario *self)
{
  g_autoptr (GHashTable) always_wrong = NULL;

  for (guint run = 1;; run++) {
    g_autoptr (GtTrial) trial = gt_scenario_run (self);
    g_autoptr (GtFaults) faults = gt_faults_new ();

    if (!self->opaque)
      gt_compare_elements (faults, trial, self->rules);
    if (self->span.name)
      gt_compare_span (faults, trial, &self->span);
    for (guint i = 0; self->expected[i].element; i++)
      check_expected (faults, trial->profile, &self->expected[i]);

    if (always_wrong)
      g_hash_table_foreach_remove (always_wrong, is_not_in, faults->figures);
    else
      always_wrong = g_hash_table_ref (faults->figures);
    if (!faults->miscounted && g_hash_table_size (always_wrong) == 0)
      return NULL;

    g_autofree gchar *report = g_strdup_printf (
        "%s, run %u: %s\n%s", self->name, run, self->launch, faults->text->str);
    if (faults->miscounted || run == RUNS)
      return g_steal_pointer (&report);
    g_printerr ("Trying again: %s", report);
  }
}
