/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the files that pair with one sink pad, the feeder, share. */

#pragma once

#include "measure/pairing.h"

/* For new buffers that no timestamp explains; @first is the next in line. */
GpMatch gp_pair_in_order (GpPairing *self, guint64 first);

/* For elements whose traits say how they work: a queue, one that cuts stored
 * bytes anew, and one that picks frames for times of its own. */
GpMatch gp_pair_in_queue (GpPairing *self);
GpMatch gp_pair_by_offset (GpPairing *self);
GpMatch gp_pair_with_nearest (GpPairing *self);

/* The end of the feeder's two or more inputs, from @first on, whose sizes add
 * up to the output's, or 0. */
guint64 gp_pairing_find_end_by_size (const GpPairing *self, guint64 first);

/* For a timed output; @first is the next input in line. The second is for one
 * whose time no input has. */
GpMatch gp_pair_by_timestamp (GpPairing *self, guint64 first);
GpMatch gp_pair_by_near_time (GpPairing *self, guint64 first);

typedef gboolean (*Test) (const GpPassage *output, const GpPassage *input);

static inline gboolean
has_same_time (const GpPassage *output, const GpPassage *input)
{
  return output->running_ns == input->running_ns;
}

static inline gboolean
has_same_size (const GpPassage *output, const GpPassage *input)
{
  return output->size == input->size;
}

static inline GpInputs *
inputs_of (const GpPairing *self)
{
  return &self->port->feeder->inputs;
}

static inline void
take (GpPairing *self, guint64 number)
{
  gp_pairing_take (self, self->port->feeder, number);
}

static inline GpMatch
take_range (GpPairing *self, guint64 first, guint64 end, GpMatch match)
{
  for (guint64 number = first; number < end; number++)
    take (self, number);
  return match;
}

static inline gboolean
is_free (const GpPairing *self, const GpPassage *input)
{
  return !(input->used & self->port->output_bit) &&
      !(input->flags & (GP_PASSAGE_JOINED | GP_PASSAGE_DROPPED));
}

/* Looks ahead from @first, and then back among those that were overtaken. */
GP_HOT guint64
find (const GpPairing *self, guint64 first, Test test)
{
  const GpInputs *inputs = inputs_of (self);
  guint64 end = MIN (inputs->tail, first + GP_INPUTS_WINDOW);
  guint64 start = MAX (inputs->head, gp_time_since (GP_INPUTS_WINDOW, first));

  for (guint64 number = first; number < end; number++) {
    const GpPassage *input = gp_inputs_at (inputs, number);

    if (test (self->output, input) && is_free (self, input))
      return number;
  }
  for (guint64 number = first; number-- > start;) {
    const GpPassage *input = gp_inputs_at (inputs, number);

    if (test (self->output, input) && is_free (self, input))
      return number;
  }
  return GP_NO_INPUT;
}
