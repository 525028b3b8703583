/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "scenarios.h"

const GtGroup gt_groups[] = {
  { "filters", gt_filter_scenarios },
  { "queues", gt_queue_scenarios },
  { "junctions", gt_junction_scenarios },
  { "devices", gt_device_scenarios },
  { "codecs", gt_codec_scenarios },
  { "playback", gt_playback_scenarios },
  { "spans", gt_span_scenarios },
  { "user-cases", gt_user_case_scenarios },
  { NULL },
};
