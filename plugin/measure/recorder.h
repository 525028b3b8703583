/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Carries one pipeline's trace events from its streaming threads to the thread
 * that encodes them. Each streaming thread has a ring of its own, which grows
 * by chunks from a pool of fixed size: a busy thread can use what the quiet
 * ones leave, and the total is bounded however many there are. */

#pragma once

#include <stdatomic.h>

#include "profile/trace.h"

#define GP_RECORDER_CHUNK_EVENTS 256
#define GP_RECORDER_CHUNKS 1024

typedef struct _GpRecorder GpRecorder;

/* The writing end of a ring. It belongs to the thread that joined. */
typedef struct {
  GpTraceEvent *next;
  GpTraceEvent *end;
  /* Read by the drain. */
  _Atomic guint64 committed;
} GpTraceRing;

GpRecorder *gp_recorder_new (void);

/* Rings that have not left stay safe to write to, but nobody reads them. */
void gp_recorder_free (GpRecorder *self);

/* Safe from any thread; takes no lock and never returns NULL. */
GpTraceRing *gp_recorder_join (GpRecorder *self);

/* Gives up @ring, before or after its recorder is freed. What is in it is still
 * drained. */
void gp_trace_ring_leave (GpTraceRing *ring);

/* The slow path of gp_trace_ring_reserve(). */
GpTraceEvent *gp_trace_ring_extend (GpTraceRing *ring);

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

/* @events are consecutive ones of one ring, and are valid during the call. */
typedef void (*GpTraceConsumer) (
    const GpTraceEvent *events, gsize count, gpointer user_data);

/* Hands over what has been committed, each ring's in order, and returns how
 * many events were dropped since the last call. One thread at a time. */
guint64 gp_recorder_drain (
    GpRecorder *self, GpTraceConsumer consume, gpointer user_data);
