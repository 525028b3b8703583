/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/spans.h"

#include <string.h>

#include "base/clock.h"
#include "base/notice.h"
#include "measure/node.h"
#include "measure/roster.h"
#include "measure/span-check.h"
#include "measure/taps.h"
#include "profile/parts.h"
#include "profile/query.h"

/* Elements may still be on their way, as in a decodebin, for this long after
 * the start. */
#define CHECK_AFTER_NS (2 * GST_SECOND)

typedef struct {
  gchar *name;
  /* As typed; for a marker or an inference element, paths. */
  gchar *from;
  GPtrArray *to;
  /* It is one element or bin, with an end at each linked source pad. */
  gboolean is_inference;
  guint64 open_channels;
  /* Whether it has worked, or has been told why it cannot. */
  gboolean checked;
  GpSpanCounter *counter;
  /* Set when it is traced, for the tracker's listener. */
  GpRecorder *recorder;
  const gchar *interned_name;
  guint32 element;
} Span;

struct _GpSpans {
  /* Guards the rest. */
  GMutex lock;
  GPtrArray *spans;
  /* Globs, and those of them that have matched nothing so far. */
  GPtrArray *globs;
  GHashTable *idle_globs;
  guint64 running_ns;
};

static void
span_free (gpointer data)
{
  Span *self = data;

  gp_tracker_set_listener (self->counter->tracker, NULL, NULL);
  gp_span_counter_unref (self->counter);
  g_ptr_array_unref (self->to);
  g_free (self->from);
  g_ref_string_release (self->name);
  g_free (self);
}

GpSpans *
gp_spans_new (void)
{
  GpSpans *self = g_new0 (GpSpans, 1);

  g_mutex_init (&self->lock);
  self->spans = g_ptr_array_new_with_free_func (span_free);
  self->globs = g_ptr_array_new_with_free_func (g_free);
  self->idle_globs = g_hash_table_new (NULL, NULL);
  return self;
}

void
gp_spans_free (GpSpans *self)
{
  g_hash_table_unref (self->idle_globs);
  g_ptr_array_unref (self->globs);
  g_ptr_array_unref (self->spans);
  g_mutex_clear (&self->lock);
  g_free (self);
}

void
gp_spans_clear (GpSpans *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_hash_table_remove_all (self->idle_globs);
  g_ptr_array_set_size (self->globs, 0);
  g_ptr_array_set_size (self->spans, 0);
  self->running_ns = 0;
}

static Span *
find_span_locked (const GpSpans *self, const gchar *name)
{
  for (guint i = 0; i < self->spans->len; i++) {
    Span *span = g_ptr_array_index (self->spans, i);

    if (g_str_equal (span->name, name))
      return span;
  }
  return NULL;
}

static Span *
ensure_span_locked (GpSpans *self, const gchar *name)
{
  Span *span = find_span_locked (self, name);

  if (span == NULL) {
    span = g_new0 (Span, 1);
    span->name = g_ref_string_new (name);
    span->to = g_ptr_array_new_with_free_func (g_free);
    span->counter = gp_span_counter_new ();
    g_ptr_array_add (self->spans, span);
  }
  return span;
}

/* An end is shown by its name, without the path that a marker is known by. */
static gint
open_end (Span *span, const gchar *typed)
{
  const gchar *name = typed[0] == '/' ? strrchr (typed, '/') + 1 : typed;

  for (guint i = 0; i < span->to->len; i++) {
    const gchar *other = g_ptr_array_index (span->to, i);

    if (g_str_equal (other, typed))
      break;
    if (gp_path_is_named (other, name))
      name = typed;
  }
  return gp_tracker_open_channel (span->counter->tracker, name);
}

