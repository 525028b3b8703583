/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pipelines that move, and what limits them. In most, the largest number in
 * the table belongs to an innocent element. */

#include "cases.h"

#define FAST "truthsrc frames=20 "
#define LIVE "truthsrc live=1 frames=30 "
#define QUEUE " ! queue max-size-buffers=2 ! "
#define SLOW "truthfilter name=cause sleep=10000"
#define INNOCENT "truthfilter name=innocent sleep=4000"
#define SINK "truthsink name=sink"

static void
pull_slowly (GtTrial *trial)
{
  gst_element_set_state (trial->pipeline, GST_STATE_PLAYING);
  for (;;) {
    g_autoptr (GstSample) sample = NULL;

    g_signal_emit_by_name (
        gt_trial_get (trial, "cause"), "pull-sample", &sample);
    if (!sample)
      break;
    g_usleep (10000);
  }
  gt_trial_await (trial, GST_MESSAGE_EOS);
}

static void
push_buffers (GtTrial *trial, const gchar *name, guint delay_us, guint gap_us)
{
  GstElement *source = gt_trial_get (trial, name);
  GstFlowReturn flow;

  gst_element_set_state (trial->pipeline, GST_STATE_PLAYING);
  g_usleep (delay_us);
  for (guint i = 0; i < 20; i++) {
    g_autoptr (GstBuffer) buffer = gst_buffer_new ();

    g_signal_emit_by_name (source, "push-buffer", buffer, &flow);
    g_usleep (gap_us);
  }
  g_signal_emit_by_name (source, "end-of-stream", &flow);
  gt_trial_await (trial, GST_MESSAGE_EOS);
}

static void
push_slowly (GtTrial *trial)
{
  push_buffers (trial, "cause", 0, 10000);
}

static void
push_late (GtTrial *trial)
{
  push_buffers (trial, "source", 200000, 1000);
}

static void
play_a_while (GtTrial *trial)
{
  gst_element_set_state (trial->pipeline, GST_STATE_PLAYING);
  gt_trial_await_buffers (trial, "sink", 40);
}

