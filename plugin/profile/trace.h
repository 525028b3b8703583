/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What trace=true records for each buffer, before it is encoded. */

#pragma once

#include <glib.h>

typedef enum {
  /* One sample of an element's own time. It follows the outputs that were
   * pushed in it, on the same thread. */
  GP_TRACE_CALL,
  GP_TRACE_OUTPUT,
  GP_TRACE_LEVEL,
  GP_TRACE_SPAN_FRAME,
} GpTraceKind;

/* A stream is the id of the real source pad that a buffer left, 0 for none.
 * Packets count up from 0 in each stream. */
typedef struct {
  guint32 stream;
  /* A list is this many packets, from @packet on. */
  guint32 count;
  guint64 packet;
} GpTracePackets;

/* Times are on the clock of gp_now_ns(). */
typedef struct {
  GpTraceKind kind;
  guint32 element;
  guint32 thread;
  /* For a call, its wall time, downstream included; they nest on a thread. */
  guint64 start_ns;
  union {
    struct {
      guint64 end_ns;
      guint64 own_ns;
      /* In a source or an element's own thread, the input that the output was
       * paired with, if any. */
      GpTracePackets input;
    } call;
    struct {
      GpTracePackets packets;
      /* The input that it came from, and when that arrived. */
      GpTracePackets input;
      guint64 latency_ns;
    } output;
    struct {
      guint64 buffers;
    } level;
    struct {
      guint64 end_ns;
      /* Interned for the life of the process. */
      const gchar *name;
    } span_frame;
  };
} GpTraceEvent;
