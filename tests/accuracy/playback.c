/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pipelines that an application pauses, seeks in and rebuilds. */

#include "scenarios.h"

#define STAGES \
  " ! truthfilter name=filter hold=2 copy=1 sleep=2000 ! " \
  "queue max-size-buffers=4 ! truthdevice delay=8000 capacity=4 copy=1 ! " \
  "truthsink name=sink"
#define SEEKABLE "truthsrc frames=30 period=5000" STAGES
#define BRANCHES 12
#define PLAYER " uri=file://$MEDIA video-sink=\"fakesink sync=true\""
#define FILM \
  .prepare = "videotestsrc num-buffers=20 ! " SMALL_VIDEO \
             ",framerate=100/1 ! jpegenc ! qtmux ! " \
             "filesink location=$MEDIA"

static void
seek (GtTrial *trial, gdouble rate, GstSeekFlags flags, guint from_ms)
{
  g_assert_true (gst_element_seek (trial->pipeline, rate, GST_FORMAT_TIME,
      flags, GST_SEEK_TYPE_SET, from_ms * GST_MSECOND, GST_SEEK_TYPE_SET,
      150 * GST_MSECOND));
}

static void
play_some (GtTrial *trial)
{
  gt_trial_set_state (trial, GST_STATE_PLAYING);
  gt_trial_await_buffers (trial, "sink", 5);
}

static void
pause_midway (GtTrial *trial)
{
  play_some (trial);
  gt_trial_set_state (trial, GST_STATE_PAUSED);
  g_usleep (150000);
  gt_trial_play_to_end (trial);
}

static void
stay_prerolled (GtTrial *trial)
{
  gt_trial_set_state (trial, GST_STATE_PAUSED);
  g_usleep (150000);
  gt_trial_play_to_end (trial);
}

/* An end that came before the seek is not the one to wait for. */
static void
seek_and_play (GtTrial *trial, gdouble rate, guint from_ms)
{
  GstBus *bus = GST_ELEMENT_BUS (trial->pipeline);

  gt_trial_set_state (trial, GST_STATE_PAUSED);
  seek (trial, rate, GST_SEEK_FLAG_FLUSH, from_ms);
  gst_bus_set_flushing (bus, TRUE);
  gst_bus_set_flushing (bus, FALSE);
  gt_trial_play_to_end (trial);
}

static void
seek_back (GtTrial *trial)
{
  play_some (trial);
  seek_and_play (trial, 1, 0);
}

static void
seek_while_playing (GtTrial *trial)
{
  play_some (trial);
  for (guint i = 0; i < 3; i++) {
    seek (trial, 1, GST_SEEK_FLAG_FLUSH, 20);
    g_usleep (30000);
  }
  seek_and_play (trial, 1, 100);
}

static void
seek_after_end (GtTrial *trial)
{
  gt_trial_play_to_end (trial);
  seek (trial, 1, GST_SEEK_FLAG_FLUSH, 80);
  gt_trial_await (trial, GST_MESSAGE_EOS);
}

static void
reverse (GtTrial *trial)
{
  seek_and_play (trial, -1, 0);
}

static void
speed_up (GtTrial *trial)
{
  play_some (trial);
  seek_and_play (trial, 2, 20);
}

static void
loop (GtTrial *trial)
{
  gt_trial_set_state (trial, GST_STATE_PAUSED);
  seek (trial, 1, GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_SEGMENT, 100);
  gst_element_set_state (trial->pipeline, GST_STATE_PLAYING);
  for (gint more = 1; more >= 0; more--) {
    gt_trial_await (trial, GST_MESSAGE_SEGMENT_DONE);
    seek (trial, 1, more ? GST_SEEK_FLAG_SEGMENT : GST_SEEK_FLAG_NONE, 100);
  }
  gt_trial_await (trial, GST_MESSAGE_EOS);
}

static void
run_twice (GtTrial *trial)
{
  gt_trial_play_to_end (trial);
  gt_trial_set_state (trial, GST_STATE_NULL);
  gt_trial_play_to_end (trial);
}

static GstPadProbeReturn
unlink_when_idle (GstPad *pad, GstPadProbeInfo *info, gpointer unlinked)
{
  gst_pad_unlink (pad, GST_PAD_PEER (pad));
  g_async_queue_push (unlinked, pad);
  return GST_PAD_PROBE_REMOVE;
}

static void
visit_with_branch (GtTrial *trial, guint number)
{
  GstElement *tee = gt_trial_get (trial, "t");
  g_autofree gchar *name = g_strdup_printf ("visitor%u", number);
  g_autofree gchar *launch = g_strdup_printf (
      "truthfilter sleep=1000 ! truthsink name=%s async=false", name);
  GstElement *branch = gst_parse_bin_from_description (launch, TRUE, NULL);
  g_autoptr (GstPad) input = gst_element_get_static_pad (branch, "sink");
  g_autoptr (GstPad) output = gst_element_request_pad_simple (tee, "src_%u");
  g_autoptr (GAsyncQueue) unlinked = g_async_queue_new ();

  gst_bin_add (GST_BIN (trial->pipeline), branch);
  gst_element_sync_state_with_parent (branch);
  gst_pad_link (output, input);
  gt_trial_await_buffers (trial, name, 3);

  gst_pad_add_probe (output, GST_PAD_PROBE_TYPE_IDLE, unlink_when_idle,
      g_async_queue_ref (unlinked), (GDestroyNotify) g_async_queue_unref);
  g_async_queue_pop (unlinked);
  gst_element_release_request_pad (tee, output);
  gst_element_set_state (branch, GST_STATE_NULL);
  gst_bin_remove (GST_BIN (trial->pipeline), branch);
}

static void
change_branches (GtTrial *trial)
{
  gt_trial_set_state (trial, GST_STATE_PLAYING);
  for (guint i = 0; i < BRANCHES; i++)
    visit_with_branch (trial, i);
  gst_element_send_event (trial->pipeline, gst_event_new_eos ());
  gt_trial_await (trial, GST_MESSAGE_EOS);
}

const GtScenario gt_playback_scenarios[] = {
  { "pause", SEEKABLE " sync=true", .script = pause_midway },
  { "pause-live",
      "truthsrc live=1 frames=24 ! queue min-threshold-buffers=3 ! "
      "truthsink name=sink",
      .script = pause_midway },
  { "prerolled", SEEKABLE, .script = stay_prerolled },
  { "seek", SEEKABLE, .script = seek_back },
  { "seek-while-playing", SEEKABLE " sync=true", .script = seek_while_playing },
  { "seek-untimed", "truthsrc untimed=1 period=5000" STAGES,
      .script = seek_back },
  { "seek-after-end", SEEKABLE, .script = seek_after_end },
  { "reverse", SEEKABLE " sync=true", .script = reverse },
  { "rate", SEEKABLE " sync=true", .script = speed_up },
  { "loop", SEEKABLE, .script = loop },
  { "run-again", SEEKABLE, .script = run_twice },
  { "bins",
      "( truthsrc sleep=1000 ) ! ( ( truthfilter sleep=2000 ! queue ) ! "
      "truthfilter hold=2 ) ! ( truthsink )" },
  { "branches-come-and-go",
      "truthsrc frames=100000 sleep=3000 ! tee name=t ! truthsink",
      .script = change_branches },
  { "playbin", "playbin" PLAYER, FILM },
  { "playbin3", "playbin3" PLAYER, FILM },
  { NULL },
};
