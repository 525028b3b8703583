/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pairing for a muxer that writes its frames into new buffers. It takes each
 * pad's frames in order, and of the pads the one that is first to be decoded.
 * An output may have the frame's PTS, its DTS, the time of another stream, or
 * none. */

#include "measure/pairing.h"

/* An output is no further than this from the frame in it. */
#define RANGE_NS (500 * GST_MSECOND)
/* What a container puts around a frame that has a buffer to itself. */
#define MOST_WRAPPING 32

typedef struct {
  GpPort *from;
  guint64 number;
  /* Of the frame's two times, the one that counts. */
  gint64 running_ns;
  gint64 distance_ns;
  /* Decides between frames of one time: a size that fits, and then not out yet.
   */
  guint likeness;
} Frame;

static gint64
decoding_time_of (const GpPassage *input)
{
  return gp_time_add (input->running_ns, -input->reordering_ns);
}

static gint64
distance (gint64 a_ns, gint64 b_ns)
{
  return (gint64) MIN ((guint64) MAX (a_ns, b_ns) - (guint64) MIN (a_ns, b_ns),
      (guint64) G_MAXINT64);
}

static gboolean
wraps (const GpPassage *output, const GpPassage *input)
{
  return output->size - input->size <= MOST_WRAPPING;
}

static void
consider (const GpPassage *output, Frame frame, Frame *nearest)
{
  frame.distance_ns = distance (frame.running_ns, output->running_ns);
  if (frame.distance_ns < nearest->distance_ns ||
      (frame.distance_ns == nearest->distance_ns &&
          frame.likeness > nearest->likeness))
    *nearest = frame;
}

static Frame
find_nearest (const GpPairing *self)
{
  const GpNode *node = self->port->node;
  const GpPassage *output = self->output;
  Frame nearest = { .distance_ns = RANGE_NS, .likeness = G_MAXUINT };

  for (guint i = 0; i < node->n_inputs; i++) {
    GpPort *from = gp_node_input (node, i);
    const GpInputs *inputs = &from->inputs;
    guint64 end = gp_inputs_window_end (inputs);

    for (guint64 number = inputs->latest; number < end; number++) {
      const GpPassage *input = gp_inputs_at (inputs, number);
      Frame frame = { from, number, input->running_ns, 0,
        2 * wraps (output, input) + gp_input_is_waiting (input) };

      if (!gp_passage_is_timed (input))
        continue;
      consider (output, frame, &nearest);
      frame.running_ns = decoding_time_of (input);
      consider (output, frame, &nearest);
      /* Both times of all that follow are later still. */
      if (number > inputs->latest && frame.running_ns > output->running_ns)
        break;
    }
  }
  return nearest;
}

/* A frame stays waiting for as long as there is more of it to come. */
static void
take_part (GpPairing *self, GpPort *from, guint64 number, GpMatch match)
{
  GpWriting *writing = &self->port->node->writing;
  GpInputs *inputs = &from->inputs;
  const GpPassage *input = gp_inputs_at (inputs, number);

  if (writing->pad != from->id || number != inputs->latest)
    writing->left = gp_input_is_waiting (input) ? input->size : 0;
  writing->pad = from->id;
  writing->pushed_ns = self->output->pushed_ns;
  writing->left -= MIN (writing->left, self->output->size);

  gp_inputs_drop_before (inputs, number);
  if (self->output->size >= input->size) {
    gp_pairing_take (self, from, number);
    gp_inputs_note_output (inputs, match);
  } else {
    inputs->latest = number;
    gp_ancestry_add (&self->ancestry, from, input);
  }
}

static gboolean
is_better (const Frame *best, const GpPassage *input)
{
  return best->from == NULL || decoding_time_of (input) < best->running_ns;
}

