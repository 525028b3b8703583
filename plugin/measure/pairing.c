/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pairing for a source pad that has one sink pad to take from. */

#include "measure/pairing.h"

/* An RTP header with the usual extensions, and that of the payload. */
#define MOST_PACKET_OVERHEAD 40
/* An element may keep its timestamps in milliseconds. */
#define ROUNDING_NS ((gint64) GST_MSECOND)

typedef gboolean (*Test) (const GpPassage *output, const GpPassage *input);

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

static gboolean
has_same_time (const GpPassage *output, const GpPassage *input)
{
  return output->running_ns == input->running_ns;
}

static gboolean
has_same_size (const GpPassage *output, const GpPassage *input)
{
  return output->size == input->size;
}

static gboolean
has_same_address (const GpPassage *output, const GpPassage *input)
{
  return output->buffer == input->buffer && output->size == input->size;
}

static GpInputs *
inputs_of (const GpPairing *self)
{
  return &self->port->feeder->inputs;
}

static void
take (GpPairing *self, guint64 number)
{
  gp_pairing_take (self, self->port->feeder, number);
}

static gboolean
is_free (const GpPairing *self, const GpPassage *input)
{
  return !(input->used & self->port->output_bit) &&
      !(input->flags & (GP_PASSAGE_JOINED | GP_PASSAGE_DROPPED));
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

  if (number == GP_NO_INPUT ||
      (number != first && !gp_inputs_trust_addresses (inputs)))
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
 */
static gboolean
take_batch_around (GpPairing *self, guint64 first, guint64 number)
{
  guint64 end = number >= first && !(self->output->flags & GP_PASSAGE_AUDIO)
      ? gp_pairing_find_end_by_size (self, first)
      : 0;

  if (end <= number ||
      !has_same_size (gp_inputs_at (inputs_of (self), first),
          gp_inputs_at (inputs_of (self), end - 1)))
    return FALSE;
  for (; first < end; first++)
    take (self, first);
  return TRUE;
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

static GpMatch
pair_by_timestamp (GpPairing *self, guint64 first)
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
  if (take_batch_around (self, first, number))
    return GP_MATCH_COVERED;
  const GpPassage *input = gp_inputs_at (inputs, number);
  guint64 end = find_end_of_same_time (inputs, number);

  if (end > number + 1 && !joins_pieces (self, input)) {
    if (number == first)
      return GP_MATCH_NONE;
    end = number + 1;
  }
  for (guint64 piece = number; piece < end; piece++)
    take (self, piece);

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
  if (timed && (match = pair_by_timestamp (self, first)) != GP_MATCH_NONE)
    return match;

  if (self->port->node->traits & GP_TRAIT_DEMUXES)
    return pair_with_newest (self);

  gboolean repeats = timed && first < inputs->tail &&
      has_same_time (self->output, gp_inputs_at (inputs, first));
  if (!repeats && take_same_address (self, first))
    return GP_MATCH_BUFFER;
  if (timed && !repeats && take_shifted (self, first))
    return GP_MATCH_TIMESTAMP;
  if (!timed && take_same_offset (self, first))
    return GP_MATCH_ORDER;
  if (timed && !repeats && !looks_shifted (self, first) &&
      take_covered (self, first))
    return GP_MATCH_COVERED;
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
  if (node->traits & GP_TRAIT_CHANGES_TEMPO && node->properties.changes_tempo)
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
