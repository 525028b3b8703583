/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A bare application: no main loop, no signal handler, no gst_deinit().
 *
 *   player ENDING DESCRIPTION [LATER]
 *
 * It plays the pipeline, prints "playing", and then plays the pipeline LATER to
 * its end. With the ENDING "stop" it waits for EOS or an error and stops; with
 * "wait" it waits as long and exits; with "exit" it exits at once. */

#include <gst/gst.h>

static GstElement *
play (const gchar *description)
{
  GstElement *pipeline = gst_parse_launch (description, NULL);

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  gst_element_get_state (pipeline, NULL, NULL, GST_CLOCK_TIME_NONE);
  return pipeline;
}

static void
await_end (GstElement *pipeline)
{
  gst_message_unref (gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (pipeline),
      GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR));
}

static void
stop (GstElement *pipeline)
{
  gst_element_set_state (pipeline, GST_STATE_NULL);
  gst_object_unref (pipeline);
}

/* Not local, so that a leak checker finds it at exit. */
GstElement *played;

int
main (int argc, char **argv)
{
  gst_init (NULL, NULL);
  played = play (argv[2]);
  g_print ("playing\n");

  if (argc > 3) {
    GstElement *later = play (argv[3]);

    await_end (later);
    stop (later);
    gst_element_send_event (played, gst_event_new_eos ());
  }
  if (!g_str_equal (argv[1], "exit"))
    await_end (played);
  if (g_str_equal (argv[1], "stop"))
    stop (played);
  return 0;
}
