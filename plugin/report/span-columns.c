/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The columns of a span, of its ends and of its sources. */

#include "report/columns-private.h"
#include "report/peaks.h"

#include <math.h>

static const GpSpan *
span_of (gconstpointer row)
{
  return ((const GpRow *) row)->item;
}

GP_DEFINE_PART (from_of, GpSpan, from)
GP_DEFINE_PART (flow_of, GpSpan, flow)
GP_DEFINE_PART (frames_of, GpSpan, flow.buffers)
GP_DEFINE_PART (latency_of, GpSpan, latency)
GP_DEFINE_PART (incomplete_of, GpSpan, incomplete)
GP_DEFINE_PART (batches_of, GpSpan, batches)
GP_DEFINE_PART (in_flight_max_of, GpSpan, in_flight_max)

static GpValue
get_to (gconstpointer row)
{
  const GPtrArray *paths = span_of (row)->to;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < paths->len; i++)
    g_string_append_printf (
        text, "%s%s", i ? "+" : "", (gchar *) g_ptr_array_index (paths, i));
  return gp_value_text (paths->len ? text->str : NULL);
}

static GpValue
get_timed_by (gconstpointer row)
{
  return gp_value_text (span_of (row)->metered ? "meter" : "pads");
}

static GpValue
get_rate_unit (gconstpointer row)
{
  return gp_value_text (span_of (row)->batches ? "batches" : "frames");
}

static GpValue
get_bytes_per_second (gconstpointer flow)
{
  return gp_value_real (gp_flow_bitrate (flow) / 8);
}

static GpValue
get_in_flight_mean (gconstpointer row)
{
  const GpSpan *span = span_of (row);

  if (span->latency.count == 0)
    return GP_ABSENT;
  return gp_value_real (span->latency.total_ns / (gdouble) span->lifetime_ns);
}

static GpValue
get_lifetime (gconstpointer row)
{
  guint64 lifetime_ns = span_of (row)->lifetime_ns;

  return lifetime_ns ? gp_value_count (lifetime_ns) : GP_ABSENT;
}

static GpValue
get_busy_percent (gconstpointer row)
{
  const GpSpan *span = span_of (row);

  return gp_value_percent (
      (gdouble) span->busy_ns, (gdouble) span->lifetime_ns);
}

static GpValue
get_gap_mean (gconstpointer row)
{
  const GpSpan *span = span_of (row);

  return gp_value_real (
      ((gdouble) span->lifetime_ns - (gdouble) span->busy_ns) /
      (gdouble) span->gaps);
}

static GpPeaks
peaks_of (const GpDistribution *latency)
{
  GpPeaks peaks;

  return gp_peaks_find (latency, &peaks) ? peaks : (GpPeaks){ NAN, NAN, NAN };
}

static GpValue
get_fast_peak (gconstpointer latency)
{
  return gp_value_real (peaks_of (latency).fast_ns);
}

static GpValue
get_slow_peak (gconstpointer latency)
{
  return gp_value_real (peaks_of (latency).slow_ns);
}

static GpValue
get_slow_percent (gconstpointer latency)
{
  return gp_value_real (peaks_of (latency).slow_percent);
}

