/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Follows frames from their start to their ends, for spans at pads and for the
 * public meter alike. Every call is safe from any thread, and none allocates
 * once the tracker has grown to the number of frames in flight. Times are
 * nanoseconds on any one clock. */

#pragma once

#include "profile/profile.h"

#define GP_TRACKER_MAX_CHANNELS 64

typedef struct _GpTracker GpTracker;

/* With @capacity frames in flight, the oldest becomes incomplete. */
GpTracker *gp_tracker_new (guint capacity);
void gp_tracker_free (GpTracker *self);

/* No frame will leave in pieces, so each counts as soon as it is whole. */
void gp_tracker_expect_single_ends (GpTracker *self);

/* Hears of each finished frame as it is counted. It is called with the
 * tracker's lock held, so it must be brief and must not call the tracker. */
typedef void (*GpFrameListener) (
    guint64 start_ns, guint64 end_ns, gpointer user_data);

/* Once this returns, the listener before is no longer called. May be NULL. */
void gp_tracker_set_listener (
    GpTracker *self, GpFrameListener listener, gpointer user_data);

/* Frames that start from now on must end on this channel too. Returns its
 * number, which is the same for the same name, or -1 if there are too many. */
gint gp_tracker_open_channel (GpTracker *self, const gchar *name);

/* No frame waits for this channel any longer. */
void gp_tracker_close_channel (GpTracker *self, guint channel);

/* Returns the frame's number; they count up by one. */
guint64 gp_tracker_start (GpTracker *self, guint64 time_ns, guint64 bytes);

/* A frame that leaves in pieces ends more than once, and the latest holds.
 * One that has been given up already is ignored. */
void gp_tracker_end (
    GpTracker *self, guint64 frame, guint channel, guint64 time_ns);

/* The frame is known to be lost, so later ones need not wait for it. */
void gp_tracker_give_up (GpTracker *self, guint64 frame);

/* The pipeline was paused for this time: it is no frame's latency and no part
 * of the lifetime. */
void gp_tracker_skip (GpTracker *self, guint64 from_ns, guint64 to_ns);

/* Moves the figures since the last call into @span: flow, latency, ends,
 * incomplete, lifetime, busy, gaps and in_flight_max. A frame that later ones
 * overtook long before @now_ns is given up; with @final, all in flight are. */
void gp_tracker_take (
    GpTracker *self, guint64 now_ns, gboolean final, GpSpan *span);
