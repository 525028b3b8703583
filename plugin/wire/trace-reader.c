/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/trace-reader.h"

#include "wire/cursor.h"

typedef struct {
  GpTracePacket *packets;
  guint count;
  guint capacity;
} PacketList;

typedef struct {
  const GpTraceVisitor *visitor;
  gpointer user_data;
  /* Of the record being read. */
  PacketList inputs;
  PacketList outputs;
} Reader;

static gboolean
read_packet (GpCursor cursor, PacketList *list)
{
  GpTracePacket packet = { 0 };

  while (gp_cursor_next (&cursor)) {
    if (cursor.tag == GP_VARINT_TAG (GP_PACKET_FIELD_TIMESTAMP))
      packet.timestamp = (gint64) cursor.value;
    else if (cursor.tag == GP_VARINT_TAG (GP_PACKET_FIELD_STREAM))
      packet.stream = (gint32) cursor.value;
    else if (cursor.tag == GP_VARINT_TAG (GP_PACKET_FIELD_DATA))
      packet.data = (gint64) cursor.value;
  }

  if (list->count == list->capacity) {
    list->capacity = MAX (16, list->capacity * 2);
    list->packets = g_renew (GpTracePacket, list->packets, list->capacity);
  }
  list->packets[list->count++] = packet;
  return !cursor.damaged;
}

static gboolean
read_slice (GpCursor cursor, GpTraceSlice *slice)
{
  while (gp_cursor_next (&cursor)) {
    if (cursor.tag == GP_VARINT_TAG (GP_SLICE_FIELD_OFFSET))
      slice->offset_ns = cursor.value;
    else if (cursor.tag == GP_VARINT_TAG (GP_SLICE_FIELD_DURATION))
      slice->duration_ns = cursor.value;
    else if (cursor.tag == GP_VARINT_TAG (GP_SLICE_FIELD_OWN))
      slice->own_ns = cursor.value;
    else if (cursor.tag == GP_VARINT_TAG (GP_SLICE_FIELD_EARLIER_INPUTS))
      slice->earlier_inputs = cursor.value;
    slice->timed |= cursor.tag == GP_VARINT_TAG (GP_SLICE_FIELD_DURATION);
  }
  return !cursor.damaged;
}

static inline gboolean
read_record_field (Reader *self, const GpCursor *field, GpTraceRecord *record)
{
  switch (field->tag) {
    case GP_VARINT_TAG (GP_RECORD_FIELD_NODE):
      record->node = (gint32) field->value;
      return TRUE;
    case GP_VARINT_TAG (GP_RECORD_FIELD_INPUT_TIMESTAMP):
      record->input_timestamp = (gint64) field->value;
      return TRUE;
    case GP_VARINT_TAG (GP_RECORD_FIELD_TYPE):
      record->type = (gint32) field->value;
      return TRUE;
    case GP_VARINT_TAG (GP_RECORD_FIELD_START):
      record->start_us = (gint64) field->value;
      record->has_start = TRUE;
      return TRUE;
    case GP_VARINT_TAG (GP_RECORD_FIELD_FINISH):
      record->finish_us = (gint64) field->value;
      record->has_finish = TRUE;
      return TRUE;
    case GP_VARINT_TAG (GP_RECORD_FIELD_THREAD):
      record->thread = (gint32) field->value;
      return TRUE;
    case GP_BYTES_TAG (GP_RECORD_FIELD_INPUT):
      return read_packet (gp_cursor_enter (field), &self->inputs);
    case GP_BYTES_TAG (GP_RECORD_FIELD_OUTPUT):
      return read_packet (gp_cursor_enter (field), &self->outputs);
    case GP_BYTES_TAG (GP_FIELD_GST):
      return read_slice (gp_cursor_enter (field), &record->slice);
    default:
      return TRUE;
  }
}

static gboolean
read_record (Reader *self, GpCursor cursor)
{
  GpTraceRecord record = { 0 };

  self->inputs.count = self->outputs.count = 0;
  while (gp_cursor_next (&cursor))
    cursor.damaged = !read_record_field (self, &cursor, &record);
  if (cursor.damaged)
    return FALSE;

  record.inputs = self->inputs.packets;
  record.n_inputs = self->inputs.count;
  record.outputs = self->outputs.packets;
  record.n_outputs = self->outputs.count;
  self->visitor->record (&record, self->user_data);
  return TRUE;
}

