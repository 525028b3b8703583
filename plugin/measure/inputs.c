/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/inputs.h"

#include "measure/pauses.h"

#define FIRST_SIZE 2
/* The most inputs that are followed. A queue's limit is beyond what fits in
 * memory as buffers; it guards against drops that cannot be seen. */
#define MOST_IN_CALLS (1u << 13)
#define MOST_DECOUPLED (1u << 16)
#define MOST_QUEUED (1u << 24)

#define REUSE_LOOK_BACK 32
/* B-frames come this many outputs late, however slow the stream. */
#define USUAL_REORDERING 8
#define PATIENCE_NS (500 * GST_MSECOND)
#define REORDERING_PATIENCE_NS (2 * GST_SECOND)
#define PATIENCE_LATENCIES 4

void
gp_inputs_init (GpInputs *self, GpHabits habits)
{
  *self = (GpInputs){
    .slots = g_new0 (GpPassage, FIRST_SIZE),
    .mask = FIRST_SIZE - 1,
    .habits = habits,
  };
}

/* Nothing before @end may be waiting. */
static void
release_before (GpInputs *self, guint64 end)
{
  for (; self->head < end; self->head++)
    gp_lineage_unref (gp_inputs_at (self, self->head)->lineage);
  self->latest = MAX (self->latest, self->head);
}

void
gp_inputs_clear (GpInputs *self)
{
  release_before (self, self->tail);
  g_clear_pointer (&self->slots, g_free);
}

static void
resize (GpInputs *self, guint32 size)
{
  GpPassage *slots = g_new (GpPassage, size);

  for (guint64 number = self->head; number < self->tail; number++)
    slots[number & (size - 1)] = *gp_inputs_at (self, number);
  g_free (self->slots);
  self->slots = slots;
  self->mask = size - 1;
}

/* Where outputs are paired one to one, an input without an output was thrown
 * away. Where they are cut anew, it may as well be part of one. */
static gboolean
missing_means_dropped (const GpInputs *self)
{
  guint exact = GP_BY (BUFFER) | GP_BY (TIMESTAMP) | GP_BY (ORDER);

  if (self->habits & (GP_HABIT_DROPS | GP_HABIT_KEEPS_ALL))
    return (self->habits & GP_HABIT_DROPS) != 0;
  return gp_inputs_count_evidence (self, exact) >=
      gp_inputs_count_evidence (self, ~exact);
}

void
gp_inputs_drop (GpInputs *self, guint64 number)
{
  if (!gp_input_is_waiting (gp_inputs_at (self, number)))
    return;

  GpPassage *input = gp_inputs_resolve (self, number);
  gboolean configures = input->flags & GP_PASSAGE_HEADER &&
      !gp_passage_has_pts (input) && !(self->habits & GP_HABIT_DROPS);

  input->flags |= GP_PASSAGE_DROPPED;
  if (!(input->flags & GP_PASSAGE_EXCUSED) && !configures &&
      missing_means_dropped (self))
    self->dropped++;
}

guint64
gp_inputs_first_waiting (const GpInputs *self)
{
  guint64 number = self->next;

  for (guint32 left = self->overtaken; left > 0;)
    left -= gp_input_is_waiting (gp_inputs_at (self, --number));
  return number;
}

void
gp_inputs_drop_before (GpInputs *self, guint64 end)
{
  for (guint64 number = gp_inputs_first_waiting (self); number < end; number++)
    gp_inputs_drop (self, number);
}

void
gp_inputs_join (GpInputs *self, guint64 from, guint64 end)
{
  for (guint64 number = MAX (from, self->head); number < end; number++) {
    if (gp_input_is_waiting (gp_inputs_at (self, number)))
      gp_inputs_resolve (self, number)->flags |= GP_PASSAGE_JOINED;
  }
}

guint64
gp_inputs_withdraw (GpInputs *self, guint64 first)
{
  guint64 tail = self->tail;

  while (self->tail > MAX (first, self->next))
    gp_lineage_unref (gp_inputs_at (self, --self->tail)->lineage);
  self->tail_at_output = MIN (self->tail_at_output, self->tail);
  return tail - self->tail;
}

