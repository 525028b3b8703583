/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pairing by timestamps: equal, shifted, or overlapping. */

#include "measure/pairing-feeder.h"

/* An RTP header with the usual extensions, and that of the payload. */
#define MOST_PACKET_OVERHEAD 40
/* An element may keep its timestamps in milliseconds. */
#define ROUNDING_NS ((gint64) GST_MSECOND)

static gboolean
last_about_as_long (const GpPassage *a, const GpPassage *b)
{
  return ABS (a->duration_ns - b->duration_ns) <= a->duration_ns / 16;
}

gboolean
gp_passage_covers (const GpPassage *output, const GpPassage *input)
{
  if (!gp_passage_is_timed (input))
    return FALSE;

  gint64 lead_ns = gp_passage_lead (input, output);
  if (input->duration_ns == 0)
    return lead_ns >= -GP_TIME_TOLERANCE_NS &&
        lead_ns <= MAX (output->duration_ns / 8 * 7, GP_TIME_TOLERANCE_NS);
  if (output->duration_ns == 0)
    return lead_ns <= GP_TIME_TOLERANCE_NS &&
        -lead_ns < input->duration_ns - GP_TIME_TOLERANCE_NS;

  gint64 shorter_ns = MIN (input->duration_ns, output->duration_ns);
  gint64 least_ns = MIN (GP_TIME_TOLERANCE_NS, shorter_ns / 2);

  /* Jitter, or a filter's delay, does not make one buffer of two. */
  if (last_about_as_long (input, output))
    least_ns = shorter_ns / (output->flags & GP_PASSAGE_AUDIO ? 4 : 2);
  else if (!(output->flags & GP_PASSAGE_AUDIO))
    least_ns = MIN (ROUNDING_NS, shorter_ns / 8);
  return gp_passage_overlap (input, output) > least_ns;
}

/* Takes the inputs from @number on that are in the output too, by their times.
 */
static gboolean
take_covered_from (GpPairing *self, guint64 number)
{
  const GpInputs *inputs = inputs_of (self);
  guint64 start = number;

  for (; number < inputs->tail &&
       gp_passage_covers (self->output, gp_inputs_at (inputs, number));
       number++)
    take (self, number);
  return number > start;
}

static guint64
find_end_of_same_time (const GpInputs *inputs, guint64 number)
{
  gint64 running_ns = gp_inputs_at (inputs, number)->running_ns;
  guint64 end = MIN (inputs->tail, number + GP_INPUTS_WINDOW);

  while (
      number < end && gp_inputs_at (inputs, number)->running_ns == running_ns)
    number++;
  return number;
}

/* Inputs with one timestamp are either the pieces of a frame, or frames of a
 * stream whose timestamps repeat. */
static gboolean
joins_pieces (const GpPairing *self, const GpPassage *piece)
{
  return self->port->node->traits & (GP_TRAIT_PACKS | GP_TRAIT_PARSES) ||
      inputs_of (self)->habits & GP_HABIT_JOINS ||
      self->output->size / 3 > piece->size / 2;
}

/* Going on to another time shows that the rest of the last were its pieces. */
static void
note_pieces_left_behind (GpInputs *inputs, guint64 first, guint64 number)
{
  const GpPassage *latest = gp_inputs_at (inputs, inputs->latest);

  if (number > first && inputs->latest + 1 == first && latest->used &&
      has_same_time (latest, gp_inputs_at (inputs, first)) &&
      gp_inputs_count_evidence (inputs, GP_BY (BUFFER)) == 0) {
    gp_inputs_join (inputs, first, find_end_of_same_time (inputs, first));
    inputs->habits |= GP_HABIT_JOINS;
  }
}

static guint32
least_payload_of (const GpPassage *packet)
{
  return packet->size - MIN (packet->size, MOST_PACKET_OVERHEAD);
}

/* Packets from a network have the times at which they arrived, and a frame has
 * that of any one of them. The others wait around it, and fit into the frame.
 */
