/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a frame costs a meter that nobody profiles, beside what it costs to make
 * a buffer and push it across one pad. */

#include <gst/graphprofile/graphprofile.h>

#define FRAMES 200000
#define ROUNDS 7

static gdouble
time_pushes (GstPad *pad)
{
  GstClockTime start = gst_util_get_timestamp ();

  for (guint i = 0; i < FRAMES; i++)
    gst_pad_push (pad, gst_buffer_new ());
  return (gdouble) (gst_util_get_timestamp () - start) / FRAMES;
}

static gdouble
time_meter (guint in_flight)
{
  g_autoptr (GstGraphProfileMeter) meter =
      gst_graph_profile_meter_new (NULL, in_flight, NULL);
  GstClockTime start = gst_util_get_timestamp ();

  for (guint64 i = 0; i < FRAMES; i++) {
    if (i >= in_flight)
      gst_graph_profile_meter_add_end (
          meter, NULL, i - in_flight, GST_CLOCK_TIME_NONE, NULL);
    gst_graph_profile_meter_add_start (meter, i, GST_CLOCK_TIME_NONE, 0);
  }
  return (gdouble) (gst_util_get_timestamp () - start) / FRAMES;
}

static GstFlowReturn
discard (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  gst_buffer_unref (buffer);
  return GST_FLOW_OK;
}

static void
start_stream (GstPad *source, GstPad *sink)
{
  GstSegment segment;

  gst_pad_set_chain_function (sink, discard);
  gst_pad_link (source, sink);
  gst_pad_set_active (sink, TRUE);
  gst_pad_set_active (source, TRUE);
  gst_segment_init (&segment, GST_FORMAT_BYTES);
  gst_pad_push_event (source, gst_event_new_stream_start ("frames"));
  gst_pad_push_event (source, gst_event_new_segment (&segment));
}

int
main (int argc, char **argv)
{
  g_autoptr (GstPad) source = NULL;
  g_autoptr (GstPad) sink = NULL;

  gst_init (&argc, &argv);
  source = gst_pad_new ("src", GST_PAD_SRC);
  sink = gst_pad_new ("sink", GST_PAD_SINK);
  start_stream (source, sink);

  for (guint in_flight = 1; in_flight <= 4096; in_flight *= 16) {
    gdouble push_ns = G_MAXDOUBLE, meter_ns = G_MAXDOUBLE;

    for (guint round = 0; round < ROUNDS; round++) {
      gdouble pushed_ns = time_pushes (source);
      gdouble metered_ns = time_meter (in_flight);

      push_ns = MIN (push_ns, pushed_ns);
      meter_ns = MIN (meter_ns, metered_ns);
    }
    g_print ("%4u in flight: %4.0f ns a frame, %.2fx a pushed buffer\n",
        in_flight, meter_ns, meter_ns / push_ns);
  }
  return 0;
}
