/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The columns of an element. Getters that have no part are given the row. */

#include "report/columns-private.h"

static const GpElement *
element_of (gconstpointer row)
{
  return ((const GpRow *) row)->item;
}

GP_DEFINE_PART (factory_of, GpElement, factory)
GP_DEFINE_PART (path_of, GpElement, path)
GP_DEFINE_PART (fps_samples_of, GpElement, fps)
GP_DEFINE_PART (time_of, GpElement, time)

static gconstpointer
rate_flow_of (const GpRow *row)
{
  return gp_element_rate_flow (row->item);
}

/* An appsrc is a source, yet has inputs: those of the application. */
static gboolean
has_inputs (const GpElement *element)
{
  return !(element->flags & GP_ELEMENT_SOURCE) || element->queue ||
      element->dropped;
}

static gboolean
pairs_outputs (const GpElement *element)
{
  return !(element->flags & (GP_ELEMENT_SOURCE | GP_ELEMENT_SINK)) ||
      element->latency.count;
}

static gconstpointer
latency_of (const GpRow *row)
{
  return pairs_outputs (row->item) ? &element_of (row)->latency : NULL;
}

static gconstpointer
matches_of (const GpRow *row)
{
  return pairs_outputs (row->item) ? element_of (row)->matches : NULL;
}

static gconstpointer
forgotten_of (const GpRow *row)
{
  return pairs_outputs (row->item) ? &element_of (row)->forgotten : NULL;
}

static gconstpointer
input_latency_of (const GpRow *row)
{
  const GpElement *element = row->item;

  return element->flags & GP_ELEMENT_SOURCE ? NULL : &element->input_latency;
}

static gconstpointer
dropped_of (const GpRow *row)
{
  const GpElement *element = row->item;

  if (element->flags & GP_ELEMENT_DROPS_UNKNOWN || !has_inputs (element))
    return NULL;
  return &element->dropped;
}

static GpValue
get_counter (gconstpointer row)
{
  return gp_value_count (gp_element_buffers_in (element_of (row)));
}

static GpValue
get_completed (gconstpointer row)
{
  return gp_value_count (gp_element_buffers_out (element_of (row)));
}

static GpValue
share_of_run (const GpElement *element, gdouble time_ns)
{
  return gp_value_percent (time_ns, (gdouble) element->running_ns);
}

static GpValue
get_time_percent (gconstpointer row)
{
  const GpElement *element = element_of (row);

  return element->time.count ? share_of_run (element, element->time.total_ns)
                             : GP_ABSENT;
}

static GpValue
get_cpu_percent (gconstpointer row)
{
  const GpElement *element = element_of (row);

  return element->time.count
      ? share_of_run (element, (gdouble) element->time_cpu_ns)
      : GP_ABSENT;
}

static GpValue
get_cpu_mean (gconstpointer row)
{
  const GpElement *element = element_of (row);

  return gp_value_real (
      (gdouble) element->time_cpu_ns / (gdouble) element->time.count);
}

static gint
compare_threads (gconstpointer a, gconstpointer b)
{
  guint32 left = (*(const GpPad *const *) a)->thread;
  guint32 right = (*(const GpPad *const *) b)->thread;

  return (left > right) - (left < right);
}

static GPtrArray *
pads_by_thread (const GpElement *element)
{
  GPtrArray *pads = g_ptr_array_sized_new (element->pads->len);

  for (guint i = 0; i < element->pads->len; i++)
    g_ptr_array_add (pads, gp_element_pad (element, i));
  g_ptr_array_sort (pads, compare_threads);
  return pads;
}

/* The waits of one thread add up, as at a multiqueue behind a demuxer. Those of
 * several overlap, as at a mixer, and the longest stands for them. */
static GpValue
get_blocked_percent (gconstpointer row)
{
  const GpElement *element = element_of (row);
  gdouble longest_ns = 0, thread_ns = 0;
  guint32 thread = 0;

  if (element->flags & GP_ELEMENT_SOURCE)
    return GP_ABSENT;

  g_autoptr (GPtrArray) pads = pads_by_thread (element);

  for (guint i = 0; i < pads->len; i++) {
    const GpPad *pad = g_ptr_array_index (pads, i);

    if (pad->flags & GP_PAD_SOURCE)
      continue;
    if (pad->thread != thread)
      thread_ns = 0;
    thread = pad->thread;
    thread_ns += (gdouble) pad->time.blocked_ns;
    longest_ns = MAX (longest_ns, thread_ns);
  }
  return share_of_run (element, longest_ns);
}

