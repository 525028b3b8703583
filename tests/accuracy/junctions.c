/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Elements with several inputs or outputs. */

#include "scenarios.h"

#define LIVE "truthsrc live=1 frames=16 "
#define AUDIO "audiotestsrc num-buffers=24 samplesperbuffer=441 "
#define VIDEO "videotestsrc num-buffers=24 ! " SMALL_VIDEO

static void
switch_input (GtTrial *trial)
{
  GstElement *selector = gt_trial_get (trial, "selector");
  g_autoptr (GstPad) second = gst_element_get_static_pad (selector, "sink_1");

  gst_element_set_state (trial->pipeline, GST_STATE_PLAYING);
  gt_trial_await_buffers (trial, "first", 8);
  g_object_set (selector, "active-pad", second, NULL);
  gt_trial_await (trial, GST_MESSAGE_EOS);
}

/* The witness keeps the pad alive, as an application may. */
static void
release_input (GtTrial *trial)
{
  GstElement *mixer = gt_trial_get (trial, "mix");
  g_autoptr (GstPad) second = gst_element_get_static_pad (mixer, "sink_1");

  gst_element_set_state (trial->pipeline, GST_STATE_PLAYING);
  gt_trial_await_buffers (trial, "sink", 3);
  gst_element_release_request_pad (mixer, second);
  gt_trial_await (trial, GST_MESSAGE_EOS);
}

const GtScenario gt_junction_scenarios[] = {
  { "tee",
      "truthsrc frames=20 ! tee name=t ! truthsink async=false sleep=2000 "
      "t. ! truthsink async=false sleep=3000" },
  { "tee-queues",
      "truthsrc frames=24 ! tee name=t ! queue max-size-buffers=3 ! "
      "truthsink sleep=1000 t. ! queue max-size-buffers=3 ! "
      "truthsink sleep=4000" },
  { "funnel",
      "funnel name=f ! truthsink " LIVE "! truthfilter sleep=2000 ! f. " LIVE
      "! truthdevice delay=5000 ! f." },
  { "diamond",
      LIVE "! tee name=t ! queue ! truthfilter copy=1 sleep=1000 ! "
           "funnel name=f ! truthsink "
           "t. ! queue ! truthfilter copy=1 sleep=5000 ! f." },
  { "input-selector",
      "input-selector name=selector sync-streams=false ! truthsink " LIVE
      "name=first ! selector. truthsrc live=1 frames=24 ! selector.",
      .script = switch_input },
  { "concat",
      "concat name=c ! truthsink sleep=2000 truthsrc frames=15 ! c. "
      "truthsrc frames=15 ! c.",
      .rules = { { "concat", GT_RULE_STAMP } } },
  { "batcher",
      "truthbatcher name=b compute=1000 ! truthsink " LIVE "! b. " LIVE
      "! truthdevice delay=6000 ! b." },
  { "batcher-blocking",
      "truthbatcher name=b ! truthsink truthsrc frames=20 ! b. "
      "truthsrc frames=20 sleep=5000 ! b." },
  { "batch-through-two-outputs",
      "truthbatcher name=b ! truthdevice name=d copy=1 d.src ! truthsink d.aux "
      "! truthsink "
      "truthsrc frames=16 sleep=2000 ! b. truthsrc frames=16 period=7000 ! "
      "b." },
  { "batcher-two-rates",
      "truthbatcher name=b timeout=8000 ! truthsink "
      "truthsrc live=1 frames=12 period=33333 ! b. "
      "truthsrc live=1 frames=6 period=66666 ! b." },
  { "compositor",
      "compositor name=mix ! fakesink " VIDEO " ! mix. " VIDEO
      " ! identity sleep-time=4000 ! mix." },
  { "compositor-two-rates",
      "compositor name=mix ! fakesink " VIDEO
      ",framerate=30/1 ! identity sleep-time=3000 ! mix. "
      "videotestsrc num-buffers=8 ! " SMALL_VIDEO ",framerate=10/1 ! mix." },
  { "compositor-dropping",
      "compositor name=mix ! video/x-raw,framerate=10/1 ! fakesink " VIDEO
      ",framerate=30/1 ! identity sleep-time=3000 ! mix.",
      .rules = { { "mix", GT_RULE_SHOWN } } },
  { "compositor-input-released",
      "compositor name=mix ! truthsink name=sink " VIDEO
      ",framerate=30/1 ! identity sleep-time=3000 ! mix. "
      "videotestsrc num-buffers=4 ! " SMALL_VIDEO ",framerate=30/1 ! "
      "truthfilter hang-at=4 ! mix.",
      .script = release_input },
  { "audiomixer",
      "audiomixer name=mix ! fakesink " AUDIO "! mix. " AUDIO
      "! identity sleep-time=4000 ! mix." },
  { "audiomixer-reframing",
      "audiomixer name=mix output-buffer-duration=30000000 ! fakesink " AUDIO
      "! identity sleep-time=3000 ! mix. "
      "audiotestsrc num-buffers=4 samplesperbuffer=2646 ! mix." },
  { "deinterleave",
      AUDIO "! audio/x-raw,channels=2 ! identity sleep-time=3000 ! "
            "deinterleave name=d d.src_0 ! queue ! fakesink "
            "d.src_1 ! queue ! fakesink" },
  { NULL },
};
