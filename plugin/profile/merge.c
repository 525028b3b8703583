/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Adds one profile to another, part by part. */

#include "profile/parts.h"
#include "profile/query.h"

/* Up to this many parts, searching is quicker than making a table. */
#define MAX_SEARCHED 8

/* Finds the parts of an array by their key, while the array grows. */
typedef struct {
  gconstpointer parts;
  const gchar *(*key_at) (gconstpointer parts, guint index);
  /* Key to index + 1, for the first n_indexed parts; made when needed. */
  GHashTable *index;
  guint n_indexed;
} Finder;

static void
finder_clear (Finder *self)
{
  g_clear_pointer (&self->index, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Finder, finder_clear)

static gboolean
has_key (const Finder *self, guint index, const gchar *key)
{
  const gchar *own = self->key_at (self->parts, index);

  return own == key || g_strcmp0 (own, key) == 0;
}

/* Returns the index of @key among @length parts, or @length. It is nearly
 * always at @likely, since a pipeline's profiles list its parts alike. */
static guint
find (Finder *self, guint length, guint likely, const gchar *key)
{
  if (likely < length && has_key (self, likely, key))
    return likely;

  if (length <= MAX_SEARCHED || !key) {
    guint i = 0;

    while (i < length && !has_key (self, i, key))
      i++;
    return i;
  }

  if (!self->index)
    self->index = g_hash_table_new (g_str_hash, g_str_equal);
  while (self->n_indexed < length) {
    const gchar *own = self->key_at (self->parts, self->n_indexed++);

    if (own)
      g_hash_table_insert (
          self->index, (gpointer) own, GUINT_TO_POINTER (self->n_indexed));
  }

  guint found = GPOINTER_TO_UINT (g_hash_table_lookup (self->index, key));

  return found ? found - 1 : length;
}

static const gchar *
pad_key (gconstpointer pads, guint index)
{
  return g_array_index ((const GArray *) pads, GpPad, index).name;
}

static const gchar *
origin_key (gconstpointer origins, guint index)
{
  return g_array_index ((const GArray *) origins, GpOrigin, index).source;
}

static const gchar *
end_key (gconstpointer ends, guint index)
{
  return g_array_index ((const GArray *) ends, GpSpanEnd, index).name;
}

static const gchar *
element_key (gconstpointer profile, guint index)
{
  return gp_profile_element (profile, index)->path;
}

static const gchar *
span_key (gconstpointer spans, guint index)
{
  const GpSpan *span = g_ptr_array_index ((const GPtrArray *) spans, index);

  return span->name;
}

void
gp_flow_add (GpFlow *self, const GpFlow *later)
{
  self->buffers += later->buffers;
  self->bytes += later->bytes;
  self->flow_buffers += later->flow_buffers;
  self->flow_bytes += later->flow_bytes;
  self->flow_ns += later->flow_ns;
}

void
gp_thread_time_add (GpThreadTime *self, const GpThreadTime *later)
{
  self->work_ns += later->work_ns;
  self->cpu_ns += later->cpu_ns;
  self->blocked_ns += later->blocked_ns;
  self->paced_ns += later->paced_ns;
  self->idle_ns += later->idle_ns;
  self->starved_ns += later->starved_ns;
}

void
gp_pad_add (GpPad *self, const GpPad *later)
{
  gp_flow_add (&self->flow, &later->flow);
  gp_thread_time_add (&self->time, &later->time);
}

/* A pad loses its caps and link when the pipeline stops or its branch is taken
 * out. Those that its buffers went by are kept. */
static void
describe_pad (GpPad *self, const GpPad *later)
{
  const GpPadFlags link_flags = GP_PAD_LINKED | GP_PAD_EXTERNAL;

  self->id = later->id;
  if (later->caps)
    gp_string_set (&self->caps, later->caps);
  if (later->thread)
    self->thread = later->thread;

  if (self->flow.buffers > 0 && !later->next_element &&
      !(later->flags & link_flags)) {
    self->flags = later->flags | (self->flags & link_flags);
    return;
  }
  self->flags = later->flags;
  gp_string_set (&self->next_element, later->next_element);
  gp_string_set (&self->next_pad, later->next_pad);
}

static void
merge_pads (GpElement *self, const GpElement *later, gboolean describe)
{
  g_auto (Finder) finder = { self->pads, pad_key };

  for (guint i = 0; describe && i < self->pads->len; i++)
    gp_element_pad (self, i)->flags |= GP_PAD_GONE;

  for (guint i = 0; i < later->pads->len; i++) {
    const GpPad *from = gp_element_pad (later, i);
    guint index = find (&finder, self->pads->len, i, from->name);
    gboolean is_new = index == self->pads->len;

    if (is_new)
      gp_string_set (&gp_element_add_pad (self)->name, from->name);

    GpPad *pad = gp_element_pad (self, index);
    gboolean replaced =
        (from->flags & GP_PAD_GONE) && !(pad->flags & GP_PAD_GONE);

    if (is_new || (describe && !replaced))
      describe_pad (pad, from);
    gp_pad_add (pad, from);
  }
}

void
gp_origin_add (GpOrigin *self, const GpOrigin *later)
{
  self->frames += later->frames;
  gp_distribution_merge (&self->latency, &later->latency);
}

static void
merge_origins (GArray *origins, const GArray *later)
{
  g_auto (Finder) finder = { origins, origin_key };

  for (guint i = 0; i < later->len; i++) {
    const GpOrigin *from = &g_array_index (later, GpOrigin, i);
    guint index = find (&finder, origins->len, i, from->source);

    if (index == origins->len) {
      g_array_set_size (origins, index + 1);
      gp_string_set (
          &g_array_index (origins, GpOrigin, index).source, from->source);
    }
    gp_origin_add (&g_array_index (origins, GpOrigin, index), from);
  }
}

static void
merge_queue (GpQueue *self, const GpQueue *later)
{
  gp_moments_merge (&self->buffers, &later->buffers);
  gp_moments_merge (&self->bytes, &later->bytes);
  gp_moments_merge (&self->time_ns, &later->time_ns);
  self->full_ns += later->full_ns;
  self->empty_ns += later->empty_ns;
  self->limit_buffers = later->limit_buffers;
  self->limit_bytes = later->limit_bytes;
  self->limit_time_ns = later->limit_time_ns;
  self->last_buffers = later->last_buffers;
  self->last_full = later->last_full;
}

void
gp_element_add (GpElement *self, const GpElement *later)
{
  self->running_ns += later->running_ns;
  self->dropped += later->dropped;
  self->forgotten += later->forgotten;
  for (guint i = 0; i < GP_N_MATCHES; i++)
    self->matches[i] += later->matches[i];
  gp_distribution_merge (&self->time, &later->time);
  self->time_cpu_ns += later->time_cpu_ns;
  gp_distribution_merge (&self->latency, &later->latency);
  gp_distribution_merge (&self->input_latency, &later->input_latency);
  gp_moments_merge (&self->fps, &later->fps);

  if (later->queue) {
    if (!self->queue)
      self->queue = g_new0 (GpQueue, 1);
    merge_queue (self->queue, later->queue);
  }

  if (later->origins && later->origins->len > 0) {
    if (!self->origins)
      gp_string_set (&gp_element_add_origin (self)->source,
          g_array_index (later->origins, GpOrigin, 0).source);
    merge_origins (self->origins, later->origins);
  }
}

static void
merge_element (GpElement *self, const GpElement *later, gboolean replaced)
{
  if (!replaced) {
    self->id = later->id;
    self->flags = later->flags;
    self->in_flight = later->in_flight;
    gp_string_set (&self->name, later->name);
    gp_string_set (&self->factory, later->factory);
    gp_string_set (&self->parent, later->parent);
  }
  merge_pads (self, later, !replaced);
  gp_element_add (self, later);
}

/* An element that left may be in a folded row instead of its own, and then only
 * its absence tells that it is gone. */
static void
mark_absent_as_gone (GpProfile *self, const gboolean *present)
{
  for (guint i = 0; i < self->elements->len; i++) {
    if (!present[i])
      gp_profile_element (self, i)->flags |= GP_ELEMENT_GONE;
  }
}

static void
merge_elements (GpProfile *self, const GpProfile *later)
{
  g_auto (Finder) finder = { self, element_key };
  guint likely = 0;
  GpElementFlags all_flags = 0;
  /* By index in @self: @later has it, and not as gone. One profile may hold an
   * element that left and the newer one that took its path, in either order. It
   * may also hold one element twice: as it lost its pads, and as it left. */
  gboolean *present =
      g_new0 (gboolean, self->elements->len + later->elements->len);

  for (guint i = 0; i < later->elements->len; i++) {
    const GpElement *from = gp_profile_element (later, i);
    guint index = find (&finder, self->elements->len, likely, from->path);
    gboolean is_gone = (from->flags & GP_ELEMENT_GONE) != 0;

    if (index == self->elements->len)
      gp_string_set (&gp_profile_add_element (self)->path, from->path);

    GpElement *element = gp_profile_element (self, index);
    gboolean replaced = is_gone && present[index] && element->id != from->id;

    merge_element (element, from, replaced);
    present[index] = replaced || !is_gone;
    all_flags |= from->flags;
    likely = index + 1;
  }
  if (all_flags & GP_ELEMENT_FOLDED)
    mark_absent_as_gone (self, present);
  g_free (present);
}

static void
copy_paths (GPtrArray *paths, const GPtrArray *later)
{
  g_ptr_array_set_size (paths, 0);
  for (guint i = 0; i < later->len; i++)
    g_ptr_array_add (
        paths, g_ref_string_acquire (g_ptr_array_index (later, i)));
}

void
gp_span_add (GpSpan *self, const GpSpan *later)
{
  g_auto (Finder) finder = { self->ends, end_key };

  gp_flow_add (&self->flow, &later->flow);
  gp_distribution_merge (&self->latency, &later->latency);
  self->incomplete += later->incomplete;
  self->lifetime_ns += later->lifetime_ns;
  self->busy_ns += later->busy_ns;
  self->gaps += later->gaps;
  self->in_flight_max = MAX (self->in_flight_max, later->in_flight_max);
  self->started += later->started;
  self->batches += later->batches;
  merge_origins (self->origins, later->origins);

  for (guint i = 0; i < later->ends->len; i++) {
    const GpSpanEnd *from = &g_array_index (later->ends, GpSpanEnd, i);
    guint index = find (&finder, self->ends->len, i, from->name);

    if (index == self->ends->len)
      gp_string_set (&gp_span_add_end (self)->name, from->name);
    gp_distribution_merge (
        &g_array_index (self->ends, GpSpanEnd, index).latency, &from->latency);
  }
}

static void
merge_spans (GpProfile *self, const GpProfile *later)
{
  g_auto (Finder) finder = { self->spans, span_key };

  for (guint i = 0; i < later->spans->len; i++) {
    const GpSpan *from = g_ptr_array_index (later->spans, i);
    guint index = find (&finder, self->spans->len, i, from->name);

    if (index == self->spans->len)
      gp_string_set (&gp_profile_add_span (self)->name, from->name);

    GpSpan *span = g_ptr_array_index (self->spans, index);

    gp_string_set (&span->from, from->from);
    copy_paths (span->to, from->to);
    span->metered = from->metered;
    gp_span_add (span, from);
  }
}

static void
copy_stall (GpStall *self, const GpStall *later)
{
  self->still_ns = later->still_ns;
  self->prerolling = later->prerolling;
  copy_paths (self->waiting_sinks, later->waiting_sinks);

  for (guint i = 0; i < later->threads->len; i++) {
    const GpStuckThread *from =
        &g_array_index (later->threads, GpStuckThread, i);
    GpStuckThread *thread = gp_stall_add_thread (self);

    thread->thread = from->thread;
    thread->inside_ns = from->inside_ns;
    gp_string_set (&thread->driver, from->driver);
    gp_string_set (&thread->element, from->element);
    gp_string_set (&thread->pad, from->pad);
  }
}

void
gp_profile_merge (GpProfile *self, const GpProfile *later)
{
  gp_string_set (&self->emitter, later->emitter);
  self->sequence = later->sequence;
  self->final = later->final;
  self->graph_version = later->graph_version;
  self->cores = later->cores;

  g_clear_pointer (&self->stall, gp_stall_free);
  if (later->stall)
    copy_stall (gp_profile_add_stall (self), later->stall);

  /* A start of 0 is that of a profile that covers nothing yet. */
  if (self->start_time_us == 0 ||
      (later->start_time_us != 0 && later->start_time_us < self->start_time_us))
    self->start_time_us = later->start_time_us;
  self->end_time_us = MAX (self->end_time_us, later->end_time_us);
  self->running_ns += later->running_ns;
  self->process_cpu_ns += later->process_cpu_ns;
  self->trace_dropped += later->trace_dropped;
  gp_profile_add_trace (self, later->trace);

  merge_elements (self, later);
  merge_spans (self, later);
}

GpProfile *
gp_profile_copy (const GpProfile *self)
{
  GpProfile *copy = gp_profile_new (NULL);

  gp_string_set (&copy->pipeline, self->pipeline);
  gp_profile_merge (copy, self);
  return copy;
}
