/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/departure.h"

static void
originate (GpPassage *output, guint32 source)
{
  output->origin_ns = output->pushed_ns;
  output->source = source;
}

guint64
gp_depart_unusually_locked (
    GpThread *thread, GpPort *port, const GpFrame *call, GpPassage *output)
{
  GpNode *node = port->node;

  if (node->n_inputs == 0) {
    originate (output, node->id);
    gp_trace_output (thread, node, output, NULL);
    return 0;
  }

  const GpWork *work = &thread->top->work;
  GpPairing pairing;

  pairing.port = port;
  pairing.output = output;
  pairing.call = call;
  pairing.made_from_ns = output->pushed_ns - (work->wall_ns - work->off_cpu_ns);
  gp_ancestry_init (&pairing.ancestry);

  GpMatch match = port->feeder != NULL ? gp_pair_with_feeder (&pairing)
                                       : gp_pair_with_any_input (&pairing);
  if (node->level != NULL)
    gp_trace_level (thread, node);
  if (match == GP_MATCH_NONE) {
    node->matches[GP_MATCH_NONE]++;
    gp_trace_output (thread, node, output, NULL);
    return 0;
  }
  gp_ancestry_bequeath (&pairing.ancestry, port, output);
  return gp_depart_count_latency_locked (
      thread, node, output, pairing.ancestry.oldest, match);
}

/* The buffers are those that the call on top is carrying through a ghost pad,
 * or else the application's. */
static void
pick_up (GpThread *thread, GpPort *port, GstBuffer *const *buffers,
    GpPassage *passages, guint count)
{
  GpFrame *call = thread->top;
  guint n_held = 0;
  const GpPassage *held = port->role == GP_PORT_GHOST && call->node == NULL
      ? gp_thread_get_held (thread, &n_held)
      : NULL;

  for (guint i = 0; i < count; i++) {
    if (n_held == 0) {
      gp_passage_init (
          &passages[i], buffers[i], &port->timing, thread->last_ns);
      if (port->role == GP_PORT_OUTSIDE || port->node == NULL)
        originate (&passages[i], GP_SOURCE_APPLICATION);
      continue;
    }
    gp_passage_follow (&passages[i], buffers[i], &port->timing,
        &held[MIN (call->n_outputs, n_held - 1)]);
    call->n_outputs++;
  }
}

void
gp_depart_in_transit (GpThread *thread, GpPort *port, GstBuffer *const *buffers,
    GpPassage *passages, guint count)
{
  pick_up (thread, port, buffers, passages, count);
  if (port->role == GP_PORT_GHOST && !port->inner)
    gp_taps_cross_ghost (thread, port, passages, count);
}
