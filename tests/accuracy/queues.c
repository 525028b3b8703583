/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Elements that keep buffers waiting, and may have no room for them. */

#include "scenarios.h"

#define FAST "truthsrc frames=30 "
#define STEADY "truthsrc frames=40 sleep=2000 "
#define SLOW_END " ! truthfilter sleep=4000 ! truthsink"
#define UNLIMITED " max-size-buffers=0 max-size-bytes=0 max-size-time=0"
#define RTP \
  "audiotestsrc is-live=true num-buffers=24 samplesperbuffer=80 ! " \
  "audio/x-raw,rate=8000 ! rtpL16pay"
/* Several to a frame, with the times at which they would arrive. */
#define PACKETS \
  "videotestsrc is-live=true num-buffers=8 ! " SMALL_VIDEO " ! rtpvrawpay ! " \
  "truthfilter sleep=500 stamp=1"

static void
push_from_application (GtTrial *trial, guint pause_us)
{
  GstElement *source = gt_trial_get (trial, "source");
  GstFlowReturn flow;

  gst_element_set_state (trial->pipeline, GST_STATE_PLAYING);
  for (guint i = 0; i < 30; i++) {
    g_autoptr (GstBuffer) buffer = gst_buffer_new_allocate (NULL, 16, NULL);

    gst_buffer_memset (buffer, 0, 0, 16);
    GST_BUFFER_PTS (buffer) = i * 10 * GST_MSECOND;
    g_signal_emit_by_name (source, "push-buffer", buffer, &flow);
    g_usleep (pause_us);
  }
  g_signal_emit_by_name (source, "end-of-stream", &flow);
  gt_trial_await (trial, GST_MESSAGE_EOS);
}

static void
push_at_once (GtTrial *trial)
{
  push_from_application (trial, 0);
}

static void
push_slowly (GtTrial *trial)
{
  push_from_application (trial, 4000);
}

static void
pull_slowly (GtTrial *trial)
{
  gst_element_set_state (trial->pipeline, GST_STATE_PLAYING);
  for (;;) {
    g_autoptr (GstSample) sample = NULL;

    g_signal_emit_by_name (
        gt_trial_get (trial, "sink"), "pull-sample", &sample);
    if (!sample)
      break;
    g_usleep (4000);
  }
  gt_trial_await (trial, GST_MESSAGE_EOS);
}

const GtScenario gt_queue_scenarios[] = {
  { "full", FAST "! queue name=q max-size-buffers=5" SLOW_END,
      .expected = { { "q", "queue_max", { 1, 5 } } } },
  { "empty", STEADY "! queue ! truthsink" },
  { "full-of-bytes", FAST "! queue max-size-bytes=256" SLOW_END },
  { "full-of-time", FAST "! queue max-size-time=50000000" SLOW_END },
  { "leaky-upstream",
      STEADY "! queue max-size-buffers=3 leaky=upstream" SLOW_END },
  { "leaky-downstream",
      STEADY "! queue max-size-buffers=3 leaky=downstream" SLOW_END },
  { "leaky-untimed-pooled",
      STEADY "untimed=1 pooled=1 ! "
             "queue max-size-buffers=2 leaky=downstream" SLOW_END },
  { "leaky-upstream-untimed-pooled",
      STEADY "untimed=1 pooled=1 ! "
             "queue max-size-buffers=2 leaky=upstream" SLOW_END },
  { "threshold", STEADY "! queue min-threshold-buffers=4 ! truthsink" },
  { "deep",
      "truthsrc frames=6000 ! queue name=q min-threshold-buffers=5000" UNLIMITED
      " ! truthsink",
      .expected = { { "q", "queue_max", { 5000, 6000 } } } },
  { "lists", FAST "list=3 ! queue max-size-buffers=6" SLOW_END },
  { "in-a-row",
      FAST "! queue max-size-buffers=3 ! queue max-size-buffers=4" SLOW_END },
  { "queue2", FAST "! queue2 max-size-buffers=5" SLOW_END },
  { "multiqueue",
      "multiqueue name=m max-size-buffers=4 " FAST "! m.sink_0 m.src_0" SLOW_END
      " " FAST "! m.sink_1 m.src_1 ! truthsink sleep=2000" },
  { "appsrc-full", "appsrc name=source format=time" SLOW_END,
      .script = push_at_once },
  { "appsrc-empty", "appsrc name=source format=time ! truthsink",
      .script = push_slowly },
  { "appsink-full", FAST "! appsink name=sink max-buffers=2 sync=false",
      .script = pull_slowly },
  { "jitterbuffer",
      RTP " ! rtpjitterbuffer latency=40 ! rtpL16depay ! fakesink",
      .rules = { { "rtpjitterbuffer", GT_RULE_CONTENT } } },
  { "jitterbuffer-restamping",
      PACKETS " ! rtpjitterbuffer latency=40 ! fakesink",
      .rules = { { "rtpjitterbuffer", GT_RULE_CONTENT },
          { "truthfilter", GT_RULE_NEWEST } } },
  { "jitterbuffer-copying",
      PACKETS " ! tee name=t ! rtpjitterbuffer latency=40 ! fakesink "
              "async=false t. ! fakesink async=false",
      .rules = { { "rtpjitterbuffer", GT_RULE_CONTENT },
          { "truthfilter", GT_RULE_NEWEST }, { "tee", GT_RULE_NEWEST } } },
  { "jitterbuffer-reordering",
      RTP " ! truthdevice batch=2 reorder=1 ! rtpjitterbuffer latency=60 ! "
          "fakesink",
      .rules = { { "rtpjitterbuffer", GT_RULE_CONTENT } } },
  { NULL },
};
