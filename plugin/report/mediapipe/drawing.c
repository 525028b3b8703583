/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/mediapipe/drawing.h"

#include <string.h>

#include "profile/query.h"

typedef struct {
  GpProfile *profile;
  guint32 last_id;
  /* Stream names to their Producer. */
  GHashTable *producers;
} Drawing;

typedef struct {
  GpElement *element;
  /* The index of its first pad for the stream, and how many are linked. */
  guint pad;
  guint links;
} Producer;

static guint64
whole_ns (gdouble time_us)
{
  return (guint64) CLAMP (time_us * 1000, 0, 0x1p62);
}

static GpDistribution
to_distribution (const GpRunningStatistic *statistic)
{
  gdouble squares_us =
      statistic->squared_deviations + statistic->mean * statistic->total;

  return (GpDistribution){
    .count = statistic->count,
    .total_ns = statistic->total * 1e3,
    .squares = squares_us * 1e6,
    .min_ns = whole_ns (statistic->min),
    .max_ns = whole_ns (statistic->max),
  };
}

static GList *
sorted_names (GHashTable *streams)
{
  return g_list_sort (g_hash_table_get_keys (streams), (GCompareFunc) strcmp);
}

static GpPad *
add_pad (Drawing *self, GpElement *element, const gchar *name, guint64 packets)
{
  GpPad *pad = gp_element_add_pad (element);

  pad->id = ++self->last_id;
  pad->name = g_ref_string_new (name);
  pad->flow.buffers = packets;
  pad->flow.flow_buffers = packets;
  pad->flow.flow_ns = packets ? self->profile->running_ns : 0;
  return pad;
}

static void
add_outputs (Drawing *self, GpElement *element, GHashTable *outputs)
{
  g_autoptr (GList) names = sorted_names (outputs);

  for (GList *name = names; name; name = name->next) {
    gsize packets =
        GPOINTER_TO_SIZE (g_hash_table_lookup (outputs, name->data));
    Producer *producer = g_new (Producer, 1);

    *producer = (Producer){ element, element->pads->len };
    g_hash_table_insert (self->producers, name->data, producer);
    add_pad (self, element, name->data, packets)->flags =
        GP_PAD_SOURCE | GP_PAD_EXTERNAL | GP_PAD_LINKED;
  }
}

/* A stream has any number of consumers but a pad only one, so each after the
 * first gets a pad of its own. */
static void
link_producer (Drawing *self, Producer *producer, const gchar *stream,
    const GpElement *consumer)
{
  GpPad *pad = gp_element_pad (producer->element, producer->pad);

  if (producer->links++ > 0) {
    g_autofree gchar *name = g_strdup_printf ("%s#%u", stream, producer->links);

    pad = add_pad (self, producer->element, name, pad->flow.buffers);
  }
  pad->flags = GP_PAD_SOURCE | GP_PAD_LINKED;
  pad->next_element = g_ref_string_acquire (consumer->path);
  pad->next_pad = g_ref_string_new (stream);
}

static void
add_inputs (Drawing *self, GpElement *element, GHashTable *inputs)
{
  g_autoptr (GList) names = sorted_names (inputs);

  for (GList *name = names; name; name = name->next) {
    gsize packets = GPOINTER_TO_SIZE (g_hash_table_lookup (inputs, name->data));
    Producer *producer = g_hash_table_lookup (self->producers, name->data);

    add_pad (self, element, name->data, packets)->flags =
        GP_PAD_LINKED | (producer ? 0 : GP_PAD_EXTERNAL);
    if (producer)
      link_producer (self, producer, name->data, element);
  }
}

static void
add_calculator (Drawing *self, const GpCalculator *calculator)
{
  GpElement *element = gp_profile_add_element (self->profile);
  g_autofree gchar *path =
      g_strconcat ("/" GP_MEDIAPIPE_GRAPH_NAME "/", calculator->name, NULL);

  element->id = ++self->last_id;
  element->name = g_ref_string_new (calculator->name);
  element->factory =
      g_ref_string_new (calculator->type ? calculator->type : "calculator");
  element->path = g_ref_string_new (path);
  element->flags = GP_ELEMENT_DROPS_UNKNOWN;
  if (g_hash_table_size (calculator->inputs) == 0)
    element->flags |= GP_ELEMENT_SOURCE;
  if (g_hash_table_size (calculator->outputs) == 0)
    element->flags |= GP_ELEMENT_SINK;

  element->running_ns = self->profile->running_ns;
  element->time = to_distribution (&calculator->time);
  element->input_latency = to_distribution (&calculator->input_latency);
  add_outputs (self, element, calculator->outputs);
}

GpProfile *
gp_calculators_to_profile (
    const GPtrArray *calculators, const GpLogTotals *totals)
{
  g_autoptr (GHashTable) producers =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  Drawing self = { gp_profile_new (GP_MEDIAPIPE_GRAPH_NAME), 0, producers };

  self.profile->final = TRUE;
  self.profile->foreign = TRUE;
  self.profile->running_ns = whole_ns (gp_log_totals_duration_us (totals));
  for (guint i = 0; i < calculators->len; i++)
    add_calculator (&self, g_ptr_array_index (calculators, i));

  for (guint i = 0; i < calculators->len; i++) {
    const GpCalculator *calculator = g_ptr_array_index (calculators, i);

    add_inputs (
        &self, gp_profile_element (self.profile, i), calculator->inputs);
  }
  return self.profile;
}
