/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "timeline.h"

#include <math.h>

#define MOST_CONTENT 8192

static void
actor_free (gpointer data)
{
  GtActor *actor = data;

  gst_object_unref (actor->element);
  g_free (actor->path);
  g_ptr_array_unref (actor->inputs);
  g_ptr_array_unref (actor->outputs);
  g_array_unref (actor->levels);
  g_free (actor);
}

static void
crossing_free (gpointer data)
{
  GtCrossing *crossing = data;

  g_ptr_array_unref (crossing->parents);
  g_array_unref (crossing->origins);
  g_free (crossing->content);
  g_free (crossing);
}

GtTimeline *
gt_timeline_new (void)
{
  GtTimeline *self = g_new0 (GtTimeline, 1);

  self->actors = g_ptr_array_new_with_free_func (actor_free);
  self->crossings = g_ptr_array_new_with_free_func (crossing_free);
  self->pauses = g_array_new (FALSE, FALSE, sizeof (GtPause));
  self->resumptions = g_array_new (FALSE, FALSE, sizeof (guint64));
  self->ports = g_hash_table_new_full (NULL, NULL, gst_object_unref, g_free);
  return self;
}

void
gt_timeline_free (GtTimeline *self)
{
  g_hash_table_unref (self->ports);
  g_ptr_array_unref (self->crossings);
  g_ptr_array_unref (self->actors);
  g_array_unref (self->pauses);
  g_array_unref (self->resumptions);
  g_free (self);
}

static GtActor *
get_actor (GtTimeline *self, GstElement *element)
{
  for (guint i = 0; i < self->actors->len; i++) {
    GtActor *actor = g_ptr_array_index (self->actors, i);

    if (actor->element == element)
      return actor;
  }

  GtActor *actor = g_new0 (GtActor, 1);
  GString *path = g_string_new (NULL);

  for (GstObject *part = GST_OBJECT (element); part; part = part->parent)
    g_string_prepend_c (g_string_prepend (path, part->name), '/');
  actor->element = gst_object_ref (element);
  actor->path = g_string_free (path, FALSE);
  actor->inputs = g_ptr_array_new ();
  actor->outputs = g_ptr_array_new ();
  actor->levels = g_array_new (FALSE, FALSE, sizeof (GtLevel));
  g_ptr_array_add (self->actors, actor);
  return actor;
}

GtPort *
gt_timeline_get_port (GtTimeline *self, GstPad *pad)
{
  GtPort *port = g_hash_table_lookup (self->ports, pad);

  if (port || !pad || !GST_IS_ELEMENT (GST_OBJECT_PARENT (pad)) ||
      GST_IS_BIN (GST_OBJECT_PARENT (pad)))
    return port;

  port = g_new0 (GtPort, 1);
  port->pad = gst_object_ref (pad);
  port->actor = get_actor (self, GST_PAD_PARENT (pad));
  g_hash_table_insert (self->ports, pad, port);
  return port;
}

static guint
hash_content (GstBuffer *buffer)
{
  guint8 start[64];
  gsize size = gst_buffer_extract (buffer, 0, start, sizeof start);
  g_autoptr (GBytes) bytes = g_bytes_new_static (start, size);

  return g_bytes_hash (bytes) ^ (guint) gst_buffer_get_size (buffer);
}

static void
read_times (GtCrossing *crossing, GstBuffer *buffer)
{
  g_autoptr (GstEvent) event =
      gst_pad_get_sticky_event (crossing->from->pad, GST_EVENT_SEGMENT, 0);
  const GstSegment *segment = NULL;
  guint64 running_ns;

  if (event)
    gst_event_parse_segment (event, &segment);
  if (!segment || segment->format != GST_FORMAT_TIME ||
      !GST_BUFFER_PTS_IS_VALID (buffer))
    return;

  gint sign = gst_segment_to_running_time_full (
      segment, GST_FORMAT_TIME, GST_BUFFER_PTS (buffer), &running_ns);
  crossing->timed = TRUE;
  crossing->running_ns = sign * (gint64) running_ns;
  if (GST_BUFFER_DURATION_IS_VALID (buffer))
    crossing->duration_ns =
        (gint64) ((gdouble) GST_BUFFER_DURATION (buffer) / ABS (segment->rate));
}

GtCrossing *
gt_timeline_add_crossing (
    GtTimeline *self, GtPort *from, GtPort *to, GstBuffer *buffer)
{
  GtCrossing *crossing = g_new (GtCrossing, 1);

  *crossing = (GtCrossing){
    .from = from,
    .to = to,
    .to_epoch = to ? to->epoch : 0,
    .size = gst_buffer_get_size (buffer),
    .stamp = gt_stamp_of (buffer),
    .pts = GST_BUFFER_PTS (buffer),
    .content_hash = hash_content (buffer),
    .parents = g_ptr_array_new (),
    .origins = g_array_new (FALSE, FALSE, sizeof (GtOrigin)),
  };
  if (crossing->size > 0 &&
      !GST_BUFFER_FLAG_IS_SET (buffer, GST_BUFFER_FLAG_HEADER))
    gst_buffer_extract_dup (buffer, 0, MIN (crossing->size, MOST_CONTENT),
        &crossing->content, &crossing->content_size);
  read_times (crossing, buffer);
  g_ptr_array_add (self->crossings, crossing);
  return crossing;
}

