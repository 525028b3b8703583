/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/recorder.h"

#define WORD_BITS 64
#define N_WORDS (GP_RECORDER_CHUNKS / WORD_BITS)
#define CACHE_LINE_BYTES 64

typedef struct _Chunk Chunk;

struct _Chunk {
  GpTraceEvent events[GP_RECORDER_CHUNK_EVENTS];
  /* Set by the writer before it commits the next chunk's first event. */
  Chunk *next;
  GpRecorder *recorder;
  guint slot;
  /* Its ring, until that has been read past it, and each run taken from it. */
  atomic_int holders;
};

typedef struct _Ring Ring;

/* Held by the writer and by the recorder. */
struct _Ring {
  GpTraceRing writer;
  /* The writer's. */
  GpRecorder *recorder;
  Chunk *newest;
  /* Set by the writer and read by the taker. */
  Chunk *first;
  _Atomic guint64 dropped;
  atomic_bool left;

  /* The taker's, kept off the line that the writer keeps dirty. */
  gchar padding[CACHE_LINE_BYTES];
  Ring *next_joined;
  Chunk *oldest;
  guint64 taken;
  atomic_int holders;
};

struct _GpRecorder {
  /* The owner, each ring that has not left, and each run. */
  atomic_int holders;
  /* A bit a slot. Whoever sets it owns the slot until it is cleared. */
  _Atomic guint64 in_use[N_WORDS];
  /* Allocated when first needed, and kept. */
  Chunk *chunks[GP_RECORDER_CHUNKS];
  /* Rings that the taker has not seen yet, newest first. */
  _Atomic (Ring *) joined;
  /* Chunks begun since the last take. */
  atomic_uint fresh_chunks;
  /* Ring *, oldest first; the taker's. */
  GQueue rings;

  GMutex shared_lock;
  GpTraceRing *shared;
};

static void
release_slot (GpRecorder *self, guint slot)
{
  atomic_fetch_and (
      &self->in_use[slot / WORD_BITS], ~((guint64) 1 << (slot % WORD_BITS)));
}

/* Takes the lowest, so that a quiet pipeline keeps reusing a few chunks. */
static gint
take_slot (GpRecorder *self)
{
  for (gint word = 0; word < N_WORDS; word++) {
    guint64 in_use = atomic_load (&self->in_use[word]);

    while (in_use != G_MAXUINT64) {
      gint bit = __builtin_ctzll (~in_use);

      if (atomic_compare_exchange_weak (
              &self->in_use[word], &in_use, in_use | (guint64) 1 << bit))
        return word * WORD_BITS + bit;
    }
  }
  return -1;
}

static Chunk *
take_chunk (GpRecorder *self)
{
  gint slot = take_slot (self);

  if (slot < 0)
    return NULL;
  if (!self->chunks[slot])
    self->chunks[slot] = g_try_new (Chunk, 1);
  if (!self->chunks[slot]) {
    release_slot (self, slot);
    return NULL;
  }
  self->chunks[slot]->recorder = self;
  self->chunks[slot]->slot = slot;
  atomic_store (&self->chunks[slot]->holders, 1);
  atomic_fetch_add (&self->fresh_chunks, 1);
  return self->chunks[slot];
}

static void
chunk_unref (GpRecorder *self, Chunk *chunk)
{
  if (atomic_fetch_sub (&chunk->holders, 1) == 1)
    release_slot (self, chunk->slot);
}

static void
ring_unref (gpointer data)
{
  Ring *ring = data;

  if (atomic_fetch_sub (&ring->holders, 1) == 1)
    g_free (ring);
}

static void
recorder_unref (GpRecorder *self)
{
  if (atomic_fetch_sub (&self->holders, 1) != 1)
    return;
  for (guint slot = 0; slot < GP_RECORDER_CHUNKS; slot++)
    g_free (self->chunks[slot]);
  g_mutex_clear (&self->shared_lock);
  g_free (self);
}

static void
adopt_joined (GpRecorder *self)
{
  GList *last_known = self->rings.tail;

  for (Ring *ring = atomic_exchange (&self->joined, NULL); ring;
       ring = ring->next_joined)
    g_queue_insert_after (&self->rings, last_known, ring);
}

GpRecorder *
gp_recorder_new (void)
{
  GpRecorder *self = g_new0 (GpRecorder, 1);

  /* Before any event. */
  gp_trace_epoch ();
  atomic_init (&self->holders, 1);
  g_mutex_init (&self->shared_lock);
  self->shared = gp_recorder_join (self);
  return self;
}

