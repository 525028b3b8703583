/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Small pipelines of the kinds on which other profilers go wrong. The limits
 * are those that a loaded machine cannot break: it only ever adds time. */

#include "scenarios.h"

#define VIDEO " ! " SMALL_VIDEO ",framerate=30/1"
#define SRC "videotestsrc num-buffers=15" VIDEO
#define LIVE "videotestsrc num-buffers=15 is-live=true" VIDEO
#define SLOW " ! identity sleep-time=70000 ! fakesink"

static void
gt_own_element_class_init (gpointer klass, gpointer data)
{
  gst_element_class_set_static_metadata (klass, "Own", "Filter", "Own", "Own");
}

static GstFlowReturn
pass_on_slowly (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  g_usleep (2000);
  return gst_pad_push (gst_pad_get_element_private (pad), buffer);
}

static void
insert_element_without_factory (GtTrial *trial)
{
  GType type = g_type_from_name ("GtOwnElement");

  if (!type)
    type = g_type_register_static_simple (GST_TYPE_ELEMENT, "GtOwnElement",
        sizeof (GstElementClass), gt_own_element_class_init,
        sizeof (GstElement), NULL, 0);

  GstElement *own = g_object_new (type, "name", "own", NULL);
  GstPad *input = gst_pad_new ("in", GST_PAD_SINK);
  GstPad *output = gst_pad_new ("out", GST_PAD_SRC);

  gst_pad_set_element_private (input, output);
  gst_pad_set_chain_function (input, pass_on_slowly);
  gst_element_add_pad (own, input);
  gst_element_add_pad (own, output);
  gst_bin_add (GST_BIN (trial->pipeline), own);
  g_assert_true (gst_element_link_many (
      gt_trial_get (trial, "source"), own, gt_trial_get (trial, "sink"), NULL));
  gt_trial_play_to_end (trial);
}

static void
play_and_expect_writable (GtTrial *trial)
{
  gt_trial_play_to_end (trial);
  g_assert_cmpuint (
      gt_ledger_of (gt_trial_get (trial, "filter"))->shared, ==, 0);
  g_assert_cmpuint (
      gt_ledger_of (gt_trial_get (trial, "accel"))->shared, ==, 0);
}

const GtScenario gt_user_case_scenarios[] = {
  { "several-pads",
      SRC " ! tee name=t ! queue ! identity name=a sleep-time=5000 ! fakesink "
          "t. ! queue ! identity name=b sleep-time=20000 ! fakesink",
      .expected = { { "t", "completed", { 30, 30 } },
          { "a", "time_mean", { 5000, INFINITY } },
          { "b", "time_mean", { 20000, INFINITY } } } },
  /* With time to spare, it never has to go on without an input. */
  { "mixer-sources",
      "compositor name=mix latency=10000000000 ! fakesink "
      "truthsrc live=1 frames=16 period=25000 ! " GREY ",framerate=40/1 ! mix. "
      "truthsrc live=1 frames=4 period=100000 ! " GREY ",framerate=10/1 ! mix.",
      .rules = { { "mix", GT_RULE_SHOWN } } },
  { "reordering-codec",
      LIVE " ! x264enc name=e threads=1 bframes=2 rc-lookahead=5 ! h264parse ! "
           "avdec_h264 name=d max-threads=1 ! fakesink",
      .expected = { { "e", "latency_count", { 15, 15 } },
          { "d", "latency_count", { 15, 15 } } } },
  { "queue-wait",
      SRC " ! queue name=q max-size-buffers=5 ! identity sleep-time=20000 ! "
          "fakesink",
      .expected = { { "q", "time_mean", { 0, 1000 } } } },
  { "leak-downstream",
      LIVE " ! queue leaky=downstream max-size-buffers=2" SLOW },
  { "leak-upstream", LIVE " ! queue leaky=upstream max-size-buffers=2" SLOW },
  { "sink-clock", SRC " ! identity sleep-time=2000 ! fakesink sync=true" },
  { "own-and-cumulative",
      SRC " ! identity sleep-time=5000 ! identity sleep-time=10000 ! "
          "fakesink name=sink",
      .expected = { { "sink", "input_latency_mean", { 15000, INFINITY } } } },
  { "two-paths",
      LIVE " ! intervideosink channel=c "
           "intervideosrc channel=c num-buffers=15 ! fakesink" },
  { "writable",
      "truthsrc ! truthfilter name=filter ! queue ! truthdevice name=accel ! "
      "truthsink",
      .settings = "inference=accel", .script = play_and_expect_writable },
  { "no-factory", "truthsrc name=source truthsink name=sink",
      .script = insert_element_without_factory,
      .expected = { { "own", "time_mean", { 2000, INFINITY } } } },
  { "pipelined-device",
      LIVE " ! queue name=accel min-threshold-buffers=3 ! fakesink",
      .settings = "inference=accel",
      .span = { "accel", "accel", { "accel" } } },
  { "oldest-of-a-batch",
      "audiotestsrc is-live=true num-buffers=24 samplesperbuffer=441 ! "
      "audiobuffersplit name=split output-buffer-duration=1/25 ! fakesink" },
  { NULL },
};