/* Either of @from and @to may be NULL. */
static void
extend_span (GpMeasurement *measurement, const gchar *name, const gchar *from,
    const gchar *const *to)
{
  g_mutex_lock (&measurement->spans->lock);
  Span *span = ensure_span_locked (measurement->spans, name);

  if (from != NULL && span->from == NULL)
    span->from = g_strdup (from);
  for (; to != NULL && *to != NULL; to++) {
    if (g_ptr_array_find_with_equal_func (span->to, *to, g_str_equal, NULL))
      continue;
    if (open_end (span, *to) >= 0)
      g_ptr_array_add (span->to, g_strdup (*to));
    else
      gp_notice ("span \"%s\": \"%s\" is left out, since a span has at most %d "
                 "ends",
          name, *to, GP_TRACKER_MAX_CHANNELS);
  }
  g_mutex_unlock (&measurement->spans->lock);
  gp_roster_foreach (measurement, gp_node_make_stale);
}

void
gp_measurement_add_span (GpMeasurement *self, const gchar *name,
    const gchar *from, const gchar *const *to)
{
  extend_span (self, name, from, to);
}

void
gp_measurement_mark_span_start (
    GpMeasurement *self, const gchar *name, GstElement *element)
{
  g_autoptr (GpNode) node = gp_node_of (element);

  extend_span (self, name, node->path, NULL);
}

void
gp_measurement_mark_span_end (
    GpMeasurement *self, const gchar *name, GstElement *element)
{
  g_autoptr (GpNode) node = gp_node_of (element);
  const gchar *const to[] = { node->path, NULL };

  extend_span (self, name, NULL, to);
}

void
gp_measurement_add_inference (GpMeasurement *self, const gchar *glob)
{
  GpSpans *spans = self->spans;

  g_mutex_lock (&spans->lock);
  if (!g_ptr_array_find_with_equal_func (
          spans->globs, glob, g_str_equal, NULL)) {
    gchar *copy = g_strdup (glob);

    g_ptr_array_add (spans->globs, copy);
    g_hash_table_add (spans->idle_globs, copy);
  }
  g_mutex_unlock (&spans->lock);
  gp_roster_foreach (self, gp_node_make_stale);
}

static gboolean
glob_matches (const gchar *glob, const gchar *name, const gchar *factory)
{
  return g_pattern_match_simple (glob, name) ||
      g_pattern_match_simple (glob, factory);
}

static gboolean
infers_locked (const GpSpans *self, const GpNode *node)
{
  for (guint i = 0; i < self->globs->len; i++) {
    if (glob_matches (
            g_ptr_array_index (self->globs, i), node->name, node->factory))
      return TRUE;
  }
  return (node->traits & GP_TRAIT_INFERENCE) != 0;
}

/* It takes the element's name or, if that is taken, its path in the pipeline.
 */
static Span *
ensure_inference_span_locked (GpSpans *self, const GpNode *node)
{
  const gchar *inner_path = strchr (node->path + 1, '/');
  const gchar *names[] = { node->name, inner_path ? inner_path + 1 : node->path,
    node->path };
  const gchar *free_name = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    Span *span = find_span_locked (self, names[i]);

    if (span != NULL && span->is_inference &&
        g_str_equal (span->from, node->path))
      return span;
    if (span == NULL && free_name == NULL)
      free_name = names[i];
  }
  if (free_name == NULL)
    return NULL;

  Span *span = ensure_span_locked (self, free_name);
  span->is_inference = span->checked = TRUE;
  span->from = g_strdup (node->path);
  g_ptr_array_add (span->to, g_strdup (node->path));
  return span;
}

static void
trace_frame (guint64 start_ns, guint64 end_ns, gpointer data)
{
  const Span *span = data;
  GpTraceEvent event = {
    .kind = GP_TRACE_SPAN_FRAME,
    .element = span->element,
    .start_ns = start_ns,
    .span_frame = { end_ns, span->interned_name },
  };

  gp_recorder_add (span->recorder, &event);
}

static void
add_start (GArray **taps, Span *span, const GpNode *node)
{
  GpRecorder *recorder = atomic_load (&node->measurement->recorder);

  if (recorder != NULL && span->recorder == NULL) {
    span->recorder = recorder;
    span->interned_name = g_intern_string (span->name);
    span->element = node->id;
    gp_tracker_set_listener (span->counter->tracker, trace_frame, span);
  }
  gp_taps_add (taps, GP_TAP_START, span->counter, 0);
}

