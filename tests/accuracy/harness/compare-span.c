/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "compare.h"

#define MAX_ENDS 4

/* One buffer that went into the span, and when it had left at each end. */
typedef struct {
  const GtCrossing *start;
  guint64 left_ns[MAX_ENDS];
  guint64 done_ns;
} Frame;

typedef struct {
  const GtTimeline *timeline;
  const GtActor *first;
  /* Frame, in order of their start. */
  GArray *frames;
  /* The ports by which frames leave, or enter a sink that is an end. */
  GPtrArray *ends;
} Passage;

static Frame *
frame_at (const Passage *self, guint index)
{
  return &g_array_index (self->frames, Frame, index);
}

static void
mark_ancestors (
    Passage *self, const GtCrossing *crossing, guint end, guint64 left_ns)
{
  guint index;

  if (g_ptr_array_find (self->first->inputs, crossing, &index)) {
    frame_at (self, index)->left_ns[end] = left_ns;
    return;
  }
  for (guint i = 0; i < crossing->parents->len; i++)
    mark_ancestors (self, gt_crossing_at (crossing->parents, i), end, left_ns);
}

static void
follow_to (Passage *self, const GtActor *last)
{
  gboolean is_sink = last->outputs->len == 0;
  const GPtrArray *leaving = is_sink ? last->inputs : last->outputs;

  for (guint i = 0; i < leaving->len; i++) {
    const GtCrossing *crossing = gt_crossing_at (leaving, i);
    gconstpointer port = is_sink ? crossing->to : crossing->from;
    guint end = self->ends->len;

    if (!g_ptr_array_find (self->ends, port, &end))
      g_ptr_array_add (self->ends, (gpointer) port);
    g_assert_cmpuint (end, <, MAX_ENDS);
    mark_ancestors (
        self, crossing, end, is_sink ? crossing->returned_ns : crossing->at_ns);
  }
}

static void
keep_whole_frames (Passage *self)
{
  for (guint i = self->frames->len; i-- > 0;) {
    Frame *frame = frame_at (self, i);
    gboolean whole = TRUE;

    for (guint end = 0; end < self->ends->len; end++) {
      whole &= frame->left_ns[end] != 0;
      frame->done_ns = MAX (frame->done_ns, frame->left_ns[end]);
    }
    if (!whole)
      g_array_remove_index (self->frames, i);
  }
}

/* With @end past the last, to the latest of all ends. */
static GArray *
list_latencies (const Passage *self, guint end)
{
  GArray *samples = gt_samples_new ();

  for (guint i = 0; i < self->frames->len; i++) {
    const Frame *frame = frame_at (self, i);
    GtRange latency = gt_timeline_elapsed (self->timeline, frame->start->at_ns,
        end < self->ends->len ? frame->left_ns[end] : frame->done_ns);

    g_array_append_val (samples, latency);
  }
  return samples;
}

static void
compare_ends (GtFaults *faults, const Passage *self, const GpSpan *span)
{
  g_autoptr (GArray) rows = gp_span_end_rows (span);

  for (guint end = 0; self->ends->len > 1 && end < self->ends->len; end++) {
    const GtPort *port = g_ptr_array_index (self->ends, end);
    g_autoptr (GArray) samples = list_latencies (self, end);
    const GpRow *found = NULL;

    for (guint i = 0; i < rows->len; i++) {
      const GpRow *row = &g_array_index (rows, GpRow, i);

      if (port->actor == self->first
              ? g_str_has_suffix (row->name, GST_PAD_NAME (port->pad))
              : gt_actor_is_named (port->actor, row->name))
        found = row;
    }
    if (found)
      gt_check_samples (faults, found, "latency", samples, 0);
    else
      gt_note_missing (faults, "an end of the span");
  }
}

static guint
count_inside (const Passage *self, guint64 at_ns)
{
  guint inside = 0;

  for (guint i = 0; i < self->frames->len; i++)
    inside += frame_at (self, i)->start->at_ns <= at_ns &&
        at_ns < frame_at (self, i)->done_ns;
  return inside;
}

static gdouble
elapsed_us (const Passage *self, guint64 from_ns, guint64 to_ns)
{
  return gt_timeline_elapsed (self->timeline, from_ns, to_ns).low / GST_USECOND;
}

