/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What reporting costs: CPU for a profile that is posted and written, how long
 * it holds a streaming thread, and memory. The main thread streams, so whatever
 * the other threads use is the profiler's. */

#include <malloc.h>
#include <sys/resource.h>

#include "base/clock.h"
#include "support/results.h"
#include "support/watch.h"

#define PROFILES 20
#define BUFFERS_A_PROFILE 30
#define HOLD_ELEMENTS 100
#define HOLD_RUN_NS (3 * GST_SECOND)

static const guint sizes[] = { 10, 100, 500, 2000 };

typedef struct {
  GstElement *pipeline;
  GstPad *pad;
  GstClockTime timestamp;
} Chain;

static Chain
chain_start (guint size, const gchar *first_factory)
{
  Chain self = { gst_pipeline_new (NULL), gst_pad_new ("src", GST_PAD_SRC) };
  GstElement *next = NULL;
  GstSegment segment;

  for (guint i = size; i > 0; i--) {
    const gchar *filter = i == 1 ? first_factory : "identity";
    GstElement *element = next
        ? gst_element_factory_make (filter, NULL)
        : gst_element_factory_make_full ("fakesink", "async", FALSE, NULL);

    gst_bin_add (GST_BIN (self.pipeline), element);
    if (next)
      gst_element_link_pads_full (
          element, "src", next, "sink", GST_PAD_LINK_CHECK_NOTHING);
    next = element;
  }
  if (g_str_equal (first_factory, "profileelement"))
    g_object_set (next, "summary", FALSE, NULL);
  gst_pad_link_full (
      self.pad, next->sinkpads->data, GST_PAD_LINK_CHECK_NOTHING);
  gst_element_set_state (self.pipeline, GST_STATE_PLAYING);
  gst_pad_set_active (self.pad, TRUE);
  gst_segment_init (&segment, GST_FORMAT_TIME);
  gst_pad_push_event (self.pad, gst_event_new_stream_start ("chain"));
  gst_pad_push_event (self.pad, gst_event_new_segment (&segment));
  return self;
}

static void
chain_stop (Chain *self)
{
  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  gst_object_unref (self->pipeline);
  gst_object_unref (self->pad);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Chain, chain_stop)

static void
chain_push (Chain *self, guint count)
{
  for (guint i = 0; i < count; i++) {
    GstBuffer *buffer = gst_buffer_new ();

    GST_BUFFER_PTS (buffer) = self->timestamp += GST_MSECOND;
    gst_pad_push (self->pad, buffer);
  }
}

static gboolean
chain_pop_profile (Chain *self, GstClockTime timeout)
{
  g_autoptr (GstMessage) message = gst_bus_timed_pop_filtered (
      GST_ELEMENT_BUS (self->pipeline), timeout, GST_MESSAGE_ELEMENT);

  return message != NULL;
}

/* Streams a little, and returns how many profiles have come since: one or more.
 */
static guint
chain_await_profiles (Chain *self)
{
  guint count = 0;

  chain_push (self, BUFFERS_A_PROFILE);
  while (chain_pop_profile (self, count == 0 ? GST_CLOCK_TIME_NONE : 0))
    count++;
  return count;
}

static gdouble
heap_kib (void)
{
  struct mallinfo2 heap = mallinfo2 ();

  return (gdouble) (heap.uordblks + heap.hblkhd) / 1024;
}

static gdouble
unprofiled_heap_kib (guint size)
{
  gdouble before_kib = heap_kib ();
  g_auto (Chain) chain = chain_start (size, "identity");

  chain_push (&chain, BUFFERS_A_PROFILE);
  chain_pop_profile (&chain, 0);
  return heap_kib () - before_kib;
}

static gint64
other_threads_cpu_ns (void)
{
  return (gint64) (gp_clock_read_ns (CLOCK_PROCESS_CPUTIME_ID) -
      gp_clock_read_ns (CLOCK_THREAD_CPUTIME_ID));
}

static void
measure_profiles (GstTracer *tracer, guint size, gdouble unprofiled_kib)
{
  /* Long enough for every element to have figures in every profile. */
  g_object_set (tracer, "interval", 50 + size / 5, NULL);

  gdouble before_kib = heap_kib ();
  g_auto (Chain) chain = chain_start (size, "identity");

  /* The first has the graph. */
  chain_await_profiles (&chain);

  gint64 start_ns = other_threads_cpu_ns ();
  guint profiles = 0;

  while (profiles < PROFILES)
    profiles += chain_await_profiles (&chain);

  gdouble cpu_us =
      (gdouble) (other_threads_cpu_ns () - start_ns) / profiles / 1000;

  g_print ("%8u %14.0f %14.1f %15.1f\n", size, cpu_us, cpu_us / size,
      (heap_kib () - before_kib - unprofiled_kib) / size);
}

static glong
preemptions (void)
{
  struct rusage usage;

  getrusage (RUSAGE_THREAD, &usage);
  return usage.ru_nivcsw;
}

static gint
compare_doubles (gconstpointer a, gconstpointer b)
{
  gdouble left = *(const gdouble *) a;
  gdouble right = *(const gdouble *) b;

  return (left > right) - (left < right);
}

/* A push during which the thread lost its core says nothing about us. */
static void
measure_hold (const gchar *label, const gchar *first_factory)
{
  g_auto (Chain) chain = chain_start (HOLD_ELEMENTS, first_factory);
  g_autoptr (GArray) times_us = g_array_new (FALSE, FALSE, sizeof (gdouble));

  chain_push (&chain, 1000);
  for (guint64 end_ns = gp_now_ns () + HOLD_RUN_NS; gp_now_ns () < end_ns;) {
    glong before = preemptions ();
    guint64 start_ns = gp_now_ns ();

    chain_push (&chain, 1);

    gdouble time_us = (gdouble) (gp_now_ns () - start_ns) / 1000;

    if (preemptions () == before)
      g_array_append_val (times_us, time_us);
    chain_pop_profile (&chain, 0);
  }
  g_array_sort (times_us, compare_doubles);

  const gdouble *sorted = &g_array_index (times_us, gdouble, 0);
  guint count = times_us->len;
  gdouble median = sorted[count / 2];

  g_print ("%-28s %9.0f %9.0f %9.0f\n", label, median,
      sorted[count - 1 - count / 1000] - median, sorted[count - 1] - median);
}

int
main (void)
{
  gdouble unprofiled_kib[G_N_ELEMENTS (sizes)];

  /* Otherwise GLib would keep freed memory out of malloc's sight. */
  g_assert (g_strcmp0 (g_getenv ("G_SLICE"), "always-malloc") == 0);
  gst_init (NULL, NULL);
  unprofiled_heap_kib (2);
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    unprofiled_kib[i] = unprofiled_heap_kib (sizes[i]);

  g_autofree gchar *params =
      g_strconcat ("summary=false,file=", test_path ("run.binarypb"), NULL);
  GstTracer *tracer = test_tracer_start (params);

  g_print ("elements  us a profile  us an element  KiB an element\n");
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    measure_profiles (tracer, sizes[i], unprofiled_kib[i]);

  g_print ("\nA push through %d elements, in us: its median, and what the "
           "99.9th\npercentile and the longest take beyond that.\n",
      HOLD_ELEMENTS);
  g_object_set (tracer, "interval", G_MAXINT, "stall-timeout", 0, NULL);
  measure_hold ("no reporting", "identity");
  g_object_set (tracer, "interval", 10, "stall-timeout", 3000, NULL);
  measure_hold ("100 profiles a second", "identity");
  measure_hold ("and a profileelement", "profileelement");
  return 0;
}
