/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <math.h>

#include "harness/scenario.h"

/* A stamp is a picture of this size, so stock video elements can carry it. */
#define GREY "video/x-raw,format=GRAY8,width=8,height=8"
#define SMALL_VIDEO "video/x-raw,format=I420,width=64,height=48"

extern const GtScenario gt_filter_scenarios[];
extern const GtScenario gt_queue_scenarios[];
extern const GtScenario gt_junction_scenarios[];
extern const GtScenario gt_device_scenarios[];
extern const GtScenario gt_codec_scenarios[];
extern const GtScenario gt_playback_scenarios[];
extern const GtScenario gt_span_scenarios[];
extern const GtScenario gt_user_case_scenarios[];

typedef struct {
  const gchar *name;
  const GtScenario *scenarios;
} GtGroup;

/* All of the above; it ends with one that has no name. */
extern const GtGroup gt_groups[];

/* A random graph of test elements and queues. */
gchar *gt_random_launch (guint32 seed);
