/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Runs a pipeline and prints each profile that arrives on its bus. It needs
 * GStreamer alone: the main figures are plain fields of the message.
 *
 *   cc watch-bus.c -o watch-bus $(pkg-config --cflags --libs gstreamer-1.0)
 *   ./watch-bus videotestsrc num-buffers=90 ! profileelement ! fakesink
 *
 * With GST_TRACERS=graphprofile, the pipeline needs no profileelement. */

#include <gst/gst.h>

#define DEFAULT_PIPELINE \
  "videotestsrc is-live=true num-buffers=90 ! queue ! videoconvert ! " \
  "profileelement summary=false ! fakesink"

/* A figure that is not known has no field. */
static void
print_figure (const GstStructure *row, const gchar *field)
{
  gdouble value = 0;

  if (gst_structure_get_double (row, field, &value))
    g_print (" %s=%.1f", field, value);
}

static void
print_rows (
    const GstStructure *profile, const gchar *array, const gchar *name_field)
{
  const GValue *rows = gst_structure_get_value (profile, array);

  for (guint i = 0; i < gst_value_array_get_size (rows); i++) {
    const GstStructure *row =
        gst_value_get_structure (gst_value_array_get_value (rows, i));

    g_print ("  %s %s:", gst_structure_get_name (row),
        gst_structure_get_string (row, name_field));
    print_figure (row, "fps");
    /* Times are in microseconds. */
    print_figure (row, "time_mean");
    print_figure (row, "latency_mean");
    print_figure (row, "queue_mean");
    g_print ("\n");
  }
}

static void
print_profile (const GstStructure *profile)
{
  const GstStructure *verdict =
      gst_value_get_structure (gst_structure_get_value (profile, "verdict"));
  guint64 sequence = 0;
  gboolean final = FALSE;

  gst_structure_get_uint64 (profile, "sequence", &sequence);
  gst_structure_get_boolean (profile, "final", &final);
  g_print ("%s, profile %" G_GUINT64_FORMAT "%s: %s\n",
      gst_structure_get_string (profile, "pipeline"), sequence,
      final ? " (final)" : "", gst_structure_get_string (verdict, "text"));
  print_rows (profile, "elements", "calculator");
  print_rows (profile, "spans", "name");
}

/* The final profile comes before EOS or an error does. */
static void
watch (GstBus *bus, GError **error)
{
  for (;;) {
    g_autoptr (GstMessage) message =
        gst_bus_timed_pop_filtered (bus, GST_CLOCK_TIME_NONE,
            GST_MESSAGE_ELEMENT | GST_MESSAGE_EOS | GST_MESSAGE_ERROR);

    if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
      gst_message_parse_error (message, error, NULL);
    if (GST_MESSAGE_TYPE (message) != GST_MESSAGE_ELEMENT)
      return;
    if (gst_message_has_name (message, "GraphProfile"))
      print_profile (gst_message_get_structure (message));
  }
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);

  g_autofree gchar *description =
      argc > 1 ? g_strjoinv (" ", argv + 1) : g_strdup (DEFAULT_PIPELINE);
  g_autoptr (GError) error = NULL;
  g_autoptr (GstElement) pipeline = gst_parse_launch_full (
      description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &error);

  if (pipeline) {
    g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);

    gst_element_set_state (pipeline, GST_STATE_PLAYING);
    watch (bus, &error);
    gst_element_set_state (pipeline, GST_STATE_NULL);
  }
  if (error)
    g_printerr ("%s\n", error->message);
  return error ? 1 : 0;
}
