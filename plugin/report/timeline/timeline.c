/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/timeline/timeline.h"

#include "report/timeline/recent.h"
#include "report/timeline/tracks.h"

/* MediaPipe's node for the packets that the application feeds in. */
#define GRAPH_INPUT_NODE (-1)

/* The states of a packet that changes threads. Records are not in order of
 * time, so either end of its arrow may be read first. */
enum {
  PACKET_LEFT = 1,
  PACKET_ARRIVED
};

/* The states of a call that MediaPipe logged in two halves. */
enum {
  HALF_STARTED = 1,
  HALF_FINISHED
};

typedef struct {
  gchar *plain;
  gchar *quoted;
} Name;

struct _GpTimeline {
  GpChrome *chrome;
  GpTracks *tracks;
  /* Name * and gchar *, by id. */
  GHashTable *node_names;
  GHashTable *stream_names;
  GpRecent *packets;
  GpRecent *halves;
  /* Whether the trace being read is one of ours. */
  gboolean ours;
  /* Where the latest call of ours began, for those of its records that
   * follow. */
  GpChromePoint call_start;
  GpChromePoint last_arrow[2];
};

static void
name_free (gpointer data)
{
  Name *name = data;

  g_free (name->plain);
  g_free (name->quoted);
  g_free (name);
}

void
gp_timeline_name_node (GpTimeline *self, guint node, const gchar *text)
{
  Name *name = g_hash_table_lookup (self->node_names, GUINT_TO_POINTER (node));

  if (name && g_str_equal (name->plain, text))
    return;
  name = g_new (Name, 1);
  *name = (Name){ g_strdup (text), gp_chrome_quote (text) };
  g_hash_table_insert (self->node_names, GUINT_TO_POINTER (node), name);
}

/* Our own lists of names are for MediaPipe's tools: they end somewhere, and set
 * the elements of one pipeline apart from another's. */
static void
on_node_name (guint node, const gchar *text, gpointer user_data)
{
  GpTimeline *self = user_data;

  if (!self->ours)
    gp_timeline_name_node (self, node, text);
}

static const Name *
name_of (GpTimeline *self, gint32 node)
{
  gpointer key = GUINT_TO_POINTER (node);
  const Name *name = g_hash_table_lookup (self->node_names, key);

  if (name)
    return name;

  g_autofree gchar *number = g_strdup_printf ("node %d", node);
  gp_timeline_name_node (
      self, node, node == GRAPH_INPUT_NODE ? "graph input" : number);
  return g_hash_table_lookup (self->node_names, key);
}

static void
on_stream_name (guint stream, const gchar *name, gpointer user_data)
{
  GpTimeline *self = user_data;

  g_hash_table_insert (
      self->stream_names, GUINT_TO_POINTER (stream), g_strdup (name));
}

static void
on_header (const GpTraceHeader *header, gpointer user_data)
{
  gp_tracks_select (((GpTimeline *) user_data)->tracks, header);
}

static gint64
to_ns (gint64 time_us)
{
  return (gint64) ((guint64) time_us * 1000);
}

static gboolean
is_same_point (const GpChromePoint *a, const GpChromePoint *b)
{
  return a->tid == b->tid && a->time_ns == b->time_ns;
}

/* The slice that took the packet may have begun before the packet left. The
 * packets of a list share one arrow. */
static void
draw_arrow (GpTimeline *self, const GpChromePoint *from, GpChromePoint to)
{
  to.time_ns = MAX (to.time_ns, from->time_ns);
  if (from->tid == to.tid ||
      (is_same_point (from, &self->last_arrow[0]) &&
          is_same_point (&to, &self->last_arrow[1])))
    return;
  gp_chrome_arrow (self->chrome, from, &to);
  self->last_arrow[0] = *from;
  self->last_arrow[1] = to;
}

static void
follow_packets (GpTimeline *self, const GpTracePacket *packets, guint count,
    const GpChromePoint *point, guint state)
{
  for (guint i = 0; i < count; i++) {
    GpRecentKey key = { packets[i].timestamp, point->pid, packets[i].stream };
    GpRecentEntry *seen = gp_recent_get (self->packets, &key);

    if (seen->state == PACKET_LEFT && state == PACKET_ARRIVED) {
      draw_arrow (self, &seen->point, *point);
      continue;
    }
    if (seen->state == PACKET_ARRIVED && state == PACKET_LEFT)
      draw_arrow (self, point, seen->point);
    seen->point = *point;
    seen->state = state;
  }
}

