/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pairing for a source pad that has one sink pad to take from. */

#include "measure/pairing-feeder.h"

void
gp_pairing_take (GpPairing *self, GpPort *from, guint64 number)
{
  GpInputs *inputs = &from->inputs;

  if (gp_input_is_waiting (gp_inputs_at (inputs, number))) {
    if (!gp_pairing_is_calls_input (self, from, number))
      inputs->habits |= GP_HABIT_HOLDS;
    if (number < inputs->next)
      inputs->habits |= GP_HABIT_REORDERS;
  }
  gp_ancestry_add (
      &self->ancestry, from, gp_pairing_use (self->port, inputs, number));
}

gboolean
gp_inputs_trust_addresses (const GpInputs *inputs)
{
  if (inputs->evidence == 0)
    return !(inputs->habits & GP_HABIT_RELEASES);
  return gp_inputs_count_evidence (inputs, GP_BY (BUFFER)) >=
      gp_inputs_count_evidence (inputs, ~GP_BY (BUFFER));
}

static gboolean
has_same_address (const GpPassage *output, const GpPassage *input)
{
  return output->buffer == input->buffer && output->size == input->size;
}

/* The next input in line for this source pad; the tail if there is none. */
static guint64
find_first (const GpPairing *self)
{
  const GpInputs *inputs = inputs_of (self);
  guint64 number = inputs->history == 0
      ? inputs->next
      : CLAMP (self->port->cursor, inputs->head, inputs->tail);

  while (
      number < inputs->tail && !is_free (self, gp_inputs_at (inputs, number)))
    number++;
  return number;
}

static gboolean
take_same_buffer (GpPairing *self, guint64 first)
{
  const GpInputs *inputs = inputs_of (self);
  gboolean trusted = gp_inputs_trust_addresses (inputs);

  if (!trusted && gp_passage_is_timed (self->output) &&
      gp_inputs_count_evidence (inputs, GP_BY (BUFFER)) == 0)
    return FALSE;

  guint64 number = find (self, first, gp_passage_is_same_buffer);
  if (number == GP_NO_INPUT ||
      (number != first && !trusted && !gp_passage_has_pts (self->output)))
    return FALSE;
  take (self, number);
  return TRUE;
}

/* The buffer itself, with other timestamps. */
static gboolean
take_same_address (GpPairing *self, guint64 first)
{
  GpInputs *inputs = inputs_of (self);
  guint64 number = find (self, first, has_same_address);
  /* Otherwise the next in line may be one that it has dropped and freed. */
  gboolean may_pass_on = inputs->evidence == 0 ||
      gp_inputs_count_evidence (inputs, GP_BY (BUFFER)) > 0 ||
      gp_pairing_is_calls_input (self, self->port->feeder, number);

  if (number == GP_NO_INPUT ||
      !(gp_inputs_trust_addresses (inputs) || (number == first && may_pass_on)))
    return FALSE;
  inputs->habits |= GP_HABIT_RESTAMPS;
  take (self, number);
  return TRUE;
}

/* For an element that is known to pass its buffers on. One that somebody else
 * still holds comes out as a copy. */
static GpMatch
pair_restamped (GpPairing *self)
{
  guint64 first = find_first (self);
  guint64 number = find (self, first, has_same_address);
  GpMatch match = GP_MATCH_BUFFER;

  inputs_of (self)->habits |= GP_HABIT_RESTAMPS;
  if (number == GP_NO_INPUT) {
    number = find (self, first, has_same_size);
    match = GP_MATCH_ORDER;
  }
  if (number == GP_NO_INPUT)
    return GP_MATCH_NONE;
  take (self, number);
  return match;
}

static gboolean
has_same_offset (const GpPassage *output, const GpPassage *input)
{
  return output->stamp == input->stamp;
}

/* Where the next in line has it, an offset may as well be the element's own
 * count. Anywhere else it shows a lost or reordered frame. */
