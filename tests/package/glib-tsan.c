/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GLib synchronises with futexes and atomics in code that is not instrumented,
 * so ThreadSanitizer would call everything under a GMutex a race. Preloaded,
 * this tells it of the ordering that GLib promises, and of no more. */

#include <dlfcn.h>
#include <glib-object.h>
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

static _Thread_local GThreadFunc once_func;
static _Thread_local GOnce *current_once;

static gpointer
run_once_and_release (gpointer data)
{
  GOnce *once = current_once;
  gpointer result = once_func (data);

  release (&once->status);
  return result;
}

gpointer
g_once_impl (GOnce *once, GThreadFunc func, gpointer arg)
{
  FIND_REAL (g_once_impl);

  once_func = func;
  current_once = once;
  gpointer result = real (once, run_once_and_release, arg);
  acquire (&once->status);
  return result;
}

typedef struct {
  GFunc func;
  gpointer user_data;
} PoolFunction;

static void
acquire_and_run (gpointer task, gpointer data)
{
  const PoolFunction *function = data;

  acquire (task);
  function->func (task, function->user_data);
}

/* The few pools of a test never free their PoolFunction. */
GThreadPool *
g_thread_pool_new (GFunc func, gpointer user_data, gint max_threads,
    gboolean exclusive, GError **error)
{
  FIND_REAL (g_thread_pool_new);
  PoolFunction *function = g_new (PoolFunction, 1);

  *function = (PoolFunction){ func, user_data };
  return real (acquire_and_run, function, max_threads, exclusive, error);
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer data, GError **error)
{
  FIND_REAL (g_thread_pool_push);

  release (data);
  return real (pool, data, error);
}

gboolean
g_object_replace_qdata (GObject *object, GQuark quark, gpointer oldval,
    gpointer newval, GDestroyNotify destroy, GDestroyNotify *old_destroy)
{
  FIND_REAL (g_object_replace_qdata);

  release (&object->qdata);
  return real (object, quark, oldval, newval, destroy, old_destroy);
}

gpointer
g_object_dup_qdata (
    GObject *object, GQuark quark, GDuplicateFunc dup_func, gpointer user_data)
{
  FIND_REAL (g_object_dup_qdata);
  gpointer data = real (object, quark, dup_func, user_data);

  acquire (&object->qdata);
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
