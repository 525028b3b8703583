/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/outlet.h"

#include "base/notice.h"
#include "emit/worker.h"
#include "measure/recorder.h"

/* Profiles of one pipeline that wait apart; later ones join the last. */
#define MAX_APART 3
/* Reached only when pipelines come and go while the destination is stuck. */
#define MAX_QUEUED 512
/* A stuck destination leaves the rest of a recorder to the others. */
#define MAX_TRACE_RUNS (GP_RECORDER_CHUNKS / 2)
#define FLUSH_PATIENCE_US G_TIME_SPAN_SECOND
#define MAX_DRAIN_WAIT_SECONDS 5

typedef struct {
  GpParcel *parcel;
  /* Nobody else has the parcel, so it can be merged into. */
  gboolean owned;
  guint64 sequence;
} Entry;

struct _GpOutlet {
  const GpOutletClass *klass;
  gpointer target;
  gchar *name;

  /* Guards the rest. */
  GMutex lock;
  GCond changed;
  GQueue entries;
  /* It takes no profiles; and the destination has been told so. */
  gboolean closed;
  gboolean said_closed;
  /* A worker has been started and has not finished. */
  gboolean working;
  /* There is news that the worker has not looked at. */
  gboolean woken;
  /* Threads in gp_outlet_drain(), to which the worker leaves the queue. */
  guint draining;
  /* The thread that is inside the class's functions. */
  GThread *deliverer;
  /* When the worker was started or last got a profile out. */
  gint64 busy_since_us;
  gboolean said_stuck;
  gboolean said_trace_dropped;
  guint64 discarded;
  guint64 discarded_to_report;
};

static void
entry_free (gpointer data)
{
  g_autofree Entry *entry = data;

  gp_parcel_unref (entry->parcel);
}

static gboolean
entry_is_of (const Entry *entry, const GpParcel *parcel)
{
  return g_str_equal (
      entry->parcel->profile->pipeline, parcel->profile->pipeline);
}

static void
absorb_locked (GpOutlet *self, Entry *entry, GpParcel *later)
{
  if (self->klass->latest_only) {
    gp_parcel_unref (entry->parcel);
    entry->parcel = gp_parcel_ref (later);
    return;
  }
  if (!entry->owned) {
    g_autoptr (GpParcel) shared = entry->parcel;

    entry->parcel = gp_parcel_new (gp_profile_copy (shared->profile));
    entry->owned = TRUE;
  }
  gp_profile_merge (entry->parcel->profile, later->profile);
  gp_profile_fold_gone (entry->parcel->profile);
}

/* Returns the entry that @parcel has to join, or NULL if it can wait apart. */
static Entry *
find_crowded_locked (GpOutlet *self, const GpParcel *parcel)
{
  Entry *last = NULL;
  guint count = 0;

  for (GList *link = self->entries.head; link; link = link->next) {
    if (entry_is_of (link->data, parcel)) {
      last = link->data;
      count++;
    }
  }
  return self->klass->latest_only || count >= MAX_APART ? last : NULL;
}

static void
discard_oldest_locked (GpOutlet *self)
{
  entry_free (g_queue_pop_head (&self->entries));
  if (++self->discarded < self->discarded_to_report)
    return;
  self->discarded_to_report *= 10;
  gp_notice ("%s does not keep up; profiles lost so far: %" G_GUINT64_FORMAT,
      self->name, self->discarded);
}

/* Returns a reference to @parcel, or to a copy without its trace if there is no
 * room for that. */
static GpParcel *
fit_trace_locked (GpOutlet *self, GpParcel *parcel)
{
  guint waiting = 0;

  for (GList *link = self->entries.head; link; link = link->next) {
    const Entry *entry = link->data;

    if (entry_is_of (entry, parcel))
      waiting += gp_profile_count_trace_runs (entry->parcel->profile);
  }
  if (waiting < MAX_TRACE_RUNS || self->klass->latest_only)
    return gp_parcel_ref (parcel);

  GpProfile *copy = gp_profile_copy (parcel->profile);

  copy->trace_dropped += gp_profile_shed_trace (copy);
  if (!self->said_trace_dropped)
    gp_notice ("%s does not keep up; its trace has gaps", self->name);
  self->said_trace_dropped = TRUE;
  return gp_parcel_new (copy);
}

/* Returns the one entry that is left of the backlog, or NULL. The first profile
 * stays apart, however short the run. */
static Entry *
merge_backlog_locked (GpOutlet *self, guint64 *sequence)
{
  GList *link = self->entries.head;

  if (link && ((Entry *) link->data)->sequence == 0)
    link = link->next;
  if (!link)
    return NULL;

  Entry *entry = link->data;

  while (link->next) {
    Entry *later = link->next->data;

    absorb_locked (self, entry, later->parcel);
    g_queue_delete_link (&self->entries, link->next);
    entry_free (later);
  }
  *sequence = entry->sequence + 1;
  return entry;
}

