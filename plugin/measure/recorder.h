/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Carries one pipeline's trace events from its streaming threads to the thread
 * that encodes them. Each streaming thread has a ring of its own, which grows
 * by chunks from a pool of fixed size: a busy thread can use what the quiet
 * ones leave, and the total is bounded however many there are. */

#pragma once

#include <stdatomic.h>

#include "profile/trace.h"

#define GP_RECORDER_CHUNK_EVENTS 256
#define GP_RECORDER_CHUNKS 2048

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

/* Gives up @ring, before or after its recorder is freed. What is in it is still
 * taken. */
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

/* For a thread that has no ring. It takes a short lock. */
void gp_recorder_add (GpRecorder *self, const GpTraceEvent *event);

/* Whether so much has been recorded that it should be taken now. */
gboolean gp_recorder_is_filling (GpRecorder *self);

/* Events that have been taken. They are not copied: their chunks go back to the
 * pool with the last reference, so events that wait for a slow destination
 * count against the same bound. Safe to share between threads. */
typedef struct _GpTraceBatch GpTraceBatch;

/* Returns what has been committed since the last call, and adds the events that
 * were dropped since then to @dropped. One thread at a time. */
GpTraceBatch *gp_recorder_take (GpRecorder *self, guint64 *dropped);

GpTraceBatch *gp_trace_batch_ref (GpTraceBatch *self);
void gp_trace_batch_unref (GpTraceBatch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpTraceBatch, gp_trace_batch_unref)

/* Returns the @index'th run of consecutive events of one ring, or NULL past the
 * last. Each ring's runs are in order. */
const GpTraceEvent *gp_trace_batch_get_run (
    const GpTraceBatch *self, guint index, guint *count);
