/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gst/base/gstbasesrc.h>
#include <string.h>

#include "compare.h"

/* A rate is compared only over this many buffers and this long. */
#define RATE_MIN_BUFFERS 10
#define RATE_MIN_NS (50 * GST_MSECOND)

typedef struct {
  GtFaults *faults;
  const GtTimeline *timeline;
  const GpProfile *profile;
  const GtActor *actor;
  GtRule rule;
  const GpElement *element;
  GpRow row;
} Subject;

static gboolean
has_flag (const GtActor *actor, GstElementFlags flag)
{
  return GST_OBJECT_FLAG_IS_SET (actor->element, flag);
}

static gboolean
is_made_by (const GtActor *actor, const gchar *factory)
{
  GstElementFactory *own = gst_element_get_factory (actor->element);

  return own && g_str_equal (GST_OBJECT_NAME (own), factory);
}

/* 0 if the element has no such property. */
static guint64
read_property (const GtActor *actor, const gchar *name)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, G_TYPE_UINT64);
  if (g_object_class_find_property (G_OBJECT_GET_CLASS (actor->element), name))
    g_object_get_property (G_OBJECT (actor->element), name, &value);
  return g_value_get_uint64 (&value);
}

/* A buffer that met a flush or the end may or may not have got in. */
static GtRange
count_buffers (const GPtrArray *crossings)
{
  GtRange count = { 0, crossings->len };

  for (guint i = 0; i < crossings->len; i++)
    count.low += gt_crossing_at (crossings, i)->accepted;
  return count;
}

static void
compare_flow (const Subject *self)
{
  const GtActor *actor = self->actor;
  gboolean is_sink = has_flag (actor, GST_ELEMENT_FLAG_SINK);
  const GPtrArray *rated = is_sink ? actor->inputs : actor->outputs;
  GtRange true_bytes = { 0, 0 };
  gdouble bytes = 0;

  gt_check_count (
      self->faults, &self->row, "counter", count_buffers (actor->inputs));
  gt_check_count (
      self->faults, &self->row, "completed", count_buffers (actor->outputs));

  for (guint i = 0; i < actor->outputs->len; i++) {
    const GtCrossing *output = gt_crossing_at (actor->outputs, i);

    true_bytes.low += output->accepted ? (gdouble) output->size : 0;
    true_bytes.high += (gdouble) output->size;
  }
  for (guint i = 0; i < self->element->pads->len; i++) {
    const GpPad *pad = gp_element_pad (self->element, i);

    bytes += pad->flags & GP_PAD_SOURCE ? (gdouble) pad->flow.bytes : 0;
  }
  gt_check_value (self->faults, self->row.name, "bytes out", bytes, true_bytes,
      (GtTolerance){ 0, 0 });

  if (!self->timeline->interrupted && rated->len >= RATE_MIN_BUFFERS &&
      gt_crossing_at (rated, rated->len - 1)->at_ns >
          MAX (gt_crossing_at (rated, 0)->at_ns, self->timeline->playing_ns) +
              RATE_MIN_NS)
    gt_check_figure (self->faults, &self->row, "fps",
        gt_timeline_rate (self->timeline, rated, is_sink),
        (GtTolerance){ 0.03, 0 });
}

GArray *
gt_true_latencies (
    const GtTimeline *timeline, const GtActor *actor, gboolean refused_too)
{
  GArray *samples = gt_samples_new ();

  for (guint i = 0; i < actor->outputs->len; i++) {
    const GtCrossing *output = gt_crossing_at (actor->outputs, i);
    guint64 entered_ns = gt_crossing_entered_ns (output);
    GtRange latency = gt_timeline_elapsed (timeline, entered_ns, output->at_ns);

    if (entered_ns && (output->accepted || refused_too))
      g_array_append_val (samples, latency);
  }
  return samples;
}

static void
compare_latency (const Subject *self)
{
  const GtActor *actor = self->actor;
  g_autoptr (GArray) all = gt_true_latencies (self->timeline, actor, TRUE);
  g_autoptr (GArray) taken = gt_true_latencies (self->timeline, actor, FALSE);
  const GArray *samples = self->element->latency.count < all->len ? taken : all;
  guint orphans = actor->outputs->len - all->len;

  if (has_flag (actor, GST_ELEMENT_FLAG_SOURCE)) {
    gt_check_count (self->faults, &self->row, "latency_count", gt_exactly (0));
    return;
  }

  /* Only a test element says that an output came of nothing. For a muxer's
   * header, say, the input that set it off is as good an answer. */
  gt_check_samples (self->faults, &self->row, "latency", samples,
      all->len - samples->len + (gt_ledger_of (actor->element) ? 0 : orphans));
  gt_check_count (self->faults, &self->row, "unmatched",
      gt_exactly ((gdouble) (gp_element_buffers_out (self->element) -
          self->element->latency.count)));
}

