/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/lock.h"

#define SPINS 4000

void
gp_lock_contended (GpLock *self)
{
  for (;;) {
    for (guint spin = 0; spin < SPINS; spin++) {
      if (!gp_load (&self->held) &&
          !atomic_exchange_explicit (&self->held, TRUE, memory_order_acquire))
        return;
    }
    /* The holder has lost its core. Yielding would not give it back if this
     * thread has a real-time priority; sleeping does. */
    g_usleep (1);
  }
}
