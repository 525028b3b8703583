/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Frames wait in a ring, by number, and are settled in the order of their
 * starts: counted once nothing more can come of them, or given up. */

#include "span/tracker.h"

#include <string.h>

#include "profile/histogram.h"
#include "span/utilisation.h"

#define FIRST_RING_SIZE 16
/* Finished frames pile up behind a lost one; this many always have room. */
#define MIN_RING_LIMIT 4096
/* How long a frame that was overtaken is waited for: this, or that many times
 * the largest latency. */
#define MIN_PATIENCE_NS G_GUINT64_CONSTANT (1000000000)
#define PATIENCE_LATENCIES 4
/* How long the newest frame's further pieces are waited for, beyond the largest
 * latency. */
#define PIECE_WAIT_NS G_GUINT64_CONSTANT (100000000)

#define CHANNEL_BIT(channel) (G_GUINT64_CONSTANT (1) << (channel))

typedef struct {
  guint64 start_ns;
  guint64 bytes;
  /* Sets of channels. */
  guint64 awaited;
  guint64 ended;
  /* When a later frame first finished. */
  guint64 overtaken_ns;
  guint64 latest_end_ns;
  gboolean lost;
} Frame;

typedef struct {
  gchar *name;
  /* A ring beside that of the frames; it holds where Frame.ended says so. */
  guint64 *ends_ns;
  GpHistogram latency;
} Channel;

struct _GpTracker {
  guint capacity;

  /* Guards all below. */
  GMutex lock;
  gboolean single_ends;
  GpFrameListener listener;
  gpointer listener_data;
  Channel *channels[GP_TRACKER_MAX_CHANNELS];
  guint n_channels;
  guint64 open_channels;

  Frame *frames;
  /* A power of two. */
  guint ring_size;
  /* Frame numbers: the ring holds those from @oldest to before @next. */
  guint64 oldest;
  guint64 next;
  /* All frames before this one have been overtaken. */
  guint64 newest_finished;
  guint unfinished;
  guint64 largest_latency_ns;

  guint64 incomplete;
  GpUtilisation utilisation;
  GpHistogram latency;
};

static inline guint
slot_of (const GpTracker *self, guint64 number)
{
  return number & (self->ring_size - 1);
}

static inline Frame *
frame_at (const GpTracker *self, guint64 number)
{
  return &self->frames[slot_of (self, number)];
}

static inline gboolean
is_finished (const Frame *frame)
{
  return frame->ended != 0 && (frame->awaited & ~frame->ended) == 0;
}

static inline gboolean
is_followed_locked (const GpTracker *self, guint64 number)
{
  return number >= self->oldest && number < self->next &&
      !frame_at (self, number)->lost;
}

static void
settle_oldest_locked (GpTracker *self)
{
  guint slot = slot_of (self, self->oldest++);
  const Frame *frame = &self->frames[slot];

  if (!is_finished (frame)) {
    self->unfinished -= !frame->lost;
    self->incomplete++;
    return;
  }

  for (guint64 rest = frame->ended; rest != 0; rest &= rest - 1) {
    Channel *channel = self->channels[__builtin_ctzll (rest)];

    gp_histogram_add (
        &channel->latency, channel->ends_ns[slot] - frame->start_ns);
  }
  gp_histogram_add (&self->latency, frame->latest_end_ns - frame->start_ns);
  gp_utilisation_add (
      &self->utilisation, frame->start_ns, frame->latest_end_ns, frame->bytes);
  if (self->listener)
    self->listener (frame->start_ns, frame->latest_end_ns, self->listener_data);
}

static gboolean
oldest_is_due_locked (const GpTracker *self, guint64 now_ns)
{
  const Frame *frame = frame_at (self, self->oldest);
  gboolean overtaken = self->oldest < self->newest_finished;
  guint64 largest_ns = self->largest_latency_ns;

  if (frame->lost)
    return TRUE;
  if (is_finished (frame))
    return overtaken || self->single_ends ||
        now_ns > frame->latest_end_ns + largest_ns + PIECE_WAIT_NS;
  return overtaken &&
      now_ns > frame->overtaken_ns +
          MAX (MIN_PATIENCE_NS, PATIENCE_LATENCIES * largest_ns);
}

static void
settle_due_locked (GpTracker *self, guint64 now_ns)
{
  while (self->oldest < self->next && oldest_is_due_locked (self, now_ns))
    settle_oldest_locked (self);
}

