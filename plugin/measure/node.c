/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/node.h"

#include <gst/base/gstbasesrc.h>
#include <string.h>

#include "base/clock.h"
#include "measure/level.h"
#include "measure/peek.h"
#include "measure/port.h"
#include "measure/roster.h"
#include "profile/parts.h"

/* Used inputs that are kept for the slower of several source pads. */
#define HISTORY_IN_CALLS 15
#define HISTORY_DECOUPLED 255
#define OUTPUT_BITS 16

static G_DEFINE_QUARK (GpNode, node);

GpNode *
gp_node_ref (GpNode *self)
{
  g_atomic_ref_count_inc (&self->refs);
  return self;
}

void
gp_node_unref (GpNode *self)
{
  if (!g_atomic_ref_count_dec (&self->refs))
    return;

  gp_string_clear (&self->name);
  gp_string_clear (&self->factory);
  gp_string_clear (&self->path);
  gp_string_clear (&self->parent_path);
  g_weak_ref_clear (&self->element);
  gp_lineage_pool_clear (&self->lineages);
  g_ptr_array_unref (self->arrivals);
  g_ptr_array_unref (self->inputs);
  g_ptr_array_unref (self->ports);
  g_free (self->level);
  gp_measurement_unref (self->measurement);
  g_free (self);
}

static gpointer
ref_if_set (gpointer node, gpointer unused)
{
  return node != NULL ? gp_node_ref (node) : NULL;
}

GpNode *
gp_node_find (GstElement *element)
{
  return g_object_dup_qdata (
      G_OBJECT (element), node_quark (), ref_if_set, NULL);
}

static void
describe (GpNode *self, GstElement *element, const GpNode *bin)
{
  GstElementFactory *factory = gst_element_get_factory (element);
  const gchar *name = GST_OBJECT_NAME (element);

  self->name = g_ref_string_new (name ? name : "");
  self->factory = g_ref_string_new (
      factory ? GST_OBJECT_NAME (factory) : G_OBJECT_TYPE_NAME (element));

  g_autofree gchar *path =
      g_strconcat (bin ? bin->path : "", "/", self->name, NULL);
  self->path = g_ref_string_new (path);
  if (bin != NULL && bin->parent_address != NULL)
    self->parent_path = g_ref_string_acquire (bin->path);
}

static GpNode *
node_new (GstElement *element, GpNode *bin, GpMeasurement *measurement)
{
  GpNode *self = g_new0 (GpNode, 1);

  g_atomic_ref_count_init (&self->refs);
  self->id = gp_next_id ();
  self->slot = GP_ROSTER_NO_SLOT;
  self->measurement = gp_measurement_ref (measurement);
  self->traits = gp_traits_of (element);
  self->ports = g_ptr_array_new_with_free_func ((GDestroyNotify) gp_port_unref);
  self->inputs = g_ptr_array_new ();
  self->arrivals = g_ptr_array_new_with_free_func (g_free);
  self->element_address = element;
  self->parent_address = bin ? bin->element_address : NULL;
  g_weak_ref_init (&self->element, element);
  describe (self, element, bin);

  if (self->traits & (GP_TRAIT_QUEUE | GP_TRAIT_SAMPLED_LEVEL))
    self->level = g_new0 (GpLevel, 1);
  if (self->traits & (GP_TRAIT_QUEUE | GP_TRAIT_AGGREGATOR))
    self->flags |= GP_ELEMENT_THREADED;
  if (self->traits & GP_TRAIT_APPLICATION)
    self->flags |= GP_ELEMENT_APPLICATION;
  if (self->traits & GP_TRAIT_BIN)
    self->flags |= GP_ELEMENT_BIN;

  self->taken_until_ns =
      gp_pauses_running_clock (&measurement->pauses, gp_now_ns ());
  gp_store (&self->seen_in_scan, gp_load (&measurement->scans));
  return self;
}

static void
on_element_disposed (gpointer unused, GObject *element)
{
  g_autoptr (GpNode) self = gp_node_find (GST_ELEMENT_CAST (element));

  gp_node_retire (self, GST_ELEMENT_CAST (element));
}

static void
release_with_element (gpointer data)
{
  g_autoptr (GpNode) self = data;

  gp_node_retire (self, NULL);
}

