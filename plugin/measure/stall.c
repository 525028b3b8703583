/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Tells whether a pipeline stands still, and where its threads are. */

#include "base/clock.h"
#include "measure/node.h"
#include "measure/roster.h"
#include "profile/parts.h"

typedef struct {
  guint64 moved_ns;
  guint sink_pads;
  guint finished_sink_pads;
  gboolean has_elements;
} Activity;

static void
observe_locked (GpNode *node, Activity *activity)
{
  activity->has_elements |= !(node->flags & GP_ELEMENT_BIN);
  for (guint i = 0; i < node->ports->len; i++) {
    GpPort *port = gp_node_port (node, i);

    activity->moved_ns = MAX (activity->moved_ns, port->last_ns);
    if (node->flags & GP_ELEMENT_SINK) {
      activity->sink_pads++;
      activity->finished_sink_pads += port->finished;
    }
  }
}

static Activity
observe (const GPtrArray *nodes)
{
  Activity activity = { 0 };

  for (guint i = 0; i < nodes->len; i++) {
    GpNode *node = g_ptr_array_index (nodes, i);

    gp_lock (&node->lock);
    if (!(node->flags & GP_ELEMENT_AUXILIARY))
      observe_locked (node, &activity);
    gp_unlock (&node->lock);
  }
  return activity;
}

/* The running time of the buffer that a thread has brought into a sink that
 * waits for the clock, or GP_NO_TIME. */
static gint64
find_awaited_time (GpNode *node)
{
  gint64 running_ns = GP_NO_TIME;

  gp_lock (&node->lock);
  if (node->flags & GP_ELEMENT_SYNCED && node->n_inputs == 1 &&
      gp_load (&gp_node_input (node, 0)->entered_ns) != 0)
    running_ns = node->awaited_ns;
  gp_unlock (&node->lock);
  return running_ns;
}

/* A buffer whose time is yet to come, or came a moment ago, holds nothing up.
 */
static guint64
limit_by_clock_waits (const GPtrArray *nodes, guint64 still_ns)
{
  for (guint i = 0; i < nodes->len && still_ns > 0; i++) {
    GpNode *node = g_ptr_array_index (nodes, i);
    gint64 running_ns = find_awaited_time (node);
    gint64 lateness_ns;

    if (running_ns == GP_NO_TIME)
      continue;

    g_autoptr (GstElement) element = g_weak_ref_get (&node->element);
    if (element != NULL && GST_STATE (element) == GST_STATE_PLAYING &&
        gp_element_get_lateness (element, running_ns, &lateness_ns))
      still_ns = MIN (still_ns, (guint64) MAX (lateness_ns, 0));
  }
  return still_ns;
}

static guint64
measure_stillness (GpMeasurement *self, const GPtrArray *nodes)
{
  Activity activity = observe (nodes);
  guint64 since_ns = MAX (activity.moved_ns,
      MAX (gp_load (&self->pauses.resumed_ns), gp_load (&self->stirred_ns)));

  if (!activity.has_elements ||
      (activity.sink_pads > 0 &&
          activity.finished_sink_pads == activity.sink_pads))
    return 0;
  return limit_by_clock_waits (nodes, gp_time_since (since_ns, gp_now_ns ()));
}

guint64
gp_measurement_poll_stillness (GpMeasurement *self)
{
  if (gp_load (&self->stage) != GP_STAGE_RUNNING || !gp_load (&self->enabled) ||
      gp_pauses_is_paused (&self->pauses))
    return 0;

  g_autoptr (GPtrArray) nodes = gp_roster_list (self);
  return measure_stillness (self, nodes);
}

/* Where one thread starts, and the innermost call that it is in. */
typedef struct {
  const GpNode *driver;
  guint64 pushed_ns;
  gboolean finished;
  const GpNode *node;
  gchar *pad;
  guint64 entered_ns;
} Position;

static void
position_free (gpointer data)
{
  Position *self = data;

  gp_string_clear (&self->pad);
  g_free (self);
}

