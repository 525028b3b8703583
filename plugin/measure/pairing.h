/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds the inputs that an output came from, by the strongest evidence that
 * there is, or says that it cannot. The element's lock is held throughout. */

#pragma once

#include "measure/ancestry.h"
#include "measure/thread.h"

/* Timestamps that have been through a container's clock differ by this much. */
#define GP_TIME_TOLERANCE_NS 130000
/* So short a wait is not told from work. */
#define GP_WAKING_NS (100 * GST_USECOND)
#define GP_NO_INPUT G_MAXUINT64

typedef struct {
  GpPort *port;
  const GpPassage *output;
  /* The element's own call that the output is pushed in, or NULL. */
  const GpFrame *call;
  /* When the element began to make the output. */
  guint64 made_from_ns;
  GpAncestry ancestry;
} GpPairing;

/* Each adds the inputs to the ancestry, unless it returns GP_MATCH_NONE. */
GpMatch gp_pair_with_feeder (GpPairing *self);
GpMatch gp_pair_with_any_input (GpPairing *self);
/* For a muxer's output in a new buffer. */
GpMatch gp_pair_with_written_frame (GpPairing *self);

/* Notes that the output came from input @number of @from. */
void gp_pairing_take (GpPairing *self, GpPort *from, guint64 number);

/* Whether the call brought input @number of @from. */
static inline gboolean
gp_pairing_is_calls_input (
    const GpPairing *self, const GpPort *from, guint64 number)
{
  const GpFrame *call = self->call;

  return call != NULL && call->port == from &&
      number - call->first_input < call->n_inputs;
}

/* Whether an address alone says anything in this element: one that lets go of
 * its inputs gets their addresses back for its outputs. */
gboolean gp_inputs_trust_addresses (const GpInputs *inputs);

/* Whether @output, by their times, has @input in it. */
gboolean gp_passage_covers (const GpPassage *output, const GpPassage *input);

GP_HOT GpPassage *
gp_pairing_use (GpPort *port, GpInputs *inputs, guint64 number)
{
  GpPassage *input = gp_inputs_resolve (inputs, number);

  input->used |= port->output_bit;
  inputs->latest = number;
  port->cursor = MAX (port->cursor, number + 1);
  return input;
}

/* The usual case: an element pushes the one buffer that it was just given, or a
 * new one in its place. Returns that input, or NULL. */
GP_HOT const GpPassage *
gp_pair_with_call (
    GpPort *port, const GpFrame *call, const GpPassage *output, GpMatch *match)
{
  if (call->n_inputs != 1)
    return NULL;

  GpInputs *inputs = &call->port->inputs;
  guint64 number = call->first_input;
  const GpPassage *input = gp_inputs_at (inputs, number);

  if (G_UNLIKELY (number - inputs->head >= inputs->tail - inputs->head))
    return NULL;

  if (G_LIKELY (gp_passage_is_same_buffer (input, output))) {
    if (G_UNLIKELY (inputs->habits & GP_HABIT_HOLDS) &&
        (number > inputs->next || port->node->traits & GP_TRAITS_OF_MIXERS))
      return NULL;
    *match = GP_MATCH_BUFFER;
  } else if (number == inputs->next && port->feeder == call->port &&
      gp_passage_is_timed (output) && input->running_ns == output->running_ns &&
      input->lineage == NULL) {
    *match = GP_MATCH_TIMESTAMP;
  } else {
    return NULL;
  }
  gp_inputs_note_output (inputs, *match);
  return gp_pairing_use (port, inputs, number);
}