static void
note_finished_locked (GpTracker *self, guint64 number)
{
  guint64 end_ns = frame_at (self, number)->latest_end_ns;

  self->unfinished--;
  for (guint64 n = MAX (self->newest_finished, self->oldest); n < number; n++)
    frame_at (self, n)->overtaken_ns = end_ns;
  self->newest_finished = MAX (self->newest_finished, number);
}

/* With a copy in each half, every number finds its entry in the larger ring. */
static gpointer
double_ring (gpointer ring, gsize bytes)
{
  guint8 *doubled = g_realloc (ring, 2 * bytes);

  memcpy (doubled + bytes, doubled, bytes);
  return doubled;
}

static void
make_room_locked (GpTracker *self)
{
  while (self->unfinished >= self->capacity)
    settle_oldest_locked (self);
  if (self->next - self->oldest < self->ring_size)
    return;
  if (self->ring_size > MAX (self->capacity, MIN_RING_LIMIT - 1)) {
    settle_oldest_locked (self);
    return;
  }

  self->frames = double_ring (self->frames, self->ring_size * sizeof (Frame));
  for (guint i = 0; i < self->n_channels; i++)
    self->channels[i]->ends_ns = double_ring (
        self->channels[i]->ends_ns, self->ring_size * sizeof (guint64));
  self->ring_size *= 2;
}

GpTracker *
gp_tracker_new (guint capacity)
{
  GpTracker *self = g_new0 (GpTracker, 1);

  g_mutex_init (&self->lock);
  self->capacity = MAX (capacity, 1);
  self->ring_size = FIRST_RING_SIZE;
  self->frames = g_new0 (Frame, self->ring_size);
  return self;
}

void
gp_tracker_free (GpTracker *self)
{
  for (guint i = 0; i < self->n_channels; i++) {
    g_ref_string_release (self->channels[i]->name);
    g_free (self->channels[i]->ends_ns);
    g_free (self->channels[i]);
  }
  gp_utilisation_clear (&self->utilisation);
  g_free (self->frames);
  g_mutex_clear (&self->lock);
  g_free (self);
}

void
gp_tracker_expect_single_ends (GpTracker *self)
{
  g_mutex_lock (&self->lock);
  self->single_ends = TRUE;
  g_mutex_unlock (&self->lock);
}

void
gp_tracker_set_listener (
    GpTracker *self, GpFrameListener listener, gpointer user_data)
{
  g_mutex_lock (&self->lock);
  self->listener = listener;
  self->listener_data = user_data;
  g_mutex_unlock (&self->lock);
}

/* A closed channel that nothing is left of, or -1. */
static gint
find_spent_channel_locked (const GpTracker *self)
{
  guint64 in_use = self->open_channels;

  for (guint64 n = self->oldest; n < self->next; n++)
    in_use |= frame_at (self, n)->ended;
  for (guint i = 0; i < self->n_channels; i++) {
    if (!(in_use & CHANNEL_BIT (i)) &&
        self->channels[i]->latency.sums.count == 0)
      return (gint) i;
  }
  return -1;
}

static gint
ensure_channel_locked (GpTracker *self, const gchar *name)
{
  gint number;

  for (guint i = 0; i < self->n_channels; i++) {
    if (g_str_equal (self->channels[i]->name, name))
      return (gint) i;
  }

  if (self->n_channels < GP_TRACKER_MAX_CHANNELS) {
    number = (gint) self->n_channels++;
    self->channels[number] = g_new0 (Channel, 1);
    self->channels[number]->ends_ns = g_new0 (guint64, self->ring_size);
  } else {
    number = find_spent_channel_locked (self);
    if (number < 0)
      return -1;
    g_ref_string_release (self->channels[number]->name);
  }
  self->channels[number]->name = g_ref_string_new (name);
  return number;
}

gint
gp_tracker_open_channel (GpTracker *self, const gchar *name)
{
  gint number;

  g_mutex_lock (&self->lock);
  number = ensure_channel_locked (self, name);
  if (number >= 0)
    self->open_channels |= CHANNEL_BIT (number);
  g_mutex_unlock (&self->lock);
  return number;
}