/* With no @source, since the oldest ancestor left any. */
static void
compare_ages (const Subject *self, const GpRow *row, const GtActor *source)
{
  const GPtrArray *inputs = self->actor->inputs;
  g_autoptr (GArray) ages = gt_samples_new ();
  guint doubtful = 0;

  for (guint i = 0; i < inputs->len; i++) {
    const GtCrossing *input = gt_crossing_at (inputs, i);
    guint64 born_ns = source ? 0 : gt_crossing_born_ns (input);

    for (guint j = 0; source && j < input->origins->len; j++) {
      GtOrigin origin = g_array_index (input->origins, GtOrigin, j);

      if (origin.source == source)
        born_ns = origin.left_ns;
    }

    GtRange age = gt_timeline_elapsed (self->timeline, born_ns, input->at_ns);
    if (born_ns && input->accepted)
      g_array_append_val (ages, age);
    else
      doubtful += born_ns || input->origins->len == 0;
  }
  if (row)
    gt_check_samples (self->faults, row, "input_latency", ages, doubtful);
  else if (ages->len > 0)
    gt_note_missing (self->faults, "the latency from a source");
}

static void
compare_sources (const Subject *self)
{
  g_autoptr (GpGraph) graph = gp_graph_new (self->profile);
  g_autoptr (GArray) rows = gp_sink_origin_rows (graph, self->element);

  for (guint i = 0; i < self->timeline->actors->len; i++) {
    const GtActor *source = g_ptr_array_index (self->timeline->actors, i);
    const GpRow *row = NULL;

    for (guint j = 0; j < rows->len; j++) {
      const GpOrigin *origin = g_array_index (rows, GpRow, j).item;

      if (g_str_equal (origin->source, source->path))
        row = &g_array_index (rows, GpRow, j);
    }
    compare_ages (self, row, source);
  }
}

/* A stock bin builds its insides in the calls of its first elements, and that
 * is not their work. The witness cannot tell the two apart. */
static gboolean
is_autoplugged (const GtActor *actor)
{
  return strstr (actor->path, "/playbin") != NULL;
}

/* Whether its time off the CPU is waiting rather than work. */
static gboolean
waits (const GtActor *actor)
{
  if (has_flag (actor, GST_ELEMENT_FLAG_SOURCE))
    return is_made_by (actor, "appsrc") ||
        gst_base_src_is_live (GST_BASE_SRC (actor->element));
  return actor->has_thread || has_flag (actor, GST_ELEMENT_FLAG_SINK) ||
      actor->element->numsinkpads > 1 || read_property (actor, "sync");
}

/* A test element's ledger leaves out the way in and out of it, which takes a
 * time slice if the thread loses its core there. The witness's time includes
 * that. */
static GtRange
find_own_time (const GtActor *actor)
{
  const GtLedger *ledger = gt_ledger_of (actor->element);
  GtTime calls = actor->in_calls;
  GtTime between = actor->between_calls;
  gdouble cpu_ns = (gdouble) (calls.cpu_ns + between.cpu_ns);
  GtRange time = { cpu_ns, cpu_ns + (gdouble) actor->aside.cpu_ns };

  if (!waits (actor) || actor->pulls) {
    time.low = actor->has_thread ? cpu_ns : (gdouble) calls.wall_ns;
    time.high =
        (gdouble) (calls.wall_ns + between.wall_ns + actor->aside.wall_ns);
  }
  if (ledger) {
    time.low = (gdouble) MIN (ledger->work_ns, calls.wall_ns + between.wall_ns);
    if (waits (actor))
      time.high += (gdouble) (ledger->work_ns - ledger->cpu_ns);
    time.high = MAX (time.high, time.low);
  }
  /* Nothing tells when a sink's wait for the clock ended and its wait for a
   * core began. */
  if (waits (actor) && !actor->has_thread)
    time.high += (gdouble) calls.starved_ns;
  return time;
}

static GtRange
per_sample_us (GtRange total_ns, gdouble samples)
{
  return (GtRange){ total_ns.low / GST_USECOND / samples,
    total_ns.high / GST_USECOND / samples };
}

static void
compare_time (const Subject *self)
{
  const GtActor *actor = self->actor;
  const GtLedger *ledger = gt_ledger_of (actor->element);
  gboolean per_output =
      actor->has_thread || has_flag (actor, GST_ELEMENT_FLAG_SOURCE);
  GtRange count = count_buffers (per_output ? actor->outputs : actor->inputs);
  gdouble samples = (gdouble) self->element->time.count;
  gdouble cpu_ns =
      (gdouble) (actor->in_calls.cpu_ns + actor->between_calls.cpu_ns);
  GtRange cpu = { ledger ? MIN ((gdouble) ledger->cpu_ns, cpu_ns) : cpu_ns,
    cpu_ns + (gdouble) actor->aside.cpu_ns };

  GtRange time = find_own_time (actor);

  if (is_autoplugged (actor))
    time.low = cpu.low = 0;
  gt_check_count (self->faults, &self->row, "time_count", count);
  if (samples == 0)
    return;
  gt_check_figure (self->faults, &self->row, "time_mean",
      per_sample_us (time, samples), GT_TIME_TOLERANCE);
  gt_check_figure (self->faults, &self->row, "cpu_mean",
      per_sample_us (cpu, samples), (GtTolerance){ 0.05, 100 });
}

