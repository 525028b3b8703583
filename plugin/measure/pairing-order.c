/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pairing where neither address nor time helps. All that is left is the call in
 * progress, the sizes, and how inputs and outputs have alternated so far. */

#include "measure/pairing-feeder.h"

/* Outputs that make a track record. */
#define ESTABLISHED 2

/* A codec's header is made of no input, but is caused by the call's. */
static GpMatch
pair_header (GpPairing *self)
{
  const GpInputs *inputs = inputs_of (self);

  if (!gp_pairing_is_calls_input (self, self->port->feeder, inputs->tail - 1))
    return GP_MATCH_NONE;
  gp_ancestry_add (&self->ancestry, self->port->feeder,
      gp_inputs_at (inputs, inputs->tail - 1));
  return GP_MATCH_CALL;
}

static GpMatch
pair_with_none_waiting (GpPairing *self)
{
  GpInputs *inputs = inputs_of (self);

  /* Once the count is lost, the latest that was paired may be long past. */
  if (self->call != NULL && inputs->latest < inputs->tail &&
      (!(inputs->habits & GP_HABIT_UNCOUNTABLE) ||
          inputs->latest + 1 == inputs->tail))
    return take_range (self, inputs->latest, inputs->latest + 1, GP_MATCH_CALL);
  if (gp_inputs_count_evidence (inputs, GP_BY (ORDER)) > 0)
    inputs->habits |= GP_HABIT_UNCOUNTABLE;
  return GP_MATCH_NONE;
}

/* An element whose outputs can be recognised has not made this of an input. */
static gboolean
is_out_of_character (const GpInputs *inputs)
{
  guint recognised = GP_BY (BUFFER) | GP_BY (TIMESTAMP) | GP_BY (COVERED);

  return gp_inputs_count_evidence (inputs, recognised) >= ESTABLISHED &&
      gp_inputs_count_evidence (inputs, ~recognised) == 0;
}

guint64
gp_pairing_find_end_by_size (const GpPairing *self, guint64 first)
{
  const GpInputs *inputs = inputs_of (self);
  guint64 last = MIN (inputs->tail, first + GP_INPUTS_WINDOW);
  guint64 end = first;
  guint64 size = 0;

  while (end < last && size < self->output->size)
    size += gp_inputs_at (inputs, end++)->size;
  return size == self->output->size && end > first + 1 ? end : 0;
}

static GpMatch
give_up_counting (GpInputs *inputs, guint64 first)
{
  inputs->habits |= GP_HABIT_UNCOUNTABLE;
  gp_inputs_join (inputs, first, inputs->tail);
  return GP_MATCH_NONE;
}

/* Several inputs have come since the last output. The element is filling up,
 * or has gathered a batch, or joins them, or has thrown some away. */
static GpMatch
pair_after_several_calls (GpPairing *self, guint64 first)
{
  GpInputs *inputs = inputs_of (self);
  guint64 newest = inputs->tail - 1;
  guint32 size = self->output->size;

  if (first < inputs->tail_at_output) {
    if (gp_inputs_count_evidence (inputs, GP_BY (ORDER)) > ESTABLISHED)
      return give_up_counting (inputs, first);
    gp_inputs_join (inputs, first, inputs->tail_at_output);
    first = inputs->tail_at_output;
  } else if (!(inputs->habits & GP_HABIT_ONE_TO_ONE)) {
    return take_range (self, first, first + 1, GP_MATCH_ORDER);
  } else if (size == inputs->last_output_size ||
      size <= gp_inputs_at (inputs, newest)->size) {
    inputs->habits |= GP_HABIT_DROPS;
    gp_inputs_drop_before (inputs, newest);
    return take_range (self, newest, inputs->tail, GP_MATCH_CALL);
  }
  inputs->habits |= GP_HABIT_JOINS;
  return take_range (self, first, inputs->tail, GP_MATCH_CALL);
}

GpMatch
gp_pair_in_order (GpPairing *self, guint64 first)
{
  GpInputs *inputs = inputs_of (self);
  const GpFrame *call = self->call;
  GpMatch in_line = call != NULL ? GP_MATCH_CALL : GP_MATCH_ORDER;

  if (self->output->flags & GP_PASSAGE_HEADER &&
      !gp_passage_is_timed (self->output))
    return pair_header (self);
  if (first == inputs->tail)
    return pair_with_none_waiting (self);

  guint64 end = gp_pairing_find_end_by_size (self, first);
  if (end != 0)
    return take_range (self, first, end, in_line);
  if (call != NULL && inputs->habits & GP_HABIT_JOINS)
    return take_range (self, first, inputs->tail, GP_MATCH_CALL);
  if (gp_pairing_is_calls_input (self, self->port->feeder, first)) {
    /* The last of a batch is the call's, too. */
    if (call->n_outputs == 0)
      inputs->habits |= GP_HABIT_ONE_TO_ONE;
    return take_range (self, first, first + 1, GP_MATCH_CALL);
  }

  if (inputs->habits & GP_HABIT_UNCOUNTABLE)
    return give_up_counting (inputs, first);
  if (call != NULL && call->n_inputs == 1 && call->n_outputs == 0 &&
      inputs->tail_at_output != 0 &&
      inputs->tail >= inputs->tail_at_output + 2 &&
      !(inputs->habits & GP_HABIT_HOLDS && is_out_of_character (inputs)))
    return pair_after_several_calls (self, first);
  if (is_out_of_character (inputs))
    return GP_MATCH_NONE;
  return take_range (self, first, first + 1, GP_MATCH_ORDER);
}
