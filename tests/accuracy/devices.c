/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Elements that answer from a thread of their own. */

#include "scenarios.h"

#define STEADY "truthsrc frames=24 sleep=4000 "
#define FAST "truthsrc frames=24 "
#define DEVICE "! truthdevice name=device delay=14000 "
#define SATURATED "! truthdevice service=4000 capacity=4 "
#define END " ! truthsink"

const GtScenario gt_device_scenarios[] = {
  { "pipelined", STEADY DEVICE "compute=1000" END },
  { "new-buffer", STEADY DEVICE "copy=1" END },
  { "pooled", STEADY "pooled=1 " DEVICE "copy=1" END },
  { "untimed", STEADY "untimed=1 " DEVICE END },
  { "untimed-new-buffer", STEADY "untimed=1 " DEVICE "copy=1" END },
  { "untimed-pooled", STEADY "untimed=1 pooled=1 " DEVICE "copy=1" END },
  { "stripped-new-buffer", STEADY DEVICE "copy=1 strip=1" END },
  { "repeated-times", STEADY "repeat=3 " DEVICE "copy=1" END },
  { "batched", STEADY DEVICE "batch=5" END },
  { "batched-untimed", STEADY "untimed=1 " DEVICE "batch=4 copy=1" END },
  { "reordered", STEADY DEVICE "batch=4 reorder=1" END },
  { "reordered-new-buffer", STEADY DEVICE "batch=4 reorder=1 copy=1" END },
  { "reordered-untimed", STEADY "untimed=1 " DEVICE "batch=3 reorder=1" END },
  { "dropping", STEADY DEVICE "drop-every=4" END },
  { "dropping-new-buffer", STEADY DEVICE "drop-every=5 copy=1" END },
  { "dropping-untimed", STEADY "untimed=1 " DEVICE "drop-every=5" END },
  { "shifted-dropping", STEADY DEVICE "copy=1 shift=1000000 drop-every=5" END },
  { "shifted-a-little", STEADY DEVICE "copy=1 shift=7000 drop-every=5" END },
  { "shifted-by-rounding-reordered",
      STEADY DEVICE "copy=1 shift=600 batch=4 reorder=1" END },
  { "offsets-dropping",
      STEADY "untimed=1 " DEVICE "copy=1 keep-offset=1 drop-every=5" END },
  { "offsets-reordered",
      STEADY "untimed=1 " DEVICE "copy=1 keep-offset=1 batch=4 reorder=1" END },
  { "saturated", FAST SATURATED END },
  { "saturated-untimed", FAST "untimed=1 " SATURATED "copy=1" END },
  { "slow-downstream", FAST DEVICE "capacity=6" END " sleep=4000" },
  { "two-outputs",
      STEADY DEVICE "aux-delay=6000 device.src" END " device.aux" END },
  { "outputs-of-no-input", STEADY DEVICE "extra-every=4" END,
      .expected = { { "device", "unmatched", { 6, 6 } } } },
  { "outputs-of-no-input-new-buffer",
      STEADY DEVICE "extra-every=4 copy=1" END },
  { NULL },
};
