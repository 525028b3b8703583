/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/work.h"

#include "measure/node.h"
#include "measure/peek.h"

#define MOST_OWED_SAMPLES 128
#define LONGEST_OWED_NS (2 * GST_SECOND)

static void
add_samples (GpNode *node, GpWork work, guint count)
{
  node->time_off_cpu_ns += work.off_cpu_ns;
  if (count == 1)
    gp_histogram_add_through (&node->time, &node->time_batch, work.wall_ns);
  else
    gp_histogram_add_shares (&node->time, work.wall_ns, count);
}

/* Takes up to @most_ns off the CPU out of @work, and returns how much. */
static guint64
remove_wait (GpWork *work, guint64 most_ns)
{
  guint64 wait_ns = MIN (work->off_cpu_ns, most_ns);

  work->off_cpu_ns -= wait_ns;
  work->wall_ns -= wait_ns;
  return wait_ns;
}

static guint64
less_pauses (GpNode *node, guint64 wait_ns, guint64 from_ns, guint64 to_ns)
{
  guint64 paused_ns = gp_time_since (from_ns, to_ns) -
      gp_pauses_elapsed (gp_node_pauses (node), from_ns, to_ns);

  return gp_time_since (paused_ns, wait_ns);
}

/* A sink holds its thread from preroll until it is set to PLAYING. */
static void
remove_preroll (GpFrame *call)
{
  remove_wait (&call->work,
      gp_time_since (call->start_ns, gp_load (&call->node->playing_since_ns)));
}

void
gp_work_expect_clock_wait (GpFrame *call)
{
  call->synced.sleeps = gp_thread_count_sleeps ();
}

static gboolean
find_lateness (const GpFrame *call, gint64 *lateness_ns)
{
  GpTraits traits = call->node->traits;

  if (!(traits & GP_TRAIT_BASE_SINK) || traits & GP_TRAIT_AUDIO_SINK)
    return FALSE;

  g_autoptr (GstPad) peer = gp_peek_peer (call->pad);
  g_autoptr (GstElement) sink = peer ? gp_peek_element (peer) : NULL;

  return sink != NULL && sink == call->node->element_address &&
      gp_element_get_lateness (sink, call->synced.running_ns, lateness_ns);
}

void
gp_work_find_clock_wait (GpFrame *call, guint64 now_ns)
{
  guint64 most_ns = G_MAXUINT64;
  gint64 lateness_ns;

  remove_preroll (call);
  if (call->work.off_cpu_ns > 0 && find_lateness (call, &lateness_ns)) {
    /* What came after the buffer's time is rendering, unless the thread slept
     * only once: then that is how long it took to wake. */
    most_ns = gp_time_since (MAX (lateness_ns, 0), call->work.wall_ns);
    if (most_ns > 0 && gp_thread_count_sleeps () - call->synced.sleeps <= 1)
      most_ns = G_MAXUINT64;
  }
  call->synced.wait_ns = remove_wait (&call->work, most_ns);
}

static gboolean
hands_over_to_its_thread (const GpFrame *call)
{
  return call->node->flags & GP_ELEMENT_THREADED && call->n_outputs == 0;
}

static gboolean
waits_for_room (const GpFrame *call)
{
  const GpNode *node = call->node;
  gboolean shared = node->calls_ended != call->calls_ended ||
      node->calls_begun - node->calls_ended > 1;

  return hands_over_to_its_thread (call) || node->properties.blocks ||
      (node->n_inputs > 1 && shared);
}

static void
remove_waits (GpFrame *call, GstFlowReturn result, guint64 now_ns)
{
  GpNode *node = call->node;

  if (node->flags & GP_ELEMENT_SINK && !(call->flags & GP_FRAME_SYNCED))
    remove_preroll (call);
  /* It may have been parked for any time before the flush woke it. */
  if (result == GST_FLOW_FLUSHING &&
      gp_pauses_is_paused (gp_node_pauses (node)))
    remove_wait (&call->work, G_MAXUINT64);

  if (waits_for_room (call))
    call->port->waits.blocked_ns += less_pauses (
        node, remove_wait (&call->work, G_MAXUINT64), call->start_ns, now_ns);
  else if (result == GST_FLOW_FLUSHING)
    remove_wait (&call->work, G_MAXUINT64);
}

