/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/verdict/load.h"

#include <math.h>

#include "profile/query.h"

/* Inputs must outrun outputs by this factor, for this many buffers, before
 * that is a growing backlog rather than a burst. A smaller factor will do once
 * it has added that many. */
#define BACKLOG_RATIO 1.1
#define BACKLOG_MIN_BUFFERS 8

typedef struct {
  GpLoad *load;
  /* From a thread's number to its place in load->threads, plus 1. */
  GHashTable *places;
} Builder;

gdouble
gp_thread_presence (const GpThread *self)
{
  return MIN (1,
      self->work.share + self->blocked.share + self->paced.share +
          self->idle.share);
}

gdouble
gp_thread_busy (const GpThread *self)
{
  /* Where time off the CPU counts as waiting, so does the wait for a core. */
  gdouble busy = MAX (self->work.share, self->cpu + self->starved);

  return MIN (busy, gp_thread_presence (self));
}

gdouble
gp_thread_off_cpu (const GpThread *self)
{
  return MAX (0, self->work.share - self->cpu - self->starved);
}

gdouble
gp_load_cores_used (const GpLoad *self)
{
  return (gdouble) self->profile->process_cpu_ns /
      MAX ((gdouble) self->profile->running_ns, self->window_ns);
}

static GpThread *
find_thread (const Builder *self, const GpPad *pad)
{
  guint place = GPOINTER_TO_UINT (
      g_hash_table_lookup (self->places, GUINT_TO_POINTER (pad->thread)));

  return place ? &g_array_index (self->load->threads, GpThread, place - 1)
               : NULL;
}

/* The longest-lived thread gives the window, so that the time before the first
 * buffer and after the last dilutes no share. */
static void
list_threads (Builder *self)
{
  GpLoad *load = self->load;
  g_autoptr (GArray) totals = g_array_new (FALSE, TRUE, sizeof (gdouble));

  for (guint i = 0; i < load->stations->len; i++) {
    GArray *pads = g_array_index (load->stations, GpStation, i).element->pads;

    for (guint j = 0; j < pads->len; j++) {
      const GpPad *pad = &g_array_index (pads, GpPad, j);
      gpointer number = GUINT_TO_POINTER (pad->thread);
      guint place =
          GPOINTER_TO_UINT (g_hash_table_lookup (self->places, number));

      if (pad->thread == 0)
        continue;
      if (place == 0) {
        place = totals->len + 1;
        g_array_set_size (totals, place);
        g_hash_table_insert (self->places, number, GUINT_TO_POINTER (place));
      }
      gdouble *total_ns = &g_array_index (totals, gdouble, place - 1);
      *total_ns += (gdouble) pad->time.work_ns + (gdouble) pad->time.idle_ns +
          (gdouble) pad->time.blocked_ns + (gdouble) pad->time.paced_ns;
      load->window_ns = MAX (load->window_ns, *total_ns);
      load->moved = MAX (load->moved, pad->flow.buffers);
    }
  }
  g_array_set_size (load->threads, totals->len);
}

static void
use_add (GpUse *self, const GpStation *station, gdouble share)
{
  if (self->current != station)
    self->current_share = 0;
  self->current = station;
  self->current_share += share;
  self->share += share;

  if (self->current_share > self->top_share) {
    if (self->top != station) {
      self->second = self->top;
      self->second_share = self->top_share;
    }
    self->top = station;
    self->top_share = self->current_share;
  } else if (self->top != station && self->current_share > self->second_share) {
    self->second = station;
    self->second_share = self->current_share;
  }
}

static gdouble
share_of (const Builder *self, guint64 time_ns)
{
  return (gdouble) time_ns / self->load->window_ns;
}

static void
add_time (const Builder *self, GpStation *station, const GpPad *pad)
{
  GpThread *thread = find_thread (self, pad);

  if (!thread)
    return;
  use_add (&thread->work, station, share_of (self, pad->time.work_ns));
  use_add (&thread->blocked, station, share_of (self, pad->time.blocked_ns));
  use_add (&thread->paced, station, share_of (self, pad->time.paced_ns));
  use_add (&thread->idle, station, share_of (self, pad->time.idle_ns));
  thread->cpu += share_of (self, pad->time.cpu_ns);
  thread->starved += share_of (self, pad->time.starved_ns);
  station->work += share_of (self, pad->time.work_ns);
  station->cpu += share_of (self, pad->time.cpu_ns);

  /* A pooled thread may have served a task that ended before this one. */
  if ((pad->flags & GP_PAD_DRIVER) &&
      (!thread->driver || thread->idle.top == station))
    thread->driver = station;
}

static void
find_neighbours (const Builder *self, GpStation *station)
{
  GArray *pads = station->element->pads;
  gdouble feeder_active = -1;
  gdouble outlet_active = -1;

  for (guint i = 0; i < pads->len; i++) {
    const GpPad *pad = &g_array_index (pads, GpPad, i);
    GpThread *thread = find_thread (self, pad);

    if (!thread)
      continue;

    gdouble waited = share_of (self, pad->time.blocked_ns + pad->time.idle_ns);
    gdouble active = gp_thread_presence (thread) - MIN (waited, 1);

    if ((pad->flags & GP_PAD_SOURCE) && active > outlet_active) {
      outlet_active = active;
      station->outlet = thread;
    } else if (!(pad->flags & GP_PAD_SOURCE) && active > feeder_active) {
      feeder_active = active;
      station->feeder = thread;
      station->blocked = share_of (self, pad->time.blocked_ns);
    }
  }
}

