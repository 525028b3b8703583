/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The search starts where the result shows: at the sinks, and where buffers
 * are thrown away. From each thread it goes to the one that it mostly waits
 * for, and stops at one that does not wait. A thread that nothing waits for is
 * never blamed, however busy it looks: a decoder that waits for a free buffer
 * seems to work all the time. */

#include "report/verdict/limit.h"

#include <math.h>

#include "profile/query.h"

/* A share below this is noise. */
#define SLIGHT 0.03
/* A thread that waits this long for the clock is on time. */
#define ON_TIME 0.1
/* A thread this busy is full if buffers also pile up in front of it. */
#define NEARLY_FULL 0.8
/* How much of the window a limit must last to overrule a paced thread. */
#define LASTING 0.75
/* A saturated device ranks just below a thread that never waits. */
#define DEVICE_SCORE 0.95
/* One buffer is evidence enough if it takes this long. */
#define LONG_CALL_NS 1e8

typedef struct {
  GpLimit limit;
  gdouble score;
} Suspect;

typedef struct {
  const GpLoad *load;
  /* The best of those that cannot keep up, of those that set a pace, and of
   * all others that somebody waits for. */
  Suspect overloaded, pacer, busy;
} Search;

/* Between two that are both full, the slower is the limit. */
static gboolean
is_worse (const Suspect *suspect, const Suspect *other)
{
  if (other->limit.kind == GP_LIMIT_NONE)
    return TRUE;
  if (fabs (suspect->score - other->score) > SLIGHT)
    return suspect->score > other->score;
  return suspect->limit.station->element->time.count <
      other->limit.station->element->time.count;
}

static void
propose (Suspect *best, GpLimit limit, gdouble score)
{
  Suspect suspect = { limit, score + (limit.dropper ? 1 : 0) };

  if (limit.station && is_worse (&suspect, best))
    *best = suspect;
}

static gboolean
buffers_pile_up (const GpLoad *load, const GpStation *station)
{
  if (!station)
    return FALSE;

  /* In a live pipeline a steady level may be a delay that was asked for. */
  const GpQueue *queue = station->element->queue;
  return station->backlog_grows || station->blocked >= 1 - LASTING ||
      (queue && !load->live_source && gp_moments_mean (&queue->buffers) >= 1);
}

static gboolean
is_full (const GpLoad *load, const GpThread *thread)
{
  gdouble presence = gp_thread_presence (thread);
  gdouble busy = gp_thread_busy (thread);
  gdouble held_back = thread->blocked.share + thread->paced.share;

  if (busy >= (1 - SLIGHT) * presence)
    return TRUE;
  return busy >= NEARLY_FULL * presence && held_back < SLIGHT &&
      buffers_pile_up (load, thread->driver);
}

/* Whether the input waits for @station while its output waits for it too. */
static gboolean
is_saturated (const GpLoad *load, const GpStation *station)
{
  const GpThread *feeder = station->feeder;
  const GpThread *outlet = station->outlet;

  if (!feeder || !outlet || feeder == outlet || station->element->queue)
    return FALSE;

  gdouble presence = gp_thread_presence (outlet);
  if (outlet->idle.top != station ||
      gp_thread_busy (outlet) > NEARLY_FULL * presence ||
      outlet->idle.share < outlet->blocked.share + outlet->paced.share)
    return FALSE;

  /* It took all of its input at once, and spent the run on it. */
  if (!load->live_source && presence - gp_thread_presence (feeder) > 0.5)
    return TRUE;

  /* Losing the core inside the call looks like waiting for room. */
  gdouble blocked = station->blocked - feeder->starved;
  return station->backlog_grows ||
      (blocked > SLIGHT &&
          station->blocked > feeder->idle.share + feeder->paced.share);
}

/* Returns the thread that @thread waits for at @station, if there is one. */
static GpThread *
look_behind (Search *self, GpLimit limit, GpThread *next, gdouble waited)
{
  if (is_saturated (self->load, limit.station)) {
    limit.kind = GP_LIMIT_DEVICE;
    limit.thread = limit.station->outlet;
    propose (&self->overloaded, limit,
        DEVICE_SCORE * gp_thread_presence (limit.thread));
    return NULL;
  }
  if (next && next != limit.thread)
    return next;

  gboolean application = limit.station->element->flags & GP_ELEMENT_APPLICATION;
  limit.kind = application ? GP_LIMIT_APPLICATION : GP_LIMIT_DEVICE;
  propose (&self->busy, limit,
      MIN (DEVICE_SCORE, waited + gp_thread_busy (limit.thread)));
  return NULL;
}