/* Returns NULL if another thread was first. */
static GpNode *
replace (GstElement *element, GpNode *old, GpNode *bin)
{
  g_autoptr (GpMeasurement) measurement = bin
      ? gp_measurement_ref (bin->measurement)
      : gp_measurement_of_root (element);
  g_autoptr (GpNode) self = node_new (element, bin, measurement);
  GDestroyNotify unused;

  /* One that was taken out of a pipeline does not become a pipeline itself. */
  if (old != NULL && bin == NULL && !measurement->is_pipeline)
    gp_store (&measurement->stage, GP_STAGE_STOPPED);

  gp_node_ref (self);
  if (!g_object_replace_qdata (G_OBJECT (element), node_quark (), old, self,
          release_with_element, &unused)) {
    gp_node_unref (self);
    return NULL;
  }

  gp_roster_add_node (measurement, self);
  if (old == NULL) {
    g_object_weak_ref (G_OBJECT (element), on_element_disposed, NULL);
  } else {
    gp_node_retire (old, element);
    gp_node_unref (old);
  }
  return g_steal_pointer (&self);
}

static gboolean
is_in_place (GpNode *self, const GpNode *bin)
{
  if (self == NULL || gp_load (&self->gone))
    return FALSE;
  if (bin == NULL)
    return self->parent_address == NULL;
  return self->parent_address == bin->element_address &&
      self->measurement == bin->measurement;
}

GpNode *
gp_node_of (GstElement *element)
{
  g_autoptr (GstObject) parent = gp_peek_parent (element);
  g_autoptr (GpNode) bin = parent != NULL && GST_IS_ELEMENT (parent)
      ? gp_node_of (GST_ELEMENT_CAST (parent))
      : NULL;
  GpNode *self = NULL;

  while (self == NULL) {
    g_autoptr (GpNode) old = gp_node_find (element);

    self = is_in_place (old, bin) ? g_steal_pointer (&old)
                                  : replace (element, old, bin);
  }
  return self;
}

GPtrArray *
gp_node_list_ports (GpNode *self)
{
  gp_lock (&self->lock);
  GPtrArray *ports =
      g_ptr_array_new_full (self->ports->len, (GDestroyNotify) gp_port_unref);

  for (guint i = 0; i < self->ports->len; i++)
    g_ptr_array_add (ports, gp_port_ref (gp_node_port (self, i)));
  gp_unlock (&self->lock);
  return ports;
}

void
gp_node_retire (GpNode *self, GstElement *element)
{
  if (atomic_exchange (&self->gone, TRUE))
    return;
  gp_node_make_stale (self);
  gp_roster_remove_node (self->measurement, self, element);
}

/* "src_1" takes from "sink_1", and "recv_rtp_src" from "recv_rtp_sink". */
static gboolean
are_named_as_a_pair (const GpPort *output, const GpPort *input)
{
  const gchar *word = strstr (output->name, "src");
  gsize before = word ? (gsize) (word - output->name) : 0;

  return word != NULL && strncmp (output->name, input->name, before) == 0 &&
      g_str_has_prefix (input->name + before, "sink") &&
      g_str_equal (
          word + strlen ("src"), input->name + before + strlen ("sink"));
}

static GpPort *
find_feeder_locked (const GpNode *self, const GpPort *output)
{
  if (self->n_inputs == 0 || self->traits & GP_TRAITS_OF_MIXERS)
    return NULL;
  if (self->n_inputs == 1)
    return gp_node_input (self, 0);
  for (guint i = 0; i < self->n_inputs; i++) {
    if (are_named_as_a_pair (output, gp_node_input (self, i)))
      return gp_node_input (self, i);
  }
  return NULL;
}

static gboolean
is_in_use (GpPort *port, gboolean is_source)
{
  return port->role == GP_PORT_REAL && port->is_source == is_source &&
      !gp_load (&port->gone);
}

