/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/harvest.h"

#include <string.h>

#include "base/clock.h"
#include "measure/level.h"
#include "measure/roster.h"
#include "measure/work.h"
#include "profile/parts.h"
#include "profile/query.h"

static gboolean
is_reported (const GpNode *node)
{
  return node->parent_address != NULL || !(node->traits & GP_TRAIT_BIN);
}

static GpElement *
add_row (const GpNode *node, GpProfile *profile)
{
  GpElement *element = gp_profile_add_element (profile);

  element->id = node->id;
  gp_string_set (&element->name, node->name);
  gp_string_set (&element->factory, node->factory);
  gp_string_set (&element->path, node->path);
  gp_string_set (&element->parent, node->parent_path);
  return element;
}

/* Caps can be long, so they are spelled out without the node's lock. */
static void
spell_out_caps (GpNode *node, GpPort *port)
{
  GstCaps *caps = gst_caps_ref (port->caps);

  gp_unlock (&node->lock);
  g_autofree gchar *text = gst_caps_to_string (caps);
  gchar *string = g_ref_string_new (text);
  gp_lock (&node->lock);

  if (port->caps == caps)
    gp_string_set (&port->caps_text, string);
  g_ref_string_release (string);
  gst_caps_unref (caps);
}

static void
spell_out_caps_if_new (GpNode *node, GpPort *port)
{
  if (port->caps != NULL && port->caps_text == NULL)
    spell_out_caps (node, port);
}

/* The first of the inputs that a call still going on may be busy with. */
static guint64
find_busy_from (GpPort *port)
{
  const GpInputs *inputs = &port->inputs;
  guint64 from = inputs->tail;

  if (gp_load (&port->entered_ns) == 0 || port->finished ||
      from == inputs->head)
    return from;

  guint64 pushed_ns = gp_inputs_at (inputs, from - 1)->pushed_ns;
  while (from > inputs->head &&
      gp_inputs_at (inputs, from - 1)->pushed_ns == pushed_ns)
    from--;
  return from;
}

static void
take_inputs (GpPort *port, gboolean final, guint64 now_ns, GpElement *element)
{
  GpNode *node = port->node;
  GpInputs *inputs = &port->inputs;

  if (final)
    gp_inputs_settle (inputs, find_busy_from (port));
  else if (!gp_pauses_is_paused (gp_node_pauses (node)))
    gp_inputs_expire (
        inputs, find_busy_from (port), node->longest_latency_ns, now_ns);
  if (final || gp_work_is_overdue_locked (port, now_ns))
    gp_work_settle_locked (port);

  element->dropped += inputs->dropped;
  element->forgotten += inputs->forgotten;
  inputs->dropped = inputs->forgotten = 0;
  if (!(node->flags & GP_ELEMENT_SINK))
    element->in_flight += gp_inputs_count_waiting (inputs);
}

static void
take_port (GpPort *port, gboolean final, guint64 now_ns, GpElement *element)
{
  if (port->inner)
    return;
  if (port->role == GP_PORT_REAL && !port->is_source)
    take_inputs (port, final, now_ns, element);

  GpPad *pad = gp_element_add_pad (element);
  pad->id = port->id;
  pad->flags = port->flags;
  pad->thread = gp_load (&port->thread);
  gp_string_set (&pad->name, port->name);
  gp_string_set (&pad->caps, port->caps_text);
  gp_string_set (&pad->next_element, port->next_element);
  gp_string_set (&pad->next_pad, port->next_pad);

  pad->flow = port->flow;
  pad->time = port->waits;
  pad->time.work_ns = port->work.wall_ns;
  pad->time.cpu_ns = port->work.wall_ns - port->work.off_cpu_ns;
  port->flow = (GpFlow){ 0 };
  port->waits = (GpThreadTime){ 0 };
  port->work = (GpWork){ 0 };

  if (pad->flags != port->reported_flags ||
      pad->thread != port->reported_thread)
    gp_measurement_graph_changed (port->node->measurement);
  port->reported_flags = pad->flags;
  port->reported_thread = pad->thread;
}

