/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/unpack.h"

#include <string.h>

#include "profile/query.h"
#include "wire/description.h"

/* Longer text is cut, since a view may repeat it many times. */
#define MAX_TEXT_BYTES 65536
/* Far above any real sum, and far enough below infinity to add and square. */
#define MAX_SUM 1e100
/* The end of the year 9999. */
#define MAX_TIME_US G_GINT64_CONSTANT (253402300799000000)

/* Pad and Span each have these fields. */
#define FLOW_OF(in) \
  ((GpFlow){ (in)->buffers, (in)->bytes, (in)->flow_buffers, (in)->flow_bytes, \
      (in)->flow_ns })

static gchar *
unpack_text (const gchar *text)
{
  if (!text)
    return NULL;

  gssize length = (gssize) strnlen (text, MAX_TEXT_BYTES);

  if (g_utf8_validate (text, length, NULL))
    return g_ref_string_new_len (text, length);

  g_autofree gchar *valid = g_utf8_make_valid (text, length);

  return g_ref_string_new (valid);
}

static gchar *
unpack_name (const gchar *name)
{
  return unpack_text (name ? name : "unnamed");
}

static GpElement *
add_element (GpProfile *description, const gchar *name, const gchar *factory,
    const gchar *path, const gchar *parent)
{
  GpElement *element = gp_profile_add_element (description);

  element->name = unpack_name (name);
  element->factory = unpack_name (factory);
  element->path = unpack_name (path);
  element->parent = unpack_text (parent);
  /* This rules out a bin that is inside itself. */
  if (parent && strlen (element->parent) >= strlen (element->path))
    g_clear_pointer (&element->parent, g_ref_string_release);
  return element;
}

static void
describe_from_graph (
    GpProfile *description, const Graphprofile__ElementDescription *in)
{
  GpElement *element =
      add_element (description, in->name, in->factory, in->path, in->parent);

  element->id = in->id;
  for (gsize i = 0; i < in->n_pads; i++) {
    GpPad *pad = gp_element_add_pad (element);

    pad->id = in->pads[i]->id;
    pad->name = unpack_name (in->pads[i]->name);
    pad->caps = unpack_text (in->pads[i]->caps);
    pad->next_element = unpack_text (in->pads[i]->next_element);
    pad->next_pad = unpack_text (in->pads[i]->next_pad);
  }
}

static void
describe_from_names (GpProfile *description, const Graphprofile__Element *in)
{
  GpElement *element =
      add_element (description, in->name, in->factory, in->path, in->parent);

  for (gsize i = 0; i < in->n_pads; i++)
    gp_element_add_pad (element)->name = unpack_name (in->pads[i]->name);
}

GpProfile *
gp_unpack_description (const Graphprofile__PipelineProfile *message)
{
  const Graphprofile__Graph *graph = message->graph;

  if (!graph && message->n_elements > 0 && !message->elements[0]->path)
    return NULL;

  GpProfile *description = gp_profile_new (NULL);

  description->pipeline = unpack_name (message->pipeline);
  description->emitter = unpack_text (message->emitter);
  for (gsize i = 0; graph && i < graph->n_elements; i++)
    describe_from_graph (description, graph->elements[i]);
  for (gsize i = 0; !graph && i < message->n_elements; i++)
    describe_from_names (description, message->elements[i]);
  return description;
}

/* NAN is not. */
static gboolean
is_possible (gdouble value)
{
  return value >= 0 && value <= MAX_SUM;
}

static gboolean
unpack_distribution (GpDistribution *self, const Graphprofile__Distribution *in)
{
  if (!in || in->count == 0)
    return TRUE;
  if (!is_possible (in->total_ns) || !is_possible (in->squares) ||
      in->n_bucket_steps != in->n_bucket_counts ||
      in->n_bucket_steps > GP_N_BUCKETS)
    return FALSE;

  *self = (GpDistribution){
    .count = in->count,
    .total_ns = in->total_ns,
    .squares = in->squares,
    .min_ns = in->min_ns,
    .max_ns = in->max_ns,
    .buckets = g_new (GpBucket, in->n_bucket_steps),
    .n_buckets = in->n_bucket_steps,
  };

  guint64 bucket = 0;

  for (gsize i = 0; i < in->n_bucket_steps; i++) {
    if (i > 0 && in->bucket_steps[i] == 0)
      return FALSE;
    bucket += in->bucket_steps[i];
    self->buckets[i] = (GpBucket){ bucket, in->bucket_counts[i] };
  }
  return bucket < GP_N_BUCKETS;
}

static gboolean
unpack_moments (GpMoments *self, const Graphprofile__Moments *in)
{
  if (!in || in->count == 0)
    return TRUE;

  *self = (GpMoments){ in->count, in->weight, in->total, in->squares, in->min,
    in->max };
  return is_possible (in->weight) && is_possible (in->total) &&
      is_possible (in->squares) && is_possible (in->min) &&
      is_possible (in->max);
}

static gboolean
unpack_queue (GpElement *element, const Graphprofile__Queue *in)
{
  if (!in)
    return TRUE;

  GpQueue *self = element->queue = g_new0 (GpQueue, 1);

  self->full_ns = in->full_ns;
  self->empty_ns = in->empty_ns;
  self->limit_buffers = in->limit_buffers;
  self->limit_bytes = in->limit_bytes;
  self->limit_time_ns = in->limit_time_ns;
  self->last_buffers = in->last_buffers;
  self->last_full = in->last_full;
  return unpack_moments (&self->buffers, in->buffers) &&
      unpack_moments (&self->bytes, in->bytes) &&
      unpack_moments (&self->time_ns, in->time_ns);
}

