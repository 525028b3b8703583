/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Elements that do all of their work in the call, and sources and sinks. */

#include "scenarios.h"

#define SOURCE "truthsrc frames=24 sleep=2000 "

const GtScenario gt_filter_scenarios[] = {
  { "compute", SOURCE "! truthfilter compute=3000 ! truthsink compute=1000" },
  { "sleep", SOURCE "! truthfilter sleep=3000 ! truthsink sleep=1000" },
  { "after-push",
      SOURCE "! truthfilter compute=1000 after=2000 ! truthsink sleep=1000" },
  { "copy", SOURCE "! truthfilter copy=1 sleep=2000 ! truthsink" },
  { "hold", SOURCE "! truthfilter hold=4 drain=3000 ! truthsink" },
  { "hold-copy", SOURCE "! truthfilter hold=3 copy=1 drain=2000 ! truthsink" },
  { "drop", SOURCE "! truthfilter drop-every=3 sleep=1000 ! truthsink" },
  { "hold-drop-copy",
      SOURCE "! truthfilter hold=2 drop-every=5 copy=1 ! truthsink" },
  { "split", SOURCE "! truthfilter split=3 after=500 ! truthsink sleep=500" },
  { "join", SOURCE "! truthfilter join=5 ! truthsink" },
  { "stack", SOURCE "! truthfilter join=4 stack=1 ! truthsink" },
  { "gather", SOURCE "! truthfilter join=4 gather=1 ! truthsink" },
  { "untimed-burst",
      SOURCE "untimed=1 ! truthfilter burst=4 copy=1 ! truthsink" },
  { "untimed-burst-dropping",
      SOURCE "untimed=1 ! truthfilter name=f burst=4 drop-every=5 copy=1 ! "
             "truthsink",
      .expected = { { "f", "unmatched", { 12, 20 } } }, .opaque = TRUE },
  { "join-split", SOURCE "! truthfilter join=3 split=2 ! truthsink" },
  { "lists",
      "truthsrc frames=24 list=4 sleep=500 ! truthfilter sleep=1000 ! "
      "truthsink" },
  { "pooled", SOURCE "pooled=1 ! truthfilter copy=1 hold=3 ! truthsink" },
  { "pooled-drop", SOURCE "pooled=1 ! truthfilter drop-every=2 ! truthsink" },
  { "untimed-hold", SOURCE "untimed=1 ! truthfilter hold=3 ! truthsink" },
  { "untimed-hold-copy",
      SOURCE "untimed=1 ! truthfilter hold=3 copy=1 ! truthsink" },
  { "untimed-pooled-drop",
      SOURCE "untimed=1 pooled=1 ! truthfilter drop-every=3 ! truthsink" },
  { "untimed-split",
      SOURCE "untimed=1 ! truthfilter split=3 after=500 ! truthsink" },
  { "strip-hold", SOURCE "! truthfilter hold=2 strip=1 ! truthsink" },
  { "repeated-times", SOURCE "repeat=3 ! truthfilter hold=4 ! truthsink" },
  { "repeated-times-copy",
      SOURCE "repeat=3 ! truthfilter copy=1 sleep=1000 ! truthsink" },
  { "valve",
      SOURCE "! valve drop=true drop-mode=forward-sticky-events ! "
             "truthsink async=false" },
  { "identity-drop", SOURCE "! identity drop-probability=0.4 ! truthsink" },
  { "videorate-down",
      SOURCE "! " GREY ",framerate=100/1 ! videorate ! "
             "video/x-raw,framerate=30/1 ! truthsink" },
  { "videorate-up",
      SOURCE "period=40000 ! " GREY ",framerate=25/1 ! videorate ! "
             "video/x-raw,framerate=60/1 ! truthsink" },
  { "videorate-faster",
      SOURCE "! " GREY ",framerate=100/1 ! videorate rate=2 ! truthsink" },
  { "videorate-slower",
      SOURCE "! " GREY ",framerate=100/1 ! videorate rate=0.5 ! truthsink" },
  { "live-source", "truthsrc live=1 frames=20 compute=1000 ! truthsink" },
  { "clock-wait", "truthsrc frames=20 ! truthsink sync=true sleep=2000" },
  { "clock-wait-in-filter",
      "truthsrc frames=20 ! identity sync=true ! truthsink sleep=1000" },
  { "preroll-wait",
      "truthsrc frames=5 sleep=30000 ! truthsink "
      "truthsrc frames=5 ! truthsink sleep=1000" },
  { "late-drops",
      "truthsrc frames=20 period=5000 ! truthfilter sleep=8000 ! "
      "truthsink sync=true max-lateness=20000000" },
  { "swallowed",
      "truthsrc frames=100000 ! truthfilter drop-every=1 ! "
      "truthsink async=false" },
  { NULL },
};
