/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The columns of an element's parts: its pads, and a sink's sources. */

#include "report/columns-private.h"

GP_DEFINE_PART (caps_of, GpPad, caps)
GP_DEFINE_PART (flow_of, GpPad, flow)
GP_DEFINE_PART (buffers_of, GpPad, flow.buffers)
GP_DEFINE_PART (bytes_of, GpPad, flow.bytes)
GP_DEFINE_PART (flags_of, GpPad, flags)

static GpValue
get_direction (gconstpointer flags)
{
  return gp_value_text (
      *(const GpPadFlags *) flags & GP_PAD_SOURCE ? "src" : "sink");
}

static const GpColumn pad_columns[] = {
  GP_TEXT ("name", GP_MAIN, "the pad's name", gp_get_name),
  GP_TEXT ("direction", GP_MAIN, "src or sink", get_direction, flags_of),
  GP_COUNT ("buffers", GP_UNIT_BUFFERS, GP_MAIN, "buffers that passed",
      gp_get_count, buffers_of),
  GP_COUNT (
      "bytes", GP_UNIT_BYTES, GP_MAIN, "their size", gp_get_count, bytes_of),
  GP_REAL ("fps", GP_UNIT_PER_SECOND, GP_MAIN,
      "buffers a second while data flowed", gp_get_fps, flow_of),
  GP_REAL ("bitrate", GP_UNIT_BITS_PER_SECOND, GP_MAIN,
      "data rate while data flowed", gp_get_bitrate, flow_of),
  GP_TEXT ("caps", GP_MAIN, "the latest negotiated caps", gp_get_text, caps_of),
  GP_PIPELINE_COLUMN,
};

const GpColumnSet gp_pad_columns = { pad_columns, G_N_ELEMENTS (pad_columns) };

GP_DEFINE_PART (source_path_of, GpOrigin, source)
GP_DEFINE_PART (frames_of, GpOrigin, frames)
GP_DEFINE_PART (age_of, GpOrigin, latency)

static GpValue
get_origin_fps (gconstpointer part)
{
  const GpRow *row = part;
  const GpOrigin *origin = row->item;

  return gp_value_share_of_fps (
      gp_element_rate_flow (row->owner), origin->frames);
}

static const GpColumn origin_columns[] = {
  GP_TEXT ("source", GP_MAIN, "the source element's name", gp_get_name),
  GP_TEXT ("path", GP_MAIN, "its full path", gp_get_text, source_path_of),
  GP_COUNT ("frames", GP_UNIT_BUFFERS, GP_MAIN,
      "buffers at the sink that came from it", gp_get_count, frames_of),
  GP_REAL ("fps", GP_UNIT_PER_SECOND, GP_MAIN, "their rate", get_origin_fps),
  GP_DISTRIBUTION ("input_latency",
      "end-to-end latency from this source to the sink", age_of),
  GP_PIPELINE_COLUMN,
};

const GpColumnSet gp_sink_origin_columns = { origin_columns,
  G_N_ELEMENTS (origin_columns) };
