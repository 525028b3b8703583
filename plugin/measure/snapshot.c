/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Takes a profile. */

#include <sched.h>

#include "base/clock.h"
#include "measure/harvest.h"
#include "measure/roster.h"
#include "measure/scan.h"
#include "measure/spans.h"
#include "measure/thread.h"
#include "profile/query.h"
#include "span/attachment.h"

static void
take_times (GpMeasurement *self, GpProfile *profile)
{
  guint64 clock_ns = gp_pauses_running_clock (&self->pauses, gp_now_ns ());
  guint64 cpu_ns = gp_clock_read_ns (CLOCK_PROCESS_CPUTIME_ID);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  profile->running_ns = gp_time_since (self->taken_until_ns, clock_ns);
  self->taken_until_ns = MAX (self->taken_until_ns, clock_ns);
  profile->process_cpu_ns = gp_time_since (self->process_cpu_ns, cpu_ns);
  self->process_cpu_ns = cpu_ns;
  profile->start_time_us = self->taken_until_us;
  profile->end_time_us = self->taken_until_us = g_get_real_time ();
}

static guint32
count_cores (void)
{
  cpu_set_t allowed;

  return sched_getaffinity (0, sizeof allowed, &allowed) == 0
      ? (guint32) CPU_COUNT (&allowed)
      : g_get_num_processors ();
}

static void
add_starvation (GpElement *element)
{
  for (guint i = 0; i < element->pads->len; i++) {
    GpPad *pad = gp_element_pad (element, i);

    if (pad->flags & GP_PAD_DRIVER && pad->flow.buffers > 0)
      pad->time.starved_ns = gp_thread_take_starved_ns (pad->thread);
  }
}

static void
take_node (GpNode *node, gboolean final, GpProfile *profile)
{
  g_autoptr (GstElement) element = g_weak_ref_get (&node->element);

  g_mutex_lock (&node->measurement->lock);
  gp_harvest_node_locked (node, final, profile);
  g_mutex_unlock (&node->measurement->lock);
  if (element != NULL)
    gp_attachment_take (element, node->path, final, profile);
}

static GpProfile *
profile_new (GpMeasurement *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return gp_profile_new (self->name);
}

/* An element that left just after it was harvested is in no later profile, so
 * this one has to say that it is gone. */
static void
mark_late_leavers (GpProfile *profile, const GPtrArray *nodes)
{
  g_autoptr (GHashTable) left = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < nodes->len; i++) {
    GpNode *node = g_ptr_array_index (nodes, i);

    if (gp_load (&node->gone))
      g_hash_table_add (left, GUINT_TO_POINTER (node->id));
  }
  for (guint i = 0; i < profile->elements->len; i++) {
    GpElement *element = gp_profile_element (profile, i);

    if (g_hash_table_contains (left, GUINT_TO_POINTER (element->id)))
      element->flags |= GP_ELEMENT_GONE;
  }
}

/* An element may be both in @profile and in @departed: with the pads that it
 * has lost, or as the successor at a path. */
static GpProfile *
join_departed (GpProfile *profile, GpProfile *departed)
{
  g_autoptr (GpProfile) present = profile;
  g_autoptr (GpProfile) loose = departed;
  GpProfile *joined = gp_profile_copy (loose);

  gp_profile_merge (joined, present);
  gp_profile_fold_gone (joined);
  return joined;
}

GpProfile *
gp_measurement_take (GpMeasurement *self, gboolean final)
{
  /* First, so that it is let go of last: its disposal stops the run. */
  g_autoptr (GstElement) pipeline = gp_measurement_get_pipeline (self);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->take_lock);
  GpProfile *profile = profile_new (self);

  if (pipeline != NULL && gp_measurement_is_active (self))
    gp_scan (self);

  g_autoptr (GPtrArray) nodes = gp_roster_list (self);
  take_times (self, profile);
  for (guint i = 0; i < nodes->len; i++)
    take_node (g_ptr_array_index (nodes, i), final, profile);
  for (guint i = 0; i < profile->elements->len; i++)
    add_starvation (gp_profile_element (profile, i));

  GpProfile *departed = gp_roster_take_departed (self);
  if (departed != NULL) {
    mark_late_leavers (profile, nodes);
    profile = join_departed (profile, departed);
  }
  gp_spans_take (self, final, profile);

  profile->cores = count_cores ();
  profile->graph_version = gp_load (&self->graph_version);
  /* The next profile lacks the rows of the departed. */
  if (departed != NULL)
    gp_measurement_graph_changed (self);
  return profile;
}