const GtActor *
gt_timeline_find (const GtTimeline *self, const gchar *name)
{
  for (guint i = 0; i < self->actors->len; i++) {
    const GtActor *actor = g_ptr_array_index (self->actors, i);

    if (gt_actor_is_named (actor, name))
      return actor;
  }
  return NULL;
}

GtRange
gt_timeline_elapsed (const GtTimeline *self, guint64 from_ns, guint64 to_ns)
{
  gdouble from = (gdouble) from_ns;
  gdouble to = (gdouble) to_ns;
  GtRange elapsed = gt_exactly (to - from);

  for (guint i = 0; i < self->pauses->len; i++) {
    const GtPause *pause = &g_array_index (self->pauses, GtPause, i);

    elapsed.low -=
        MAX (0, MIN (to, pause->to_ns.high) - MAX (from, pause->from_ns.low));
    /* What moves on before the pause is over may have waited through it. */
    if (to >= pause->to_ns.low)
      elapsed.high -=
          MAX (0, pause->to_ns.low - MAX (from, pause->from_ns.high));
  }
  return elapsed;
}

static gboolean
resumes_between (const GtTimeline *self, guint64 from_ns, guint64 to_ns)
{
  for (guint i = 0; i < self->resumptions->len; i++) {
    guint64 at_ns = g_array_index (self->resumptions, guint64, i);

    if (from_ns < at_ns && at_ns <= to_ns)
      return TRUE;
  }
  return FALSE;
}

static gdouble
rate_without_stops (
    const GtTimeline *self, const GPtrArray *crossings, guint first)
{
  gdouble gaps = 0;
  gdouble total_ns = 0;

  for (guint i = first + 1; i < crossings->len; i++) {
    guint64 from_ns = gt_crossing_at (crossings, i - 1)->at_ns;
    guint64 to_ns = gt_crossing_at (crossings, i)->at_ns;

    if (!resumes_between (self, from_ns, to_ns)) {
      gaps++;
      total_ns += (gdouble) (to_ns - from_ns);
    }
  }
  return gaps * GST_SECOND / total_ns;
}

/* Start-up ends at the first buffer, the second, or the first in PLAYING. A
 * stop may be left out by itself, or with the whole gap that it falls in. */
static GtRange
rate_at_port (const GtTimeline *self, const GPtrArray *crossings)
{
  GtRange rate = { INFINITY, 0 };
  guint64 last_ns = gt_crossing_at (crossings, crossings->len - 1)->at_ns;

  for (guint i = 0; i + 1 < crossings->len; i++) {
    guint64 first_ns = gt_crossing_at (crossings, i)->at_ns;
    GtRange elapsed = gt_timeline_elapsed (self, first_ns, last_ns);
    gdouble gaps = crossings->len - 1 - i;
    gdouble moving = rate_without_stops (self, crossings, i);

    rate.low = fmin (rate.low, fmin (moving, gaps * GST_SECOND / elapsed.high));
    rate.high =
        fmax (rate.high, fmax (moving, gaps * GST_SECOND / elapsed.low));
    if (i > 0 && first_ns > self->playing_ns)
      break;
  }
  return rate;
}

GtRange
gt_timeline_rate (
    const GtTimeline *self, const GPtrArray *crossings, gboolean arriving)
{
  g_autoptr (GHashTable) by_port = g_hash_table_new_full (
      NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  GtRange rate = { INFINITY, 0 };
  guint most = 0;

  for (guint i = 0; i < crossings->len; i++) {
    GtCrossing *crossing = gt_crossing_at (crossings, i);
    gpointer port = (gpointer) (arriving ? crossing->to : crossing->from);

    if (!g_hash_table_contains (by_port, port))
      g_hash_table_insert (by_port, port, g_ptr_array_new ());

    GPtrArray *at_port = g_hash_table_lookup (by_port, port);
    g_ptr_array_add (at_port, crossing);
    most = MAX (most, at_port->len);
  }

  g_autoptr (GList) ports = g_hash_table_get_values (by_port);
  for (GList *link = ports; link; link = link->next) {
    const GPtrArray *at_port = link->data;

    if (at_port->len == most) {
      GtRange own = rate_at_port (self, at_port);

      rate = (GtRange){ MIN (rate.low, own.low), MAX (rate.high, own.high) };
    }
  }
  return rate;
}