static gboolean
read_level (const Reader *self, GpCursor cursor)
{
  gint32 node = 0;
  gint64 time_ns = 0;
  guint64 buffers = 0;

  while (gp_cursor_next (&cursor)) {
    if (cursor.tag == GP_VARINT_TAG (GP_LEVEL_FIELD_NODE))
      node = (gint32) cursor.value;
    else if (cursor.tag == GP_VARINT_TAG (GP_LEVEL_FIELD_TIME))
      time_ns = (gint64) cursor.value;
    else if (cursor.tag == GP_VARINT_TAG (GP_LEVEL_FIELD_BUFFERS))
      buffers = cursor.value;
  }
  if (!cursor.damaged && self->visitor->level)
    self->visitor->level (node, time_ns, buffers, self->user_data);
  return !cursor.damaged;
}

static gboolean
read_span_frame (const Reader *self, GpCursor cursor)
{
  g_autofree gchar *name = NULL;
  gint64 start_ns = 0;
  guint64 duration_ns = 0;

  while (gp_cursor_next (&cursor)) {
    if (cursor.tag == GP_BYTES_TAG (GP_FRAME_FIELD_NAME) && !name)
      name = gp_cursor_text (&cursor);
    else if (cursor.tag == GP_VARINT_TAG (GP_FRAME_FIELD_START))
      start_ns = (gint64) cursor.value;
    else if (cursor.tag == GP_VARINT_TAG (GP_FRAME_FIELD_DURATION))
      duration_ns = cursor.value;
  }
  if (!cursor.damaged && name && self->visitor->span_frame)
    self->visitor->span_frame (name, start_ns, duration_ns, self->user_data);
  return !cursor.damaged;
}

static gboolean
read_timeline (const Reader *self, GpCursor cursor)
{
  while (gp_cursor_next (&cursor)) {
    if (cursor.tag == GP_BYTES_TAG (GP_TIMELINE_FIELD_LEVEL))
      cursor.damaged = !read_level (self, gp_cursor_enter (&cursor));
    else if (cursor.tag == GP_BYTES_TAG (GP_TIMELINE_FIELD_SPAN_FRAME))
      cursor.damaged = !read_span_frame (self, gp_cursor_enter (&cursor));
  }
  return !cursor.damaged;
}

static void
pass_name (const Reader *self, void (*visit) (guint, const gchar *, gpointer),
    guint id, const GpCursor *field)
{
  /* The place of an id that is not in use. */
  if (!visit || field->value == 0)
    return;

  g_autofree gchar *name = gp_cursor_text (field);
  visit (id, name, self->user_data);
}

/* A pass of its own, since fields may come in any order. */
static gboolean
read_header (const Reader *self, GpCursor cursor)
{
  const GpTraceVisitor *visitor = self->visitor;
  g_autofree gchar *pipeline = NULL;
  GpTraceHeader header = { 0 };
  guint nodes = 0;
  guint streams = 0;

  while (gp_cursor_next (&cursor)) {
    if (cursor.tag == GP_VARINT_TAG (GP_TRACE_FIELD_BASE_TIME))
      header.base_time_us = (gint64) cursor.value;
    else if (cursor.tag == GP_BYTES_TAG (GP_TRACE_FIELD_NODE_NAME))
      pass_name (self, visitor->node_name, nodes++, &cursor);
    else if (cursor.tag == GP_BYTES_TAG (GP_TRACE_FIELD_STREAM_NAME))
      pass_name (self, visitor->stream_name, streams++, &cursor);
    else if (cursor.tag == GP_BYTES_TAG (GP_FIELD_GST) && !pipeline)
      pipeline = gp_cursor_find_text (
          gp_cursor_enter (&cursor), GP_TIMELINE_FIELD_PIPELINE);
  }

  header.pipeline = pipeline;
  if (!cursor.damaged)
    visitor->header (&header, self->user_data);
  return !cursor.damaged;
}

gboolean
gp_trace_read (const guint8 *data, gsize size, const GpTraceVisitor *visitor,
    gpointer user_data)
{
  Reader self = { visitor, user_data };
  GpCursor cursor = gp_cursor_over (data, size);

  if (!read_header (&self, cursor))
    return FALSE;

  while (gp_cursor_next (&cursor)) {
    if (cursor.tag == GP_BYTES_TAG (GP_TRACE_FIELD_RECORD))
      cursor.damaged = !read_record (&self, gp_cursor_enter (&cursor));
    else if (cursor.tag == GP_BYTES_TAG (GP_FIELD_GST))
      cursor.damaged = !read_timeline (&self, gp_cursor_enter (&cursor));
  }
  g_free (self.inputs.packets);
  g_free (self.outputs.packets);
  return !cursor.damaged;
}