static void
compare_blocking (const Subject *self)
{
  const GtActor *actor = self->actor;
  gdouble inputs = actor->inputs->len;
  GtRange blocked = { 0, 0 };

  if (inputs == 0 || actor->pulls || self->timeline->pauses->len > 1 ||
      self->timeline->interrupted || (waits (actor) && !actor->has_thread))
    return;
  if (actor->has_thread) {
    GtTime calls = actor->in_calls;

    blocked.high = (gdouble) (calls.wall_ns + actor->aside.wall_ns);
    blocked.low = (gdouble) calls.wall_ns - (gdouble) calls.cpu_ns -
        (gdouble) calls.starved_ns;
  }
  gt_check_value (self->faults, self->row.name, "blocked time an input",
      (gdouble) gp_element_thread_time (self->element).blocked_ns /
          GST_USECOND / inputs,
      per_sample_us (blocked, inputs), GT_TIME_TOLERANCE);
}

static GtRange
find_drops (const Subject *self)
{
  const GtActor *actor = self->actor;
  const GtLedger *ledger = gt_ledger_of (actor->element);
  GtRange drops = { 0, 0 };

  if (ledger && has_flag (actor, GST_ELEMENT_FLAG_SINK) &&
      !self->timeline->interrupted)
    return gt_exactly ((gdouble) (actor->inputs->len - ledger->samples));
  if (ledger)
    return gt_exactly ((gdouble) ledger->dropped);

  if (has_flag (actor, GST_ELEMENT_FLAG_SINK))
    return drops;

  /* What a flush takes is no drop, and nor is what a codec joins. */
  for (guint i = 0; i < actor->inputs->len; i++) {
    const GtCrossing *input = gt_crossing_at (actor->inputs, i);
    gboolean whole = self->rule == GT_RULE_SHOWN ||
        self->rule == GT_RULE_CONTENT || actor->levels->len > 0 ||
        (self->rule == GT_RULE_DEFAULT && input->stamp.serial);

    if (whole && !input->used && !self->timeline->interrupted) {
      drops.low += input->accepted;
      drops.high++;
    }
  }
  return drops;
}

static void
compare_level (const Subject *self)
{
  const GArray *levels = self->actor->levels;
  const GtTimeline *timeline = self->timeline;
  GtRange area = { 0, 0 };
  gdouble most = 0;

  if (levels->len < 2 || timeline->interrupted)
    return;
  for (guint i = 0; i + 1 < levels->len; i++) {
    GtLevel level = g_array_index (levels, GtLevel, i);
    GtRange held = gt_timeline_elapsed (
        timeline, level.at_ns, g_array_index (levels, GtLevel, i + 1).at_ns);

    area.low += held.low * (gdouble) level.buffers;
    area.high += held.high * (gdouble) level.buffers;
    most = MAX (most, (gdouble) level.buffers);
  }

  /* The mean is over the whole run at most, and at least while data flowed. */
  GtRange run = gt_timeline_elapsed (
      timeline, timeline->started_ns, timeline->stopped_ns);
  GtRange flow =
      gt_timeline_elapsed (timeline, g_array_index (levels, GtLevel, 0).at_ns,
          g_array_index (levels, GtLevel, levels->len - 1).at_ns);
  gt_check_figure (self->faults, &self->row, "queue_mean",
      (GtRange){ area.low / run.high, area.high / flow.low },
      (GtTolerance){ 0.05, 0.3 });
  gt_check_figure (self->faults, &self->row, "queue_max", gt_exactly (most),
      (GtTolerance){ 0.05, 1 });
  if (is_made_by (self->actor, "queue") || is_made_by (self->actor, "queue2"))
    gt_check_count (self->faults, &self->row, "queue_limit",
        gt_exactly ((gdouble) read_property (self->actor, "max-size-buffers")));
}

static void
compare_element (const Subject *self)
{
  compare_flow (self);
  compare_latency (self);
  compare_ages (self, &self->row, NULL);
  if (has_flag (self->actor, GST_ELEMENT_FLAG_SINK))
    compare_sources (self);
  compare_time (self);
  compare_blocking (self);
  gt_check_count (self->faults, &self->row, "dropped", find_drops (self));
  compare_level (self);
}

void
gt_compare_elements (
    GtFaults *faults, const GtTrial *trial, const GtRuleFor *rules)
{
  const GtTimeline *timeline = trial->timeline;

  g_assert_cmpuint (timeline->crossings->len, >, 0);
  for (guint i = 0; i < timeline->actors->len; i++) {
    const GtActor *actor = g_ptr_array_index (timeline->actors, i);
    const GpElement *element =
        gp_profile_find_element (trial->profile, actor->path);

    if (actor->inputs->len + actor->outputs->len == 0)
      continue;
    if (!element)
      gt_note_missing (faults, actor->path);
    else
      compare_element (&(Subject){ faults, timeline, trial->profile, actor,
          gt_actor_get_rule (actor, rules), element,
          gp_element_row (trial->profile, element) });
  }
}