/* What an element's pads allow; found before any lock is taken. */
typedef struct {
  const GpPort *port;
  gboolean starts;
  gboolean ends;
  GpTapKind end_kind;
  /* The names of the pads at which an inference element's frames end. */
  GPtrArray *outlets;
} Place;

static void
add_end (GArray **taps, const Place *place, Span *span, gint channel)
{
  gboolean is_last = place->end_kind == GP_TAP_END && span->to->len == 1;

  if (channel >= 0)
    gp_taps_add (taps, is_last ? GP_TAP_LAST_END : place->end_kind,
        span->counter, (guint) channel);
}

static void
await_outlets (Span *span, const GPtrArray *outlets)
{
  GpTracker *tracker = span->counter->tracker;
  guint64 open = 0;

  for (guint i = 0; i < outlets->len; i++) {
    gint channel =
        gp_tracker_open_channel (tracker, g_ptr_array_index (outlets, i));

    open |= channel >= 0 ? G_GUINT64_CONSTANT (1) << channel : 0;
  }
  for (guint64 lost = span->open_channels & ~open; lost != 0; lost &= lost - 1)
    gp_tracker_close_channel (tracker, __builtin_ctzll (lost));
  span->open_channels = open;
}

static void
add_inference_taps (GArray **taps, const Place *place, Span *span)
{
  const GpPort *port = place->port;

  await_outlets (span, place->outlets);
  if (place->starts)
    add_start (taps, span, port->node);
  if (place->ends &&
      g_ptr_array_find_with_equal_func (
          place->outlets, port->name, g_str_equal, NULL))
    add_end (taps, place, span,
        gp_tracker_open_channel (span->counter->tracker, port->name));
}

static void
add_named_taps (GArray **taps, const Place *place, Span *span)
{
  const GpNode *node = place->port->node;

  if (place->starts && span->from && gp_path_is_named (node->path, span->from))
    add_start (taps, span, node);
  for (guint i = 0; place->ends && i < span->to->len; i++) {
    const gchar *end = g_ptr_array_index (span->to, i);

    if (gp_path_is_named (node->path, end))
      add_end (taps, place, span, open_end (span, end));
  }
}

static gboolean
list_outlet (GstElement *element, GstPad *pad, gpointer outlets)
{
  if (gst_pad_is_linked (pad))
    g_ptr_array_add (outlets, gst_pad_get_name (pad));
  return TRUE;
}

static gboolean
is_inference (GpSpans *self, const GpNode *node)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return infers_locked (self, node);
}

static GArray *
find_taps (GpSpans *self, const GpPort *port, GstElement *element)
{
  gboolean is_sink = element->numsrcpads == 0 &&
      GST_OBJECT_FLAG_IS_SET (element, GST_ELEMENT_FLAG_SINK);
  gboolean infers = element->numsinkpads > 0 && is_inference (self, port->node);
  g_autoptr (GPtrArray) outlets = g_ptr_array_new_with_free_func (g_free);
  Place place = {
    .port = port,
    .starts = !port->is_source || element->numsinkpads == 0,
    .ends = port->is_source || is_sink,
    .end_kind = is_sink ? GP_TAP_END_AT_RETURN : GP_TAP_END,
    .outlets = outlets,
  };
  GArray *taps = NULL;

  if (infers && is_sink)
    gst_element_foreach_sink_pad (element, list_outlet, outlets);
  else if (infers)
    gst_element_foreach_src_pad (element, list_outlet, outlets);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Span *own = infers ? ensure_inference_span_locked (self, port->node) : NULL;
  if (own != NULL)
    add_inference_taps (&taps, &place, own);
  for (guint i = 0; i < self->spans->len; i++) {
    Span *span = g_ptr_array_index (self->spans, i);

    if (!span->is_inference)
      add_named_taps (&taps, &place, span);
  }
  return taps;
}