static void
release_finished (GpInputs *self)
{
  while (self->head + self->history < self->latest) {
    if (gp_input_is_waiting (gp_inputs_at (self, self->head))) {
      if (self->head + GP_INPUTS_WINDOW >= self->next)
        break;
      gp_inputs_drop (self, self->head);
    }
    release_before (self, self->head + 1);
  }
  while (self->head < self->next &&
      gp_inputs_at (self, self->head)->flags & GP_PASSAGE_DROPPED)
    release_before (self, self->head + 1);
}

static guint32
largest_size (const GpInputs *self)
{
  if (!(self->habits & GP_HABIT_DECOUPLED))
    return MOST_IN_CALLS;
  return self->habits & GP_HABIT_IN_ORDER ? MOST_QUEUED : MOST_DECOUPLED;
}

/* An element that works in its calls does not hold this many, so it has thrown
 * the oldest away. One with a thread of its own may just be that far behind. */
static void
evict_oldest (GpInputs *self)
{
  GpPassage *oldest = gp_inputs_at (self, self->head);

  if (gp_input_is_waiting (oldest) &&
      (self->habits & GP_HABIT_DECOUPLED || !missing_means_dropped (self))) {
    oldest->flags |= GP_PASSAGE_EXCUSED;
    self->forgotten++;
  }
  gp_inputs_drop (self, self->head);
  release_before (self, self->head + 1);
}

void
gp_inputs_make_room (GpInputs *self)
{
  guint32 size = self->mask + 1;

  release_finished (self);
  if (self->tail - self->head < size)
    return;
  if (size < largest_size (self))
    resize (self, size * 2);
  else
    evict_oldest (self);
}

/* A buffer that only its sender holds is not also inside the element: an
 * earlier input at its address is gone, and must not be taken for it. */
void
gp_inputs_note_address_reuse (GpInputs *self, const GpPassage *arriving)
{
  guint64 depth = MIN (self->tail - self->head, REUSE_LOOK_BACK);

  for (guint64 number = self->tail - depth; number < self->tail; number++) {
    GpPassage *earlier = gp_inputs_at (self, number);

    if (earlier->buffer != arriving->buffer)
      continue;
    earlier->buffer = NULL;
    if (gp_input_is_waiting (earlier))
      self->habits |= GP_HABIT_RELEASES;
  }
}

static gboolean
has_only_passed_inputs_straight_on (const GpInputs *self)
{
  return self->tail_at_output != 0 &&
      !(self->habits & (GP_HABIT_HOLDS | GP_HABIT_DECOUPLED));
}

static void
shrink (GpInputs *self)
{
  guint32 size = self->mask + 1;

  release_finished (self);
  if (size > GP_INPUTS_WINDOW && (self->tail - self->head) * 8 < size)
    resize (self, size / 2);
}

void
gp_inputs_expire (GpInputs *self, guint64 busy_from, guint64 longest_latency_ns,
    guint64 now_ns)
{
  guint64 patience_ns = MAX (PATIENCE_LATENCIES * longest_latency_ns,
      self->habits & GP_HABIT_REORDERS ? REORDERING_PATIENCE_NS : PATIENCE_NS);
  guint64 end = gp_time_since (USUAL_REORDERING, self->next);

  if (has_only_passed_inputs_straight_on (self))
    end = MIN (busy_from, self->tail);
  else if (self->next > self->head)
    now_ns = gp_inputs_at (self, self->next - 1)->pushed_ns;

  for (guint64 number = gp_inputs_first_waiting (self); number < end;
       number++) {
    if (gp_inputs_at (self, number)->pushed_ns + patience_ns > now_ns)
      break;
    gp_inputs_drop (self, number);
  }
  shrink (self);
}

void
gp_inputs_settle (GpInputs *self, guint64 busy_from)
{
  if (has_only_passed_inputs_straight_on (self))
    gp_inputs_drop_before (self, busy_from);
  else if (!(self->habits & GP_HABIT_REORDERS))
    gp_inputs_drop_before (self, self->next);
}

void
gp_inputs_abandon (GpInputs *self)
{
  gp_inputs_settle (self, self->tail);
  release_before (self, self->tail);
  self->next = self->tail;
  self->overtaken = 0;
  if (self->tail_at_output != 0)
    self->tail_at_output = self->tail;
}
