/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The search walks upstream from each sink that gets nothing, along the inputs
 * on which nothing is offered, until it meets the reason. */

#include "report/verdict/stall.h"

#include "report/verdict/load.h"

typedef struct {
  const GpElement *element;
  guint inputs, outputs;
  /* A thread that came in by a pad, and one that is between its pushes. */
  const GpStuckThread *guest;
  const GpStuckThread *resident;
  gboolean awaits_first_buffer;
  gboolean visited;
} Node;

typedef struct {
  const GpStall *stall;
  const GpGraph *graph;
  /* Node, by element. */
  GHashTable *nodes;
  /* The pads with a thread in them. */
  GHashTable *occupied;
  /* GpStuckThread, by number. */
  GHashTable *threads;
} Map;

static Node *
find_node (const Map *self, const gchar *path)
{
  return g_hash_table_lookup (self->nodes, gp_graph_find (self->graph, path));
}

static void
map_element (Map *self, const GpElement *element)
{
  if (!gp_element_carries_media (element) || (element->flags & GP_ELEMENT_GONE))
    return;

  Node *node = g_new0 (Node, 1);
  node->element = element;
  g_hash_table_insert (self->nodes, (gpointer) element, node);

  for (guint i = 0; i < element->pads->len; i++) {
    const GpPad *pad = gp_element_pad (element, i);

    if (pad->flags & GP_PAD_GONE)
      continue;
    if (!(pad->flags & GP_PAD_SOURCE))
      node->inputs++;
    else if (pad->next_element)
      node->outputs++;
  }
}

static GpPosition
map_thread (Map *self, const GpStuckThread *thread)
{
  Node *node = find_node (self, thread->element);
  const Node *driver = find_node (self, thread->driver);

  g_hash_table_insert (
      self->threads, GUINT_TO_POINTER (thread->thread), (gpointer) thread);
  if (node && thread->pad) {
    node->guest = thread;
    g_hash_table_add (
        self->occupied, gp_element_find_pad (node->element, thread->pad));
  } else if (node) {
    node->resident = thread;
  }
  return (GpPosition){ thread, driver ? driver->element : NULL,
    node ? node->element : NULL };
}

/* Queues, mixers, and sinks in preroll hold a thread by design. */
static gboolean
is_hung (const Map *self, const Node *node)
{
  GpElementFlags flags = node->element->flags;

  if (!node->guest || node->element->queue || node->inputs > 1 ||
      node->resident || (flags & GP_ELEMENT_THREADED))
    return FALSE;
  return !self->stall->prerolling || node->awaits_first_buffer ||
      !(flags & (GP_ELEMENT_SINK | GP_ELEMENT_SYNCED));
}

/* The first input that has not ended and on which nothing is offered. */
static const GpPad *
find_hungry_input (const Map *self, const Node *node)
{
  const GpElement *element = node->element;
  /* A whole run's pads are as they were after the stall, when it was stopped.
   */
  GpPadFlags sated = GP_PAD_SOURCE | GP_PAD_GONE |
      (node->awaits_first_buffer ? 0 : GP_PAD_EOS);

  for (guint i = 0; i < element->pads->len; i++) {
    const GpPad *pad = gp_element_pad (element, i);

    if (!(pad->flags & sated) && !g_hash_table_contains (self->occupied, pad))
      return pad;
  }
  return NULL;
}

/* The thread that serves @node, if it is held in another element. */
static const GpStuckThread *
find_absent_thread (const Map *self, const Node *node)
{
  GArray *pads = node->element->pads;

  for (guint i = 0; i < pads->len; i++) {
    const GpStuckThread *thread = g_hash_table_lookup (self->threads,
        GUINT_TO_POINTER (g_array_index (pads, GpPad, i).thread));
    const Node *holder = thread ? find_node (self, thread->element) : NULL;

    if (holder && holder != node && thread->pad)
      return thread;
  }
  return NULL;
}

static gboolean
blame (GpCause *cause, GpBlockageKind kind, const Node *node)
{
  cause->kind = kind;
  cause->culprit = node->element;
  cause->thread = node->guest ? node->guest : node->resident;
  return TRUE;
}

