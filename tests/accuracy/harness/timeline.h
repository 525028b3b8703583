/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Everything that happened in a pipeline, buffer by buffer. Unlike the
 * profiler, it keeps all and may look inside buffers, so it need not guess. */

#pragma once

#include "elements/record.h"

/* A truth that is known only to lie between two values, as where a thread lost
 * its core on the way into an element. On an idle machine the two are close. */
typedef struct {
  gdouble low;
  gdouble high;
} GtRange;

static inline GtRange
gt_exactly (gdouble value)
{
  return (GtRange){ value, value };
}

/* Time in one element, without the calls that it made downstream. */
typedef struct {
  guint64 wall_ns;
  guint64 cpu_ns;
  /* Ready to run, but without a core. */
  guint64 starved_ns;
} GtTime;

typedef struct {
  guint64 at_ns;
  guint64 buffers;
} GtLevel;

/* An element other than a bin. */
typedef struct {
  GstElement *element;
  gchar *path;
  /* GtCrossing * */
  GPtrArray *inputs;
  GPtrArray *outputs;
  /* In calls that brought or drained buffers, between the pushes of its own
   * thread, and in other events, queries and calls that a flush cut short. */
  GtTime in_calls, between_calls, aside;
  gboolean has_thread;
  gboolean pulls;
  /* GtLevel: what a queue's own properties said at each buffer. */
  GArray *levels;
} GtActor;

typedef struct {
  GstPad *pad;
  GtActor *actor;
  /* Goes up at each flush and new stream: nothing comes of what was before. */
  guint epoch;
} GtPort;

typedef struct {
  const GtActor *source;
  guint64 left_ns;
} GtOrigin;

/* One buffer going over one link, bins looked through. */
typedef struct {
  const GtPort *from;
  /* NULL on a pad that is not linked. */
  const GtPort *to;
  guint to_epoch;
  guint64 at_ns;
  guint64 returned_ns;
  gboolean accepted;

  gsize size;
  GtStamp stamp;
  guint content_hash;
  /* Its first bytes, unless it is a header. */
  gpointer content;
  gsize content_size;
  GstClockTime pts;
  gboolean timed;
  gint64 running_ns;
  gint64 duration_ns;

  /* The rest is left to gt_timeline_pair(). */
  /* The inputs (GtCrossing *) that it was made from. */
  GPtrArray *parents;
  /* GtOrigin: its oldest ancestor from each source. */
  GArray *origins;
  /* Whether an output came of it. */
  gboolean used;
} GtCrossing;

/* The changes of state take time, so a pause has an inner and an outer edge. */
typedef struct {
  GtRange from_ns;
  GtRange to_ns;
} GtPause;

typedef struct {
  /* GtActor *, GtCrossing * in order of time, and GtPause. */
  GPtrArray *actors;
  GPtrArray *crossings;
  GArray *pauses;
  /* When (guint64) the pipeline set out for PLAYING. */
  GArray *resumptions;
  /* When the pipeline left READY, was first PLAYING, and was stopped. */
  guint64 started_ns, playing_ns, stopped_ns;
  /* It was flushed or run again, which throws buffers away. */
  gboolean interrupted;
  /* The longest that any one thread was without a core, in all. */
  guint64 most_starved_ns;

  /* GtPort, by pad. */
  GHashTable *ports;
} GtTimeline;

GtTimeline *gt_timeline_new (void);
void gt_timeline_free (GtTimeline *self);

/* Returns NULL for a pad that belongs to a bin, a ghost pad or nothing. */
GtPort *gt_timeline_get_port (GtTimeline *self, GstPad *pad);
GtCrossing *gt_timeline_add_crossing (
    GtTimeline *self, GtPort *from, GtPort *to, GstBuffer *buffer);

/* Returns NULL if no buffer or event passed an element of that name. */
const GtActor *gt_timeline_find (const GtTimeline *self, const gchar *name);

/* The time between the two, less the pauses. */
GtRange gt_timeline_elapsed (
    const GtTimeline *self, guint64 from_ns, guint64 to_ns);

/* Buffers a second on the busiest pad that any of @crossings left by or, with
 * @arriving, came in by. */
GtRange gt_timeline_rate (
    const GtTimeline *self, const GPtrArray *crossings, gboolean arriving);

static inline GtCrossing *
gt_crossing_at (const GPtrArray *crossings, guint index)
{
  return g_ptr_array_index (crossings, index);
}

static inline gboolean
gt_actor_is_named (const GtActor *self, const gchar *name)
{
  return g_strcmp0 (GST_OBJECT_NAME (self->element), name) == 0;
}
