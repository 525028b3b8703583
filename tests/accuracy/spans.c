/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Inference latency and utilisation. */

#include "scenarios.h"

#define STEADY "truthsrc frames=24 sleep=5000 "
#define ACCEL "! truthdevice name=accel "
#define END " ! truthsink"
#define INFERENCE \
  .settings = "inference=accel", .span = { "accel", "accel", { "accel" } }
#define FIRST_TO_LAST \
  .settings = "span=model:first>last", .span = { "model", "first", { "last" } }
#define FORK(left, right) \
  STEADY "! " left " name=first ! tee name=t ! queue ! " \
         "truthfilter sleep=1000 drop-every=7 ! " right " name=left" END \
         " t. ! truthdevice delay=12000 copy=1 ! " right " name=right" END
#define TWO_ENDS .span = { "model", "first", { "left", "right" } }

const GtScenario gt_span_scenarios[] = {
  { "in-the-call", STEADY "! truthfilter name=accel sleep=3000 copy=1" END,
      INFERENCE },
  { "mostly-idle", STEADY ACCEL "delay=1500" END, INFERENCE },
  { "pipelined", STEADY ACCEL "delay=18000" END, INFERENCE },
  { "saturated", "truthsrc " ACCEL "service=4000 capacity=4" END, INFERENCE },
  { "batched", STEADY ACCEL "batch=4 service=2000" END, INFERENCE },
  { "out-of-order", STEADY ACCEL "batch=3 reorder=1 copy=1 delay=7000" END,
      INFERENCE },
  { "dropping", STEADY ACCEL "delay=12000 drop-every=5 copy=1" END, INFERENCE },
  { "untimed", STEADY "untimed=1 " ACCEL "delay=12000 copy=1" END, INFERENCE },
  { "untimed-dropping",
      STEADY "untimed=1 " ACCEL "delay=12000 drop-every=5" END, INFERENCE },
  { "two-outputs",
      STEADY ACCEL "delay=3000 aux-delay=9000 accel.src" END " accel.aux" END,
      INFERENCE },
  { "some-frames", STEADY ACCEL "delay=3000 infer-every=3" END, INFERENCE },
  { "behind-a-batcher",
      "truthbatcher name=b " ACCEL "delay=3000" END " " STEADY "! b. " STEADY
      "! b.",
      INFERENCE },
  { "bin",
      STEADY "! ( name=accel truthfilter name=first sleep=1000 ! queue ! "
             "truthdevice name=last delay=9000 copy=1 )" END,
      .settings = "inference=accel", .span = { "accel", "first", { "last" } } },
  { "several-elements",
      STEADY "! truthfilter name=first copy=1 sleep=1000 ! "
             "truthdevice delay=9000 ! truthfilter name=last hold=1" END,
      FIRST_TO_LAST },
  { "lower-rate",
      STEADY "! " GREY ",framerate=100/1 ! identity name=first ! "
             "videorate drop-only=true ! video/x-raw,framerate=50/1 ! "
             "truthdevice name=last delay=4000" END,
      FIRST_TO_LAST },
  { "higher-rate",
      STEADY "! " GREY
             ",framerate=100/1 ! videorate ! video/x-raw,framerate=200/1 " ACCEL
             "delay=7000" END,
      INFERENCE },
  { "ends-in-a-sink",
      STEADY "! truthdevice name=first delay=7000 ! "
             "truthsink name=last async=false sleep=2000",
      FIRST_TO_LAST },
  { "two-ends", FORK ("identity", "identity"),
      .settings = "span=model:first>left+right", TWO_ENDS },
  { "marked",
      FORK ("profileelement summary=false span-start=model",
          "profileelement summary=false span-end=model"),
      TWO_ENDS },
  { NULL },
};
