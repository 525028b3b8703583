/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/lineage.h"

static GpLineage *
add_after_cursor (GpLineagePool *pool)
{
  GpLineage *added = g_new0 (GpLineage, 1);

  if (pool->size++ == 0) {
    added->next_in_pool = added;
  } else {
    added->next_in_pool = pool->cursor->next_in_pool;
    pool->cursor->next_in_pool = added;
  }
  return added;
}

/* Lineages come back in about the order in which they went out. Passing over
 * two that are out for each one added keeps the pool within a small multiple of
 * those in use, even when some are held for good. */
static GpLineage *
find_or_add_free (GpLineagePool *pool)
{
  for (guint i = 0; i < MIN (pool->size, 2); i++) {
    pool->cursor = pool->cursor->next_in_pool;
    if (atomic_load_explicit (&pool->cursor->refs, memory_order_acquire) == 1)
      return pool->cursor;
  }
  return add_after_cursor (pool);
}

GpLineage *
gp_lineage_new (GpLineagePool *pool, const GpMark *marks, guint count)
{
  GpLineage *self = find_or_add_free (pool);

  pool->cursor = self;
  if (self->capacity < count) {
    self->capacity = count;
    self->marks = g_renew (GpMark, self->marks, count);
  }
  for (guint i = 0; i < count; i++)
    self->marks[i] = marks[i];
  self->count = count;
  gp_store (&self->refs, 2);
  return self;
}

void
gp_lineage_release (GpLineage *self)
{
  if (atomic_fetch_sub_explicit (&self->refs, 1, memory_order_acq_rel) == 1) {
    g_free (self->marks);
    g_free (self);
  }
}

void
gp_lineage_pool_clear (GpLineagePool *pool)
{
  for (; pool->size > 0; pool->size--) {
    GpLineage *next = pool->cursor->next_in_pool;

    gp_lineage_release (pool->cursor);
    pool->cursor = next;
  }
  pool->cursor = NULL;
}