void
gp_tracker_close_channel (GpTracker *self, guint channel)
{
  if (channel >= GP_TRACKER_MAX_CHANNELS)
    return;

  g_mutex_lock (&self->lock);
  self->open_channels &= ~CHANNEL_BIT (channel);
  for (guint64 n = self->oldest; n < self->next; n++) {
    Frame *frame = frame_at (self, n);
    gboolean was_finished = is_finished (frame);

    frame->awaited &= ~CHANNEL_BIT (channel);
    if (!was_finished && is_finished (frame))
      note_finished_locked (self, n);
  }
  g_mutex_unlock (&self->lock);
}

guint64
gp_tracker_start (GpTracker *self, guint64 time_ns, guint64 bytes)
{
  guint64 number;

  g_mutex_lock (&self->lock);
  make_room_locked (self);
  number = self->next++;
  self->unfinished++;
  *frame_at (self, number) = (Frame){
    .start_ns = time_ns,
    .bytes = bytes,
    .awaited = self->open_channels,
    .latest_end_ns = time_ns,
  };
  g_mutex_unlock (&self->lock);
  return number;
}

static void
end_locked (GpTracker *self, guint64 number, guint channel, guint64 time_ns)
{
  Frame *frame = frame_at (self, number);
  guint64 *end_ns = &self->channels[channel]->ends_ns[slot_of (self, number)];
  gboolean was_finished = is_finished (frame);
  gboolean again = (frame->ended & CHANNEL_BIT (channel)) != 0;

  *end_ns = MAX (time_ns, again ? *end_ns : frame->start_ns);
  frame->ended |= CHANNEL_BIT (channel);
  frame->latest_end_ns = MAX (frame->latest_end_ns, *end_ns);
  self->largest_latency_ns =
      MAX (self->largest_latency_ns, *end_ns - frame->start_ns);

  if (!was_finished && is_finished (frame)) {
    note_finished_locked (self, number);
    settle_due_locked (self, time_ns);
  }
}

void
gp_tracker_end (GpTracker *self, guint64 frame, guint channel, guint64 time_ns)
{
  g_mutex_lock (&self->lock);
  if (channel < self->n_channels && is_followed_locked (self, frame))
    end_locked (self, frame, channel, time_ns);
  g_mutex_unlock (&self->lock);
}

void
gp_tracker_give_up (GpTracker *self, guint64 frame)
{
  g_mutex_lock (&self->lock);
  if (is_followed_locked (self, frame) &&
      !is_finished (frame_at (self, frame))) {
    *frame_at (self, frame) = (Frame){ .lost = TRUE };
    self->unfinished--;
  }
  g_mutex_unlock (&self->lock);
}

void
gp_tracker_skip (GpTracker *self, guint64 from_ns, guint64 to_ns)
{
  if (to_ns <= from_ns)
    return;

  g_mutex_lock (&self->lock);
  for (guint64 n = self->oldest; n < self->next; n++) {
    Frame *frame = frame_at (self, n);
    guint64 *times_ns[] = { &frame->start_ns, &frame->overtaken_ns,
      &frame->latest_end_ns };

    for (gsize i = 0; i < G_N_ELEMENTS (times_ns); i++)
      *times_ns[i] = gp_time_across_pause (*times_ns[i], from_ns, to_ns);
    for (guint i = 0; i < self->n_channels; i++) {
      guint64 *end_ns = &self->channels[i]->ends_ns[slot_of (self, n)];

      *end_ns = gp_time_across_pause (*end_ns, from_ns, to_ns);
    }
  }
  gp_utilisation_skip (&self->utilisation, from_ns, to_ns);
  g_mutex_unlock (&self->lock);
}

static void
take_ends_locked (GpTracker *self, GpSpan *span)
{
  for (guint i = 0; i < self->n_channels; i++) {
    Channel *channel = self->channels[i];
    GpSpanEnd *end;

    if (!(self->open_channels & CHANNEL_BIT (i)) &&
        channel->latency.sums.count == 0)
      continue;
    end = gp_span_add_end (span);
    end->name = g_ref_string_acquire (channel->name);
    gp_histogram_take (&channel->latency, &end->latency);
  }
}

void
gp_tracker_take (GpTracker *self, guint64 now_ns, gboolean final, GpSpan *span)
{
  g_mutex_lock (&self->lock);
  settle_due_locked (self, now_ns);
  while (final && self->oldest < self->next)
    settle_oldest_locked (self);

  span->incomplete = self->incomplete;
  self->incomplete = 0;
  gp_histogram_take (&self->latency, &span->latency);
  take_ends_locked (self, span);
  gp_utilisation_take (&self->utilisation, final, span);
  g_mutex_unlock (&self->lock);
}