/* Returns the thread to look at next, or NULL at the end of the trail. */
static GpThread *
examine (Search *self, GpThread *thread, const GpStation *dropper)
{
  GpLimit limit = { GP_LIMIT_THREAD, thread->work.top, thread, dropper };
  gdouble busy = gp_thread_busy (thread);
  /* Behind a leak, waiting for input says only that the work comes in fits. */
  gdouble idle = dropper && !dropper->drops_late && dropper->outlet == thread
      ? 0
      : thread->idle.share;
  /* Dropping late buffers buys a thread the time that it then waits. */
  gboolean late = dropper && dropper->drops_late;
  gdouble paced = late ? 0 : thread->paced.share;
  gdouble blocked = thread->blocked.share;
  gdouble longest = MAX (idle, MAX (paced, blocked));

  if (is_full (self->load, thread) ||
      (dropper && busy > longest && busy >= ON_TIME)) {
    propose (&self->overloaded, limit, busy);
    return NULL;
  }
  limit.dropper = NULL;
  propose (&self->busy, limit, busy);
  limit.dropper = dropper;

  if (thread->paced.share >= MIN (ON_TIME, longest) && thread->paced.top) {
    propose (&self->pacer,
        (GpLimit){ GP_LIMIT_PACE, thread->paced.top, thread, dropper },
        gp_thread_presence (thread));
    if (!late)
      return NULL;
  }
  if (longest == 0)
    return NULL;
  if (blocked == longest) {
    limit.station = thread->blocked.top;
    return look_behind (self, limit, limit.station->outlet, blocked);
  }
  limit.station = thread->idle.top;
  return look_behind (self, limit, limit.station->feeder, idle);
}

static void
follow (Search *self, GpThread *thread, const GpStation *dropper)
{
  while (thread && !thread->visited && gp_thread_presence (thread) > 0) {
    thread->visited = TRUE;
    thread = examine (self, thread, dropper);
  }
}

/* Starts at each sink that has all of @flags. */
static void
follow_sinks (Search *self, GpElementFlags flags, const GpStation *dropper)
{
  GArray *stations = self->load->stations;

  for (guint i = 0; i < stations->len; i++) {
    const GpStation *station = &g_array_index (stations, GpStation, i);

    if (gp_station_is (station, GP_ELEMENT_SINK | flags))
      follow (self, station->feeder, dropper);
  }
}

/* The element in which @thread stands: one that has a buffer and has not passed
 * it on, or else the sink. */
static const GpStation *
find_holder (const GpLoad *load, const GpThread *thread)
{
  const GpStation *holder = NULL;

  for (guint i = 0; i < load->stations->len; i++) {
    const GpStation *station = &g_array_index (load->stations, GpStation, i);

    if (station->feeder != thread)
      continue;
    /* Stopping may have ended the call. */
    if (!gp_station_is (station, GP_ELEMENT_THREADED) &&
        (station->element->in_flight == 1 ||
            (gdouble) station->element->latency.max_ns > load->window_ns / 2))
      return station;
    if (gp_station_is (station, GP_ELEMENT_SINK) &&
        (gp_thread_presence (thread) == 0 ||
            gp_element_buffers_in (station->element) >
                station->element->time.count))
      holder = station;
  }
  return holder;
}

/* A call counts when it returns, so a thread that hangs has no time at all. */
static void
follow_leak (Search *self, const GpStation *queue)
{
  const GpStation *holder = queue->feeder &&
          gp_thread_presence (queue->outlet) <
              gp_thread_presence (queue->feeder) / 2
      ? find_holder (self->load, queue->outlet)
      : NULL;

  if (holder)
    propose (&self->overloaded,
        (GpLimit){ GP_LIMIT_LONG_CALL, holder, queue->outlet, queue }, 1);
  else
    follow (self, queue->outlet, queue);
}

