/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Where spans meet buffers. A frame that starts gets a mark in its lineage,
 * which pairing hands on from element to element until an end finds it. */

#pragma once

#include "measure/thread.h"
#include "span/tracker.h"

typedef struct {
  guint32 source;
  guint64 frames;
} GpFramesFrom;

/* A reference-counted box. */
typedef struct {
  guint32 id;
  GpTracker *tracker;

  /* Guards the counts since the last take. */
  GpLock lock;
  guint64 started;
  guint64 batches;
  /* GpFramesFrom */
  GArray *sources;
} GpSpanCounter;

GpSpanCounter *gp_span_counter_new (void);
void gp_span_counter_unref (GpSpanCounter *self);

typedef enum {
  GP_TAP_END,
  /* An end after which no other can come. */
  GP_TAP_LAST_END,
  GP_TAP_START,
  /* In a sink, which a frame has left when its call returns. */
  GP_TAP_END_AT_RETURN,
} GpTapKind;

typedef struct {
  GpTapKind kind;
  /* A reference. */
  GpSpanCounter *span;
  guint channel;
} GpTap;

/* Makes *@taps, if it is NULL. */
void gp_taps_add (
    GArray **taps, GpTapKind kind, GpSpanCounter *span, guint channel);

/* Starts and ends the spans of @port. Returns whether one ends at the return.
 */
gboolean gp_taps_pass_locked (GpPort *port, GpPassage *passage);

/* The same at a ghost pad, where the buffers are also counted. */
gboolean gp_taps_cross_ghost (
    GpThread *thread, GpPort *port, GpPassage *passages, guint count);

/* For the passages that the call on top holds. */
void gp_taps_end_at_return (GpThread *thread);
