/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pairing for a source pad that may take from several sink pads. */

#include "measure/pairing.h"

static void
take (GpPairing *self, GpPort *from, guint64 number, GpMatch match)
{
  gp_inputs_drop_before (&from->inputs, number);
  gp_pairing_take (self, from, number);
  gp_inputs_note_output (&from->inputs, match);
}

/* A picture shows the first new frame that reaches into its time. Without one
 * it shows the newest of those that are past, or the frame that it had. */
static void
take_shown_frame (GpPairing *self, GpPort *from)
{
  const GpPassage *output = self->output;
  const GpInputs *inputs = &from->inputs;
  guint64 shown = GP_NO_INPUT;

  for (guint64 number = inputs->next; number < gp_inputs_window_end (inputs);
       number++) {
    const GpPassage *input = gp_inputs_at (inputs, number);
    gint64 lead_ns =
        gp_passage_is_timed (input) ? gp_passage_lead (input, output) : 0;

    if (lead_ns >= MAX (output->duration_ns, 1))
      break;
    shown = number;
    if (lead_ns >= 0 || input->duration_ns > -lead_ns)
      break;
  }

  if (shown == GP_NO_INPUT && inputs->latest < inputs->next) {
    const GpPassage *had = gp_inputs_at (inputs, inputs->latest);

    if (had->used &&
        (!from->finished ||
            (gp_passage_is_timed (had) &&
                gp_passage_overlap (had, output) > 0)))
      shown = inputs->latest;
  }
  if (shown != GP_NO_INPUT)
    take (self, from, shown, GP_MATCH_COVERED);
}

/* A mixer may give one more picture before it sees that all have ended. */
static void
take_last_frame (GpPairing *self, GpPort *from)
{
  const GpInputs *inputs = &from->inputs;

  if (inputs->latest < inputs->next &&
      gp_inputs_at (inputs, inputs->latest)->used)
    take (self, from, inputs->latest, GP_MATCH_COVERED);
}

static void
take_mixed_sound (GpPairing *self, GpPort *from)
{
  const GpPassage *output = self->output;
  const GpInputs *inputs = &from->inputs;

  for (guint64 number = inputs->latest; number < gp_inputs_window_end (inputs);
       number++) {
    const GpPassage *input = gp_inputs_at (inputs, number);

    if (gp_passage_is_timed (input) &&
        (input->duration_ns > 0
                ? gp_passage_overlap (input, output) > GP_TIME_TOLERANCE_NS
                : gp_passage_covers (output, input)))
      take (self, from, number, GP_MATCH_COVERED);
    else if (!gp_passage_is_timed (input) ||
        gp_passage_lead (input, output) > 0)
      break;
  }
}

/* Whether the input had to wait for room until the batcher began the batch. */
static gboolean
was_kept_out (const GpPairing *self, GpPort *from, guint64 number)
{
  const GpPassage *input = gp_inputs_at (&from->inputs, number);
  gboolean in_call =
      number + 1 == from->inputs.tail && gp_load (&from->entered_ns) != 0;

  return input->flags & GP_PASSAGE_WAITED ||
      (in_call && input->pushed_ns + GP_WAKING_NS < self->made_from_ns);
}

static gboolean
was_inside (const GpPairing *self, GpPort *from, guint64 number)
{
  return !was_kept_out (self, from, number) &&
      gp_inputs_at (&from->inputs, number)->pushed_ns <=
      self->made_from_ns + GP_WAKING_NS;
}

/* A batcher that gathers by time has enough buffers to fill the batch's. */
static guint64
find_end_of_batch (const GpPairing *self, GpPort *from)
{
  const GpPassage *output = self->output;
  GpInputs *inputs = &from->inputs;
  gint64 each_ns = gp_inputs_at (inputs, inputs->next)->duration_ns;
  guint64 end = inputs->next + 1;

  /* With room for one, a second that seems to be inside has only slipped in
   * while the batcher's thread had no core. */
  if (end < inputs->tail && was_kept_out (self, from, end) &&
      !(inputs->habits & GP_HABIT_GATHERS))
    inputs->habits |= GP_HABIT_ONE_TO_ONE;
  if (!gp_passage_is_timed (output) || each_ns == 0 ||
      inputs->habits & GP_HABIT_ONE_TO_ONE ||
      output->duration_ns / 2 < each_ns - each_ns / 16)
    return end;
  while (end < gp_inputs_window_end (inputs) && was_inside (self, from, end) &&
      gp_passage_covers (output, gp_inputs_at (inputs, end)))
    end++;
  if ((gint64) (end - inputs->next) <=
      (output->duration_ns - each_ns / 2) / each_ns)
    return inputs->next + 1;
  inputs->habits |= GP_HABIT_GATHERS;
  return end;
}

/* A batch has the next buffer of each pad, or all that are in its time.
 * One that is later than the batch, and came while that was being made, is for
 * the next, unless this batcher has been seen to ignore timestamps. */
