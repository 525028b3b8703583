/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Follows a pipeline from its start to its stop, and tells the listener. */

#pragma once

#include "measure/records.h"

void gp_lifecycle_set_listener (GpRunListener run_listener);

/* For a pipeline that was running before the hooks were there, and for an
 * element that is driven with no pipeline round it. */
void gp_lifecycle_start_if_new (GpMeasurement *self);

/* Does nothing unless it has started. */
void gp_lifecycle_stop (GpMeasurement *self);

/* Says that a buffer is moving, which may start or continue the run. Returns
 * FALSE if the next buffer should say so again. */
gboolean gp_lifecycle_note_buffer (GpMeasurement *self);

/* Hooks. */
void gp_lifecycle_on_change_state (GObject *tracer, guint64 ts,
    GstElement *element, GstStateChange transition);
void gp_lifecycle_on_message (
    GObject *tracer, guint64 ts, GstElement *element, GstMessage *message);