void
gp_spans_place_taps (GpPort *port, GstElement *element)
{
  GpNode *node = port->node;
  GArray *taps = port->role != GP_PORT_OUTSIDE
      ? find_taps (node->measurement->spans, port, element)
      : NULL;

  gp_lock (&node->lock);
  g_autoptr (GArray) old = port->taps;
  port->taps = taps;
  gp_unlock (&node->lock);
}

void
gp_spans_skip (GpSpans *self, guint64 from_ns, guint64 to_ns)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  for (guint i = 0; i < self->spans->len; i++) {
    const Span *span = g_ptr_array_index (self->spans, i);

    gp_tracker_skip (span->counter->tracker, from_ns, to_ns);
  }
}

static void
take_counts (
    GpMeasurement *measurement, GpSpanCounter *counter, GpSpan *figures)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&measurement->lock);

  gp_lock (&counter->lock);
  figures->started = counter->started;
  figures->batches = counter->batches;
  counter->started = counter->batches = 0;
  for (guint i = 0; i < counter->sources->len; i++) {
    const GpFramesFrom *from =
        &g_array_index (counter->sources, GpFramesFrom, i);
    GpOrigin *origin = gp_span_add_origin (figures);

    origin->source = gp_roster_name_source_locked (measurement, from->source);
    origin->frames = from->frames;
  }
  g_array_set_size (counter->sources, 0);
  gp_unlock (&counter->lock);
}

static gchar *
resolve (const GpProfile *profile, const gchar *typed)
{
  const GpElement *element = gp_profile_find_named (profile, typed);

  return element ? g_ref_string_acquire (element->path)
                 : g_ref_string_new (typed);
}

static void
take_span (
    GpMeasurement *measurement, Span *span, gboolean final, GpProfile *profile)
{
  GpSpan *figures = gp_profile_add_span (profile);
  GpPauses *pauses = &measurement->pauses;

  gp_string_set (&figures->name, span->name);
  figures->from = resolve (profile, span->from);
  for (guint i = 0; i < span->to->len; i++)
    g_ptr_array_add (
        figures->to, resolve (profile, g_ptr_array_index (span->to, i)));

  /* No frame grows overdue in a pause. */
  gp_tracker_take (span->counter->tracker,
      gp_pauses_is_paused (pauses) ? 0 : gp_now_ns (), final, figures);
  take_counts (measurement, span->counter, figures);
  span->checked |= figures->latency.count > 0;
}

static void
check_globs_locked (GpSpans *self, gboolean due, const GpProfile *profile)
{
  GHashTableIter iter;
  gpointer glob;

  g_hash_table_iter_init (&iter, self->idle_globs);
  while (g_hash_table_iter_next (&iter, &glob, NULL)) {
    gboolean matched = FALSE;

    for (guint i = 0; i < profile->elements->len && !matched; i++) {
      const GpElement *element = gp_profile_element (profile, i);

      matched = glob_matches (glob, element->name, element->factory);
    }
    if (!matched && due)
      gp_notice ("inference: no element of %s matches \"%s\"",
          profile->pipeline, (const gchar *) glob);
    if (matched || due)
      g_hash_table_iter_remove (&iter);
  }
}

void
gp_spans_take (GpMeasurement *measurement, gboolean final, GpProfile *profile)
{
  GpSpans *self = measurement->spans;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->running_ns += profile->running_ns;
  gboolean due = final || self->running_ns >= CHECK_AFTER_NS;
  check_globs_locked (self, due, profile);

  for (guint i = 0; i < self->spans->len;) {
    Span *span = g_ptr_array_index (self->spans, i);
    const GpElement *start =
        span->from ? gp_profile_find_named (profile, span->from) : NULL;
    gboolean over =
        span->is_inference && (start == NULL || start->flags & GP_ELEMENT_GONE);

    if (start != NULL || over)
      take_span (measurement, span, final || over, profile);
    if (due && !span->checked)
      gp_span_check (profile, span->name, span->from, span->to);
    span->checked |= due;

    if (over)
      g_ptr_array_remove_index (self->spans, i);
    else
      i++;
  }
}
