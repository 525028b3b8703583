/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GLib synchronises with futexes and atomics in code that is not instrumented,
 * so ThreadSanitizer would call everything under a GMutex a race. Preloaded,
 * this tells it of the ordering that GLib promises, and of no more. */

#include <dlfcn.h>
#include <glib.h>
#include <stdatomic.h>

/* Not every compiler ships the header that declares these. */
void __tsan_acquire (void *address);
void __tsan_release (void *address);

#define acquire(address) __tsan_acquire ((void *) (address))
#define release(address) __tsan_release ((void *) (address))

static void *
find_real (void *_Atomic *symbol, const char *name)
{
  if (!atomic_load (symbol))
    atomic_store (symbol, dlsym (RTLD_NEXT, name));
  return atomic_load (symbol);
}

/* Declares "real" as GLib's own @function. */
#define FIND_REAL(function) \
  static void *_Atomic symbol; \
  __typeof__ (function) *real = find_real (&symbol, #function)

void
g_mutex_lock (GMutex *mutex)
{
  FIND_REAL (g_mutex_lock);

  real (mutex);
  acquire (mutex);
}

gboolean
g_mutex_trylock (GMutex *mutex)
{
  FIND_REAL (g_mutex_trylock);
  gboolean locked = real (mutex);

  if (locked)
    acquire (mutex);
  return locked;
}

void
g_mutex_unlock (GMutex *mutex)
{
  FIND_REAL (g_mutex_unlock);

  release (mutex);
  real (mutex);
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  FIND_REAL (g_cond_wait);

  release (mutex);
  real (cond, mutex);
  acquire (mutex);
}

gboolean
g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 end_time)
{
  FIND_REAL (g_cond_wait_until);
  gboolean signalled;

  release (mutex);
  signalled = real (cond, mutex, end_time);
  acquire (mutex);
  return signalled;
}

void
g_bit_lock (volatile gint *address, gint lock_bit)
{
  FIND_REAL (g_bit_lock);

  real (address, lock_bit);
  acquire (address);
}

void
g_bit_unlock (volatile gint *address, gint lock_bit)
{
  FIND_REAL (g_bit_unlock);

  release (address);
  real (address, lock_bit);
}

#undef g_once_init_enter
#undef g_once_init_leave

gboolean
g_once_init_enter (volatile void *location)
{
  FIND_REAL (g_once_init_enter);
  gboolean first = real (location);

  acquire (location);
  return first;
}

void
g_once_init_leave (volatile void *location, gsize result)
{
  FIND_REAL (g_once_init_leave);

  release (location);
  real (location, result);
}

void
g_async_queue_push (GAsyncQueue *queue, gpointer data)
{
  FIND_REAL (g_async_queue_push);

  release (queue);
  real (queue, data);
}

gpointer
g_async_queue_pop (GAsyncQueue *queue)
{
  FIND_REAL (g_async_queue_pop);
  gpointer data = real (queue);

  acquire (queue);
  return data;
}

gpointer
g_async_queue_timeout_pop (GAsyncQueue *queue, guint64 timeout)
{
  FIND_REAL (g_async_queue_timeout_pop);
  gpointer data = real (queue, timeout);

  acquire (queue);
  return data;
}

gboolean
g_atomic_ref_count_dec (gatomicrefcount *arc)
{
  FIND_REAL (g_atomic_ref_count_dec);
  gboolean was_last;

  release (arc);
  was_last = real (arc);
  if (was_last)
    acquire (arc);
  return was_last;
}

static _Thread_local GDestroyNotify clear_box;

static void
acquire_and_clear (gpointer box)
{
  acquire (box);
  if (clear_box)
    clear_box (box);
}

void
g_atomic_rc_box_release_full (gpointer mem_block, GDestroyNotify clear_func)
{
  FIND_REAL (g_atomic_rc_box_release_full);

  clear_box = clear_func;
  release (mem_block);
  real (mem_block, acquire_and_clear);
}
