/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An application that times work of its own, which no pad sees: here, a
 * make-believe upload of each frame before it enters the pipeline.
 *
 *   cc meter.c -o meter $(pkg-config --cflags --libs \
 *       gstreamer-graphprofile-1.0)
 *   gst-profile-1.0 run -- ./meter
 *
 * The summary then has the span "camera:upload". */

#include <gst/graphprofile/graphprofile.h>

#define FRAMES 20
#define FRAME_BYTES 4096
#define UPLOAD_USEC 2000

static void
send_frame (GstElement *camera, GstGraphProfileMeter *meter, guint64 number)
{
  g_autoptr (GstBuffer) frame =
      gst_buffer_new_allocate (NULL, FRAME_BYTES, NULL);
  GstFlowReturn flow;

  gst_graph_profile_meter_add_start (
      meter, number, GST_CLOCK_TIME_NONE, FRAME_BYTES);
  g_usleep (UPLOAD_USEC);
  gst_graph_profile_meter_add_end (
      meter, NULL, number, GST_CLOCK_TIME_NONE, NULL);

  g_signal_emit_by_name (camera, "push-buffer", frame, &flow);
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);

  g_autoptr (GstElement) pipeline =
      gst_parse_launch ("appsrc name=camera ! fakesink", NULL);
  g_autoptr (GstElement) camera =
      gst_bin_get_by_name (GST_BIN (pipeline), "camera");
  g_autoptr (GstGraphProfileMeter) meter =
      gst_graph_profile_meter_new (NULL, 1, NULL);
  GstFlowReturn flow;

  gst_graph_profile_meter_attach (meter, camera, "upload", NULL);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  for (guint64 number = 0; number < FRAMES; number++)
    send_frame (camera, meter, number);
  g_signal_emit_by_name (camera, "end-of-stream", &flow);

  gst_message_unref (gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (pipeline),
      GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR));
  gst_element_set_state (pipeline, GST_STATE_NULL);

  g_print ("Mean upload: %" G_GUINT64_FORMAT " ns\n",
      gst_graph_profile_meter_get_mean (meter, FALSE));
  return 0;
}
