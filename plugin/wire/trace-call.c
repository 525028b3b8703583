/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/trace-call.h"

#include "wire/trace-fields.h"

/* Upper bounds: for a StreamTrace, and for the rest of a record. */
#define PACKET_BYTES 40
#define RECORD_BYTES 128

/* The part of a call that goes into one record. */
typedef struct {
  guint64 start_us;
  guint64 own_ns;
  gboolean is_first;
  /* Of what the call brought. */
  guint64 first_input;
  guint64 n_inputs;
  guint64 n_outputs;
} Share;

/* The next output packet to be written. */
typedef struct {
  const GpTraceEvent *const *event;
  guint32 index;
} Place;

/* What the packets of a record have told so far. */
typedef struct {
  const GpTraceIds *ids;
  guint64 start_us;
  guint64 timestamp;
  guint earlier_inputs;
  GpTracePackets last_earlier;
} Packets;

static inline guint8 *
put_packet (
    guint8 *at, Packets *self, guint field, guint32 pad, guint64 timestamp)
{
  const GpTraceId *stream = gp_trace_ids_find (self->ids, pad);

  if (!stream->named)
    return at;

  guint8 *start = at = gp_open_message (at, field);

  if (field == GP_RECORD_FIELD_INPUT)
    at = gp_put_number (at, GP_PACKET_FIELD_FINISH, self->start_us);
  at = gp_put_number (at, GP_PACKET_FIELD_TIMESTAMP, timestamp);
  at = gp_put_number (at, GP_PACKET_FIELD_STREAM, stream->id);
  return gp_close_message (start, at);
}

static inline gboolean
holds (const GpTracePackets *packets, guint32 stream, guint64 packet)
{
  return packets->stream == stream && packet - packets->packet < packets->count;
}

/* An output may come from an input of an earlier call. That goes before the
 * call's own, since MediaPipe follows only the first past each node. */
static inline guint8 *
put_output (guint8 *at, Packets *self, const GpTraceEvent *call, Place place)
{
  const GpTracePackets *pushed = &(*place.event)->output.packets;
  const GpTracePackets *from = &(*place.event)->output.input;
  guint64 packet = from->packet + MIN (place.index, from->count - 1);

  self->timestamp = pushed->packet + place.index;
  if (from->count > 0 && !holds (&call->call.input, from->stream, packet) &&
      !holds (&self->last_earlier, from->stream, packet)) {
    guint8 *before = at;

    at = put_packet (at, self, GP_RECORD_FIELD_INPUT, from->stream, packet);
    self->earlier_inputs += at != before;
    self->last_earlier = (GpTracePackets){ from->stream, 1, packet };
  }
  return put_packet (
      at, self, GP_RECORD_FIELD_OUTPUT, pushed->stream, self->timestamp);
}

static inline guint8 *
put_slice (guint8 *at, const GpTraceCall *self, const Share *share,
    guint earlier_inputs)
{
  guint8 *start = at = gp_open_message (at, GP_FIELD_GST);

  if (share->is_first && self->event->kind != GP_TRACE_SAMPLES) {
    at = gp_put_number (at, GP_SLICE_FIELD_OFFSET, self->start_ns % 1000);
    at = gp_put_number (
        at, GP_SLICE_FIELD_DURATION, self->end_ns - self->start_ns);
    at = gp_put_number (at, GP_SLICE_FIELD_OWN, self->event->call.own_ns);
  }
  if (earlier_inputs > 0)
    at = gp_put_number (at, GP_SLICE_FIELD_EARLIER_INPUTS, earlier_inputs);
  return gp_close_message (start, at);
}

/* Most calls are shorter than MediaPipe's unit, so what rounding takes from one
 * goes to the element's next, and the sum stays true. */
static inline guint8 *
put_times (guint8 *at, const GpTraceCall *self, const Share *share)
{
  at = gp_put_number (at, GP_RECORD_FIELD_START, share->start_us);
  if (self->event->samples == 0)
    return gp_put_number (at, GP_RECORD_FIELD_TYPE, GP_EVENT_CPU_TASK_USER);

  guint64 own_ns = share->own_ns + self->node->remainder_ns;

  self->node->remainder_ns = own_ns % 1000;
  at = gp_put_number (
      at, GP_RECORD_FIELD_FINISH, share->start_us + own_ns / 1000);
  return gp_put_number (at, GP_RECORD_FIELD_TYPE, GP_EVENT_PROCESS);
}

__attribute__ ((always_inline)) static inline void
write_record (const GpTraceCall *self, const Share *share, Place *next,
    const GpTraceIds *ids, GpScribe *scribe)
{
  const GpTraceEvent *event = self->event;
  Packets packets = { ids, share->start_us };
  guint8 *at = gp_scribe_reserve (scribe,
      RECORD_BYTES + PACKET_BYTES * (share->n_inputs + 2 * share->n_outputs));
  guint8 *start = at = gp_open_message (at, GP_TRACE_FIELD_RECORD);

  at = gp_put_number (at, GP_RECORD_FIELD_NODE, self->node->id);
  at = put_times (at, self, share);
  for (guint64 i = 0; i < share->n_outputs; i++) {
    at = put_output (at, &packets, event, *next);
    if (++next->index == (*next->event)->output.packets.count)
      *next = (Place){ next->event + 1, 0 };
  }

  if (packets.last_earlier.count > 0)
    packets.timestamp = packets.last_earlier.packet;
  for (guint64 i = 0; i < share->n_inputs; i++) {
    packets.timestamp = event->call.input.packet + share->first_input + i;
    at = put_packet (at, &packets, GP_RECORD_FIELD_INPUT,
        event->call.input.stream, packets.timestamp);
  }

  at = gp_put_number (at, GP_RECORD_FIELD_INPUT_TIMESTAMP, packets.timestamp);
  at = gp_put_number (at, GP_RECORD_FIELD_THREAD, event->thread);
  at = put_slice (at, self, share, packets.earlier_inputs);
  gp_scribe_commit (scribe, gp_close_message (start, at));
}

/* How much of @total the first @count of @parts have between them. */
static guint64
portion (guint64 total, guint count, guint parts)
{
  return total / parts * count + total % parts * count / parts;
}

static Share
share_out (const Share *whole, guint index, guint parts)
{
  guint64 first_input = portion (whole->n_inputs, index, parts);

  return (Share){
    .start_us = whole->start_us,
    .own_ns = portion (whole->own_ns, index + 1, parts) -
        portion (whole->own_ns, index, parts),
    .is_first = index == 0,
    .first_input = first_input,
    .n_inputs = portion (whole->n_inputs, index + 1, parts) - first_input,
    .n_outputs = portion (whole->n_outputs, index + 1, parts) -
        portion (whole->n_outputs, index, parts),
  };
}

void
gp_trace_call_write (
    const GpTraceCall *self, const GpTraceIds *ids, GpScribe *scribe)
{
  const GpTraceEvent *event = self->event;
  Place next = { self->outputs, 0 };
  Share whole = {
    .start_us = self->start_ns / 1000,
    .own_ns = event->call.own_ns,
    .is_first = TRUE,
    .n_inputs = event->call.input.count,
  };

  for (guint i = 0; i < self->n_outputs; i++)
    whole.n_outputs += self->outputs[i]->output.packets.count;

  if (G_LIKELY (event->samples <= 1)) {
    write_record (self, &whole, &next, ids, scribe);
    return;
  }
  for (guint i = 0; i < event->samples; i++) {
    Share share = share_out (&whole, i, event->samples);

    write_record (self, &share, &next, ids, scribe);
  }
}
