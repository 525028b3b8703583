/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <math.h>

#include "report/columns.h"
#include "report/verdict/prose.h"

/* A share below this is not worth a sentence. */
#define WORTH_SAYING 0.1

static gint
percent (gdouble share)
{
  return (gint) lround (100 * CLAMP (share, 0, 1));
}

static const gchar *
name_of (GpProse *prose, const GpStation *station)
{
  return gp_prose_name (prose, station->element);
}

/* ", at 29.7 fps", or nothing if the rate is not known. */
static gchar *
rate_phrase (const GpProse *prose)
{
  GpRow row = gp_element_row (prose->profile, prose->subject);
  gdouble fps = gp_row_number (&row, "fps");

  if (isnan (fps))
    return g_strdup ("");
  return g_strdup_printf (
      ", at %s fps", gp_readable (fps, GP_UNIT_PER_SECOND).text);
}

static void
say_limits (GpProse *prose, GpLimit limit)
{
  g_autofree gchar *rate = rate_phrase (prose);

  gp_prose_say (
      prose, "%s is the bottleneck%s.", name_of (prose, limit.station), rate);
}

static void
say_drops (GpProse *prose, const GpStation *dropper)
{
  if (dropper)
    gp_prose_say (prose, "%s drops %d%% of its buffers%s.",
        name_of (prose, dropper), percent (dropper->dropped),
        dropper->drops_late ? " for coming late" : "");
}

/* @entrance is where buffers wait to get to the limit, if anywhere. */
static void
say_pressure (GpProse *prose, const GpLoad *load, GpLimit limit,
    const GpStation *entrance)
{
  if (limit.dropper)
    say_drops (prose, limit.dropper);
  else if (entrance && entrance->blocked >= WORTH_SAYING)
    gp_prose_say (prose, "Upstream waits for room in %s %d%% of the time.",
        name_of (prose, entrance), percent (entrance->blocked));
  else if (entrance && entrance->backlog_grows)
    gp_prose_say (prose, "Buffers pile up in %s.", name_of (prose, entrance));
  else if (load->live_source && load->live_source->outlet == limit.thread)
    gp_prose_say (prose, "The live source %s is held up.",
        name_of (prose, load->live_source));
}

static void
say_cores (GpProse *prose, const GpLoad *load)
{
  gint tenths = (gint) MIN (10 * gp_load_cores_used (load) + 0.5, G_MAXINT);
  guint cores = load->profile->cores;

  if (cores > 0)
    gp_prose_say (prose, "The process uses %d.%d of %u core%s.", tenths / 10,
        tenths % 10, cores, cores == 1 ? "" : "s");
}

static void
say_work (GpProse *prose, const GpLoad *load, const GpThread *thread)
{
  const GpStation *station = thread->work.top;
  gdouble presence = gp_thread_presence (thread);
  gdouble on_cpu = station->cpu / station->work;
  gdouble running = on_cpu + thread->starved / thread->work.share;
  gint share = percent (thread->work.top_share / presence);

  if (running >= 1 - 2 * WORTH_SAYING)
    gp_prose_say (prose, "It takes %d%% of its thread, on the CPU.", share);
  else if (on_cpu <= 2 * WORTH_SAYING)
    gp_prose_say (prose,
        "It takes %d%% of its thread, waiting rather than on the CPU (for I/O, "
        "a device or threads of its own).",
        share);
  else
    gp_prose_say (prose,
        "It takes %d%% of its thread: %d%% of that on the CPU, the rest "
        "waiting (for I/O, a device or threads of its own).",
        share, percent (on_cpu));

  if (thread->starved >= 2 * WORTH_SAYING)
    gp_prose_say (prose, "The thread waits for a core %d%% of the time.",
        percent (thread->starved));
}

/* A codec that waits for its own workers looks as if it slept. */
static void
say_unseen_threads (GpProse *prose, const GpLoad *load, const GpThread *thread)
{
  gdouble unseen = gp_load_cores_used (load);

  for (guint i = 0; i < load->threads->len; i++)
    unseen -= g_array_index (load->threads, GpThread, i).cpu;
  if (unseen < 0.5 || gp_thread_off_cpu (thread) < 2 * WORTH_SAYING)
    return;
  gp_prose_say (prose,
      "Threads out of sight, probably its own, use %d%% of a core.",
      (gint) MIN (100 * unseen, G_MAXINT));
}

static void
say_next_thread (GpProse *prose, const GpLoad *load, const GpThread *next)
{
  if (next && next->work.share >= WORTH_SAYING / 2 &&
      next->work.top->element != prose->subject)
    gp_prose_say (prose, "The next limit is %s, whose thread is %d%% busy.",
        name_of (prose, next->work.top), percent (next->work.share));
  else if (load->live_source && load->live_source->element != prose->subject)
    gp_prose_say (prose, "The next limit is the rate of the live source %s.",
        name_of (prose, load->live_source));
  else
    gp_prose_say (prose, "Nothing else comes close.");
}

static void
describe_thread (GpProse *prose, const GpLoad *load, GpLimit limit)
{
  const GpUse *work = &limit.thread->work;
  const GpThread *next = gp_load_busiest_thread (load, limit.thread);
  gdouble presence = gp_thread_presence (limit.thread);

  say_limits (prose, limit);
  say_work (prose, load, limit.thread);
  say_unseen_threads (prose, load, limit.thread);
  say_pressure (prose, load, limit, limit.thread->driver);

  if (work->second_share >= WORTH_SAYING &&
      (!next || work->share - work->top_share > next->work.share))
    gp_prose_say (prose,
        "The next limit is %s, with %d%% of the same thread; a queue between "
        "the two would let them overlap.",
        name_of (prose, work->second), percent (work->second_share / presence));
  else
    say_next_thread (prose, load, next);
}