static gboolean
may_be_priming (const GpFrame *call)
{
  const GpNode *node = call->node;

  return !node->has_pushed && !(node->flags & GP_ELEMENT_SINK) &&
      !(node->traits & GP_TRAIT_NEVER_HOLDS) &&
      call->port->inputs.tail <= MOST_OWED_SAMPLES;
}

void
gp_work_end_unusual_call_locked (
    GpThread *thread, GpFrame *call, GstFlowReturn result)
{
  GpNode *node = call->node;
  GpPort *port = call->port;

  if (call->flags & GP_FRAME_SYNCED && result != GST_FLOW_FLUSHING)
    port->waits.paced_ns += call->synced.wait_ns;
  if (call->work.off_cpu_ns > 0)
    remove_waits (call, result, thread->last_ns);

  if (hands_over_to_its_thread (call)) {
    gp_work_add (&port->work, call->work);
    gp_work_add (&node->carried, call->work);
    gp_trace_call (thread, call, 0, 0);
    return;
  }

  if (may_be_priming (call)) {
    gp_trace_call (thread, call, 0, 0);
    gp_work_add (&port->owed, call->work);
    port->owed_samples += call->n_inputs;
  } else {
    gp_work_add (&port->work, call->work);
    add_samples (node, call->work, call->n_inputs);
    gp_trace_call (thread, call, call->n_inputs, call->work.wall_ns);
  }
}

void
gp_work_note_first_output_locked (GpNode *node)
{
  node->has_pushed = TRUE;
  for (guint i = 0; i < node->n_inputs; i++) {
    GpPort *port = gp_node_input (node, i);

    if (node->flags & GP_ELEMENT_THREADED) {
      port->waits.blocked_ns += remove_wait (&port->owed, G_MAXUINT64);
      gp_work_add (&node->carried, port->owed);
      port->owed_samples = 0;
    }
    gp_work_add (&port->work, port->owed);
    if (port->owed_samples == 0)
      port->owed = (GpWork){ 0 };
  }
}

gboolean
gp_work_is_overdue_locked (const GpPort *port, guint64 now_ns)
{
  const GpInputs *inputs = &port->inputs;

  return !port->node->has_pushed && inputs->head < inputs->tail &&
      gp_inputs_at (inputs, inputs->head)->pushed_ns + LONGEST_OWED_NS < now_ns;
}

static void
add_owed_samples (GpPort *port)
{
  if (!port->node->has_pushed)
    gp_work_add (&port->work, port->owed);
  add_samples (port->node, port->owed, port->owed_samples);
  port->owed = (GpWork){ 0 };
  port->owed_samples = 0;
}

void
gp_work_settle_locked (GpPort *port)
{
  if (port->owed_samples == 0)
    return;
  gp_trace_samples (port->node, port->owed_samples, port->owed.wall_ns);
  add_owed_samples (port);
}

void
gp_work_end_drain_locked (GpThread *thread, GpFrame *call)
{
  GpNode *node = call->node;
  GpPort *port = call->port;

  if (call->n_outputs == 0)
    return;

  gp_work_add (&port->work, call->work);
  if (port->owed_samples > 0) {
    gp_work_add (&port->owed, call->work);
    gp_trace_call (thread, call, port->owed_samples, port->owed.wall_ns);
    add_owed_samples (port);
  } else {
    /* A trace has no way to add to a total but by a record more. */
    gp_trace_call (thread, call, 1, call->work.wall_ns);
    node->time_off_cpu_ns += call->work.off_cpu_ns;
    gp_histogram_add_batch (&node->time, &node->time_batch);
    gp_histogram_add_to_total (&node->time, call->work.wall_ns);
  }
  call->work = (GpWork){ 0 };
  call->n_outputs = 0;
  call->start_ns = thread->last_ns;
}

