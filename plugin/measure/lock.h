/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The lock of one element's record. It is held for tens of nanoseconds and
 * hardly ever wanted by two threads, so it is one atomic exchange: a GMutex
 * takes two, and two calls. A zeroed one is unlocked. */

#pragma once

#include <glib.h>
#include <stdatomic.h>

#define gp_load(atomic) atomic_load_explicit (atomic, memory_order_relaxed)
#define gp_store(atomic, value) \
  atomic_store_explicit (atomic, value, memory_order_relaxed)

typedef struct {
  atomic_bool held;
} GpLock;

void gp_lock_contended (GpLock *self);

static inline void
gp_lock (GpLock *self)
{
  if (G_UNLIKELY (
          atomic_exchange_explicit (&self->held, TRUE, memory_order_acquire)))
    gp_lock_contended (self);
}

static inline void
gp_unlock (GpLock *self)
{
  atomic_store_explicit (&self->held, FALSE, memory_order_release);
}