static void
show_element_call (GpTimeline *self, const GpTraceRecord *record)
{
  const Name *name = name_of (self, record->node);
  GpChromeSlice slice = {
    .start = gp_tracks_thread_point (self->tracks, record->thread,
        gp_wrapping_add (
            to_ns (record->start_us), (gint64) record->slice.offset_ns)),
    .duration_ns = record->slice.duration_ns,
    .quoted_name = name->quoted,
    .category = record->type == GP_EVENT_PROCESS ? "process" : "intake",
    .packet = record->input_timestamp,
    .has_own_time = record->type == GP_EVENT_PROCESS,
    .own_ns = record->slice.own_ns,
  };

  gp_chrome_slice (self->chrome, &slice);
  gp_tracks_offer_name (
      self->tracks, record->thread, name->plain, slice.duration_ns);
  self->call_start = slice.start;
}

/* In GStreamer a buffer changes threads inside an element: one call takes it
 * in and does not push it, and a call on another thread does. */
static void
show_element_record (GpTimeline *self, const GpTraceRecord *record)
{
  guint earlier = MIN (record->slice.earlier_inputs, record->n_inputs);

  if (record->slice.timed)
    show_element_call (self, record);
  if (record->n_inputs == 0 || self->call_start.tid == 0)
    return;

  follow_packets (
      self, record->inputs, earlier, &self->call_start, PACKET_ARRIVED);
  if (earlier > 0 || record->n_outputs == 0)
    follow_packets (self, record->inputs + earlier, record->n_inputs - earlier,
        &self->call_start, PACKET_LEFT);
}

static void
show_calculator_call (GpTimeline *self, const GpRecentEntry *call,
    const gchar *category, guint64 end_ns)
{
  GpChromeSlice slice = {
    .start = call->point,
    .duration_ns = end_ns - MIN (call->point.time_ns, end_ns),
    .quoted_name = name_of (self, call->key.channel)->quoted,
    .category = category,
    .packet = call->key.timestamp,
  };

  gp_chrome_slice (self->chrome, &slice);
}

/* A sink's calls have no finish. */
static void
show_unfinished (const GpRecentEntry *half, gpointer user_data)
{
  if (half->state == HALF_STARTED)
    show_calculator_call (user_data, half, "process", half->point.time_ns);
}

/* Returns FALSE if there is nothing to show, yet or any more. */
static gboolean
join_halves (GpTimeline *self, GpRecentEntry *call, gboolean is_start)
{
  GpRecentEntry *half = gp_recent_get (self->halves, &call->key);

  if (is_start && half->state != HALF_STARTED) {
    half->point = call->point;
    half->state = HALF_STARTED;
  }
  if (is_start || half->state == HALF_FINISHED)
    return FALSE;
  if (half->state == HALF_STARTED)
    call->point = half->point;
  half->state = HALF_FINISHED;
  return TRUE;
}

static void
show_calculator_record (
    GpTimeline *self, const GpTraceRecord *record, const gchar *category)
{
  gint64 start_us = record->has_start ? record->start_us : record->finish_us;
  gint64 end_us = record->has_finish ? record->finish_us : record->start_us;
  GpChromePoint start =
      gp_tracks_thread_point (self->tracks, record->thread, to_ns (start_us));
  GpChromePoint end = gp_tracks_process_point (self->tracks, to_ns (end_us));
  GpRecentEntry call = { { record->input_timestamp, start.tid, record->node },
    start };
  gboolean whole = record->has_start && record->has_finish;

  if (whole || record->type != GP_EVENT_PROCESS ||
      join_halves (self, &call, record->has_start))
    show_calculator_call (self, &call, category, end.time_ns);
  else
    /* Perfetto keeps the file's order at equal times, and an arrow that comes
     * before its slice is tied to another. */
    call.point.time_ns++;

  follow_packets (
      self, record->inputs, record->n_inputs, &call.point, PACKET_ARRIVED);
  follow_packets (
      self, record->outputs, record->n_outputs, &call.point, PACKET_LEFT);
}

