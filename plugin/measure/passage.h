/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What is noted of a buffer as it crosses a link. The buffer itself is neither
 * held nor changed: its address is only ever compared. */

#pragma once

#include <gst/gst.h>

#include "measure/lineage.h"

#define GP_NO_TIME G_MININT64
#define GP_NO_STAMP G_MAXUINT64
#define GP_STAMP_IS_OFFSET (G_GUINT64_CONSTANT (1) << 63)

/* The source of what the application pushes on a pad of its own. */
#define GP_SOURCE_APPLICATION 0

typedef enum {
  GP_PASSAGE_AUDIO = 1 << 0,
  /* Its segment is not in time. */
  GP_PASSAGE_BYTES = 1 << 1,

  /* The rest is its fate inside the element that it went into. */
  GP_PASSAGE_JOINED = 1 << 2,
  GP_PASSAGE_DROPPED = 1 << 3,
  /* No drop, even if nothing comes of it: a header, or a refused buffer. */
  GP_PASSAGE_EXCUSED = 1 << 4,
  /* It counts in its queue's level. */
  GP_PASSAGE_QUEUED = 1 << 5,
  /* Its call had to wait for room. */
  GP_PASSAGE_WAITED = 1 << 7,

  /* The buffer's own bits, so that they are copied without a test. */
  GP_PASSAGE_DISCONT = GST_BUFFER_FLAG_DISCONT,
  GP_PASSAGE_HEADER = GST_BUFFER_FLAG_HEADER,
} GpPassageFlags;

typedef struct {
  gconstpointer buffer;
  union {
    /* Its PTS, or else its offset: tells it from the next at its address. */
    guint64 stamp;
    /* Inside an element that restamps copies: see gp_passage_find_content(). */
    guint64 content;
  };
  gint64 running_ns;
  union {
    /* In running time; 0 when unknown. */
    gint64 duration_ns;
    /* Inside a muxer: by how much its DTS is before its PTS. */
    gint64 reordering_ns;
  };
  guint64 pushed_ns;
  /* When its oldest ancestor left @source; 0 when that is not known. */
  guint64 origin_ns;
  /* A reference, or NULL where @source and @origin_ns say it all. */
  GpLineage *lineage;
  guint64 packet;
  guint32 stream;
  guint32 source;
  guint32 size;
  /* The source pads (GpPort.output_bit) at which an output came from it. */
  guint16 used;
  guint16 flags;
} GpPassage;

/* A pad's segment, in the form that is quickest to apply. */
typedef struct {
  GpPassageFlags flags;
  /* At rate 1, running time less timestamp. It may come out negative. */
  gint64 shift_ns;
  gboolean scaled;
  gdouble rate;
  /* The timestamp at which the running time is @base_ns. */
  gint64 edge_ns;
  gint64 base_ns;
} GpTiming;

/* Reads @pad's sticky segment and caps. */
GpTiming gp_timing_of_pad (GstPad *pad);

void gp_passage_scale (GpPassage *self, const GpTiming *timing, guint64 time);

/* Timestamps may be anything, so sums of them wrap. */
static inline gint64
gp_time_add (gint64 time_ns, gint64 delta_ns)
{
  return (gint64) ((guint64) time_ns + (guint64) delta_ns);
}

/* Fills in what the buffer itself tells. Its ancestry is left unknown. */
static inline void
gp_passage_init (
    GpPassage *self, GstBuffer *buffer, const GpTiming *timing, guint64 now_ns)
{
  gsize size = gst_buffer_get_size (buffer);
  guint64 time = GST_BUFFER_PTS (buffer);

  *self = (GpPassage){
    .buffer = buffer,
    .stamp = time,
    .duration_ns = MAX ((gint64) GST_BUFFER_DURATION (buffer), 0),
    .pushed_ns = now_ns,
    .size = (guint32) MIN (size, G_MAXUINT32),
    .flags = timing->flags |
        (GST_BUFFER_FLAGS (buffer) & (GP_PASSAGE_DISCONT | GP_PASSAGE_HEADER)),
  };
  if (time == GST_CLOCK_TIME_NONE) {
    self->stamp = GST_BUFFER_OFFSET (buffer) | GP_STAMP_IS_OFFSET;
    if (!(timing->flags & GP_PASSAGE_BYTES))
      time = GST_BUFFER_DTS (buffer);
  }

  if (time == GST_CLOCK_TIME_NONE)
    self->running_ns = GP_NO_TIME;
  else if (G_UNLIKELY (timing->scaled))
    gp_passage_scale (self, timing, time);
  else
    self->running_ns = gp_time_add ((gint64) time, timing->shift_ns);
}

/* For a buffer that is @earlier a moment later, unless a probe has changed or
 * replaced it. */
static inline void
gp_passage_follow (GpPassage *self, GstBuffer *buffer, const GpTiming *timing,
    const GpPassage *earlier)
{
  gp_passage_init (self, buffer, timing, earlier->pushed_ns);
  self->origin_ns = earlier->origin_ns;
  self->source = earlier->source;
  self->lineage = gp_lineage_ref (earlier->lineage);
  self->stream = earlier->stream;
  self->packet = earlier->packet;
}

static inline gboolean
gp_passage_is_timed (const GpPassage *self)
{
  return self->running_ns != GP_NO_TIME;
}

static inline gboolean
gp_passage_has_pts (const GpPassage *self)
{
  return !(self->stamp & GP_STAMP_IS_OFFSET);
}

/* How much later @self starts than @other; both are timed. */
static inline gint64
gp_passage_lead (const GpPassage *self, const GpPassage *other)
{
  gint64 lead_ns =
      (gint64) ((guint64) self->running_ns - (guint64) other->running_ns);

  /* Far enough from the ends of the range for durations to be added. */
  return CLAMP (lead_ns, G_MININT64 / 4, G_MAXINT64 / 4);
}

/* Whether @self is @other itself, as far as can be told. */
static inline gboolean
gp_passage_is_same_buffer (const GpPassage *self, const GpPassage *other)
{
  return self->buffer == other->buffer && self->stamp == other->stamp &&
      self->size == other->size;
}

/* The address of the buffer's first memory, which a copy shares, or 0. Only for
 * a buffer that is crossing now. */
guint64 gp_passage_find_content (const GpPassage *self);

/* For how long the two, both timed, overlap; negative if they are apart. */
gint64 gp_passage_overlap (const GpPassage *self, const GpPassage *other);

/* Copies the marks of its ancestry to @marks, as many as there is room for. */
guint gp_passage_get_marks (const GpPassage *self, GpMark *marks, guint room);
