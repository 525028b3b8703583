/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pairing in elements whose ways are known from their traits, so that no
 * evidence has to be weighed. */

#include "measure/level.h"
#include "measure/pairing-feeder.h"

/* A queue makes a copy only to flag the buffer after a leak. */
static guint64
find_in_queue (const GpPairing *self)
{
  const GpInputs *inputs = inputs_of (self);
  const GpPassage *output = self->output;
  gboolean leaky = self->port->node->properties.leak != GP_LEAK_NONE;
  guint64 end = leaky ? inputs->tail : gp_inputs_window_end (inputs);
  guint64 copied = GP_NO_INPUT;

  for (guint64 number = inputs->next; number < end; number++) {
    const GpPassage *input = gp_inputs_at (inputs, number);

    if (gp_passage_is_same_buffer (output, input))
      return number;
    if (copied == GP_NO_INPUT && input->stamp == output->stamp &&
        input->size == output->size &&
        (gp_passage_has_pts (output) || output->flags & GP_PASSAGE_DISCONT))
      copied = number;
  }
  return copied;
}

GpMatch
gp_pair_in_queue (GpPairing *self)
{
  GpInputs *inputs = inputs_of (self);
  guint64 number = find_in_queue (self);

  if (number == GP_NO_INPUT)
    return GP_MATCH_NONE;
  gp_level_release_locked (
      self->port->feeder, number + 1, self->output->pushed_ns);
  if (number > inputs->next)
    gp_inputs_drop_before (inputs, number);
  take (self, number);
  return GP_MATCH_BUFFER;
}

static gboolean
has_first_byte (const GpPassage *output, const GpPassage *input)
{
  return output->stamp != GP_NO_STAMP &&
      output->stamp - input->stamp < input->size;
}

GpMatch
gp_pair_by_offset (GpPairing *self)
{
  GpInputs *inputs = inputs_of (self);
  guint64 end = MIN (inputs->tail, inputs->latest + GP_INPUTS_WINDOW);

  inputs->habits = GP_HABIT_DECOUPLED | GP_HABIT_HOLDS | GP_HABIT_KEEPS_ALL;
  for (guint64 number = inputs->latest; number < end; number++) {
    if (has_first_byte (self->output, gp_inputs_at (inputs, number))) {
      gp_inputs_join (inputs, inputs->next, number);
      take (self, number);
      return GP_MATCH_COVERED;
    }
  }
  return GP_MATCH_NONE;
}

GpMatch
gp_pair_with_nearest (GpPairing *self)
{
  GpInputs *inputs = inputs_of (self);
  guint64 nearest = GP_NO_INPUT;
  gint64 least_ns = G_MAXINT64;
  guint64 content = gp_passage_find_content (self->output);
  /* It keeps one frame, even where it changes the speed. */
  guint64 kept = gp_time_since (1,
      self->call != NULL && self->call->n_inputs > 0 ? self->call->first_input
                                                     : inputs->tail);

  for (guint64 number = MAX (inputs->latest, kept); number < inputs->tail;
       number++) {
    const GpPassage *input = gp_inputs_at (inputs, number);

    if (!gp_passage_is_timed (input) || input->flags & GP_PASSAGE_DROPPED)
      continue;

    gint64 distance_ns = ABS (gp_passage_lead (input, self->output));

    /* The time decides only where the memory does not. */
    if (input->content != content)
      distance_ns += G_MAXINT64 / 2;
    if (distance_ns < least_ns) {
      least_ns = distance_ns;
      nearest = number;
    }
  }
  if (nearest == GP_NO_INPUT)
    return GP_MATCH_NONE;
  gp_inputs_drop_before (inputs, nearest);
  take (self, nearest);
  return GP_MATCH_NEAREST;
}