/* MediaPipe logs the size of an input queue only as it grows. */
static void
show_input_queue (GpTimeline *self, const GpTraceRecord *record)
{
  GpChromePoint point = gp_tracks_process_point (self->tracks,
      to_ns (record->has_start ? record->start_us : record->finish_us));

  for (guint i = 0; i < record->n_inputs; i++) {
    const gchar *stream = g_hash_table_lookup (
        self->stream_names, GUINT_TO_POINTER (record->inputs[i].stream));
    g_autofree gchar *name =
        g_strjoin (" ", name_of (self, record->node)->plain, stream, NULL);
    g_autofree gchar *quoted = gp_chrome_quote (name);

    gp_chrome_counter (
        self->chrome, &point, quoted, MAX (record->inputs[i].data, 0));
  }
}

static void
on_record (const GpTraceRecord *record, gpointer user_data)
{
  GpTimeline *self = user_data;

  if (!record->has_start && !record->has_finish)
    return;

  if (self->ours)
    show_element_record (self, record);
  else if (record->type == GP_EVENT_PROCESS)
    show_calculator_record (self, record, "process");
  else if (record->type == GP_EVENT_OPEN)
    show_calculator_record (self, record, "open");
  else if (record->type == GP_EVENT_CLOSE)
    show_calculator_record (self, record, "close");
  else if (record->type == GP_EVENT_PACKET_QUEUED && record->n_inputs > 0)
    show_input_queue (self, record);
}

static void
on_level (gint32 node, gint64 time_ns, guint64 buffers, gpointer user_data)
{
  GpTimeline *self = user_data;
  GpChromePoint point = gp_tracks_process_point (self->tracks, time_ns);

  gp_chrome_counter (
      self->chrome, &point, name_of (self, node)->quoted, buffers);
}

static void
on_span_frame (
    const gchar *name, gint64 start_ns, guint64 duration_ns, gpointer user_data)
{
  GpTimeline *self = user_data;
  GpChromePoint start = gp_tracks_process_point (self->tracks, start_ns);
  /* An inference element's span has the name of the element's own slices. */
  g_autofree gchar *title = g_strconcat ("span ", name, NULL);
  g_autofree gchar *quoted = gp_chrome_quote (title);

  gp_chrome_async_slice (self->chrome, &start, duration_ns, quoted);
}

GpTimeline *
gp_timeline_new (FILE *out)
{
  GpTimeline *self = g_new0 (GpTimeline, 1);

  self->chrome = gp_chrome_new (out);
  self->tracks = gp_tracks_new ();
  self->node_names = g_hash_table_new_full (NULL, NULL, NULL, name_free);
  self->stream_names = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->packets = gp_recent_new (NULL, NULL);
  self->halves = gp_recent_new (show_unfinished, self);
  return self;
}

void
gp_timeline_free (GpTimeline *self)
{
  gp_recent_free (self->halves);
  gp_recent_free (self->packets);
  g_hash_table_unref (self->stream_names);
  g_hash_table_unref (self->node_names);
  gp_tracks_free (self->tracks);
  gp_chrome_free (self->chrome);
  g_free (self);
}

gboolean
gp_timeline_add_trace (
    GpTimeline *self, const guint8 *data, gsize size, gboolean foreign)
{
  static const GpTraceVisitor visitor = {
    .node_name = on_node_name,
    .stream_name = on_stream_name,
    .header = on_header,
    .record = on_record,
    .level = on_level,
    .span_frame = on_span_frame,
  };

  self->ours = !foreign;
  return gp_trace_read (data, size, &visitor, self);
}

void
gp_timeline_end_file (GpTimeline *self)
{
  gp_recent_forget_all (self->halves);
  g_hash_table_remove_all (self->node_names);
  g_hash_table_remove_all (self->stream_names);
}

gboolean
gp_timeline_finish (GpTimeline *self)
{
  gp_tracks_write_names (self->tracks, self->chrome);
  return gp_chrome_finish (self->chrome);
}