static const GpColumn span_columns[] = {
  GP_TEXT ("name", GP_MAIN, "the span's name", gp_get_name),
  GP_TEXT ("from", GP_MORE, "path of the element where it starts", gp_get_text,
      from_of),
  GP_TEXT ("to", GP_MORE, "paths of those where it ends, joined by +", get_to),
  GP_TEXT (
      "timed_by", GP_MORE, "pads, or an element's own meter", get_timed_by),
  GP_COUNT ("frames", GP_UNIT_BUFFERS, GP_MAIN, "frames that reached every end",
      gp_get_count, frames_of),
  GP_COUNT ("incomplete", GP_UNIT_BUFFERS, GP_MAIN,
      "frames that never finished", gp_get_count, incomplete_of),
  GP_COUNT ("batches", GP_UNIT_BUFFERS, GP_MORE,
      "buffers that came in with several frames in them", gp_get_count,
      batches_of),
  GP_TEXT ("rate_unit", GP_MAIN,
      "what fps and the counts are in: frames or, behind a batcher, batches",
      get_rate_unit),
  GP_REAL ("fps", GP_UNIT_PER_SECOND, GP_MAIN, "rate at which they finished",
      gp_get_fps, flow_of),
  GP_REAL ("bitrate", GP_UNIT_BITS_PER_SECOND, GP_MAIN,
      "their data rate, by their size at the start", gp_get_bitrate, flow_of),
  GP_REAL ("bytes_per_second", GP_UNIT_BYTES_PER_SECOND, GP_MAIN,
      "the same in bytes", get_bytes_per_second, flow_of),
  GP_DISTRIBUTION ("latency",
      "from a frame's arrival until it has left every end", latency_of),
  GP_TIME ("fast_peak", GP_MAIN,
      "where latency has two separate peaks, the median of the lower",
      get_fast_peak, latency_of),
  GP_TIME ("slow_peak", GP_MAIN, "the median of the higher peak", get_slow_peak,
      latency_of),
  GP_REAL ("slow_percent", GP_UNIT_PERCENT, GP_MAIN,
      "share of the frames that are in the higher peak", get_slow_percent,
      latency_of),
  GP_REAL ("in_flight_mean", GP_UNIT_BUFFERS, GP_MAIN,
      "frames inside at once, weighted by time", get_in_flight_mean),
  GP_COUNT ("in_flight_max", GP_UNIT_BUFFERS, GP_MAIN,
      "most frames inside at once", gp_get_count, in_flight_max_of),
  GP_TIME ("lifetime", GP_MAIN, "from the first start to the last end",
      get_lifetime),
  GP_REAL ("busy_percent", GP_UNIT_PERCENT, GP_MAIN,
      "share of the lifetime with at least one frame inside", get_busy_percent),
  GP_TIME ("gap_mean", GP_MAIN, "idle time between busy periods", get_gap_mean),
  GP_PIPELINE_COLUMN,
};

const GpColumnSet gp_span_columns = { span_columns,
  G_N_ELEMENTS (span_columns) };

GP_DEFINE_PART (end_latency_of, GpSpanEnd, latency)

static const GpColumn end_columns[] = {
  GP_TEXT ("name", GP_MAIN, "the end's element or pad, or a meter's channel",
      gp_get_name),
  GP_DISTRIBUTION ("latency",
      "from a frame's arrival until it has left this end", end_latency_of),
  GP_PIPELINE_COLUMN,
};

const GpColumnSet gp_span_end_columns = { end_columns,
  G_N_ELEMENTS (end_columns) };

GP_DEFINE_PART (source_path_of, GpOrigin, source)
GP_DEFINE_PART (origin_frames_of, GpOrigin, frames)

static GpValue
get_origin_fps (gconstpointer part)
{
  const GpRow *row = part;
  const GpSpan *span = row->owner;
  const GpOrigin *origin = row->item;

  return gp_value_share_of_fps (&span->flow, origin->frames);
}

static const GpColumn origin_columns[] = {
  GP_TEXT ("source", GP_MAIN, "the source element's name", gp_get_name),
  GP_TEXT ("path", GP_MAIN, "its full path", gp_get_text, source_path_of),
  GP_COUNT ("frames", GP_UNIT_BUFFERS, GP_MAIN,
      "its frames that came into the span, singly or in batches", gp_get_count,
      origin_frames_of),
  GP_REAL ("fps", GP_UNIT_PER_SECOND, GP_MAIN, "their rate", get_origin_fps),
  GP_PIPELINE_COLUMN,
};

const GpColumnSet gp_span_origin_columns = { origin_columns,
  G_N_ELEMENTS (origin_columns) };