static gdouble
rate_of (const GpFlow *flow)
{
  return flow->flow_ns ? (gdouble) flow->flow_buffers / (gdouble) flow->flow_ns
                       : NAN;
}

static gboolean
outruns (const GpFlow *in, const GpFlow *out)
{
  gdouble ratio = rate_of (in) / rate_of (out);

  return ratio > BACKLOG_RATIO ||
      (ratio > 1 + GP_NOTABLE_DROPS &&
          (1 - 1 / ratio) * (gdouble) in->buffers >= BACKLOG_MIN_BUFFERS);
}

/* Its inputs may come in bursts, and the last of each wait for the next. */
static gboolean
passes_most_straight_on (const GpElement *element, const GpFlow *out)
{
  return gp_distribution_percentile (&element->latency, 50) * rate_of (out) <
      0.5;
}

static void
compare_flows (GpStation *station)
{
  const GpElement *element = station->element;
  GpFlow in = { 0 };
  GpFlow out = { 0 };
  gdouble inputs = 0;

  for (guint i = 0; i < element->pads->len; i++) {
    const GpPad *pad = &g_array_index (element->pads, GpPad, i);
    GpFlow *busiest = (pad->flags & GP_PAD_SOURCE) ? &out : &in;

    if (pad->flow.buffers > busiest->buffers)
      *busiest = pad->flow;
    if (!(pad->flags & GP_PAD_SOURCE))
      inputs += (gdouble) pad->flow.buffers;
  }

  /* That a decoder has skipped a frame may be settled only intervals later. */
  gdouble dropped = (gdouble) element->dropped;
  if (gp_station_is (station, GP_ELEMENT_DROPS_LATE) && out.buffers > 0)
    dropped = MAX (dropped, (gdouble) in.buffers - (gdouble) out.buffers);
  if (dropped > 1)
    station->dropped = dropped / MAX (inputs, (gdouble) out.buffers + dropped);

  /* An element that joins or drops also gives fewer than it takes. */
  gdouble kept = (gdouble) out.buffers + (gdouble) element->in_flight;
  /* A muxer holds one stream back for another, and fills outputs from all. */
  gboolean joins_streams = !element->queue && inputs > (gdouble) in.buffers &&
      inputs > BACKLOG_RATIO * (gdouble) out.buffers;
  station->backlog_grows = !joins_streams &&
      in.buffers >= BACKLOG_MIN_BUFFERS && dropped == 0 &&
      kept * BACKLOG_RATIO >= inputs && outruns (&in, &out) &&
      !passes_most_straight_on (element, &out);
}

static gboolean
has_ended (const GpElement *source)
{
  for (guint i = 0; i < source->pads->len; i++) {
    if (!(gp_element_pad (source, i)->flags & GP_PAD_EOS))
      return FALSE;
  }
  return TRUE;
}

static void
note_live_source (GpLoad *load, const GpStation *station)
{
  gdouble presence = gp_thread_presence (station->outlet);
  const GpStation *known = load->live_source;

  if (presence == 0 && !has_ended (station->element))
    return;
  if (!known || (presence > 0 && gp_thread_presence (known->outlet) == 0))
    load->live_source = station;
}

static void
describe_station (const Builder *self, GpStation *station)
{
  find_neighbours (self, station);
  compare_flows (station);
  if (gp_station_is (station, GP_ELEMENT_SOURCE | GP_ELEMENT_LIVE) &&
      station->outlet)
    note_live_source (self->load, station);
  station->drops_late = gp_station_is (station, GP_ELEMENT_DROPS_LATE) ||
      (gp_station_is (station, GP_ELEMENT_SINK | GP_ELEMENT_SYNCED) &&
          !gp_station_is (station, GP_ELEMENT_LEAKY));
}

GpLoad *
gp_load_new (const GpProfile *profile)
{
  GpLoad *self = g_new0 (GpLoad, 1);
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  Builder builder = { self, places };

  self->profile = profile;
  self->threads = g_array_new (FALSE, TRUE, sizeof (GpThread));
  self->stations = g_array_sized_new (
      FALSE, FALSE, sizeof (GpStation), profile->elements->len);
  for (guint i = 0; i < profile->elements->len; i++) {
    GpStation station = { g_ptr_array_index (profile->elements, i) };

    if (gp_element_carries_media (station.element))
      g_array_append_val (self->stations, station);
  }

  list_threads (&builder);
  if (self->window_ns == 0)
    return self;

  for (guint i = 0; i < self->stations->len; i++) {
    GpStation *station = &g_array_index (self->stations, GpStation, i);
    GArray *pads = station->element->pads;

    for (guint j = 0; j < pads->len; j++)
      add_time (&builder, station, &g_array_index (pads, GpPad, j));
  }
  for (guint i = 0; i < self->stations->len; i++)
    describe_station (&builder, &g_array_index (self->stations, GpStation, i));
  return self;
}

void
gp_load_free (GpLoad *self)
{
  g_array_unref (self->stations);
  g_array_unref (self->threads);
  g_free (self);
}
