/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* When a feed emits. These need the run's lock. */

#pragma once

#include "emit/feed.h"

/* Forgets a stall that is over, and lets an interval pass that needs no
 * profile. Returns the time by which to call again. */
guint64 gp_feed_watch (GpFeed *self, const GpMoment *moment);
gboolean gp_feed_is_due (const GpFeed *self, const GpMoment *moment);

gboolean gp_feed_is_stalled (const GpFeed *self, const GpMoment *moment);
void gp_feed_forget_ended_stall (GpFeed *self, const GpMoment *moment);

/* Books the profile that is being made against the element's request, if
 * any. */
void gp_feed_settle_request (GpFeed *self, guint64 now_ns);
