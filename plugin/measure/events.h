/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The hooks on events and queries. The time that these take is no element's
 * work, unless it spends it draining buffers. */

#pragma once

#include <gst/gst.h>

void gp_on_event (GObject *tracer, guint64 ts, GstPad *pad, GstEvent *event);
void gp_on_event_pushed (
    GObject *tracer, guint64 ts, GstPad *pad, gboolean result);
void gp_on_query (GObject *tracer, guint64 ts, GstPad *pad, GstQuery *query);
void gp_on_query_answered (
    GObject *tracer, guint64 ts, GstPad *pad, GstQuery *query, gboolean result);
