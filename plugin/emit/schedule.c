/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/schedule.h"

/* Timestamps that fall back by more are not reordered frames: they restart. */
#define MAX_REORDERING (2 * GST_SECOND)

void
gp_schedule_configure (GpSchedule *self, const GpSettings *settings)
{
  gboolean by_stream = settings->interval_clock == GP_INTERVAL_CLOCK_STREAM;

  self->stream_interval_ms = by_stream ? settings->interval_ms : 0;
}

gboolean
gp_schedule_follows_wall_clock (GpSchedule *self)
{
  return self->stream_interval_ms == 0 || self->untimed;
}

gboolean
gp_schedule_is_requested (GpSchedule *self)
{
  return self->requested;
}

gboolean
gp_schedule_take_request (GpSchedule *self)
{
  return atomic_exchange (&self->requested, FALSE);
}

void
gp_schedule_restart (GpSchedule *self)
{
  self->untimed = FALSE;
  self->requested = FALSE;
  self->started = FALSE;
  self->reverse = FALSE;
  self->reached = GST_CLOCK_TIME_NONE;
  self->elapsed = 0;
}

void
gp_schedule_note_segment (GpSchedule *self, const GstSegment *segment)
{
  self->reverse = segment->rate < 0;
  self->reached = GST_CLOCK_TIME_NONE;
}

static void
advance_to (GpSchedule *self, GstClockTime timestamp)
{
  GstClockTime from = self->reverse ? timestamp : self->reached;
  GstClockTime to = self->reverse ? self->reached : timestamp;

  if (GST_CLOCK_TIME_IS_VALID (self->reached)) {
    if (to > from)
      self->elapsed += to - from;
    else if (from - to <= MAX_REORDERING)
      return;
  }
  self->reached = timestamp;
}

static gboolean
completes_interval (GpSchedule *self, GstClockTime timestamp)
{
  GstClockTime interval = self->stream_interval_ms * GST_MSECOND;

  advance_to (self, timestamp);
  if (self->elapsed < interval)
    return FALSE;
  self->elapsed = interval > 0 ? self->elapsed % interval : 0;
  return interval > 0;
}

gboolean
gp_schedule_note_buffer (GpSchedule *self, const GstBuffer *buffer)
{
  GstClockTime timestamp = GST_BUFFER_PTS_IS_VALID (buffer)
      ? GST_BUFFER_PTS (buffer)
      : GST_BUFFER_DTS (buffer);
  gboolean untimed = !GST_CLOCK_TIME_IS_VALID (timestamp);
  gboolean due =
      (!untimed && completes_interval (self, timestamp)) || !self->started;

  self->started = TRUE;
  atomic_store_explicit (&self->untimed, untimed, memory_order_relaxed);
  return due && !self->requested && !atomic_exchange (&self->requested, TRUE);
}
