/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/thread.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"

#define FIRST_DEPTH 16

typedef struct {
  glong system_id;
  guint64 starved_ns;
} Scheduling;

__thread GpThread *gp_current_thread;
guint64 gp_hook_epoch_ns;

/* Scheduling, by thread id. Locked when a thread starts or ends, and by takes.
 */
static GMutex living_lock;
static GHashTable *living;
static guint32 last_id;

static void
end_thread (gpointer data)
{
  GpThread *self = data;

  gp_current_thread = NULL;
  g_mutex_lock (&living_lock);
  g_hash_table_remove (living, GUINT_TO_POINTER (self->id));
  g_mutex_unlock (&living_lock);

  while (self->top != self->frames)
    gp_thread_leave (self);
  g_clear_pointer (&self->trace, gp_trace_ring_leave);
  gp_links_clear (&self->links);
  g_free (self->held);
  g_free (self->buffers);
  g_free (self->passages);
  g_free (self->frames);
  g_free (self);
}

static guint32
register_thread (void)
{
  Scheduling *scheduling = g_new0 (Scheduling, 1);

  scheduling->system_id = syscall (SYS_gettid);
  g_mutex_lock (&living_lock);
  if (living == NULL)
    living = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  guint32 id = ++last_id;
  g_hash_table_insert (living, GUINT_TO_POINTER (id), scheduling);
  g_mutex_unlock (&living_lock);
  return id;
}

GpThread *
gp_thread_start (guint64 now_ns)
{
  static GPrivate owner = G_PRIVATE_INIT (end_thread);
  GpThread *self = g_new0 (GpThread, 1);

  self->id = register_thread ();
  self->top = self->frames = g_new0 (GpFrame, FIRST_DEPTH);
  self->last_frame = &self->frames[FIRST_DEPTH - 1];
  gp_links_init (&self->links);

  self->last_ns = self->cpu_read_ns = now_ns;
  self->cpu_ns = gp_clock_read_ns (CLOCK_THREAD_CPUTIME_ID);
  /* An element's worker is first seen when it pushes its first result. */
  self->top->work.wall_ns = self->cpu_ns;

  g_private_set (&owner, self);
  return gp_current_thread = self;
}

/* Returns the time off the CPU since the last reading. The short stretches in
 * between were on it, so this falls in the stretch that has just ended. */
static guint64
read_off_cpu_ns (GpThread *self)
{
  guint64 cpu_ns = gp_clock_read_ns (CLOCK_THREAD_CPUTIME_ID);
  guint64 off_cpu_ns =
      gp_time_since (cpu_ns - self->cpu_ns, self->last_ns - self->cpu_read_ns);

  self->cpu_ns = cpu_ns;
  self->cpu_read_ns = self->last_ns;
  return off_cpu_ns;
}

void
gp_thread_charge_off_cpu (GpThread *self, guint64 stretch_ns)
{
  /* With another tracer's hook before ours, a nested call can be seen first. */
  if (G_UNLIKELY ((gint64) stretch_ns < 0)) {
    self->top->work.wall_ns -= stretch_ns;
    self->last_ns -= stretch_ns;
    return;
  }

  guint64 off_cpu_ns = read_off_cpu_ns (self);
  self->top->work.off_cpu_ns += MIN (off_cpu_ns, stretch_ns);
}

void
gp_thread_skip (GpThread *self, guint64 now_ns)
{
  guint64 stretch_ns = gp_time_since (self->last_ns, now_ns);

  self->last_ns += stretch_ns;
  if (stretch_ns > GP_LONG_STRETCH_NS)
    read_off_cpu_ns (self);
}

static gboolean
is_in_a_call (const GpPort *port, gconstpointer thread)
{
  const GpThread *self = thread;

  for (const GpFrame *frame = self->top; frame != self->frames; frame--) {
    if (frame->port == port || frame->caller == port)
      return TRUE;
  }
  return FALSE;
}

const GpLink *
gp_thread_link (GpThread *self, GstPad *pad, GpPort *port, GpPort *peer)
{
  const GpLink *link = gp_links_update (&self->links, pad, port, peer);

  gp_links_release_retired (&self->links, is_in_a_call, self);
  return link;
}

void
gp_thread_grow_stack (GpThread *self)
{
  gsize depth = self->top - self->frames + 1;

  self->frames = g_renew (GpFrame, self->frames, depth * 2);
  self->top = &self->frames[depth - 1];
  self->last_frame = &self->frames[depth * 2 - 1];
}

void
gp_thread_reserve_scratch (GpThread *self, guint count)
{
  if (G_LIKELY (count <= self->scratch_room))
    return;
  self->scratch_room = MAX (count, self->scratch_room * 2);
  self->buffers = g_renew (GstBuffer *, self->buffers, self->scratch_room);
  self->passages = g_renew (GpPassage, self->passages, self->scratch_room);
}

void
gp_thread_hold (GpThread *self, const GpPassage *passages, guint count)
{
  if (!(self->top->flags & GP_FRAME_HOLDS)) {
    self->top->flags |= GP_FRAME_HOLDS;
    self->top->first_held = self->n_held;
  }
  if (G_UNLIKELY (self->n_held + count > self->held_room)) {
    self->held_room = (self->n_held + count) * 2;
    self->held = g_renew (GpPassage, self->held, self->held_room);
  }
  for (guint i = 0; i < count; i++) {
    self->held[self->n_held++] = passages[i];
    gp_lineage_ref (passages[i].lineage);
  }
}

void
gp_thread_release_held (GpThread *self)
{
  while (self->n_held > self->top->first_held)
    gp_lineage_unref (self->held[--self->n_held].lineage);
  self->top->flags &= ~GP_FRAME_HOLDS;
}

glong
gp_thread_count_sleeps (void)
{
  struct rusage usage = { 0 };

  getrusage (RUSAGE_THREAD, &usage);
  return usage.ru_nvcsw;
}

/* The second figure in the kernel's schedstat file. */
static guint64
read_run_queue_wait_ns (glong system_id)
{
  gchar path[64];
  gchar text[96] = { 0 };
  gchar *second;

  g_snprintf (path, sizeof path, "/proc/self/task/%ld/schedstat", system_id);
  gint file = open (path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return 0;
  gssize length = read (file, text, sizeof text - 1);
  close (file);
  if (length <= 0)
    return 0;

  g_ascii_strtoull (text, &second, 10);
  return g_ascii_strtoull (second, NULL, 10);
}

guint64
gp_thread_take_starved_ns (guint32 id)
{
  guint64 starved_ns = 0;

  g_mutex_lock (&living_lock);
  Scheduling *scheduling =
      living ? g_hash_table_lookup (living, GUINT_TO_POINTER (id)) : NULL;
  if (scheduling != NULL) {
    guint64 total_ns = read_run_queue_wait_ns (scheduling->system_id);

    starved_ns = gp_time_since (scheduling->starved_ns, total_ns);
    scheduling->starved_ns += starved_ns;
  }
  g_mutex_unlock (&living_lock);
  return starved_ns;
}
