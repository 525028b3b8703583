/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pipelines that stand still. */

#include "cases.h"

#define ENDLESS "truthsrc frames=100000 "
#define VIDEO "videotestsrc ! video/x-raw,width=64,height=48 "
/* Twice the stall-timeout. */
#define STANDSTILL_US 400000

const GtCase gt_stall_cases[] = {
  { "tee-without-queues", "stalled",
      ENDLESS "! tee name=t ! fakesink name=cause t. ! fakesink name=other",
      { "in preroll", "Put a queue at the start of each branch of t",
          "other gets nothing" } },
  { "tee-into-a-mixer", "stalled",
      ENDLESS "! tee name=t ! truthbatcher name=cause ! fakesink "
              "t. ! truthfilter hold=3 ! cause.",
      { "Put a queue at the start of each branch of t" } },
  { "look-ahead", "stalled",
      VIDEO "! tee name=t ! queue name=cause max-size-buffers=3 ! fakesink "
            "t. ! queue name=other ! x264enc name=encoder threads=1 ! fakesink",
      { "encoder on that branch holds", "Full: cause", "Empty: other" } },
  { "hung-element", "stalled",
      ENDLESS "! queue name=before max-size-buffers=3 ! "
              "truthfilter name=cause hang-at=5 ! queue name=after ! fakesink",
      { "cause hangs", "Full: before", "Empty: after" } },
  { "hung-in-preroll", "stalled",
      ENDLESS "! truthfilter name=cause hang-at=1 ! fakesink",
      { "in preroll", "cause hangs" } },
  { "hung-branch", "stalled",
      ENDLESS "! tee name=t ! queue ! fakesink t. ! queue max-size-buffers=3 ! "
              "( truthfilter name=cause hang-at=5 ) ! fakesink",
      { "cause hangs" } },
  { "hung-mixer-input", "stalled",
      "compositor name=mix ! fakesink " VIDEO "! mix. " VIDEO
      "! truthfilter name=cause hang-at=5 ! mix.",
      { "cause hangs" } },
  { "hung-device", "stalled",
      ENDLESS "! truthdevice name=cause delay=100000000 capacity=2 ! "
              "fakesink async=false",
      { "cause has its input, but gives nothing" } },
  { "silent-source", "stalled",
      "truthsrc name=cause live=1 hang-at=5 ! queue ! fakesink",
      { "The source cause gives nothing" } },
  { "silent-application", "stalled", "appsrc name=cause ! queue ! fakesink",
      { "application pushes" } },
  { "application-does-not-pull", "stalled",
      ENDLESS "! appsink name=cause max-buffers=2 sync=false",
      { "application takes" } },
  { "unlinked-sink", "stalled", ENDLESS "! fakesink fakesink name=cause",
      { "not linked" } },
  { NULL },
};

static void
stay_prerolled (GtTrial *trial)
{
  gt_trial_set_state (trial, GST_STATE_PAUSED);
  g_usleep (STANDSTILL_US);
  gt_trial_play_to_end (trial);
}

static void
pause_midway (GtTrial *trial)
{
  gt_trial_set_state (trial, GST_STATE_PLAYING);
  gt_trial_await_buffers (trial, "cause", 3);
  stay_prerolled (trial);
}

static void
stay_at_end (GtTrial *trial)
{
  gt_trial_play_to_end (trial);
  g_usleep (STANDSTILL_US);
}

#define SHORT "truthsrc frames=10 ! queue ! truthsink name=cause sync=true"

const GtCase gt_standstill_cases[] = {
  { "prerolled", NULL, SHORT, .script = stay_prerolled },
  { "paused", NULL, SHORT, .script = pause_midway },
  { "finished", NULL, SHORT, .script = stay_at_end },
  { NULL },
};