void
gp_recorder_free (GpRecorder *self)
{
  gp_trace_ring_leave (self->shared);
  adopt_joined (self);
  g_queue_clear_full (&self->rings, ring_unref);

  /* A thread may hold on to its ring for long; it need not hold these too. */
  for (gint slot = take_slot (self); slot >= 0; slot = take_slot (self))
    g_clear_pointer (&self->chunks[slot], g_free);
  recorder_unref (self);
}

GpTraceRing *
gp_recorder_join (GpRecorder *self)
{
  Ring *ring = g_new0 (Ring, 1);

  atomic_init (&ring->holders, 2);
  atomic_fetch_add (&self->holders, 1);
  ring->recorder = self;
  ring->next_joined = atomic_load (&self->joined);
  while (
      !atomic_compare_exchange_weak (&self->joined, &ring->next_joined, ring))
    continue;
  return &ring->writer;
}

void
gp_trace_ring_leave (GpTraceRing *writer)
{
  Ring *ring = (Ring *) writer;

  atomic_store (&ring->left, TRUE);
  recorder_unref (ring->recorder);
  ring_unref (ring);
}

GpTraceEvent *
gp_trace_ring_extend (GpTraceRing *writer)
{
  Ring *ring = (Ring *) writer;
  Chunk *chunk = take_chunk (ring->recorder);

  if (!chunk) {
    atomic_fetch_add_explicit (&ring->dropped, 1, memory_order_relaxed);
    return NULL;
  }
  if (ring->newest)
    ring->newest->next = chunk;
  else
    ring->first = chunk;
  ring->newest = chunk;
  writer->next = chunk->events;
  writer->end = chunk->events + GP_RECORDER_CHUNK_EVENTS;
  return writer->next;
}

void
gp_recorder_add (GpRecorder *self, const GpTraceEvent *event)
{
  g_mutex_lock (&self->shared_lock);
  GpTraceEvent *place = gp_trace_ring_reserve (self->shared);
  if (place) {
    *place = *event;
    gp_trace_ring_commit (self->shared);
  }
  g_mutex_unlock (&self->shared_lock);
}

guint
gp_recorder_count_fresh_chunks (GpRecorder *self)
{
  return atomic_load (&self->fresh_chunks);
}

/* A ring lets a chunk go only once the writer is known to have moved past it.
 */
static void
advance_oldest (GpRecorder *self, Ring *ring)
{
  Chunk *finished = ring->oldest;

  ring->oldest = finished ? finished->next : ring->first;
  if (finished)
    chunk_unref (self, finished);
}

static void
release_run (gpointer data)
{
  Chunk *chunk = data;
  GpRecorder *recorder = chunk->recorder;

  chunk_unref (recorder, chunk);
  recorder_unref (recorder);
}

static void
take_runs (GpRecorder *self, Ring *ring, GPtrArray *runs)
{
  guint64 committed =
      atomic_load_explicit (&ring->writer.committed, memory_order_acquire);

  while (ring->taken < committed) {
    guint offset = ring->taken % GP_RECORDER_CHUNK_EVENTS;
    gsize count =
        MIN (committed - ring->taken, GP_RECORDER_CHUNK_EVENTS - offset);

    if (offset == 0)
      advance_oldest (self, ring);
    atomic_fetch_add (&ring->oldest->holders, 1);
    atomic_fetch_add (&self->holders, 1);
    g_ptr_array_add (runs,
        g_bytes_new_with_free_func (ring->oldest->events + offset,
            count * sizeof (GpTraceEvent), release_run, ring->oldest));
    ring->taken += count;
  }
}

/* The newest chunk is not the oldest if it was reserved from and no more. */
static void
retire_ring (GpRecorder *self, Ring *ring)
{
  if (ring->oldest && ring->oldest != ring->newest)
    chunk_unref (self, ring->oldest);
  if (ring->newest)
    chunk_unref (self, ring->newest);
  ring_unref (ring);
}

GPtrArray *
gp_recorder_take (GpRecorder *self, guint64 *dropped)
{
  GPtrArray *runs =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  GList *next;

  atomic_store (&self->fresh_chunks, 0);
  adopt_joined (self);

  for (GList *link = self->rings.head; link; link = next) {
    Ring *ring = link->data;
    /* Read first: nothing is committed or dropped after it is set. */
    gboolean left = atomic_load (&ring->left);

    next = link->next;
    take_runs (self, ring, runs);
    *dropped += atomic_exchange (&ring->dropped, 0);
    if (left) {
      g_queue_delete_link (&self->rings, link);
      retire_ring (self, ring);
    }
  }
  return runs;
}
