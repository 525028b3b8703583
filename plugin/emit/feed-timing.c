/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/feed-timing.h"

#define MIN_STALL_POLL_NS (5 * GST_MSECOND)
/* A stall that ends just before the stop should not be its verdict. */
#define STALLED_POLL_NS (50 * GST_MSECOND)

/* Stream time can run thousands of times faster than the clock. A requested
 * profile books this much wall time for each element, about a hundred times
 * its cost, and may be booked so far ahead. */
#define REQUEST_NS_PER_ELEMENT GST_MSECOND
#define REQUEST_BURST_NS (500 * GST_MSECOND)

/* A fast pipeline would fill the recorder many times in an interval, so a
 * profile falls due at this much. The rest is for the time that writing
 * takes. */
#define DUE_TRACE_CHUNKS (GP_RECORDER_CHUNKS / 16)
#define TRACE_POLL_NS (20 * GST_MSECOND)

gboolean
gp_feed_is_stalled (const GpFeed *self, const GpMoment *moment)
{
  guint64 timeout_ns = self->settings->stall_timeout_ms * GST_MSECOND;

  return timeout_ns > 0 && moment->still_ns >= timeout_ns && !self->ended;
}

static guint64
interval_end_ns (const GpFeed *self)
{
  return self->interval_start_ns + self->settings->interval_ms * GST_MSECOND;
}

/* Keeps to the grid, unless a whole interval has been missed. */
static void
pass_interval (GpFeed *self, guint64 now_ns)
{
  if (now_ns >= interval_end_ns (self))
    self->interval_start_ns = interval_end_ns (self);
  if (now_ns >= interval_end_ns (self))
    self->interval_start_ns = now_ns;
}

static gboolean
is_trace_due (const GpFeed *self)
{
  return self->recorder &&
      gp_recorder_count_fresh_chunks (self->recorder) +
          gp_profile_count_trace_runs (self->pending) >=
      DUE_TRACE_CHUNKS;
}

gboolean
gp_feed_is_due (const GpFeed *self, const GpMoment *moment)
{
  GpSchedule *schedule = gp_emitter_get_schedule (self->emitter);

  /* What is left of a stall is kept for the final profile. */
  if (!self->settings->enabled || (self->stalled && moment->stopping))
    return FALSE;
  if (is_trace_due (self) ||
      (!self->stalled && gp_feed_is_stalled (self, moment)))
    return TRUE;
  if (gp_schedule_is_requested (schedule) &&
      moment->now_ns >= self->next_request_ns)
    return TRUE;
  return gp_schedule_follows_wall_clock (schedule) &&
      moment->now_ns >= interval_end_ns (self);
}

/* No stall can begin sooner, so one that moves is seldom looked at. */
static guint64
until_stall_poll_ns (const GpFeed *self, const GpMoment *moment)
{
  guint64 timeout_ns = self->settings->stall_timeout_ms * GST_MSECOND;

  if (self->stalled || moment->still_ns >= timeout_ns)
    return CLAMP (timeout_ns / 10, MIN_STALL_POLL_NS, STALLED_POLL_NS);
  return MAX (timeout_ns - moment->still_ns, MIN_STALL_POLL_NS);
}

void
gp_feed_forget_ended_stall (GpFeed *self, const GpMoment *moment)
{
  if (!moment->stopping && !gp_feed_is_stalled (self, moment))
    g_clear_pointer (&self->stalled, gp_parcel_unref);
}

guint64
gp_feed_watch (GpFeed *self, const GpMoment *moment)
{
  GpSchedule *schedule = gp_emitter_get_schedule (self->emitter);

  gp_feed_forget_ended_stall (self, moment);
  if (!self->settings->enabled)
    return G_MAXUINT64;

  pass_interval (self, moment->now_ns);

  guint64 next_ns = interval_end_ns (self);

  if (self->recorder && !self->ended)
    next_ns = MIN (next_ns, moment->now_ns + TRACE_POLL_NS);
  if (self->settings->stall_timeout_ms > 0 && !self->ended)
    next_ns =
        MIN (next_ns, moment->now_ns + until_stall_poll_ns (self, moment));
  if (gp_schedule_is_requested (schedule) &&
      self->next_request_ns > moment->now_ns)
    next_ns = MIN (next_ns, self->next_request_ns);
  return next_ns;
}

void
gp_feed_settle_request (GpFeed *self, guint64 now_ns)
{
  GpSchedule *schedule = gp_emitter_get_schedule (self->emitter);

  if (!gp_schedule_take_request (schedule))
    return;
  self->interval_start_ns = now_ns;
  if (self->next_request_ns + REQUEST_BURST_NS < now_ns)
    self->next_request_ns = now_ns - REQUEST_BURST_NS;
  self->next_request_ns +=
      self->pending->elements->len * REQUEST_NS_PER_ELEMENT;
}