static gboolean
pulls (const GpNode *node)
{
  return node->n_inputs > 0 &&
      gp_node_input (node, 0)->flags & GP_PAD_PULL_MODE;
}

/* Where the time off the CPU goes in an element that no push has called, or
 * NULL if it is work. */
static guint64 *
find_own_wait (GpPort *port)
{
  const GpNode *node = port->node;

  if (pulls (node))
    return NULL;
  if (node->properties.live)
    return &port->waits.paced_ns;
  if (node->n_inputs > 0)
    return &port->waits.idle_ns;
  if (node->flags & (GP_ELEMENT_LIVE | GP_ELEMENT_SYNCED))
    return &port->waits.paced_ns;
  return node->flags & GP_ELEMENT_APPLICATION ? &port->waits.idle_ns : NULL;
}

static void
remove_own_wait (GpPort *port, GpWork *work, guint64 now_ns, guint64 most_ns)
{
  guint64 *total_ns = find_own_wait (port);
  guint64 from_ns = now_ns - MIN (work->wall_ns, now_ns);

  if (total_ns == NULL)
    return;

  guint64 wait_ns = less_pauses (
      port->node, remove_wait (work, G_MAXUINT64), from_ns, now_ns);
  *total_ns += MIN (wait_ns, most_ns);
}

void
gp_work_end_pull_locked (GpThread *thread, GpFrame *call)
{
  GpPort *port = call->port;

  if (call->work.off_cpu_ns > 0)
    remove_own_wait (port, &call->work, thread->last_ns, G_MAXUINT64);
  gp_work_add (&port->work, call->work);
  add_samples (call->node, call->work, 1);
  gp_trace_call (thread, call, 1, call->work.wall_ns);
}

static gboolean
is_fed_by_another_thread (const GpNode *node, guint32 thread)
{
  gboolean fed = FALSE;

  for (guint i = 0; i < node->n_inputs; i++) {
    GpPort *input = gp_node_input (node, i);

    if (gp_load (&input->thread) == thread)
      return FALSE;
    fed |= input->inputs.tail > 0;
  }
  return fed;
}

gboolean
gp_work_claim_thread_locked (GpThread *thread, GpPort *port)
{
  GpNode *node = port->node;

  if (node->n_inputs > 0 && !(node->flags & GP_ELEMENT_THREADED) &&
      !pulls (node)) {
    if (!is_fed_by_another_thread (node, thread->id))
      return FALSE;
    node->flags |= GP_ELEMENT_THREADED;
    gp_node_rewire_locked (node);
  }
  port->flags |= GP_PAD_DRIVER;
  return TRUE;
}

void
gp_work_end_root_locked (
    GpThread *thread, GpPort *port, guint count, guint64 limit_ns)
{
  GpNode *node = port->node;
  GpWork work = thread->frames->work;
  gboolean is_own =
      thread->root_owner == node->id || thread->root_owner == GP_ROOT_NEW_TASK;

  if (G_UNLIKELY (thread->root_interrupted || !is_own))
    remove_wait (&work, G_MAXUINT64);
  thread->turn.start_ns = is_own ? thread->frames->start_ns : thread->last_ns;
  thread->turn.samples = 0;
  thread->turn.own_ns = 0;
  gp_thread_restart_root (thread, node->id);

  if (G_UNLIKELY (!is_own)) {
    if (limit_ns == 0)
      return;
    work.wall_ns = MIN (work.wall_ns, limit_ns);
  }
  /* The wait for a stream to begin says nothing of how busy the thread is. */
  if (work.off_cpu_ns > 0)
    remove_own_wait (port, &work, thread->last_ns,
        port->packets > count ? G_MAXUINT64 : limit_ns);

  gp_work_add (&port->work, work);
  gp_work_add (&work, node->carried);
  node->carried = (GpWork){ 0 };
  add_samples (node, work, count);
  thread->turn.samples = count;
  thread->turn.own_ns = work.wall_ns;
}