static void
follow_drops (Search *self, const GpStation *station)
{
  GpElementFlags flags = station->element->flags;

  if (station->dropped < GP_NOTABLE_DROPS)
    return;
  if (station->drops_late && (flags & GP_ELEMENT_SINK))
    follow (self, station->feeder, station);
  else if (station->drops_late)
    follow_sinks (self, GP_ELEMENT_SYNCED, station);
  else if ((flags & GP_ELEMENT_LEAKY) && station->outlet)
    follow_leak (self, station);
  else if ((flags & GP_ELEMENT_APPLICATION) && station->feeder)
    propose (&self->overloaded,
        (GpLimit){ GP_LIMIT_APPLICATION, station, station->feeder, station },
        1);
}

static GpLimit
choose (const Search *self)
{
  const Suspect *overloaded = &self->overloaded;
  const GpStation *live = self->load->live_source;

  /* After a live stream's end, what is on its way takes as long as ever. */
  if (live && overloaded->score < LASTING &&
      gp_thread_presence (live->outlet) < 1 - LASTING &&
      self->pacer.score <= 1 - LASTING &&
      self->busy.limit.kind != GP_LIMIT_APPLICATION)
    return (GpLimit){ GP_LIMIT_PACE, live, live->outlet };
  if (self->pacer.limit.station && self->pacer.score > 1 - LASTING &&
      overloaded->score < LASTING) {
    GpLimit limit = self->pacer.limit;

    /* A sink behind a live source waits for the clock too, but only follows. */
    if (live && (!limit.dropper || limit.dropper->drops_late))
      limit.station = live;
    return limit;
  }
  if (overloaded->limit.station && overloaded->score >= self->busy.score)
    return overloaded->limit;
  return self->busy.limit;
}

const GpThread *
gp_load_busiest_thread (const GpLoad *load, const GpThread *except)
{
  const GpThread *busiest = NULL;

  for (guint i = 0; i < load->threads->len; i++) {
    const GpThread *thread = &g_array_index (load->threads, GpThread, i);

    if (thread != except && thread->work.top &&
        (!busiest || thread->work.share > busiest->work.share))
      busiest = thread;
  }
  return busiest;
}

/* More cores would not help a thread that has one to itself, or that sleeps.
 * Otherwise the process must fill its cores, or lose most of them to others. */
static GpLimit
consider_cores (const GpLoad *load, GpLimit limit)
{
  const GpThread *starved = limit.thread;
  const GpStation *hungriest = limit.station;
  gdouble presence = gp_thread_presence (limit.thread);

  if (limit.thread->cpu > NEARLY_FULL * presence ||
      gp_thread_off_cpu (limit.thread) > (1 - LASTING) * presence)
    return limit;

  for (guint i = 0; i < load->threads->len; i++) {
    const GpThread *thread = &g_array_index (load->threads, GpThread, i);

    if (thread->starved > starved->starved)
      starved = thread;
  }
  for (guint i = 0; i < load->stations->len; i++) {
    const GpStation *station = &g_array_index (load->stations, GpStation, i);

    if (station->cpu > hungriest->cpu)
      hungriest = station;
  }

  gboolean filled =
      gp_load_cores_used (load) >= NEARLY_FULL * load->profile->cores;
  if ((filled && starved->starved >= 1 - LASTING) ||
      limit.thread->starved > 1.25 * limit.thread->cpu + ON_TIME)
    return (GpLimit){ GP_LIMIT_CORES, hungriest, starved, limit.dropper };
  return limit;
}

GpLimit
gp_limit_find (GpLoad *load)
{
  Search search = { load };

  if (load->window_ns == 0 ||
      load->moved < (load->window_ns < LONG_CALL_NS ? 2 : 1))
    return search.busy.limit;

  for (guint i = 0; i < load->stations->len; i++)
    follow_drops (&search, &g_array_index (load->stations, GpStation, i));
  follow_sinks (&search, 0, NULL);

  /* A live source waits for nobody, so any thread may fall behind it. */
  if (load->live_source || choose (&search).kind == GP_LIMIT_NONE) {
    for (guint i = 0; i < load->threads->len; i++)
      follow (&search, &g_array_index (load->threads, GpThread, i), NULL);
  }

  GpLimit limit = choose (&search);
  return limit.kind == GP_LIMIT_THREAD ? consider_cores (load, limit) : limit;
}