static void
take_arrivals (GpNode *node, GpElement *element)
{
  for (guint i = node->arrivals->len; i-- > 0;) {
    GpArrivals *arrivals = g_ptr_array_index (node->arrivals, i);

    if (arrivals->frames == 0) {
      g_ptr_array_remove_index (node->arrivals, i);
      continue;
    }

    GpOrigin *origin = gp_element_add_origin (element);
    origin->source =
        gp_roster_name_source_locked (node->measurement, arrivals->source);
    origin->frames = arrivals->frames;
    arrivals->frames = 0;
    gp_histogram_take (&arrivals->latency, &origin->latency);
  }
}

static void
take_figures (GpNode *node, guint64 now_ns, GpElement *element)
{
  guint64 clock_ns = gp_pauses_running_clock (gp_node_pauses (node), now_ns);

  element->running_ns = gp_time_since (node->taken_until_ns, clock_ns);
  node->taken_until_ns = MAX (node->taken_until_ns, clock_ns);
  element->dropped += node->dropped;
  node->dropped = 0;
  memcpy (element->matches, node->matches, sizeof node->matches);
  memset (node->matches, 0, sizeof node->matches);

  /* Taking the ports may have made samples. */
  gp_histogram_add_batch (&node->time, &node->time_batch);
  gp_histogram_take (&node->time, &element->time);
  element->time_cpu_ns =
      gp_time_since (node->time_off_cpu_ns, (guint64) element->time.total_ns);
  node->time_off_cpu_ns = 0;
  gp_histogram_take (&node->latency, &element->latency);
  gp_histogram_take (&node->input_latency, &element->input_latency);
  take_arrivals (node, element);
  if (node->level != NULL)
    gp_level_take_locked (node, now_ns, element);
}

static GpElement *
harvest_node (GpNode *node, gboolean final, GpProfile *profile)
{
  GpElement *element = add_row (node, profile);

  /* No port goes while the measurement's lock is held. */
  gp_lock (&node->lock);
  for (guint i = 0; i < node->ports->len; i++)
    spell_out_caps_if_new (node, gp_node_port (node, i));

  guint64 now_ns = gp_now_ns ();
  gp_work_book_locked (node, node->n_inputs ? gp_node_input (node, 0) : NULL);
  gp_histogram_add_batch (&node->latency, &node->latency_batch);
  gp_histogram_add_batch (&node->input_latency, &node->input_latency_batch);
  node->longest_latency_ns =
      MAX (node->longest_latency_ns / 2, node->latency.sums.max_ns);
  for (guint i = 0; i < node->ports->len; i++)
    take_port (gp_node_port (node, i), final, now_ns, element);
  take_figures (node, now_ns, element);

  element->flags = node->flags;
  if (node->flags != node->reported_flags)
    gp_measurement_graph_changed (node->measurement);
  node->reported_flags = node->flags;
  gp_unlock (&node->lock);
  return element;
}

void
gp_harvest_node_locked (GpNode *node, gboolean final, GpProfile *profile)
{
  if (is_reported (node) && node->slot != GP_ROSTER_NO_SLOT)
    harvest_node (node, final, profile);
}

void
gp_harvest_gone_node_locked (GpNode *node, GpProfile *profile)
{
  if (!is_reported (node) || node->slot == GP_ROSTER_NO_SLOT)
    return;

  GpElement *element = harvest_node (node, TRUE, profile);
  element->flags |= GP_ELEMENT_GONE;
  element->in_flight = 0;
}

void
gp_harvest_gone_port_locked (GpPort *port, GpProfile *profile)
{
  GpNode *node = port->node;

  if (port->inner)
    return;

  GpElement *element = add_row (node, profile);
  gp_lock (&node->lock);
  spell_out_caps_if_new (node, port);
  take_port (port, TRUE, gp_now_ns (), element);
  if (port->role == GP_PORT_REAL && !port->is_source)
    gp_level_empty_locked (port);
  element->flags = node->flags;
  gp_unlock (&node->lock);

  element->in_flight = 0;
  gp_element_pad (element, 0)->flags |= GP_PAD_GONE;
}
