/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Walks an encoded GraphTrace, ours or MediaPipe's, without building it in
 * memory. Ids and times are passed on as the file has them: any value at
 * all. */

#pragma once

#include <glib.h>

#include "wire/trace-fields.h"

typedef struct {
  gint64 timestamp;
  gint64 data;
  gint32 stream;
} GpTracePacket;

/* Where a call lies on its thread, which only our own files say. */
typedef struct {
  /* FALSE in all but the first record of a call, which lack the times. */
  gboolean timed;
  /* From the record's start. */
  guint64 offset_ns;
  guint64 duration_ns;
  guint64 own_ns;
  /* The first so many inputs had come in by earlier calls. */
  guint64 earlier_inputs;
} GpTraceSlice;

/* Times are from the base time of the GraphTrace. */
typedef struct {
  gint32 node;
  gint32 thread;
  gint32 type;
  gint64 input_timestamp;
  gboolean has_start;
  gboolean has_finish;
  gint64 start_us;
  gint64 finish_us;
  GpTraceSlice slice;
  const GpTracePacket *inputs;
  const GpTracePacket *outputs;
  guint n_inputs;
  guint n_outputs;
} GpTraceRecord;

typedef struct {
  gint64 base_time_us;
  /* NULL in MediaPipe's logs. */
  const gchar *pipeline;
} GpTraceHeader;

/* Called in this order; all but @header and @record may be NULL. Text is valid
 * UTF-8. Nothing that is passed outlives the call. */
typedef struct {
  void (*node_name) (guint node, const gchar *name, gpointer user_data);
  void (*stream_name) (guint stream, const gchar *name, gpointer user_data);
  void (*header) (const GpTraceHeader *header, gpointer user_data);
  void (*record) (const GpTraceRecord *record, gpointer user_data);
  void (*level) (
      gint32 node, gint64 time_ns, guint64 buffers, gpointer user_data);
  void (*span_frame) (const gchar *name, gint64 start_ns, guint64 duration_ns,
      gpointer user_data);
} GpTraceVisitor;

/* Returns FALSE at the first damage, having passed on what came before it. */
gboolean gp_trace_read (const guint8 *data, gsize size,
    const GpTraceVisitor *visitor, gpointer user_data);

/* A file may hold any time, so sums of them wrap around instead of being
 * undefined. */
static inline gint64
gp_wrapping_add (gint64 a, gint64 b)
{
  return (gint64) ((guint64) a + (guint64) b);
}

static inline gint64
gp_wrapping_subtract (gint64 a, gint64 b)
{
  return (gint64) ((guint64) a - (guint64) b);
}