void
gp_node_rewire_locked (GpNode *self)
{
  g_ptr_array_set_size (self->inputs, 0);
  for (guint i = 0; i < self->ports->len; i++) {
    if (is_in_use (gp_node_port (self, i), FALSE))
      g_ptr_array_add (self->inputs, gp_node_port (self, i));
  }
  self->n_inputs = self->inputs->len;

  self->n_outputs = 0;
  for (guint i = 0; i < self->ports->len; i++) {
    GpPort *port = gp_node_port (self, i);

    if (port->role != GP_PORT_REAL || !port->is_source)
      continue;

    GpPort *feeder = find_feeder_locked (self, port);
    if (feeder != port->feeder)
      port->cursor = feeder ? feeder->inputs.latest : 0;
    port->feeder = feeder;
    port->output_bit = 1u << (self->n_outputs % OUTPUT_BITS);
    self->n_outputs += is_in_use (port, TRUE);
  }

  gboolean threaded = (self->flags & GP_ELEMENT_THREADED) != 0;
  gboolean forks = self->n_outputs > 1 && !(self->traits & GP_TRAIT_QUEUE);
  for (guint i = 0; i < self->n_inputs; i++) {
    GpInputs *inputs = &gp_node_input (self, i)->inputs;

    if (threaded)
      inputs->habits |= GP_HABIT_DECOUPLED | GP_HABIT_HOLDS;
    if (forks)
      inputs->history = threaded ? HISTORY_DECOUPLED : HISTORY_IN_CALLS;
  }
}

static gboolean
may_get_pads (GstElement *element, GstPadDirection direction)
{
  for (const GList *item = GST_ELEMENT_GET_CLASS (element)->padtemplates; item;
       item = item->next) {
    if (GST_PAD_TEMPLATE_DIRECTION (item->data) == direction)
      return TRUE;
  }
  return FALSE;
}

static GpElementFlags
find_ends (GstElement *element)
{
  GpElementFlags flags = 0;

  if (element->numsinkpads == 0 &&
      (GST_OBJECT_FLAG_IS_SET (element, GST_ELEMENT_FLAG_SOURCE) ||
          (element->numsrcpads > 0 && !may_get_pads (element, GST_PAD_SINK))))
    flags |= GP_ELEMENT_SOURCE;
  if (element->numsrcpads == 0 &&
      (GST_OBJECT_FLAG_IS_SET (element, GST_ELEMENT_FLAG_SINK) ||
          (element->numsinkpads > 0 && !may_get_pads (element, GST_PAD_SRC))))
    flags |= GP_ELEMENT_SINK;
  return flags;
}

static GpFrameFlags
find_push_flags_locked (const GpNode *self)
{
  if (self->properties.leak != GP_LEAK_NONE)
    return GP_FRAME_FROM_LEAKY_QUEUE;
  return self->level != NULL && !gp_level_is_counted (self)
      ? GP_FRAME_FROM_SAMPLED_QUEUE
      : 0;
}

void
gp_node_read_properties (GpNode *self, GstElement *element)
{
  const GpElementFlags read = GP_ELEMENT_SOURCE | GP_ELEMENT_SINK |
      GP_ELEMENT_SYNCED | GP_ELEMENT_LEAKY;
  GpProperties properties = gp_properties_read (element, self->traits);
  GpElementFlags flags = find_ends (element);

  if (GST_IS_BASE_SRC (element) && GST_BASE_SRC_CAST (element)->is_live)
    flags |= GP_ELEMENT_LIVE;
  if (properties.sync)
    flags |= GP_ELEMENT_SYNCED;
  if (properties.leak != GP_LEAK_NONE)
    flags |= GP_ELEMENT_LEAKY;
  if (properties.hides_drops)
    flags |= GP_ELEMENT_LEAKY | GP_ELEMENT_DROPS_UNKNOWN;

  gp_lock (&self->lock);
  self->properties = properties;
  self->flags = (self->flags & ~read) | flags;
  self->push_flags = find_push_flags_locked (self);
  gp_unlock (&self->lock);
}

void
gp_node_make_stale (GpNode *self)
{
  gp_lock (&self->lock);
  for (guint i = 0; i < self->ports->len; i++)
    gp_port_make_stale (gp_node_port (self, i));
  gp_unlock (&self->lock);
}

void
gp_node_reset (GpNode *self)
{
  gp_lock (&self->lock);
  for (guint i = 0; i < self->ports->len; i++)
    gp_port_reset_locked (gp_node_port (self, i));
  self->carried = (GpWork){ 0 };
  gp_unlock (&self->lock);
}