void
gp_outlet_put (GpOutlet *self, GpParcel *parcel, guint64 *sequence)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->closed)
    return;

  g_autoptr (GpParcel) fitted = fit_trace_locked (self, parcel);
  Entry *entry = self->klass->final_takes_backlog && parcel->profile->final
      ? merge_backlog_locked (self, sequence)
      : find_crowded_locked (self, fitted);

  if (entry) {
    absorb_locked (self, entry, fitted);
    return;
  }
  if (self->entries.length >= MAX_QUEUED)
    discard_oldest_locked (self);
  entry = g_new (Entry, 1);
  *entry = (Entry){ gp_parcel_ref (fitted), FALSE, (*sequence)++ };
  g_queue_push_tail (&self->entries, entry);
}

/* Unlocks meanwhile, as do the next two. */
static void
deliver_first_locked (GpOutlet *self)
{
  Entry *entry = g_queue_pop_head (&self->entries);

  g_mutex_unlock (&self->lock);
  self->klass->deliver (self->target, entry->parcel, entry->sequence);
  entry_free (entry);
  g_mutex_lock (&self->lock);
}

static gboolean
prepare_locked (GpOutlet *self)
{
  if (!self->klass->prepare)
    return TRUE;

  g_mutex_unlock (&self->lock);
  gboolean ready = self->klass->prepare (self->target);
  g_mutex_lock (&self->lock);
  return ready;
}

static void
close_locked (GpOutlet *self)
{
  self->said_closed = TRUE;
  g_mutex_unlock (&self->lock);
  self->klass->close (self->target);
  g_mutex_lock (&self->lock);
}

static void
work (gpointer data)
{
  g_autoptr (GpOutlet) self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (self->deliverer)
    g_cond_wait (&self->changed, &self->lock);

  self->deliverer = g_thread_self ();
  while (self->woken && !self->said_closed) {
    self->woken = FALSE;
    while (prepare_locked (self) && self->entries.head && !self->draining) {
      deliver_first_locked (self);
      self->busy_since_us = g_get_monotonic_time ();
    }
    if (self->closed && !self->woken)
      close_locked (self);
  }
  self->deliverer = NULL;
  self->working = FALSE;
  g_cond_broadcast (&self->changed);
}

static void
wake_locked (GpOutlet *self)
{
  self->woken = TRUE;
  if (self->working)
    return;
  self->working = TRUE;
  self->busy_since_us = g_get_monotonic_time ();
  gp_worker_start (work, gp_outlet_ref (self));
}

void
gp_outlet_wake (GpOutlet *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  wake_locked (self);
}

void
gp_outlet_open (GpOutlet *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->closed = self->said_closed = FALSE;
  wake_locked (self);
}

void
gp_outlet_close (GpOutlet *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->closed = TRUE;
  wake_locked (self);
}

void
gp_outlet_flush (GpOutlet *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  /* The thread that is delivering may be this one, inside a bus handler. */
  if (self->deliverer == g_thread_self ())
    return;

  gint64 deadline_us = self->busy_since_us + FLUSH_PATIENCE_US;

  while (self->working &&
      g_cond_wait_until (&self->changed, &self->lock, deadline_us))
    ;
  if (self->working && !self->said_stuck) {
    self->said_stuck = TRUE;
    gp_notice ("%s is blocked or slow; going on without waiting", self->name);
  }
}

static gboolean
await_turn_for_a_second_locked (GpOutlet *self)
{
  gint64 deadline_us = g_get_monotonic_time () + G_TIME_SPAN_SECOND;

  while (self->deliverer && self->deliverer != g_thread_self ()) {
    if (!g_cond_wait_until (&self->changed, &self->lock, deadline_us))
      return FALSE;
  }
  return TRUE;
}

void
gp_outlet_drain (
    GpOutlet *self, gboolean (*is_worth_waiting) (gpointer), gpointer data)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gboolean waiting = TRUE;

  self->draining++;
  for (guint seconds = 1; waiting && !await_turn_for_a_second_locked (self);
       seconds++) {
    g_mutex_unlock (&self->lock);
    waiting = seconds < MAX_DRAIN_WAIT_SECONDS && is_worth_waiting (data);
    g_mutex_lock (&self->lock);
  }

  gboolean has_turn = !self->deliverer;
  if (has_turn)
    self->deliverer = g_thread_self ();
  while (self->entries.head)
    deliver_first_locked (self);
  if (has_turn)
    self->deliverer = NULL;
  self->draining--;
  g_cond_broadcast (&self->changed);
}

GpOutlet *
gp_outlet_new (const GpOutletClass *klass, gpointer target, const gchar *name)
{
  GpOutlet *self = g_atomic_rc_box_new0 (GpOutlet);

  self->klass = klass;
  self->target = target;
  self->name = g_strdup (name);
  self->discarded_to_report = 1;
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  return self;
}

GpOutlet *
gp_outlet_ref (GpOutlet *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
outlet_clear (gpointer data)
{
  GpOutlet *self = data;

  g_queue_clear_full (&self->entries, entry_free);
  self->klass->free (self->target);
  g_free (self->name);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
}

void
gp_outlet_unref (GpOutlet *self)
{
  g_atomic_rc_box_release_full (self, outlet_clear);
}