static GpValue
get_thread_count (gconstpointer row)
{
  g_autoptr (GPtrArray) pads = pads_by_thread (element_of (row));
  guint32 thread = 0;
  guint count = 0;

  for (guint i = 0; i < pads->len; i++) {
    const GpPad *pad = g_ptr_array_index (pads, i);

    count += pad->thread != thread;
    thread = pad->thread;
  }
  return count ? gp_value_count (count) : GP_ABSENT;
}

static GpValue
get_frequency (gconstpointer row)
{
  const GpElement *element = element_of (row);

  return gp_value_real (
      1e9 * (gdouble) element->time.count / (gdouble) element->running_ns);
}

static GpValue
get_processing_rate (gconstpointer time)
{
  return gp_value_real (1e9 / gp_distribution_mean (time));
}

static GpValue
get_unmatched (gconstpointer matches)
{
  return gp_value_count (((const guint64 *) matches)[GP_MATCH_NONE]);
}

/* It has no spaces, so that it is one cell of a plain table. */
static GpValue
get_match (gconstpointer part)
{
  static const gchar *const names[GP_N_MATCHES] = {
    [GP_MATCH_BUFFER] = "buffer",
    [GP_MATCH_TIMESTAMP] = "timestamp",
    [GP_MATCH_COVERED] = "covered",
    [GP_MATCH_NEAREST] = "nearest",
    [GP_MATCH_CALL] = "call",
    [GP_MATCH_ORDER] = "order",
    [GP_MATCH_NONE] = "none",
  };
  const guint64 *matches = part;
  guint commonest = GP_MATCH_NONE;
  guint64 most = 0;

  for (guint i = 0; i < GP_MATCH_NONE; i++) {
    if (matches[i] > most) {
      most = matches[i];
      commonest = i;
    }
  }

  if (matches[GP_MATCH_NONE] == 0)
    return most ? gp_value_text (names[commonest]) : GP_ABSENT;
  return (GpValue){ GP_VALUE_TEXT,
    .text = g_strdup_printf ("%s,unmatched=%" G_GUINT64_FORMAT,
        names[commonest], matches[GP_MATCH_NONE]) };
}

static gconstpointer
queue_of (const GpRow *row)
{
  return element_of (row)->queue;
}

#define DEFINE_QUEUE_PART(function, field) \
  static gconstpointer function (const GpRow *row) \
  { \
    const GpQueue *queue = queue_of (row); \
    return queue ? &queue->field : NULL; \
  }

DEFINE_QUEUE_PART (level_of, buffers)
DEFINE_QUEUE_PART (bytes_level_of, bytes)
DEFINE_QUEUE_PART (time_level_of, time_ns)
DEFINE_QUEUE_PART (limit_of, limit_buffers)
DEFINE_QUEUE_PART (bytes_limit_of, limit_bytes)
DEFINE_QUEUE_PART (time_limit_of, limit_time_ns)

static GpValue
get_limit (gconstpointer limit)
{
  return *(const guint64 *) limit ? gp_get_count (limit) : GP_ABSENT;
}

static GpValue
get_full_percent (gconstpointer part)
{
  const GpQueue *queue = part;

  return gp_value_percent ((gdouble) queue->full_ns, queue->buffers.weight);
}

static GpValue
get_empty_percent (gconstpointer part)
{
  const GpQueue *queue = part;

  return gp_value_percent ((gdouble) queue->empty_ns, queue->buffers.weight);
}

/* The last arguments are the part and, for a time, TRUE. */
#define SPREAD(name, unit, ...) \
  GP_REAL (name "_stddev", unit, GP_MORE, "standard deviation of " name, \
      gp_get_moments_stddev, __VA_ARGS__), \
      GP_REAL (name "_var", unit##_SQUARED, GP_MORE, \
          "sample variance of " name, gp_get_moments_var, __VA_ARGS__), \
      GP_REAL (name "_mean_sd", unit, GP_MORE, \
          "standard error of the mean of " name, gp_get_moments_mean_sd, \
          __VA_ARGS__)

#define LEVEL(name, Whole, unit, main, in, limit_part, ...) \
  GP_REAL (name "_mean", unit, main, "level " in ", weighted by time", \
      gp_get_moments_mean, __VA_ARGS__), \
      Whole (name "_min", unit, main, "lowest level " in, gp_get_moments_min, \
          __VA_ARGS__), \
      Whole (name "_max", unit, main, "highest level " in, gp_get_moments_max, \
          __VA_ARGS__), \
      Whole (name "_limit", unit, main, "the limit " in ", if one is set", \
          get_limit, limit_part, .from_ns = (unit) == GP_UNIT_MICROSECONDS), \
      SPREAD (name, unit, __VA_ARGS__)