static void
compare_utilisation (GtFaults *faults, const Passage *self, const GpRow *row)
{
  guint64 first_ns = frame_at (self, 0)->start->at_ns;
  guint64 busy_until_ns = first_ns;
  gdouble idle_us = 0;
  gdouble inside_us = 0;
  guint gaps = 0;
  guint most = 0;

  for (guint i = 0; i < self->frames->len; i++) {
    const Frame *frame = frame_at (self, i);
    guint64 start_ns = frame->start->at_ns;

    if (start_ns > busy_until_ns) {
      idle_us += elapsed_us (self, busy_until_ns, start_ns);
      gaps++;
    }
    busy_until_ns = MAX (busy_until_ns, frame->done_ns);
    inside_us += elapsed_us (self, start_ns, frame->done_ns);
    most = MAX (most, count_inside (self, start_ns));
  }

  gdouble lifetime_us = elapsed_us (self, first_ns, busy_until_ns);
  guint lost = self->first->inputs->len - self->frames->len;

  gt_check_figure (
      faults, row, "lifetime", gt_exactly (lifetime_us), GT_TIME_TOLERANCE);
  gt_check_figure (faults, row, "busy_percent",
      gt_exactly (100 * (1 - idle_us / lifetime_us)), (GtTolerance){ 0, 3 });
  gt_check_figure (faults, row, "in_flight_mean",
      gt_exactly (inside_us / lifetime_us), (GtTolerance){ 0.03, 0.03 });
  /* A frame that is lost was inside for a while too. */
  gt_check_figure (faults, row, "in_flight_max", (GtRange){ most, most + lost },
      (GtTolerance){ 0, 0 });
  if (gaps > 0)
    gt_check_figure (faults, row, "gap_mean", gt_exactly (idle_us / gaps),
        GT_TIME_TOLERANCE);
}

static void
compare_rate (GtFaults *faults, const Passage *self, const GpRow *row)
{
  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < self->frames->len; i++) {
    GtCrossing *result = g_new0 (GtCrossing, 1);
    guint place = i;

    result->at_ns = frame_at (self, i)->done_ns;
    while (
        place > 0 && gt_crossing_at (results, place - 1)->at_ns > result->at_ns)
      place--;
    g_ptr_array_insert (results, (gint) place, result);
  }
  gt_check_figure (faults, row, "fps",
      gt_timeline_rate (self->timeline, results, FALSE),
      (GtTolerance){ 0.03, 0 });
}

/* Behind a batcher, one buffer brings a frame from each source. */
static void
compare_sources (GtFaults *faults, const Passage *self, const GpSpan *span)
{
  const GPtrArray *inputs = self->first->inputs;
  gdouble true_total = 0;
  gdouble total = 0;

  for (guint i = 0; i < inputs->len; i++)
    true_total += gt_crossing_at (inputs, i)->origins->len;
  for (guint i = 0; i < span->origins->len; i++)
    total += (gdouble) g_array_index (span->origins, GpOrigin, i).frames;
  gt_check_value (faults, span->name, "frames of all sources", total,
      gt_exactly (true_total), (GtTolerance){ 0, 0 });
}

static const GpSpan *
find_span (const GpProfile *profile, const gchar *name)
{
  for (guint i = 0; i < profile->spans->len; i++) {
    const GpSpan *span = g_ptr_array_index (profile->spans, i);

    if (g_str_equal (span->name, name))
      return span;
  }
  return NULL;
}

void
gt_compare_span (GtFaults *faults, const GtTrial *trial, const GtSpan *span)
{
  const GpSpan *measured = find_span (trial->profile, span->name);
  const GtActor *first = gt_timeline_find (trial->timeline, span->from);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  g_autoptr (GPtrArray) ends = g_ptr_array_new ();
  Passage passage = { trial->timeline, first, frames, ends };

  if (!measured) {
    gt_note_missing (faults, span->name);
    return;
  }
  for (guint i = 0; i < first->inputs->len; i++) {
    Frame frame = { gt_crossing_at (first->inputs, i) };

    g_array_append_val (frames, frame);
  }
  for (guint i = 0; span->to[i]; i++)
    follow_to (&passage, gt_timeline_find (trial->timeline, span->to[i]));
  keep_whole_frames (&passage);
  g_assert_cmpuint (frames->len, >, 0);

  g_autoptr (GArray) samples = list_latencies (&passage, MAX_ENDS);
  g_autofree gchar *label = g_strconcat ("span ", span->name, NULL);
  GpRow row = gp_span_row (trial->profile, measured);
  guint lost = first->inputs->len - frames->len;

  row.name = label;
  gt_check_samples (faults, &row, "latency", samples, 0);
  gt_check_count (faults, &row, "frames", gt_exactly (frames->len));
  compare_ends (faults, &passage, measured);
  if (trial->timeline->interrupted) {
    gt_check_count (faults, &row, "incomplete", (GtRange){ 0, lost });
    return;
  }
  gt_check_count (faults, &row, "incomplete", gt_exactly (lost));
  compare_utilisation (faults, &passage, &row);
  compare_rate (faults, &passage, &row);
  compare_sources (faults, &passage, measured);
}