static void
describe_device (GpProse *prose, const GpLoad *load, GpLimit limit)
{
  say_limits (prose, limit);
  if (limit.thread->idle.top == limit.station)
    gp_prose_say (prose,
        "It is saturated: downstream waits for its results %d%% of the time, "
        "off the CPU.",
        percent (limit.thread->idle.top_share));
  say_pressure (prose, load, limit, limit.station);
  say_next_thread (prose, load, gp_load_busiest_thread (load, NULL));
}

static void
describe_application (GpProse *prose, const GpLoad *load, GpLimit limit)
{
  say_limits (prose, limit);
  if (limit.station->element->flags & GP_ELEMENT_SINK)
    gp_prose_say (prose, "The application takes its buffers too slowly.");
  else
    gp_prose_say (prose, "It waits for the application %d%% of the time.",
        percent (limit.thread->idle.top_share));
  say_pressure (prose, load, limit, limit.station);
  say_next_thread (prose, load, gp_load_busiest_thread (load, NULL));
}

/* A queue, a jitterbuffer, and one that holds a stream back for another. */
static gboolean
waits_by_design (const GpStation *station)
{
  GArray *pads = station->element->pads;
  guint inputs = 0;

  for (guint i = 0; i < pads->len; i++)
    inputs += !(g_array_index (pads, GpPad, i).flags & GP_PAD_SOURCE);
  return station->element->queue || inputs > 1 ||
      gp_station_is (station, GP_ELEMENT_LIVE);
}

/* How busy a device is cannot be seen until it falls behind. */
static void
say_unseen_device (GpProse *prose, const GpLoad *load)
{
  const GpElement *slowest = NULL;

  for (guint i = 0; i < load->stations->len; i++) {
    const GpStation *station = &g_array_index (load->stations, GpStation, i);
    const GpElement *element = station->element;

    if (gp_station_is (station, GP_ELEMENT_THREADED) &&
        !waits_by_design (station) &&
        element->latency.total_ns > WORTH_SAYING * load->window_ns &&
        (!slowest || element->latency.total_ns > slowest->latency.total_ns))
      slowest = element;
  }
  if (slowest)
    gp_prose_say (prose,
        "That leaves out any work that %s hands to a device or other threads, "
        "in the %s that it holds a buffer.",
        gp_prose_name (prose, slowest),
        gp_readable_ns (gp_distribution_mean (&slowest->latency)).text);
}

static void
describe_pace (GpProse *prose, const GpLoad *load, GpLimit limit)
{
  const GpThread *busiest = gp_load_busiest_thread (load, NULL);
  g_autofree gchar *rate = rate_phrase (prose);
  gdouble used = busiest ? busiest->work.share : 0;
  guint cores = load->profile->cores;
  gdouble cores_used = cores ? gp_load_cores_used (load) / cores : 0;

  gp_prose_say (prose, "%s %s sets the pace%s%s.",
      limit.station->element->flags & GP_ELEMENT_SOURCE ? "The live source"
                                                        : "The clock in",
      name_of (prose, limit.station), rate,
      limit.dropper ? "" : ", and the pipeline keeps up");
  say_drops (prose, limit.dropper);

  if (cores_used > MAX (used, WORTH_SAYING)) {
    gp_prose_say (prose, "The headroom is %d%%.", 100 - percent (cores_used));
    say_cores (prose, load);
  } else if (!busiest || percent (used) == 0) {
    gp_prose_say (prose, "The headroom is over 99%%.");
  } else {
    gp_prose_say (prose,
        "The headroom is %d%%: the busiest thread works %d%% of the time, most "
        "in %s.",
        100 - percent (used), percent (used),
        name_of (prose, busiest->work.top));
  }
  say_unseen_device (prose, load);
}

static void
describe_cores (GpProse *prose, const GpLoad *load, GpLimit limit)
{
  gp_prose_say (prose,
      "There is too little CPU: threads wait for a core up to %d%% of the "
      "time.",
      percent (limit.thread->starved));
  say_cores (prose, load);
  if (gp_load_cores_used (load) < 0.75 * load->profile->cores)
    gp_prose_say (prose, "Other programs or a CPU quota take the rest.");
  say_drops (prose, limit.dropper);
  gp_prose_say (prose, "The biggest user is %s, with %d%% of a core.",
      name_of (prose, limit.station), percent (limit.station->cpu));
}

void
gp_limit_describe (GpProse *prose, const GpLoad *load, GpLimit limit)
{
  switch (limit.kind) {
    case GP_LIMIT_NONE:
      gp_prose_say (prose, "Too little has moved to tell what limits it.");
      break;
    case GP_LIMIT_THREAD:
      describe_thread (prose, load, limit);
      break;
    case GP_LIMIT_DEVICE:
      describe_device (prose, load, limit);
      break;
    case GP_LIMIT_APPLICATION:
      describe_application (prose, load, limit);
      break;
    case GP_LIMIT_LONG_CALL:
      gp_prose_say (prose,
          "%s is the bottleneck: a call into it has not returned for most of "
          "the time.",
          name_of (prose, limit.station));
      say_drops (prose, limit.dropper);
      break;
    case GP_LIMIT_PACE:
      describe_pace (prose, load, limit);
      break;
    case GP_LIMIT_CORES:
      describe_cores (prose, load, limit);
      break;
  }
}