const GtCase gt_limit_cases[] = {
  { "between-queues", "bottleneck", FAST "! " INNOCENT QUEUE SLOW QUEUE SINK,
      { "waiting rather than on the CPU", "Upstream waits for room in queue",
          "next limit is innocent" },
      "innocent" },
  { "computing", "bottleneck",
      FAST QUEUE "truthfilter name=cause compute=10000" QUEUE INNOCENT
                 " ! " SINK,
      { "of its thread, on the CPU" }, "innocent" },
  { "not-the-top-cpu-user", "bottleneck",
      FAST "! truthfilter name=innocent compute=3000" QUEUE SLOW " ! " SINK,
      .innocent = "innocent" },
  { "not-the-slowest-element", "bottleneck",
      FAST "! truthfilter name=innocent sleep=9000" QUEUE
           "truthfilter name=cause sleep=8000 ! truthfilter sleep=2500 ! "
           "truthfilter sleep=2500 ! " SINK,
      .innocent = "innocent" },
  { "not-the-longest-latency", "bottleneck",
      FAST "! " SLOW " ! truthdevice name=innocent delay=60000 ! " SINK,
      .innocent = "innocent" },
  { "not-the-slowest-call", "bottleneck",
      FAST "! " SLOW QUEUE "truthfilter join=4 ! "
           "truthfilter name=innocent sleep=20000 ! " SINK,
      .innocent = "innocent" },
  { "one-thread", "bottleneck", FAST "! " INNOCENT " ! " SLOW " ! " SINK,
      { "a queue between the two" } },
  { "behind-a-long-queue", "bottleneck",
      FAST "! " INNOCENT " ! queue ! " SLOW " ! " SINK,
      .innocent = "innocent" },
  { "tee-branch", "bottleneck",
      FAST "! tee name=t" QUEUE INNOCENT " ! " SINK " t." QUEUE SLOW
           " ! truthsink",
      .innocent = "innocent" },
  { "batcher-input", "bottleneck",
      "truthbatcher name=b ! " SINK " " FAST "! " INNOCENT " ! b. " FAST
      "! " SLOW " ! b.",
      .innocent = "innocent" },
  { "mixer-input", "bottleneck",
      "compositor name=mix ! " SINK
      " videotestsrc num-buffers=20 ! video/x-raw,width=64,height=48 "
      "! " INNOCENT QUEUE "mix. "
      "videotestsrc num-buffers=20 ! video/x-raw,width=64,height=48 ! " SLOW
          QUEUE "mix.",
      .innocent = "innocent" },
  { "source", "bottleneck",
      FAST "name=cause sleep=10000" QUEUE INNOCENT " ! " SINK,
      .innocent = "innocent" },
  { "sink", "bottleneck",
      FAST "! " INNOCENT QUEUE "truthsink name=cause sleep=10000" },
  { "saturated-device", "bottleneck",
      FAST "! " INNOCENT
           " ! truthdevice name=cause service=10000 capacity=2 ! " SINK,
      { "saturated" }, "innocent" },
  { "device-with-a-backlog", "bottleneck",
      LIVE "period=5000 ! truthdevice name=cause service=10000 ! " SINK,
      { "saturated" } },
  { "device-a-little-too-slow", "bottleneck",
      "truthsrc live=1 frames=250 period=4000 ! "
      "truthdevice name=cause service=4320 ! " SINK,
      { "saturated" } },
  { "device-with-room-for-all", "bottleneck",
      FAST "! truthdevice name=cause service=10000 ! " SINK, { "saturated" } },
  { "leak-before-a-device", "bottleneck",
      LIVE "period=6000 ! queue name=q leaky=downstream max-size-buffers=1 ! "
           "truthdevice name=cause service=15000 capacity=1 ! " SINK,
      { "q drops" } },
  { "behind-a-device", "bottleneck",
      FAST "! truthdevice name=innocent service=4000 capacity=2 ! " SLOW
           " ! " SINK,
      .innocent = "innocent" },
  { "leak", "bottleneck",
      "truthsrc live=1 frames=60 period=4000 ! truthfilter name=innocent "
      "sleep=1000 ! "
      "queue name=q leaky=downstream max-size-buffers=2 ! " SLOW " ! " SINK,
      { "q drops" }, "innocent" },
  { "leak-in-one-branch", "bottleneck",
      LIVE "period=6000 ! tee name=t ! queue ! truthsink sleep=3000 t. ! "
           "queue name=q leaky=upstream max-size-buffers=1 ! "
           "truthfilter name=cause sleep=15000 ! " SINK,
      { "q drops" } },
  { "hung-behind-a-leak", "bottleneck",
      "truthsrc live=1 frames=1000 ! tee name=t ! queue ! " SINK " t. ! "
      "queue name=q leaky=downstream max-size-buffers=2 ! truthfilter ! "
      "truthfilter name=cause hang-at=3 ! truthsink",
      { "has not returned", "q drops" }, .script = play_a_while },
  { "live-source-held-up", "bottleneck",
      "truthsrc live=1 frames=20 period=5000 ! " SLOW " ! " SINK },
  { "live-source-starts-late", "bottleneck",
      "appsrc name=source is-live=true ! " SLOW " ! " SINK,
      .script = push_late },
  { "late-at-the-sink", "bottleneck",
      FAST "period=5000 ! " SLOW " ! " SINK " sync=true max-lateness=20000000",
      { "for coming late" } },
  { "decoder-skips-frames", "bottleneck",
      "videotestsrc num-buffers=40 ! "
      "video/x-raw,width=64,height=48,framerate=100/1 ! "
      "jpegenc ! jpegdec name=decoder" QUEUE
      "truthfilter name=cause sleep=20000 ! " SINK " sync=true qos=true",
      { "decoder drops", "for coming late" } },
  { "application-pulls-slowly", "bottleneck",
      FAST "! " INNOCENT " ! appsink name=cause max-buffers=1 sync=false",
      { "application" }, .script = pull_slowly },
  { "application-pushes-slowly", "bottleneck",
      "appsrc name=cause ! " INNOCENT " ! " SINK, { "application" },
      .script = push_slowly },
  { "live-source", "realtime", LIVE "name=cause" QUEUE INNOCENT " ! " SINK,
      { "headroom", "innocent" } },
  { "unsaturated-device", "realtime",
      LIVE "name=cause ! truthdevice service=4000 delay=50000 ! " SINK,
      { "leaves out any work" } },
  { "long-delay", "realtime",
      "truthsrc name=cause live=1 frames=15 ! truthdevice delay=200000 "
      "! " SINK },
  { "delay-that-outlasts-the-stream", "realtime",
      "truthsrc name=cause live=1 frames=5 ! truthdevice delay=300000 "
      "! " SINK },
  { "deliberate-drops", "realtime",
      LIVE "name=cause ! truthfilter drop-every=2 ! " INNOCENT " ! " SINK },
  { "deliberate-delay", "realtime",
      LIVE "name=cause ! queue min-threshold-buffers=4 ! " INNOCENT " ! " SINK
           " sync=true" },
  { "live-still", "realtime",
      "videotestsrc num-buffers=1 ! imagefreeze name=cause is-live=true "
      "num-buffers=20 ! "
      "video/x-raw,width=64,height=48,framerate=60/1 ! " SINK },
  { "recording-in-fragments", "realtime",
      "videotestsrc name=cause is-live=true num-buffers=45 ! "
      "video/x-raw,width=64,height=48,framerate=100/1 ! "
      "x264enc threads=1 tune=zerolatency key-int-max=15 ! h264parse ! "
      "splitmuxsink max-size-time=150000000 sink=fakesink" },
  { "clock", "realtime",
      "truthsrc frames=30 ! " INNOCENT QUEUE "truthsink name=cause sync=true",
      { "headroom" } },
  { "too-few-cores", "cpu",
      FAST "! truthfilter compute=3000" QUEUE
           "truthfilter name=cause compute=5000" QUEUE
           "truthfilter compute=3000 ! " SINK,
      { "of 1 core" }, .on_one_core = TRUE },
  { NULL },
};
