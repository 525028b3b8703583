/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/passage.h"

#include <math.h>
#include <string.h>

#define LONGEST_NS (G_MAXINT64 / 4)

static gboolean
carries_audio (GstPad *pad)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);

  return caps != NULL && gst_caps_get_size (caps) > 0 &&
      g_str_has_prefix (
          gst_structure_get_name (gst_caps_get_structure (caps, 0)), "audio/");
}

GpTiming
gp_timing_of_pad (GstPad *pad)
{
  g_autoptr (GstEvent) event =
      gst_pad_get_sticky_event (pad, GST_EVENT_SEGMENT, 0);
  GpTiming timing = { .flags = carries_audio (pad) ? GP_PASSAGE_AUDIO : 0 };
  const GstSegment *segment = NULL;

  if (event != NULL)
    gst_event_parse_segment (event, &segment);
  if (segment == NULL || segment->format != GST_FORMAT_TIME) {
    timing.flags |= GP_PASSAGE_BYTES;
    return timing;
  }

  guint64 stop = GST_CLOCK_TIME_IS_VALID (segment->stop)
      ? segment->stop
      : segment->start + segment->duration;
  guint64 edge = segment->rate > 0 ? segment->start + segment->offset
                                   : stop - segment->offset;

  timing.rate = segment->rate;
  timing.scaled = segment->rate != 1.0;
  timing.edge_ns = (gint64) edge;
  timing.base_ns = (gint64) segment->base;
  timing.shift_ns = (gint64) (segment->base - edge);
  return timing;
}

static gint64
divide_by_rate (gint64 time_ns, gdouble rate)
{
  const gint64 most_ns = LONGEST_NS;

  return (gint64) fmax (
      -(gdouble) most_ns, fmin ((gdouble) time_ns / rate, (gdouble) most_ns));
}

void
gp_passage_scale (GpPassage *self, const GpTiming *timing, guint64 time)
{
  /* Played backwards, a buffer starts at its end. */
  if (timing->rate < 0)
    time += (guint64) self->duration_ns;
  self->running_ns = gp_time_add (timing->base_ns,
      divide_by_rate (
          (gint64) (time - (guint64) timing->edge_ns), timing->rate));
  self->duration_ns = divide_by_rate (self->duration_ns, fabs (timing->rate));
}

gint64
gp_passage_overlap (const GpPassage *self, const GpPassage *other)
{
  gint64 start_ns = gp_passage_lead (self, other);
  gint64 end_ns = start_ns + MIN (self->duration_ns, LONGEST_NS);

  return MIN (end_ns, MIN (other->duration_ns, LONGEST_NS)) - MAX (start_ns, 0);
}

guint
gp_passage_get_marks (const GpPassage *self, GpMark *marks, guint room)
{
  if (self->lineage != NULL) {
    guint count = MIN (self->lineage->count, room);

    memcpy (marks, self->lineage->marks, count * sizeof (GpMark));
    return count;
  }
  if (self->origin_ns == 0 || room == 0)
    return 0;
  marks[0] = (GpMark){
    .id = self->source, .value = self->origin_ns, .running_ns = GP_NO_TIME
  };
  return 1;
}

guint64
gp_passage_find_content (const GpPassage *self)
{
  GstBuffer *buffer = (GstBuffer *) self->buffer;

  return self->size > 0 ? (guintptr) gst_buffer_peek_memory (buffer, 0) : 0;
}