static gboolean
unpack_origin (GpOrigin *self, const Graphprofile__Origin *in)
{
  self->source = unpack_name (in->source);
  self->frames = in->frames;
  return unpack_distribution (&self->latency, in->latency);
}

static void
unpack_pad (GpPad *self, const Graphprofile__Pad *in)
{
  self->flags = in->flags;
  self->thread = in->thread;
  self->flow = FLOW_OF (in);
  self->time = (GpThreadTime){
    .work_ns = in->work_ns,
    .cpu_ns = in->cpu_ns,
    .blocked_ns = in->blocked_ns,
    .paced_ns = in->paced_ns,
    .idle_ns = in->idle_ns,
    .starved_ns = in->starved_ns,
  };
}

static gboolean
unpack_element (GpElement *self, const Graphprofile__Element *in)
{
  if (in->n_pads != self->pads->len)
    return FALSE;

  self->flags = in->flags;
  self->running_ns = in->running_ns;
  self->dropped = in->dropped;
  self->forgotten = in->forgotten;
  self->in_flight = in->in_flight;
  self->time_cpu_ns = in->time_cpu_ns;
  for (gsize i = 0; i < MIN (in->n_matches, GP_N_MATCHES); i++)
    self->matches[i] = in->matches[i];
  for (guint i = 0; i < self->pads->len; i++)
    unpack_pad (gp_element_pad (self, i), in->pads[i]);

  for (gsize i = 0; i < in->n_origins; i++) {
    if (!unpack_origin (gp_element_add_origin (self), in->origins[i]))
      return FALSE;
  }
  return unpack_distribution (&self->time, in->time) &&
      unpack_distribution (&self->latency, in->latency) &&
      unpack_distribution (&self->input_latency, in->input_latency) &&
      unpack_moments (&self->fps, in->fps) && unpack_queue (self, in->queue);
}

static void
unpack_paths (GPtrArray *paths, gchar *const *in, gsize count)
{
  for (gsize i = 0; i < count; i++)
    g_ptr_array_add (paths, unpack_name (in[i]));
}

static gboolean
unpack_span (GpSpan *self, const Graphprofile__Span *in)
{
  self->name = unpack_name (in->name);
  self->from = unpack_text (in->from);
  unpack_paths (self->to, in->to, in->n_to);
  self->metered = in->metered;
  self->flow = FLOW_OF (in);
  self->incomplete = in->incomplete;
  self->lifetime_ns = in->lifetime_ns;
  self->busy_ns = in->busy_ns;
  self->gaps = in->gaps;
  self->in_flight_max = in->in_flight_max;
  self->started = in->started;
  self->batches = in->batches;

  for (gsize i = 0; i < in->n_ends; i++) {
    GpSpanEnd *end = gp_span_add_end (self);

    end->name = unpack_name (in->ends[i]->name);
    if (!unpack_distribution (&end->latency, in->ends[i]->latency))
      return FALSE;
  }
  for (gsize i = 0; i < in->n_origins; i++) {
    if (!unpack_origin (gp_span_add_origin (self), in->origins[i]))
      return FALSE;
  }
  return unpack_distribution (&self->latency, in->latency);
}

static void
unpack_stall (GpStall *self, const Graphprofile__Stall *in)
{
  self->still_ns = in->still_ns;
  self->prerolling = in->prerolling;
  unpack_paths (self->waiting_sinks, in->waiting_sinks, in->n_waiting_sinks);

  for (gsize i = 0; i < in->n_threads; i++) {
    GpStuckThread *thread = gp_stall_add_thread (self);

    thread->thread = in->threads[i]->thread;
    thread->driver = unpack_text (in->threads[i]->driver);
    thread->element = unpack_text (in->threads[i]->element);
    thread->pad = unpack_text (in->threads[i]->pad);
    thread->inside_ns = in->threads[i]->inside_ns;
  }
}

GpProfile *
gp_unpack_profile (
    const Graphprofile__PipelineProfile *message, const GpProfile *description)
{
  if (message->n_elements != description->elements->len)
    return NULL;

  g_autoptr (GpProfile) self = gp_description_copy (description);

  self->sequence = message->sequence;
  self->final = message->final;
  self->graph_version = message->graph_version;
  self->cores = message->cores;
  self->start_time_us = CLAMP (message->start_time_us, 0, MAX_TIME_US);
  self->end_time_us = CLAMP (message->end_time_us, 0, MAX_TIME_US);
  self->running_ns = message->running_ns;
  self->process_cpu_ns = message->process_cpu_ns;
  self->trace_dropped = message->trace_dropped;
  if (message->stall)
    unpack_stall (gp_profile_add_stall (self), message->stall);

  for (guint i = 0; i < self->elements->len; i++) {
    if (!unpack_element (gp_profile_element (self, i), message->elements[i]))
      return NULL;
  }
  for (gsize i = 0; i < message->n_spans; i++) {
    if (!unpack_span (gp_profile_add_span (self), message->spans[i]))
      return NULL;
  }
  return g_steal_pointer (&self);
}
