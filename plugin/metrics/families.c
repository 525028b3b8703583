/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "metrics/families.h"

#include <math.h>

static gdouble
seconds (guint64 time_ns)
{
  return (gdouble) time_ns / 1e9;
}

static gdouble
pipeline_running (gconstpointer item)
{
  return !((const GpPipelineInterval *) item)->profile->final;
}

static gdouble
pipeline_running_time (gconstpointer item)
{
  return seconds (((const GpPipelineInterval *) item)->profile->running_ns);
}

static gdouble
pipeline_stalled (gconstpointer item)
{
  return ((const GpPipelineInterval *) item)->profile->stall != NULL;
}

static gdouble
pipeline_new_stalls (gconstpointer item)
{
  const GpPipelineInterval *interval = item;

  return interval->profile->stall && !interval->was_stalled;
}

static const GpFamily pipeline_families[] = {
  { "gst_pipeline_running", GP_METRIC_GAUGE,
      .help = "1 from the pipeline's start to its end, else 0.",
      .number = pipeline_running },
  { "gst_pipeline_running_seconds_total", GP_METRIC_COUNTER,
      .help = "Time profiled, pauses left out.",
      .number = pipeline_running_time },
  { "gst_pipeline_stalled", GP_METRIC_GAUGE,
      .help = "1 while nothing has moved for stall-timeout, else 0.",
      .number = pipeline_stalled },
  { "gst_pipeline_stalls_total", GP_METRIC_COUNTER,
      .help = "Times that the pipeline has stalled.",
      .number = pipeline_new_stalls },
  { "gst_pipeline_cpu_bound", GP_METRIC_GAUGE,
      .help = "1 while the verdict is that threads wait for a core, else 0.",
      .verdict = GP_VERDICT_CPU },
};

static gdouble
bytes_through (const GpElement *element, GpPadFlags direction)
{
  gdouble bytes = NAN;

  for (guint i = 0; i < element->pads->len; i++) {
    const GpPad *pad = gp_element_pad (element, i);

    if ((pad->flags & GP_PAD_SOURCE) == direction)
      bytes = (isnan (bytes) ? 0 : bytes) + (gdouble) pad->flow.bytes;
  }
  return bytes;
}

static gdouble
element_bytes_in (gconstpointer item)
{
  return bytes_through (item, 0);
}

static gdouble
element_bytes_out (gconstpointer item)
{
  return bytes_through (item, GP_PAD_SOURCE);
}

static gdouble
element_cpu (gconstpointer item)
{
  return seconds (gp_element_thread_time (item).cpu_ns);
}

static gdouble
element_blocked (gconstpointer item)
{
  return seconds (gp_element_thread_time (item).blocked_ns);
}

static const GpDistribution *
element_time (gconstpointer item)
{
  return &((const GpElement *) item)->time;
}

static const GpDistribution *
element_latency (gconstpointer item)
{
  return &((const GpElement *) item)->latency;
}

static const GpDistribution *
sink_latency (gconstpointer item)
{
  const GpElement *element = item;

  return element->flags & GP_ELEMENT_SINK ? &element->input_latency : NULL;
}

static gdouble
queue_full (gconstpointer item)
{
  const GpQueue *queue = ((const GpElement *) item)->queue;

  return queue ? seconds (queue->full_ns) : NAN;
}

static gdouble
queue_empty (gconstpointer item)
{
  const GpQueue *queue = ((const GpElement *) item)->queue;

  return queue ? seconds (queue->empty_ns) : NAN;
}

