/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/pack-mediapipe.h"

#include <math.h>

#include "wire/arena.h"
#include "wire/trace-fields.h"

#define NS_A_MICROSECOND 1000
#define MAX_TAG_BYTES sizeof ":4294967295"

typedef Graphprofile__CalculatorGraphConfig Config;
typedef Graphprofile__CalculatorGraphConfig__Node Node;

static Graphprofile__InputStreamInfo *
fill_back_edge (GpArena *arena, guint input)
{
  Graphprofile__InputStreamInfo *info =
      GP_NEW_MESSAGE (arena, input_stream_info);

  info->tag_index = gp_arena_alloc (arena, MAX_TAG_BYTES);
  g_snprintf (info->tag_index, MAX_TAG_BYTES, ":%u", input);
  GP_SET (info, back_edge, TRUE);
  return info;
}

static Node *
fill_node (GpArena *arena, Config *config, const GpElement *element,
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
          fill_back_edge (arena, node->n_input_stream));
    GP_APPEND (node, input_stream, stream);
  }
  return node;
}

static Config *
fill_config (GpArena *arena, const gchar *pipeline, const GpGraph *graph,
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
          config, node, fill_node (arena, config, element, graph, labels));
  }
  return config;
}

GBytes *
gp_pack_config (
    const gchar *pipeline, const GpGraph *graph, const GpLabels *labels)
{
  g_auto (GpArena) arena = { 0 };
  Graphprofile__GraphProfile message = GRAPHPROFILE__GRAPH_PROFILE__INIT;

  message.config = fill_config (&arena, pipeline, graph, labels);

  guint8 *data =
      g_malloc (graphprofile__graph_profile__get_packed_size (&message));

  return g_bytes_new_take (
      data, graphprofile__graph_profile__pack (&message, data));
}

void
gp_pack_names (GpScribe *out, const GpNumbering *numbering)
{
  gsize start = gp_scribe_open (out, GP_FIELD_GRAPH_TRACE);

  gp_scribe_texts (out, GP_TRACE_FIELD_NODE_NAME, numbering->node_names);
  gp_scribe_texts (out, GP_TRACE_FIELD_STREAM_NAME, numbering->stream_names);
  gp_scribe_close (out, start);
}

/* Without samples it is there all the same, zeros and all, as MediaPipe's
 * is. */
static void
pack_histogram (GpScribe *out, guint field, guint64 count, gdouble total_ns)
{
  gsize start = gp_scribe_open (out, field);
  guint8 *at = gp_scribe_reserve (out, 4 * GP_MAX_VARINT_BYTES);

  at = gp_put_number (at, 1, llround (total_ns / NS_A_MICROSECOND));
  gp_scribe_commit (out, gp_put_number (at, 4, count));
  gp_scribe_close (out, start);
}

/* A buffer's age when the element is done with it is not measured by itself: it
 * is its age on arrival and its time inside. Where several inputs meet, the
 * means of those two are not about the same buffers. */
static void
pack_output_latency (GpScribe *out, guint field, const GpElement *element)
{
  const GpDistribution *inside =
      element->flags & GP_ELEMENT_SINK ? &element->time : &element->latency;
  gdouble age_ns = gp_distribution_mean (&element->input_latency);
  guint n_inputs = 0;

  for (guint i = 0; i < element->pads->len; i++)
    n_inputs += !(gp_element_pad (element, i)->flags & GP_PAD_SOURCE);

  if (n_inputs != 1 || isnan (age_ns))
    pack_histogram (out, field, 0, 0);
  else
    pack_histogram (out, field, inside->count,
        inside->total_ns + age_ns * (gdouble) inside->count);
}

void
gp_pack_calculator (GpScribe *out, const GpElement *element, const gchar *name)
{
  gsize start = gp_scribe_open (out, GP_FIELD_CALCULATOR_PROFILE);

  gp_scribe_text (out, 1, name);
  pack_histogram (out, 4, element->time.count, element->time.total_ns);
  pack_histogram (
      out, 5, element->input_latency.count, element->input_latency.total_ns);
  pack_output_latency (out, 6, element);
  gp_scribe_close (out, start);
}