static gboolean
take_same_offset (GpPairing *self, guint64 first)
{
  guint64 number = self->call == NULL && self->output->stamp != GP_NO_STAMP
      ? find (self, first, has_same_offset)
      : GP_NO_INPUT;

  if (number == GP_NO_INPUT || number == first)
    return FALSE;
  take (self, number);
  return TRUE;
}

static GpMatch
pair_with_newest (GpPairing *self)
{
  GpInputs *inputs = inputs_of (self);
  guint64 newest = inputs->tail - 1;
  gboolean same =
      gp_passage_is_same_buffer (self->output, gp_inputs_at (inputs, newest));

  inputs->habits |= GP_HABIT_KEEPS_ALL;
  gp_inputs_join (inputs, gp_inputs_first_waiting (inputs), newest);
  take (self, newest);
  return same ? GP_MATCH_BUFFER : GP_MATCH_CALL;
}

static gboolean
cuts_frames_from_bytes (const GpPairing *self)
{
  const GpInputs *inputs = inputs_of (self);
  const GpPassage *newest = gp_inputs_at (inputs, inputs->tail - 1);

  return self->port->node->traits & GP_TRAIT_PARSES ||
      (self->call != NULL && newest->flags & GP_PASSAGE_BYTES &&
          !gp_passage_is_timed (newest) && gp_passage_is_timed (self->output));
}

static GpMatch
pair_by_evidence (GpPairing *self)
{
  GpInputs *inputs = inputs_of (self);
  gboolean timed = gp_passage_is_timed (self->output);
  guint64 first = find_first (self);
  GpMatch match;

  gboolean passes_on = inputs->habits & GP_HABIT_RESTAMPS ||
      (inputs->evidence != 0 &&
          gp_inputs_count_evidence (inputs, ~GP_BY (BUFFER)) == 0);
  if (take_same_buffer (self, first) ||
      (passes_on && take_same_address (self, first)))
    return GP_MATCH_BUFFER;
  if (timed && (match = gp_pair_by_timestamp (self, first)) != GP_MATCH_NONE)
    return match;

  if (self->port->node->traits & GP_TRAIT_DEMUXES)
    return pair_with_newest (self);

  gboolean repeats = timed && first < inputs->tail &&
      has_same_time (self->output, gp_inputs_at (inputs, first));
  if (!repeats && take_same_address (self, first))
    return GP_MATCH_BUFFER;
  if (timed && !repeats &&
      (match = gp_pair_by_near_time (self, first)) != GP_MATCH_NONE)
    return match;
  if (!timed && take_same_offset (self, first))
    return GP_MATCH_ORDER;
  if (cuts_frames_from_bytes (self))
    return pair_with_newest (self);
  return gp_pair_in_order (self, first);
}

static GpMatch
choose_and_pair (GpPairing *self)
{
  const GpNode *node = self->port->node;

  if (self->port->feeder->flags & GP_PAD_PULL_MODE)
    return pair_with_newest (self);
  if (node->traits & GP_TRAIT_QUEUE)
    return node->properties.stores_bytes ? gp_pair_by_offset (self)
                                         : gp_pair_in_queue (self);
  if (node->traits & GP_TRAIT_RETIMES && gp_passage_is_timed (self->output))
    return gp_pair_with_nearest (self);
  if (node->traits & GP_TRAIT_RESTAMPS)
    return pair_restamped (self);
  if (node->properties.changes_tempo)
    return GP_MATCH_NONE;
  return pair_by_evidence (self);
}

GpMatch
gp_pair_with_feeder (GpPairing *self)
{
  GpInputs *inputs = inputs_of (self);

  if (inputs->head == inputs->tail)
    return GP_MATCH_NONE;

  GpMatch match = choose_and_pair (self);
  /* What took no input, such as a header, says nothing of the element's ways.
   */
  if (match != GP_MATCH_NONE && self->ancestry.oldest->used) {
    gp_inputs_note_output (inputs, match);
    inputs->last_output_size = self->output->size;
  }
  return match;
}