static const GpFamily element_families[] = {
  { "gst_element_buffers_in_total", GP_METRIC_COUNTER,
      .help = "Buffers received.", .column = "counter" },
  { "gst_element_buffers_out_total", GP_METRIC_COUNTER,
      .help = "Buffers pushed.", .column = "completed" },
  { "gst_element_in_bytes_total", GP_METRIC_COUNTER, .help = "Bytes received.",
      .number = element_bytes_in },
  { "gst_element_out_bytes_total", GP_METRIC_COUNTER, .help = "Bytes pushed.",
      .number = element_bytes_out },
  { "gst_element_dropped_total", GP_METRIC_COUNTER,
      .help = "Inputs thrown away.", .column = "dropped" },
  { "gst_element_unmatched_total", GP_METRIC_COUNTER,
      .help = "Outputs that could not be paired with an input, and have no "
              "latency.",
      .column = "unmatched" },
  { "gst_element_cpu_seconds_total", GP_METRIC_COUNTER,
      .help = "The element's own time on the CPU.", .number = element_cpu },
  { "gst_element_blocked_seconds_total", GP_METRIC_COUNTER,
      .help = "Time that upstream waited here for room.",
      .number = element_blocked },
  { "gst_element_bottleneck", GP_METRIC_GAUGE,
      .help = "1 while the verdict is that this element limits the pipeline, "
              "else 0.",
      .verdict = GP_VERDICT_BOTTLENECK },
  { "gst_element_stalling", GP_METRIC_GAUGE,
      .help = "1 while the verdict is that this element holds a stall, else 0.",
      .verdict = GP_VERDICT_STALLED },
  { "gst_element_time_seconds", GP_METRIC_HISTOGRAM,
      .help = "The element's own work on a buffer.", .samples = element_time },
  { "gst_element_latency_seconds", GP_METRIC_HISTOGRAM,
      .help = "From an input's arrival until its output is pushed.",
      .samples = element_latency },
  { "gst_sink_latency_seconds", GP_METRIC_HISTOGRAM,
      .help = "End to end: a buffer's age when it reaches the sink.",
      .samples = sink_latency },
  { "gst_queue_level_buffers", GP_METRIC_GAUGE,
      .help = "Mean level over the last interval.", .column = "queue_mean" },
  { "gst_queue_level_bytes", GP_METRIC_GAUGE,
      .help = "Mean level over the last interval.",
      .column = "queue_bytes_mean" },
  { "gst_queue_level_seconds", GP_METRIC_GAUGE,
      .help = "Mean level over the last interval.",
      .column = "queue_time_mean" },
  { "gst_queue_limit_buffers", GP_METRIC_GAUGE,
      .help = "The most buffers that the queue takes.",
      .column = "queue_limit" },
  { "gst_queue_full_seconds_total", GP_METRIC_COUNTER,
      .help = "Time for which the queue was full.", .number = queue_full },
  { "gst_queue_empty_seconds_total", GP_METRIC_COUNTER,
      .help = "Time for which the queue was empty.", .number = queue_empty },
};

static const GpDistribution *
span_latency (gconstpointer item)
{
  return &((const GpSpan *) item)->latency;
}

static gdouble
span_busy (gconstpointer item)
{
  return seconds (((const GpSpan *) item)->busy_ns);
}

static const GpFamily span_families[] = {
  { "gst_span_latency_seconds", GP_METRIC_HISTOGRAM,
      .help = "From a frame's arrival until it has left every end.",
      .samples = span_latency },
  { "gst_span_incomplete_total", GP_METRIC_COUNTER,
      .help = "Frames that never finished.", .column = "incomplete" },
  { "gst_span_busy_seconds_total", GP_METRIC_COUNTER,
      .help = "Time with at least one frame inside.", .number = span_busy },
};

const GpFamilySet gp_families[GP_N_SUBJECTS] = {
  [GP_SUBJECT_PIPELINE] = { pipeline_families,
      G_N_ELEMENTS (pipeline_families) },
  [GP_SUBJECT_ELEMENT] = { element_families, G_N_ELEMENTS (element_families) },
  [GP_SUBJECT_SPAN] = { span_families, G_N_ELEMENTS (span_families) },
};

gdouble
gp_family_read (
    const GpFamily *self, const GpRow *row, const GpVerdict *verdict)
{
  if (self->verdict != GP_VERDICT_UNKNOWN)
    return verdict->kind == self->verdict &&
        (row->set != &gp_element_columns || verdict->element == row->item);
  if (!self->column)
    return self->number (row->item);

  const GpColumn *column = gp_column_find (row->set, self->column);
  g_auto (GpValue) value = gp_column_get (column, row);

  return gp_value_number (&value) /
      (column->unit == GP_UNIT_MICROSECONDS ? 1e6 : 1);
}