static gboolean
blame_fork (const Map *self, GpCause *cause, const Node *node)
{
  const GpStuckThread *thread = node->outputs > 1 && !node->element->queue
      ? find_absent_thread (self, node)
      : NULL;

  if (!thread)
    return FALSE;
  cause->fork = node->element;
  return blame (cause, GP_BLOCKAGE_FORK, find_node (self, thread->element));
}

/* Returns TRUE if @node is where the trail ends. */
static gboolean
inspect (const Map *self, GpCause *cause, const Node *node, const GpPad *input)
{
  const GpElement *element = node->element;

  if (is_hung (self, node))
    return blame (cause, GP_BLOCKAGE_HUNG, node);
  if (blame_fork (self, cause, node))
    return TRUE;
  if (node->inputs == 0)
    return blame (cause, GP_BLOCKAGE_SILENT, node);
  if (!input)
    return blame (cause, GP_BLOCKAGE_WITHHELD, node);

  if (node->inputs == 1 && node->outputs > 0 && element->in_flight > 0 &&
      (!cause->hoarder || element->in_flight > cause->hoarder->in_flight))
    cause->hoarder = element;
  return !(input->flags & GP_PAD_LINKED) &&
      blame (cause, GP_BLOCKAGE_UNLINKED, node);
}

static GpCause
trace_back (const Map *self, Node *node)
{
  GpCause cause = { .sink = node->element };

  while (node && !node->visited) {
    const GpPad *input = find_hungry_input (self, node);

    node->visited = TRUE;
    if (inspect (self, &cause, node, input))
      break;
    node = g_hash_table_lookup (
        self->nodes, gp_graph_upstream (self->graph, input).element);
  }
  return cause;
}

static gboolean
is_hungry_sink (const Map *self, const Node *node)
{
  if (!(node->element->flags & GP_ELEMENT_SINK))
    return FALSE;
  if (self->stall->waiting_sinks->len > 0)
    return node->awaits_first_buffer;
  return is_hung (self, node) || find_hungry_input (self, node);
}

static GpCause
find_cause (const Map *self, const GpProfile *profile)
{
  GpCause best = { 0 };
  const Node *hung = NULL;

  for (guint i = 0; i < profile->elements->len; i++) {
    Node *node =
        g_hash_table_lookup (self->nodes, gp_profile_element (profile, i));

    if (!node)
      continue;
    if (is_hung (self, node) &&
        (!hung || node->guest->inside_ns > hung->guest->inside_ns))
      hung = node;
    if (is_hungry_sink (self, node)) {
      GpCause cause = trace_back (self, node);

      if (cause.kind > best.kind)
        best = cause;
    }
  }

  /* No sink may be linked yet to the part that hangs. */
  if (hung && best.kind != GP_BLOCKAGE_HUNG)
    blame (&best, GP_BLOCKAGE_HUNG, hung);
  return best;
}

GpBlockage *
gp_blockage_new (const GpProfile *profile, const GpGraph *graph)
{
  const GpStall *stall = profile->stall;
  GpBlockage *self = g_new0 (GpBlockage, 1);
  g_autoptr (GHashTable) nodes =
      g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) occupied = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) threads = g_hash_table_new (NULL, NULL);
  Map map = { stall, graph, nodes, occupied, threads };

  for (guint i = 0; i < profile->elements->len; i++)
    map_element (&map, gp_profile_element (profile, i));
  for (guint i = 0; i < stall->waiting_sinks->len; i++) {
    Node *sink = find_node (&map, g_ptr_array_index (stall->waiting_sinks, i));

    if (sink)
      sink->awaits_first_buffer = TRUE;
  }

  self->positions = g_array_new (FALSE, FALSE, sizeof (GpPosition));
  for (guint i = 0; i < stall->threads->len; i++) {
    GpPosition position =
        map_thread (&map, &g_array_index (stall->threads, GpStuckThread, i));

    if (position.element)
      g_array_append_val (self->positions, position);
  }
  self->cause = find_cause (&map, profile);
  return self;
}

void
gp_blockage_free (GpBlockage *self)
{
  g_array_unref (self->positions);
  g_free (self);
}
