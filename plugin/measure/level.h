/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The level of a queue, weighted by time. It follows from the buffers seen to
 * go in and out, so that the queue's lock is left alone. A buffer counts from
 * when its call returns, since until then it may be waiting for room. */

#pragma once

#include "measure/thread.h"

/* Whether the level follows from the buffers, or has to be sampled. */
static inline gboolean
gp_level_is_counted (const GpNode *node)
{
  return node->traits & GP_TRAIT_QUEUE && !node->properties.stores_bytes;
}

/* Counts the inputs of a call that has returned. */
void gp_level_admit_locked (const GpFrame *call, guint64 now_ns);

/* The inputs before @end have left. */
void gp_level_release_locked (GpPort *port, guint64 end, guint64 now_ns);

/* All that came in at @port has left; with EOS, for good. */
void gp_level_empty_locked (GpPort *port);

/* Reads the level from the element's properties. With @backdated, it is taken
 * to have held since the last reading. */
void gp_level_sample (GpNode *node, GstElement *element, gboolean backdated);

/* The same from a hook on the element's source pad, unless it is too soon. */
void gp_level_sample_at (
    GpNode *node, GstPad *pad, gboolean backdated, guint64 now_ns);

void gp_level_take_locked (GpNode *node, guint64 now_ns, GpElement *element);

/* Whether a leaky queue may throw something away for a buffer at @port. */
gboolean gp_level_may_leak_locked (const GpPort *port);

/* Before and after such a call, with no lock held. What leaks would show only
 * at the next output, which may never come. So while the queue's thread is
 * busy in one push, the queue's own level says what has been thrown away. */
void gp_level_watch_leak (GpFrame *call);
void gp_level_find_leak (GpFrame *call, guint64 now_ns);

static inline void
gp_level_note_push_edge (GpNode *node)
{
  atomic_fetch_add (&node->level->push_edges, 1);
}
