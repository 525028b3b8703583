/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* When an emitter's profiles fall due: each interval of wall time, or whenever
 * the buffers that pass an element have advanced by one. */

#pragma once

#include <gst/gst.h>
#include <stdatomic.h>

#include "settings/settings.h"

typedef struct {
  /* In stream time; 0 where the interval is to be counted in wall time. */
  atomic_uint stream_interval_ms;
  /* The latest buffer had no timestamp. */
  atomic_bool untimed;
  /* A profile is wanted as soon as may be. */
  atomic_bool requested;

  /* The rest belongs to the element's streaming thread. */
  gboolean started;
  gboolean reverse;
  /* The furthest timestamp in this segment. */
  GstClockTime reached;
  /* Stream time since a profile last fell due. */
  GstClockTime elapsed;
} GpSchedule;

/* These are safe from any thread. */
void gp_schedule_configure (GpSchedule *self, const GpSettings *settings);
gboolean gp_schedule_follows_wall_clock (GpSchedule *self);
gboolean gp_schedule_is_requested (GpSchedule *self);
gboolean gp_schedule_take_request (GpSchedule *self);

/* These are for the streaming thread, or for when there is none. */
void gp_schedule_restart (GpSchedule *self);
void gp_schedule_note_segment (GpSchedule *self, const GstSegment *segment);
/* Returns TRUE if this has made a request, which the run must be told of. */
gboolean gp_schedule_note_buffer (GpSchedule *self, const GstBuffer *buffer);