static void
take_batched (GpPairing *self, GpPort *from)
{
  const GpPassage *output = self->output;
  GpInputs *inputs = &from->inputs;
  gboolean timed = gp_passage_is_timed (output);

  if (inputs->next == inputs->tail)
    return;

  const GpPassage *first = gp_inputs_at (inputs, inputs->next);
  if (timed && gp_passage_is_timed (first) &&
      gp_passage_lead (first, output) >= MAX (output->duration_ns, 1)) {
    if (first->pushed_ns > self->made_from_ns + GP_WAKING_NS &&
        !(inputs->habits & GP_HABIT_RESTAMPS))
      return;
    inputs->habits |= GP_HABIT_RESTAMPS;
  }

  for (guint64 end = find_end_of_batch (self, from); inputs->next < end;)
    take (self, from, inputs->next, GP_MATCH_ORDER);
}

static GpMatch
take_from_each (
    GpPairing *self, void (*take_from) (GpPairing *, GpPort *), GpMatch match)
{
  const GpNode *node = self->port->node;

  for (guint i = 0; i < node->n_inputs; i++)
    take_from (self, gp_node_input (node, i));
  return self->ancestry.count > 0 ? match : GP_MATCH_NONE;
}

static GpMatch
pair_composited (GpPairing *self)
{
  GpMatch match = take_from_each (self, take_shown_frame, GP_MATCH_COVERED);

  return match != GP_MATCH_NONE
      ? match
      : take_from_each (self, take_last_frame, GP_MATCH_COVERED);
}

/* A muxer gives a buffer new timestamps, and may push a header for it first. */
static guint64
find_passed_on (const GpPairing *self, const GpInputs *inputs)
{
  const GpPassage *output = self->output;
  gboolean muxes = (self->port->node->traits & GP_TRAIT_MUXES) != 0;
  guint64 content = muxes ? gp_passage_find_content (output) : 0;

  if (!muxes && !gp_inputs_trust_addresses (inputs))
    return GP_NO_INPUT;
  for (guint64 number = muxes ? inputs->latest : inputs->next;
       number < gp_inputs_window_end (inputs); number++) {
    const GpPassage *input = gp_inputs_at (inputs, number);

    if (input->size != output->size)
      continue;
    if (input->buffer == output->buffer &&
        (muxes ? input->content == content : input->stamp == output->stamp))
      return number;
    if (content != 0 && input->content == content && number >= inputs->next)
      return number;
  }
  return GP_NO_INPUT;
}

static gboolean
take_passed_on (GpPairing *self)
{
  const GpNode *node = self->port->node;

  for (guint i = 0; i < node->n_inputs; i++) {
    GpPort *from = gp_node_input (node, i);
    guint64 number = find_passed_on (self, &from->inputs);

    if (number != GP_NO_INPUT) {
      take (self, from, number, GP_MATCH_BUFFER);
      return TRUE;
    }
  }
  return FALSE;
}

/* The number of the one input that the call brought, or GP_NO_INPUT. */
static guint64
find_calls_input (const GpPairing *self)
{
  const GpFrame *call = self->call;

  if (call == NULL || call->n_inputs != 1 ||
      call->first_input < call->port->inputs.head ||
      call->first_input >= call->port->inputs.tail)
    return GP_NO_INPUT;
  return call->first_input;
}

static GpMatch
pair_muxed (GpPairing *self)
{
  GpMatch match = gp_pair_with_written_frame (self);
  guint64 number = find_calls_input (self);

  if (match != GP_MATCH_NONE || number == GP_NO_INPUT ||
      self->port->node->n_inputs > 1)
    return match;
  take (self, self->call->port, number, GP_MATCH_CALL);
  return GP_MATCH_CALL;
}

/* Whether the element lets buffers through one at a time, and this output is
 * the call's in a new buffer. */
static gboolean
selects (const GpPairing *self)
{
  return self->port->node->traits & GP_TRAIT_NEVER_HOLDS ||
      (self->call->port->inputs.evidence != 0 &&
          gp_inputs_trust_addresses (&self->call->port->inputs));
}

GpMatch
gp_pair_with_any_input (GpPairing *self)
{
  GpTraits traits = self->port->node->traits;
  gboolean timed = gp_passage_is_timed (self->output);

  if (timed && traits & GP_TRAIT_COMPOSITES)
    return pair_composited (self);
  /* One that mixes in its calls goes by counting samples, not by timestamps. */
  if (timed && traits & GP_TRAIT_MIXES && self->call == NULL)
    return take_from_each (self, take_mixed_sound, GP_MATCH_COVERED);
  if (!(traits & GP_TRAIT_MIXES) && take_passed_on (self))
    return GP_MATCH_BUFFER;
  if (traits & GP_TRAIT_MUXES)
    return pair_muxed (self);

  guint64 number = find_calls_input (self);
  if (number != GP_NO_INPUT && selects (self)) {
    take (self, self->call->port, number, GP_MATCH_CALL);
    return GP_MATCH_CALL;
  }
  return take_from_each (self, take_batched, GP_MATCH_ORDER);
}
