/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What held for one pipeline's whole run, and bears on all of its figures. */

#pragma once

#include "profile/query.h"

typedef struct {
  /* Whether it has a live source, a queue, and a mixer or muxer. */
  gboolean live;
  gboolean queued;
  gboolean mixed;
  /* The share of one core that the process used, up to 1. */
  gdouble cpu_share;
  /* The share of the run that may have been lost waiting for cores. */
  gdouble starved_share;
  /* The time that may have been lost so by threads that no hook sees. */
  gdouble unseen_starved_ns;
  /* A thread's number to the GpPad where it starts; borrowed. */
  GHashTable *drivers;
} GpConditions;

GpConditions *gp_conditions_new (const GpProfile *profile);
void gp_conditions_free (GpConditions *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpConditions, gp_conditions_free)

/* How long the threads that work for @element may have waited for a core. */
gdouble gp_conditions_starved_ns (
    const GpConditions *self, const GpElement *element);

gboolean gp_element_is_mixer (const GpElement *element);
