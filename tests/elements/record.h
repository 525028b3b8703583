/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the test elements tell a test about themselves, by routes that the
 * profiler does not look at: a buffer's content says which inputs it was made
 * from, and an element's ledger says what it spent and threw away. */

#pragma once

#include <gst/gst.h>

#define GT_STAMP_MAGIC 0x68747274
#define GT_MAX_PARENTS 14

/* The whole content of a test buffer: 64 bytes, which is also an 8x8 picture
 * in GRAY8. A buffer that is only passed on keeps its stamp. */
typedef struct {
  guint32 magic;
  /* Unique in the process, and never 0. */
  guint32 serial;
  /* Serials of the inputs that it was made from; the rest are 0. */
  guint32 parents[GT_MAX_PARENTS];
} GtStamp;

/* Returns a zeroed stamp for a buffer that has none. */
static inline GtStamp
gt_stamp_of (GstBuffer *buffer)
{
  GtStamp stamp = { 0 };

  if (gst_buffer_extract (buffer, 0, &stamp, sizeof stamp) != sizeof stamp ||
      stamp.magic != GT_STAMP_MAGIC)
    return (GtStamp){ 0 };
  return stamp;
}

typedef struct {
  /* Own work, the part of it on the CPU, and the buffers that it was for. */
  _Atomic guint64 work_ns;
  _Atomic guint64 cpu_ns;
  _Atomic guint64 samples;
  _Atomic guint64 dropped;
  /* Inputs that were not writable. */
  _Atomic guint64 shared;
} GtLedger;

#define GT_LEDGER_KEY "gt-ledger"

/* Returns NULL for any but a test element. */
static inline GtLedger *
gt_ledger_of (GstElement *element)
{
  return g_object_get_data (G_OBJECT (element), GT_LEDGER_KEY);
}