static const GpColumn columns[] = {
  GP_TEXT ("calculator", GP_MAIN,
      "the element's name, after those of its bins where two names clash",
      gp_get_name),
  GP_TEXT (
      "factory", GP_MAIN, "the factory that made it", gp_get_text, factory_of),
  GP_TEXT ("path", GP_MAIN, "its full path", gp_get_text, path_of),
  GP_COUNT ("counter", GP_UNIT_BUFFERS, GP_MAIN,
      "buffers in; a list counts as its buffers", get_counter),
  GP_COUNT (
      "completed", GP_UNIT_BUFFERS, GP_MAIN, "buffers out", get_completed),
  GP_COUNT ("dropped", GP_UNIT_BUFFERS, GP_MAIN,
      "inputs thrown away, not those joined into one output", gp_get_count,
      dropped_of),

  GP_REAL ("fps", GP_UNIT_PER_SECOND, GP_MAIN,
      "buffers out (in, for a sink) at its busiest pad, while data flowed",
      gp_get_fps, rate_flow_of),
  GP_REAL ("fps_min", GP_UNIT_PER_SECOND, GP_MORE,
      "fps of the slowest interval", gp_get_moments_min, fps_samples_of),
  GP_REAL ("fps_max", GP_UNIT_PER_SECOND, GP_MORE,
      "fps of the fastest interval", gp_get_moments_max, fps_samples_of),
  SPREAD ("fps", GP_UNIT_PER_SECOND, fps_samples_of),
  GP_REAL ("bitrate", GP_UNIT_BITS_PER_SECOND, GP_MAIN,
      "data rate at the same pad as fps", gp_get_bitrate, rate_flow_of),

  GP_DISTRIBUTION ("time",
      "its own work a buffer, on or off the CPU; not waiting, nor downstream",
      time_of),
  GP_REAL ("time_percent", GP_UNIT_PERCENT, GP_MAIN,
      "its own work as a share of the run's wall time", get_time_percent),
  GP_TIME ("cpu_mean", GP_MAIN, "the part of time_mean that was on the CPU",
      get_cpu_mean),
  GP_REAL ("cpu_percent", GP_UNIT_PERCENT, GP_MAIN,
      "its own work on the CPU as a share of one core", get_cpu_percent),
  GP_REAL ("blocked_percent", GP_UNIT_PERCENT, GP_MAIN,
      "share of the run for which a thread from upstream waited here for room",
      get_blocked_percent),
  GP_REAL ("frequency", GP_UNIT_PER_SECOND, GP_MORE,
      "samples of time a second, over the whole run", get_frequency),
  GP_REAL ("processing_rate", GP_UNIT_PER_SECOND, GP_MORE,
      "the rate that its own work alone would allow: 1 / time_mean",
      get_processing_rate, time_of),
  GP_COUNT ("thread_count", GP_UNIT_NONE, GP_MORE,
      "threads last seen at its pads", get_thread_count),

  GP_DISTRIBUTION ("latency",
      "from the arrival of an input to the push of an output that came of it",
      latency_of),
  GP_TEXT ("match", GP_MAIN,
      "the commonest evidence that paired outputs with inputs, and any misses",
      get_match, matches_of),
  GP_COUNT ("unmatched", GP_UNIT_BUFFERS, GP_MAIN,
      "outputs that could not be paired, and so have no latency", get_unmatched,
      matches_of),
  GP_COUNT ("forgotten", GP_UNIT_BUFFERS, GP_MORE,
      "inputs that the profiler stopped following, to bound its memory",
      gp_get_count, forgotten_of),
  GP_DISTRIBUTION ("input_latency",
      "a buffer's age on arrival, since its source; at a sink, end to end",
      input_latency_of),

  LEVEL ("queue", GP_COUNT, GP_UNIT_BUFFERS, GP_MAIN, "in buffers", limit_of,
      level_of),
  GP_REAL ("queue_full_percent", GP_UNIT_PERCENT, GP_MAIN,
      "share of the time for which it was full", get_full_percent, queue_of),
  GP_REAL ("queue_empty_percent", GP_UNIT_PERCENT, GP_MAIN,
      "share of the time for which it was empty", get_empty_percent, queue_of),
  LEVEL ("queue_bytes", GP_COUNT, GP_UNIT_BYTES, GP_MORE, "in bytes",
      bytes_limit_of, bytes_level_of),
  LEVEL ("queue_time", GP_REAL, GP_UNIT_MICROSECONDS, GP_MORE, "in stream time",
      time_limit_of, time_level_of, TRUE),
  GP_PIPELINE_COLUMN,
};

const GpColumnSet gp_element_columns = { columns, G_N_ELEMENTS (columns) };