static void
take_other_packets (GpPairing *self, guint64 number)
{
  const GpInputs *inputs = inputs_of (self);
  guint32 size = self->output->size;
  guint64 end =
      gp_inputs_at (inputs, number)->size < size ? inputs->tail : number + 1;
  guint64 payload = 0;

  for (guint64 next = number; next < end; next++) {
    payload += least_payload_of (gp_inputs_at (inputs, next));
    if (next > number && payload > size)
      break;
    if (next > number)
      take (self, next);
  }
  while (number-- > inputs->head &&
      gp_input_is_waiting (gp_inputs_at (inputs, number))) {
    payload += least_payload_of (gp_inputs_at (inputs, number));
    if (payload > size)
      break;
    take (self, number);
  }
}

/* The output has the time of the one before. As a rule it is another piece of
 * the same input. But a decoder repeats a time rather than go back, for a frame
 * that it has let a later one overtake. */
static GpMatch
pair_repeated_time (GpPairing *self)
{
  GpInputs *inputs = inputs_of (self);

  if (inputs->overtaken > 0 && self->call != NULL &&
      self->call->n_outputs == 0 && self->port->node->n_outputs == 1 &&
      !(self->port->node->traits & (GP_TRAIT_PACKS | GP_TRAIT_PARSES))) {
    guint64 oldest = gp_inputs_first_waiting (inputs);

    if (gp_passage_lead (gp_inputs_at (inputs, oldest), self->output) < 0) {
      take (self, oldest);
      return GP_MATCH_ORDER;
    }
  }
  take (self, inputs->latest);
  return GP_MATCH_TIMESTAMP;
}

/* A batch may have the time of any one of its frames, and no duration but that
 * frame's. Then only its size tells it from a frame whose neighbours are lost.
 * Returns 0 if the output is no such batch. */
static guint64
find_end_of_batch_around (const GpPairing *self, guint64 first, guint64 number)
{
  guint64 end = number >= first && !(self->output->flags & GP_PASSAGE_AUDIO)
      ? gp_pairing_find_end_by_size (self, first)
      : 0;

  if (end <= number ||
      !has_same_size (gp_inputs_at (inputs_of (self), first),
          gp_inputs_at (inputs_of (self), end - 1)))
    return 0;
  return end;
}

/* An element that answers for an input only some calls later, and then starts
 * afresh, has waited for the inputs between rather than thrown them away. Once
 * may be a codec's way to begin. */
static void
take_gathered (GpPairing *self, guint64 first, guint64 number)
{
  GpInputs *inputs = inputs_of (self);

  if (number != inputs->tail_at_output ||
      self->output->flags & GP_PASSAGE_AUDIO ||
      self->port->node->traits & (GP_TRAIT_PACKS | GP_TRAIT_PARSES) ||
      inputs->habits & (GP_HABIT_DECOUPLED | GP_HABIT_REORDERS))
    return;
  if (number > first &&
      gp_inputs_at (inputs, number - 1)->flags & GP_PASSAGE_EXCUSED)
    inputs->habits |= GP_HABIT_GATHERS;
  for (guint64 other = first; other < inputs->tail; other++) {
    if (other > number && inputs->habits & GP_HABIT_GATHERS)
      take (self, other);
    else if (number > first && number + 1 < inputs->tail)
      gp_inputs_at (inputs, other)->flags |= GP_PASSAGE_EXCUSED;
  }
}

GpMatch
gp_pair_by_timestamp (GpPairing *self, guint64 first)
{
  GpInputs *inputs = inputs_of (self);
  guint64 number = find (self, first, has_same_time);

  if (number == GP_NO_INPUT) {
    if (inputs->latest == inputs->tail ||
        !has_same_time (self->output, gp_inputs_at (inputs, inputs->latest)))
      return GP_MATCH_NONE;
    return pair_repeated_time (self);
  }

  note_pieces_left_behind (inputs, first, number);
  guint64 batch_end = find_end_of_batch_around (self, first, number);
  if (batch_end != 0)
    return take_range (self, first, batch_end, GP_MATCH_COVERED);

  const GpPassage *input = gp_inputs_at (inputs, number);
  guint64 end = find_end_of_same_time (inputs, number);

  if (end > number + 1 && !joins_pieces (self, input)) {
    if (number == first)
      return GP_MATCH_NONE;
    end = number + 1;
  }
  take_range (self, number, end, GP_MATCH_TIMESTAMP);

  if (self->port->node->traits & GP_TRAIT_UNPACKS && end == number + 1) {
    take_other_packets (self, number);
    return GP_MATCH_TIMESTAMP;
  }
  if (self->output->duration_ns > input->duration_ns + input->duration_ns / 8 &&
      take_covered_from (self, end))
    return GP_MATCH_COVERED;
  if (end == number + 1)
    take_gathered (self, first, number);
  return GP_MATCH_TIMESTAMP;
}

