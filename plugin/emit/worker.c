/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/worker.h"

#include <stdatomic.h>
#include <unistd.h>

/* The process that has the threads; 0 until there are any. */
static _Atomic pid_t home_pid;

typedef struct {
  GpWork work;
  gpointer data;
} Task;

static struct {
  GMutex lock;
  GCond none_left;
  guint count;
  gint64 latest_start_us;
} unfinished;

static void
run_task (gpointer data, gpointer unused)
{
  g_autofree Task *task = data;

  task->work (task->data);

  g_mutex_lock (&unfinished.lock);
  if (--unfinished.count == 0)
    g_cond_broadcast (&unfinished.none_left);
  g_mutex_unlock (&unfinished.lock);
}

static gpointer
create_pool (gpointer unused)
{
  home_pid = getpid ();
  return g_thread_pool_new (run_task, NULL, -1, FALSE, NULL);
}

void
gp_worker_start (GpWork work, gpointer data)
{
  static GOnce pool = G_ONCE_INIT;
  Task *task = g_new (Task, 1);

  g_mutex_lock (&unfinished.lock);
  unfinished.count++;
  unfinished.latest_start_us = g_get_monotonic_time ();
  g_mutex_unlock (&unfinished.lock);

  *task = (Task){ work, data };
  /* If no thread can be made now, the task waits for the next that can. */
  g_thread_pool_push (g_once (&pool, create_pool, NULL), task, NULL);
}

void
gp_workers_settle (guint patience_ms)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&unfinished.lock);
  gint64 deadline_us =
      unfinished.latest_start_us + patience_ms * G_TIME_SPAN_MILLISECOND;

  while (unfinished.count > 0 &&
      g_cond_wait_until (&unfinished.none_left, &unfinished.lock, deadline_us))
    ;
}

typedef struct {
  GThreadFunc func;
  gpointer data;
  /* Frees a result that nobody took, along with the last reference. */
  GAsyncQueue *results;
} Call;

static void
answer_call (gpointer data)
{
  g_autofree Call *call = data;

  g_async_queue_push (call->results, call->func (call->data));
  g_async_queue_unref (call->results);
}

gpointer
gp_worker_call (
    GThreadFunc func, gpointer data, GDestroyNotify discard, guint patience_ms)
{
  g_autoptr (GAsyncQueue) results = g_async_queue_new_full (discard);
  Call *call = g_new (Call, 1);

  *call = (Call){ func, data, g_async_queue_ref (results) };
  gp_worker_start (answer_call, call);
  return g_async_queue_timeout_pop (
      results, patience_ms * G_TIME_SPAN_MILLISECOND);
}

gboolean
gp_workers_were_left_in_parent (void)
{
  return home_pid != 0 && home_pid != getpid ();
}

static gpointer
ring_alarms (gpointer context)
{
  for (;;)
    g_main_context_iteration (context, TRUE);
  return NULL;
}

static gpointer
start_alarm_thread (gpointer unused)
{
  GMainContext *context = g_main_context_new ();

  g_thread_unref (g_thread_new ("gp-alarms", ring_alarms, context));
  return context;
}

static gboolean
dispatch_alarm (GSource *source, GSourceFunc ring, gpointer data)
{
  g_source_set_ready_time (source, -1);
  return ring (data);
}

GSource *
gp_alarm_new (GSourceFunc ring, gpointer data, GDestroyNotify destroy)
{
  static GSourceFuncs funcs = { .dispatch = dispatch_alarm };
  static GOnce context = G_ONCE_INIT;
  GSource *source = g_source_new (&funcs, sizeof (GSource));

  g_source_set_callback (source, ring, data, destroy);
  g_source_attach (source, g_once (&context, start_alarm_thread, NULL));
  return source;
}