/* With no time to go by, a frame is known by being next and by its size. */
static GpMatch
pair_wrapped (GpPairing *self)
{
  const GpNode *node = self->port->node;
  Frame best = { NULL };

  for (guint i = 0; i < node->n_inputs; i++) {
    GpPort *from = gp_node_input (node, i);
    const GpInputs *inputs = &from->inputs;
    /* The next in line may be one that the muxer has thrown away. */
    guint64 end = inputs->evidence == 0 ? gp_inputs_window_end (inputs)
                                        : MIN (inputs->tail, inputs->next + 2);

    if (gp_inputs_count_evidence (inputs, GP_BY (BUFFER)) > 0)
      return GP_MATCH_NONE;
    for (guint64 number = inputs->next; number < end; number++) {
      const GpPassage *input = gp_inputs_at (inputs, number);

      if (wraps (self->output, input) && is_better (&best, input))
        best = (Frame){ from, number, decoding_time_of (input) };
    }
  }
  if (best.from == NULL)
    return GP_MATCH_NONE;
  take_part (self, best.from, best.number, GP_MATCH_ORDER);
  return GP_MATCH_ORDER;
}

/* The next frame of a stream that does not set the time on the outputs. Those
 * that were there, and due, when that was last set have been written. */
static Frame
find_untimed_stream (const GpPairing *self)
{
  const GpNode *node = self->port->node;
  const GpWriting *writing = &node->writing;
  Frame best = { NULL };

  for (guint i = 0; i < node->n_inputs; i++) {
    GpPort *from = gp_node_input (node, i);
    const GpInputs *inputs = &from->inputs;

    if (from->id == writing->timing_pad)
      continue;
    for (guint64 number = inputs->next; number < gp_inputs_window_end (inputs);
         number++) {
      const GpPassage *input = gp_inputs_at (inputs, number);

      if (input->pushed_ns < writing->since_ns &&
          decoding_time_of (input) < writing->running_ns)
        continue;
      if (is_better (&best, input))
        best = (Frame){ from, number, decoding_time_of (input) };
      break;
    }
  }
  return best;
}

static GpPort *
find_pad_being_written (const GpNode *node)
{
  for (guint i = 0; i < node->n_inputs; i++) {
    GpPort *from = gp_node_input (node, i);

    if (from->id == node->writing.pad &&
        from->inputs.latest < from->inputs.tail)
      return from;
  }
  return NULL;
}

/* The output has the time of the one before. Returns whether it is of another
 * stream than that time: a new push after the end of a frame starts one. */
static gboolean
write_under_same_time (GpPairing *self)
{
  const GpWriting *writing = &self->port->node->writing;
  GpPort *from = find_pad_being_written (self->port->node);

  if (from == NULL)
    return FALSE;
  if (writing->left == 0 && self->output->pushed_ns != writing->pushed_ns) {
    gp_inputs_join (
        &from->inputs, from->inputs.latest, from->inputs.latest + 1);

    Frame next = find_untimed_stream (self);
    if (next.from != NULL) {
      take_part (self, next.from, next.number, GP_MATCH_ORDER);
      return TRUE;
    }
  }
  if (from->id == writing->timing_pad)
    return FALSE;
  take_part (self, from, from->inputs.latest, GP_MATCH_ORDER);
  return TRUE;
}

GpMatch
gp_pair_with_written_frame (GpPairing *self)
{
  const GpPassage *output = self->output;
  GpWriting *writing = &self->port->node->writing;

  if (!gp_passage_is_timed (output))
    return output->flags & GP_PASSAGE_HEADER ? GP_MATCH_NONE
                                             : pair_wrapped (self);

  Frame frame = find_nearest (self);
  gboolean same_time =
      writing->timing_pad != 0 && output->running_ns == writing->running_ns;

  /* Two streams may have a frame at one time. */
  if (same_time &&
      (frame.from == NULL || frame.from->id == writing->timing_pad) &&
      write_under_same_time (self))
    return GP_MATCH_ORDER;
  if (frame.from == NULL)
    return GP_MATCH_NONE;

  GpPassage *input = gp_inputs_at (&frame.from->inputs, frame.number);
  GpMatch match =
      frame.distance_ns == 0 ? GP_MATCH_TIMESTAMP : GP_MATCH_NEAREST;

  /* Its other time may be that of another frame. */
  input->running_ns = frame.running_ns;
  input->reordering_ns = 0;
  if (!same_time)
    writing->since_ns = output->pushed_ns;
  writing->running_ns = output->running_ns;
  writing->timing_pad = frame.from->id;
  take_part (self, frame.from, frame.number, match);
  return match;
}
