/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Writes the timeline. It is a tracer, because GStreamer gives all tracers the
 * same reading of the clock: a probe's own would be off by a time slice
 * whenever the thread lost its core in between. It shares no code with the
 * profiler. */

#pragma once

#include "timeline.h"

/* Records the one pipeline that runs from now on. */
void gt_witness_begin (void);

/* Once its threads have stopped. */
GtTimeline *gt_witness_end (void);
