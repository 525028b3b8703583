/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a buffer descends from, where one source and one time cannot say it:
 * behind a mixer or batcher, and inside a span. It travels beside the buffer,
 * in the profiler's own records, and does not change once it is shared. */

#pragma once

#include "measure/lock.h"

/* Ancestors beyond this many are left out. */
#define GP_LINEAGE_MAX_MARKS 256

typedef struct {
  /* Of the source element, or of the span. */
  guint32 id;
  guint8 is_span;
  /* Whether it is a frame of its own in a batch, and the pad (GpPort.lane) by
   * which it came into that. */
  guint8 batched;
  guint16 lane;
  /* When it left the source, or the frame's number in the span. */
  guint64 value;
  /* Its place in a batch, by which it is found again when that is split. */
  gint64 running_ns;
} GpMark;

typedef struct _GpLineage GpLineage;

struct _GpLineage {
  /* One is the pool's. */
  atomic_uint refs;
  guint count;
  guint capacity;
  GpMark *marks;
  GpLineage *next_in_pool;
};

/* Lets an element make lineages without allocating, once it has as many as are
 * ever in flight. Guarded by the element's lock; a zeroed one is empty. */
typedef struct {
  GpLineage *cursor;
  guint size;
} GpLineagePool;

/* Returns a reference to a lineage with a copy of @marks. */
GpLineage *gp_lineage_new (
    GpLineagePool *pool, const GpMark *marks, guint count);
void gp_lineage_release (GpLineage *self);
void gp_lineage_pool_clear (GpLineagePool *pool);

/* Both take NULL. */
static inline GpLineage *
gp_lineage_ref (GpLineage *self)
{
  if (G_UNLIKELY (self != NULL))
    atomic_fetch_add_explicit (&self->refs, 1, memory_order_relaxed);
  return self;
}

static inline void
gp_lineage_unref (GpLineage *self)
{
  if (G_UNLIKELY (self != NULL))
    gp_lineage_release (self);
}