/* An element that shifts its timestamps overlaps other frames than its own. */
static gboolean
looks_shifted (const GpPairing *self, guint64 first)
{
  const GpInputs *inputs = inputs_of (self);

  if (inputs->shift_ns != 0)
    return first < inputs->tail &&
        last_about_as_long (gp_inputs_at (inputs, first), self->output);
  return !(inputs->habits & GP_HABIT_HOLDS) &&
      !(self->output->flags & GP_PASSAGE_AUDIO) &&
      gp_pairing_is_calls_input (self, self->port->feeder, first) &&
      last_about_as_long (gp_inputs_at (inputs, first), self->output);
}

static gboolean
has_time_but_for_rounding (const GpPassage *output, const GpPassage *input)
{
  return gp_passage_is_timed (input) && last_about_as_long (input, output) &&
      ABS (gp_passage_lead (output, input)) < ROUNDING_NS;
}

static gboolean
has_time_but_for_jitter (const GpPassage *output, const GpPassage *input)
{
  return last_about_as_long (input, output) && input->duration_ns > 0 &&
      gp_passage_covers (output, input);
}

/* An element that adds to its timestamps, or stamps its outputs as they leave,
 * shows by how much at its first output. */
static gboolean
take_shifted (GpPairing *self, guint64 first)
{
  GpInputs *inputs = inputs_of (self);
  const GpPassage *output = self->output;
  const GpPassage *next = gp_inputs_at (inputs, first);

  if (output->flags & GP_PASSAGE_AUDIO ||
      self->port->node->traits & (GP_TRAIT_PACKS | GP_TRAIT_PARSES))
    return FALSE;
  if (inputs->evidence == 0 && first < inputs->tail &&
      gp_passage_is_timed (next) && last_about_as_long (next, output) &&
      find (self, first, has_time_but_for_rounding) == GP_NO_INPUT)
    inputs->shift_ns = gp_passage_lead (output, next);

  GpPassage unshifted = *output;
  unshifted.running_ns = gp_time_add (output->running_ns, -inputs->shift_ns);
  self->output = &unshifted;
  guint64 number = find (self, first, has_same_time);
  if (number == GP_NO_INPUT)
    number = find (self, first, has_time_but_for_rounding);
  if (number == GP_NO_INPUT && inputs->shift_ns != 0)
    number = find (self, first, has_time_but_for_jitter);
  self->output = output;

  if (number == GP_NO_INPUT)
    return FALSE;
  take (self, number);
  take_gathered (self, first, number);
  return TRUE;
}

static gboolean
take_covered (GpPairing *self, guint64 first)
{
  const GpInputs *inputs = inputs_of (self);
  guint64 end = MIN (inputs->tail, first + GP_INPUTS_WINDOW);

  /* Some of the input before may be left. */
  for (guint64 number = MAX (inputs->head + 1, first) - 1; number < end;
       number++) {
    const GpPassage *input = gp_inputs_at (inputs, number);

    if (!(input->flags & GP_PASSAGE_DROPPED) &&
        gp_passage_covers (self->output, input))
      return take_covered_from (self, number);
  }
  return FALSE;
}

GpMatch
gp_pair_by_near_time (GpPairing *self, guint64 first)
{
  if (take_shifted (self, first))
    return GP_MATCH_TIMESTAMP;
  return !looks_shifted (self, first) && take_covered (self, first)
      ? GP_MATCH_COVERED
      : GP_MATCH_NONE;
}