static void
locate_locked (GpPort *port, GHashTable *positions)
{
  gpointer thread = GUINT_TO_POINTER (gp_load (&port->thread));
  guint64 entered_ns = gp_load (&port->entered_ns);

  if (port->role != GP_PORT_REAL || thread == NULL ||
      (entered_ns == 0 && !(port->flags & GP_PAD_DRIVER)))
    return;

  Position *position = g_hash_table_lookup (positions, thread);
  if (position == NULL) {
    position = g_new0 (Position, 1);
    g_hash_table_insert (positions, thread, position);
  }
  if (port->flags & GP_PAD_DRIVER && port->last_ns >= position->pushed_ns) {
    position->driver = port->node;
    position->pushed_ns = port->last_ns;
    position->finished = port->finished;
  }
  if (entered_ns > position->entered_ns) {
    position->node = port->node;
    position->entered_ns = entered_ns;
    gp_string_set (&position->pad, port->name);
  }
}

static gboolean
awaits_preroll (GpNode *node)
{
  g_autoptr (GstElement) element = g_weak_ref_get (&node->element);
  gboolean fed = FALSE;

  gp_lock (&node->lock);
  gboolean is_sink = (node->flags & (GP_ELEMENT_SINK | GP_ELEMENT_AUXILIARY)) ==
      GP_ELEMENT_SINK;
  for (guint i = 0; i < node->n_inputs; i++)
    fed |=
        gp_node_input (node, i)->last_ns || gp_node_input (node, i)->finished;
  gp_unlock (&node->lock);

  return is_sink && !fed && element != NULL &&
      GST_STATE_RETURN (element) == GST_STATE_CHANGE_ASYNC;
}

static void
add_thread (GpStall *stall, guint32 id, const Position *position)
{
  const GpNode *inner = position->node ? position->node : position->driver;
  guint64 since_ns =
      position->node ? position->entered_ns : position->pushed_ns;

  if (inner == NULL || (position->node == NULL && position->finished))
    return;

  GpStuckThread *thread = gp_stall_add_thread (stall);
  thread->thread = id;
  thread->inside_ns =
      since_ns ? gp_time_since (since_ns, gp_now_ns ()) : stall->still_ns;
  gp_string_set (
      &thread->driver, position->driver ? position->driver->path : inner->path);
  gp_string_set (&thread->element, inner->path);
  gp_string_set (&thread->pad, position->pad);
}

static gint
compare_ids (gconstpointer a, gconstpointer b)
{
  return (a > b) - (a < b);
}

void
gp_measurement_describe_stall (GpMeasurement *self, GpProfile *profile)
{
  g_autoptr (GstElement) pipeline = gp_measurement_get_pipeline (self);
  g_autoptr (GPtrArray) nodes = gp_roster_list (self);
  g_autoptr (GHashTable) positions =
      g_hash_table_new_full (NULL, NULL, NULL, position_free);

  g_clear_pointer (&profile->stall, gp_stall_free);
  GpStall *stall = gp_profile_add_stall (profile);
  stall->still_ns = measure_stillness (self, nodes);
  stall->prerolling =
      pipeline && GST_STATE_RETURN (pipeline) == GST_STATE_CHANGE_ASYNC;

  for (guint i = 0; i < nodes->len; i++) {
    GpNode *node = g_ptr_array_index (nodes, i);

    if (awaits_preroll (node))
      g_ptr_array_add (stall->waiting_sinks, g_ref_string_acquire (node->path));
    gp_lock (&node->lock);
    for (guint j = 0; j < node->ports->len; j++) {
      if (!(node->flags & GP_ELEMENT_AUXILIARY))
        locate_locked (gp_node_port (node, j), positions);
    }
    gp_unlock (&node->lock);
  }

  g_autoptr (GList) ids =
      g_list_sort (g_hash_table_get_keys (positions), compare_ids);
  for (const GList *id = ids; id != NULL; id = id->next)
    add_thread (stall, GPOINTER_TO_UINT (id->data),
        g_hash_table_lookup (positions, id->data));
}
