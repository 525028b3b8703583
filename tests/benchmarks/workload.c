/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Runs copies of a pipeline to their end, and prints the nanoseconds of CPU
 * that the process spent on that. overhead.py runs it under each tracer.
 *
 *   workload [--empty-tracer] [--copies=N] DESCRIPTION
 */

#include <gst/gst.h>

#include "base/clock.h"

typedef GstTracer EmptyTracer;
typedef GstTracerClass EmptyTracerClass;

GType empty_tracer_get_type (void);
G_DEFINE_TYPE (EmptyTracer, empty_tracer, GST_TYPE_TRACER)

static void
do_nothing (void)
{
}

static void
empty_tracer_class_init (EmptyTracerClass *klass)
{
}

static void
empty_tracer_init (EmptyTracer *self)
{
  gst_tracing_register_hook (self, "pad-push-pre", do_nothing);
  gst_tracing_register_hook (self, "pad-push-post", do_nothing);
  gst_tracing_register_hook (self, "pad-push-list-pre", do_nothing);
  gst_tracing_register_hook (self, "pad-push-list-post", do_nothing);
}

static gboolean
run_to_the_end (GstElement *pipeline)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);
  g_autoptr (GstMessage) end = gst_bus_timed_pop_filtered (
      bus, GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);

  gst_element_set_state (pipeline, GST_STATE_NULL);
  return GST_MESSAGE_TYPE (end) == GST_MESSAGE_EOS;
}

int
main (int argc, char **argv)
{
  gboolean empty_tracer = FALSE;
  gint copies = 1;
  const GOptionEntry options[] = {
    { "empty-tracer", 0, 0, G_OPTION_ARG_NONE, &empty_tracer },
    { "copies", 0, 0, G_OPTION_ARG_INT, &copies },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("DESCRIPTION");
  g_autoptr (GPtrArray) pipelines =
      g_ptr_array_new_with_free_func (gst_object_unref);
  g_autoptr (GError) error = NULL;
  gboolean ended = TRUE;

  g_option_context_add_main_entries (context, options, NULL);
  if (!g_option_context_parse (context, &argc, &argv, NULL) || argc != 2)
    return 2;
  gst_init (NULL, NULL);
  if (empty_tracer)
    g_object_new (empty_tracer_get_type (), NULL);

  for (gint i = 0; i < copies; i++) {
    GstElement *pipeline = gst_parse_launch (argv[1], &error);

    if (error != NULL) {
      g_printerr ("%s\n", error->message);
      return 1;
    }
    g_ptr_array_add (pipelines, pipeline);
  }

  guint64 start_ns = gp_clock_read_ns (CLOCK_PROCESS_CPUTIME_ID);
  for (guint i = 0; i < pipelines->len; i++)
    gst_element_set_state (g_ptr_array_index (pipelines, i), GST_STATE_PLAYING);
  for (guint i = 0; i < pipelines->len; i++)
    ended &= run_to_the_end (g_ptr_array_index (pipelines, i));

  g_print ("%" G_GUINT64_FORMAT "\n",
      gp_clock_read_ns (CLOCK_PROCESS_CPUTIME_ID) - start_ns);
  return ended ? 0 : 1;
}
