/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What trace=true records for each buffer, before it is encoded. */

#pragma once

#include <glib.h>

typedef enum {
  /* These two follow the outputs that were pushed in them, on the same thread:
   * a call into an element, by a push or a pull, */
  GP_TRACE_CALL,
  /* and the time from the end of one push to the end of the next, on a thread
   * that starts in the element. */
  GP_TRACE_TURN,
  /* Like a call, but on no thread: the samples of earlier calls that had
   * none. */
  GP_TRACE_SAMPLES,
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
  /* How many samples of the element's time a call or a turn makes, which share
   * its own_ns. None for a call that only hands its input over, as to a
   * queue. */
  guint32 samples;
  /* For a call, its wall time, downstream included; they nest on a thread. */
  guint64 start_ns;
  union {
    struct {
      guint64 end_ns;
      guint64 own_ns;
      /* What a call brought; a turn has none. */
      GpTracePackets input;
    } call;
    struct {
      GpTracePackets packets;
      /* The input that it came from, if that is known. */
      GpTracePackets input;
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

/* One moment on both clocks. All traces of a process count from it, since
 * MediaPipe's reporter takes a file to have a single base. */
typedef struct {
  guint64 now_ns;
  gint64 unix_us;
} GpTraceEpoch;

/* The first call fixes it. Safe from any thread. */
const GpTraceEpoch *gp_trace_epoch (void);
