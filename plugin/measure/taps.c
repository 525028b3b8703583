/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/taps.h"

#include "measure/ancestry.h"
#include "measure/port.h"

#define MOST_IN_FLIGHT 65536
/* Sources that one span tells apart in one interval. */
#define MOST_SOURCES 1024

GpSpanCounter *
gp_span_counter_new (void)
{
  GpSpanCounter *self = g_atomic_rc_box_new0 (GpSpanCounter);

  self->id = gp_next_id ();
  self->tracker = gp_tracker_new (MOST_IN_FLIGHT);
  self->sources = g_array_new (FALSE, FALSE, sizeof (GpFramesFrom));
  return self;
}

static void
span_counter_clear (gpointer data)
{
  GpSpanCounter *self = data;

  gp_tracker_free (self->tracker);
  g_array_unref (self->sources);
}

void
gp_span_counter_unref (GpSpanCounter *self)
{
  g_atomic_rc_box_release_full (self, span_counter_clear);
}

static void
tap_clear (gpointer data)
{
  gp_span_counter_unref (((GpTap *) data)->span);
}

void
gp_taps_add (GArray **taps, GpTapKind kind, GpSpanCounter *span, guint channel)
{
  GpTap tap = { kind, g_atomic_rc_box_acquire (span), channel };

  if (*taps == NULL) {
    *taps = g_array_new (FALSE, FALSE, sizeof (GpTap));
    g_array_set_clear_func (*taps, tap_clear);
  }
  g_array_append_val (*taps, tap);
}

static void
count_frame_locked (GpSpanCounter *span, guint32 source)
{
  GpFramesFrom added = { source, 1 };

  for (guint i = 0; i < span->sources->len; i++) {
    GpFramesFrom *from = &g_array_index (span->sources, GpFramesFrom, i);

    if (from->source == source) {
      from->frames++;
      return;
    }
  }
  if (span->sources->len < MOST_SOURCES)
    g_array_append_val (span->sources, added);
}

static void
count_start (GpSpanCounter *span, const GpMark *marks, guint count)
{
  guint frames = 0;
  gboolean batched = FALSE;

  gp_lock (&span->lock);
  for (guint i = 0; i < count; i++) {
    if (!marks[i].is_span) {
      count_frame_locked (span, marks[i].id);
      batched |= marks[i].batched;
      frames++;
    }
  }
  span->started++;
  span->batches += batched && frames > 1;
  gp_unlock (&span->lock);
}

static void
start (const GpTap *tap, GpNode *node, GpPassage *passage)
{
  GpMark marks[GP_LINEAGE_MAX_MARKS];
  guint count = gp_passage_get_marks (passage, marks, GP_LINEAGE_MAX_MARKS - 1);

  count_start (tap->span, marks, count);
  marks[count] = (GpMark){
    .id = tap->span->id,
    .is_span = TRUE,
    .value = gp_tracker_start (
        tap->span->tracker, passage->pushed_ns, passage->size),
    .running_ns = GP_NO_TIME,
  };
  gp_passage_set_marks (passage, &node->lineages, marks, count + 1);
}

static void
end (const GpTap *tap, const GpPassage *passage, guint64 now_ns)
{
  const GpLineage *lineage = passage->lineage;

  for (guint i = 0; lineage != NULL && i < lineage->count; i++) {
    if (lineage->marks[i].id == tap->span->id)
      gp_tracker_end (
          tap->span->tracker, lineage->marks[i].value, tap->channel, now_ns);
  }
}

/* Most buffers have no lineage without the span's marks, and are cheaper so. */
static void
remove_marks (const GpTap *tap, GpNode *node, GpPassage *passage)
{
  GpMark marks[GP_LINEAGE_MAX_MARKS];
  const GpLineage *lineage = passage->lineage;
  guint count = 0;

  if (lineage == NULL)
    return;
  for (guint i = 0; i < lineage->count; i++) {
    if (lineage->marks[i].id != tap->span->id)
      marks[count++] = lineage->marks[i];
  }
  gp_passage_set_marks (passage, &node->lineages, marks, count);
}

gboolean
gp_taps_pass_locked (GpPort *port, GpPassage *passage)
{
  gboolean ends_at_return = FALSE;

  for (guint i = 0; i < port->taps->len; i++) {
    const GpTap *tap = &g_array_index (port->taps, GpTap, i);

    if (tap->kind == GP_TAP_START)
      start (tap, port->node, passage);
    else if (tap->kind == GP_TAP_END_AT_RETURN)
      ends_at_return = TRUE;
    else
      end (tap, passage, passage->pushed_ns);
    if (tap->kind == GP_TAP_LAST_END)
      remove_marks (tap, port->node, passage);
  }
  return ends_at_return;
}

gboolean
gp_taps_cross_ghost (
    GpThread *thread, GpPort *port, GpPassage *passages, guint count)
{
  gboolean ends_at_return = FALSE;
  guint64 bytes = 0;

  gp_lock (&port->node->lock);
  for (guint i = 0; i < count; i++) {
    bytes += passages[i].size;
    if (port->taps != NULL)
      ends_at_return = gp_taps_pass_locked (port, &passages[i]);
  }
  gp_port_count_locked (port, count, bytes, thread->last_ns);
  gp_unlock (&port->node->lock);
  return ends_at_return;
}

void
gp_taps_end_at_return (GpThread *thread)
{
  GpPort *port = thread->top->port;
  guint count;
  const GpPassage *held = gp_thread_get_held (thread, &count);

  gp_lock (&port->node->lock);
  for (guint i = 0; port->taps != NULL && i < port->taps->len; i++) {
    const GpTap *tap = &g_array_index (port->taps, GpTap, i);

    for (guint j = 0; tap->kind == GP_TAP_END_AT_RETURN && j < count; j++)
      end (tap, &held[j], thread->last_ns);
  }
  gp_unlock (&port->node->lock);
}
