/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/pack-mediapipe.h"

#include <math.h>

#include "wire/record.h"

#define NS_A_MICROSECOND 1000
#define MAX_TAG_BYTES sizeof ":4294967295"

typedef Graphprofile__CalculatorGraphConfig Config;
typedef Graphprofile__CalculatorGraphConfig__Node Node;

static Graphprofile__InputStreamInfo *
pack_back_edge (GpArena *arena, guint input)
{
  Graphprofile__InputStreamInfo *info =
      GP_NEW_MESSAGE (arena, input_stream_info);

  info->tag_index = gp_arena_alloc (arena, MAX_TAG_BYTES);
  g_snprintf (info->tag_index, MAX_TAG_BYTES, ":%u", input);
  GP_SET (info, back_edge, TRUE);
  return info;
}

static Node *
pack_node (GpArena *arena, Config *config, const GpElement *element,
    const GpGraph *graph, const GpLabels *labels)
{
  Node *node = GP_NEW_MESSAGE (arena, calculator_graph_config__node);
  const GpLabel *label = gp_labels_get (labels, element);

  node->name = label->name;
  node->calculator = element->factory;
  GP_RESERVE (arena, node, input_stream, element->pads->len);
  GP_RESERVE (arena, node, output_stream, element->pads->len);
  GP_RESERVE (arena, node, input_stream_info, element->pads->len);

  for (guint i = 0; i < element->pads->len; i++) {
    const GpPad *pad = gp_element_pad (element, i);
    GpEndpoint feeder = gp_graph_upstream (graph, pad);

    if (pad->flags & GP_PAD_SOURCE)
      GP_APPEND (node, output_stream, gp_labels_get (labels, pad)->name);
    if (!feeder.pad)
      continue;

    gchar *stream = gp_labels_get (labels, feeder.pad)->name;

    if (!gp_element_is_listed (feeder.element))
      GP_APPEND (config, input_stream, stream);
    else if (gp_labels_get (labels, feeder.element)->id >= label->id)
      GP_APPEND (node, input_stream_info,
          pack_back_edge (arena, node->n_input_stream));
    GP_APPEND (node, input_stream, stream);
  }
  return node;
}

Config *
gp_pack_config (GpArena *arena, const gchar *pipeline, const GpGraph *graph,
    const GpLabels *labels)
{
  Config *config = GP_NEW_MESSAGE (arena, calculator_graph_config);
  const GPtrArray *order = gp_graph_order (graph);
  gsize n_pads = 0;

  for (guint i = 0; i < order->len; i++)
    n_pads += ((const GpElement *) g_ptr_array_index (order, i))->pads->len;

  config->type = (gchar *) pipeline;
  GP_SET (config, gst_format_version, GP_FORMAT_VERSION);
  GP_RESERVE (arena, config, node, order->len);
  GP_RESERVE (arena, config, input_stream, n_pads);
  for (guint i = 0; i < order->len; i++) {
    const GpElement *element = g_ptr_array_index (order, i);

    if (gp_element_is_listed (element))
      GP_APPEND (
          config, node, pack_node (arena, config, element, graph, labels));
  }
  return config;
}

Graphprofile__GraphTrace *
gp_pack_names (GpArena *arena, const GpNumbering *numbering)
{
  Graphprofile__GraphTrace *trace = GP_NEW_MESSAGE (arena, graph_trace);

  trace->calculator_name = (gchar **) numbering->node_names->pdata;
  trace->n_calculator_name = numbering->node_names->len;
  trace->stream_name = (gchar **) numbering->stream_names->pdata;
  trace->n_stream_name = numbering->stream_names->len;
  return trace;
}

/* Without samples it is there all the same, as MediaPipe's is. */
static Graphprofile__TimeHistogram *
pack_histogram (GpArena *arena, guint64 count, gdouble total_ns)
{
  Graphprofile__TimeHistogram *histogram =
      GP_NEW_MESSAGE (arena, time_histogram);

  histogram->has_total = TRUE;
  histogram->total = llround (total_ns / NS_A_MICROSECOND);
  GP_RESERVE (arena, histogram, count, 1);
  GP_APPEND (histogram, count, (gint64) count);
  return histogram;
}

/* A buffer's age when the element is done with it is not measured by itself: it
 * is its age on arrival and its time inside. Where several inputs meet, the
 * means of those two are not about the same buffers. */
static Graphprofile__TimeHistogram *
pack_output_latency (GpArena *arena, const GpElement *element)
{
  const GpDistribution *inside =
      element->flags & GP_ELEMENT_SINK ? &element->time : &element->latency;
  guint n_inputs = 0;

  for (guint i = 0; i < element->pads->len; i++)
    n_inputs += !(gp_element_pad (element, i)->flags & GP_PAD_SOURCE);
  if (n_inputs != 1 || element->input_latency.count == 0)
    return pack_histogram (arena, 0, 0);

  return pack_histogram (arena, inside->count,
      inside->total_ns +
          gp_distribution_mean (&element->input_latency) *
              (gdouble) inside->count);
}

Graphprofile__CalculatorProfile *
gp_pack_calculator (
    GpArena *arena, const GpElement *element, const GpLabel *label)
{
  Graphprofile__CalculatorProfile *calculator =
      GP_NEW_MESSAGE (arena, calculator_profile);

  calculator->name = label->name;
  calculator->process_runtime =
      pack_histogram (arena, element->time.count, element->time.total_ns);
  calculator->process_input_latency = pack_histogram (
      arena, element->input_latency.count, element->input_latency.total_ns);
  calculator->process_output_latency = pack_output_latency (arena, element);
  return calculator;
}
