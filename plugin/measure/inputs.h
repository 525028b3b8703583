/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The buffers that went in at one sink pad and may still come out, numbered in
 * order of arrival, and what has been learnt of how the element treats them.
 * Guarded by the element's lock.
 *
 *      head           latest   next          tail
 *       | used, joined or |     | all waiting  |
 *       |    overtaken    |     |              |
 */

#pragma once

#include "measure/passage.h"
#include "profile/profile.h"

/* How far from @next an output's input is looked for, either way. An input
 * that is overtaken by more is taken to be dropped. */
#define GP_INPUTS_WINDOW 512

typedef enum {
  /* An input has come out after the call that brought it had returned. */
  GP_HABIT_HOLDS = 1 << 0,
  GP_HABIT_REORDERS = 1 << 1,
  /* An output takes all that came in since the one before. */
  GP_HABIT_JOINS = 1 << 2,
  /* Outputs are pushed by another thread than the one that brought the input.
   */
  GP_HABIT_DECOUPLED = 1 << 3,
  /* An input that nothing came of is dropped, or is not, whatever the evidence
   * by which the others were paired. */
  GP_HABIT_DROPS = 1 << 4,
  GP_HABIT_KEEPS_ALL = 1 << 5,
  /* Leaves in order, so nothing that is overtaken can still come. */
  GP_HABIT_IN_ORDER = 1 << 6,
  /* Has let go of an input before anything came of it. */
  GP_HABIT_RELEASES = 1 << 7,
  /* Has made an output of the one input that it had. */
  GP_HABIT_ONE_TO_ONE = 1 << 8,
  /* Its outputs are not as many as its inputs, so their order says nothing. */
  GP_HABIT_UNCOUNTABLE = 1 << 9,
  /* Has given an input's content other timestamps. */
  GP_HABIT_RESTAMPS = 1 << 10,
  /* An output has the time of one input, and is made of those after it too. */
  GP_HABIT_GATHERS = 1 << 11,
} GpHabits;

typedef struct {
  GpPassage *slots;
  guint32 mask;
  GpHabits habits;
  guint64 head;
  /* The input that the latest output came from. */
  guint64 latest;
  guint64 next;
  guint64 tail;
  /* The tail at the latest output; 0 before the first. */
  guint64 tail_at_output;
  guint32 last_output_size;
  /* What the element seems to add to running times. */
  gint64 shift_ns;
  /* How the last eight outputs were paired: a byte each, with bit GpMatch. */
  guint64 evidence;
  /* Inputs before @next that are still waiting. */
  guint32 overtaken;
  /* Used inputs to keep, for a source pad that lags behind another. */
  guint32 history;
  /* Since they were last taken. */
  guint64 dropped;
  guint64 forgotten;
} GpInputs;

void gp_inputs_init (GpInputs *self, GpHabits habits);
void gp_inputs_clear (GpInputs *self);

static inline GpPassage *
gp_inputs_at (const GpInputs *self, guint64 number)
{
  return &self->slots[number & self->mask];
}

static inline gboolean
gp_input_is_waiting (const GpPassage *input)
{
  return input->used == 0 &&
      !(input->flags & (GP_PASSAGE_JOINED | GP_PASSAGE_DROPPED));
}

static inline guint64
gp_inputs_count_waiting (const GpInputs *self)
{
  return self->overtaken + (self->tail - self->next);
}

static inline guint64
gp_inputs_window_end (const GpInputs *self)
{
  return MIN (self->tail, self->next + GP_INPUTS_WINDOW);
}

/* Of the last eight outputs, how many were paired in one of these ways. */
#define GP_BY(match) (1u << GP_MATCH_##match)
static inline guint
gp_inputs_count_evidence (const GpInputs *self, guint matches)
{
  guint64 every_byte = G_GUINT64_CONSTANT (0x0101010101010101);

  return __builtin_popcountll (
      self->evidence & (every_byte * (matches & 0xff)));
}

void gp_inputs_make_room (GpInputs *self);
void gp_inputs_note_address_reuse (GpInputs *self, const GpPassage *arriving);

/* Returns the slot of the next input, for the caller to fill. */
static inline GpPassage *
gp_inputs_append (GpInputs *self)
{
  if (self->tail - self->head > self->mask) {
    GpPassage *oldest = gp_inputs_at (self, self->head);

    if (G_LIKELY (oldest->used && self->head + self->history < self->latest)) {
      gp_lineage_unref (oldest->lineage);
      self->head++;
    } else {
      gp_inputs_make_room (self);
    }
  }
  return gp_inputs_at (self, self->tail++);
}

/* Ends the wait of input @number; the caller then notes its fate in it. */
static inline GpPassage *
gp_inputs_resolve (GpInputs *self, guint64 number)
{
  GpPassage *input = gp_inputs_at (self, number);

  if (G_LIKELY (number >= self->next)) {
    self->overtaken += number - self->next;
    self->next = number + 1;
  } else if (gp_input_is_waiting (input)) {
    self->overtaken--;
  }
  return input;
}

static inline void
gp_inputs_note_output (GpInputs *self, GpMatch match)
{
  self->evidence = self->evidence << 8 | 1u << match;
  self->tail_at_output = self->tail;
}

/* Gives up input @number, if it is waiting, and counts the drop if it is one.
 */
void gp_inputs_drop (GpInputs *self, guint64 number);

/* Says that the waiting inputs from @from to before @end went into outputs. */
void gp_inputs_join (GpInputs *self, guint64 from, guint64 end);

guint64 gp_inputs_first_waiting (const GpInputs *self);

/* Gives up the waiting inputs before @end. */
void gp_inputs_drop_before (GpInputs *self, guint64 end);

/* Takes back the waiting inputs from @first on, which the element turned out
 * not to take. Returns how many. */
guint64 gp_inputs_withdraw (GpInputs *self, guint64 first);

/* Gives up what has waited too long to come still, and returns spare memory.
 * Inputs from @busy_from on are in a call that has not returned. */
void gp_inputs_expire (GpInputs *self, guint64 busy_from,
    guint64 longest_latency_ns, guint64 now_ns);

/* Counts the inputs that were surely dropped, without waiting any longer. */
void gp_inputs_settle (GpInputs *self, guint64 busy_from);

/* For a flush or a stop: settles, and forgets what was still on its way. */
void gp_inputs_abandon (GpInputs *self);
