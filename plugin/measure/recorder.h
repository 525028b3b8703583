/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Carries one pipeline's trace events from its streaming threads to the thread
 * that encodes them. Each streaming thread has a ring of its own, which grows
 * by chunks from a pool of fixed size: a busy thread can use what the quiet
 * ones leave, and the total is bounded however many there are. */

#pragma once

#include <stdatomic.h>

#include "profile/trace.h"

#define GP_RECORDER_CHUNK_EVENTS 256
#define GP_RECORDER_CHUNKS 4096

typedef struct _GpRecorder GpRecorder;

/* The writing end of a ring. It belongs to the thread that joined. */
typedef struct {
  GpTraceEvent *next;
  GpTraceEvent *end;
  /* Read by the taker. */
  _Atomic guint64 committed;
} GpTraceRing;

GpRecorder *gp_recorder_new (void);

/* Rings that have not left stay safe to write to, but nobody reads them. */
void gp_recorder_free (GpRecorder *self);

/* Safe from any thread; takes no lock and never returns NULL. */
GpTraceRing *gp_recorder_join (GpRecorder *self);

/* Gives up the ring, before or after its recorder is freed. What is in it is
 * still taken. */
void gp_trace_ring_leave (GpTraceRing *writer);

/* The slow path of gp_trace_ring_reserve(). */
GpTraceEvent *gp_trace_ring_extend (GpTraceRing *writer);

/* Returns an uninitialised event to fill and commit, or NULL when there is no
 * room, which is counted as a drop. Never blocks. */
static inline GpTraceEvent *
gp_trace_ring_reserve (GpTraceRing *ring)
{
  if (G_UNLIKELY (ring->next == ring->end))
    return gp_trace_ring_extend (ring);
  return ring->next;
}

static inline void
gp_trace_ring_commit (GpTraceRing *ring)
{
  guint64 count = atomic_load_explicit (&ring->committed, memory_order_relaxed);

  ring->next++;
  atomic_store_explicit (&ring->committed, count + 1, memory_order_release);
}

/* For a thread that has no ring. It takes a short lock. */
void gp_recorder_add (GpRecorder *self, const GpTraceEvent *event);

/* How many chunks have been begun since the last take. */
guint gp_recorder_count_fresh_chunks (GpRecorder *self);

/* Returns what has been committed since the last call, as for GpProfile.trace,
 * and adds the events that were dropped since then to @dropped. Nothing is
 * copied: a run is part of one chunk, which goes back to the pool with the last
 * reference. So what waits for a slow destination counts against the same
 * bound. One thread at a time. */
GPtrArray *gp_recorder_take (GpRecorder *self, guint64 *dropped);
