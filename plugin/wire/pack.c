/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/pack.h"

#include "wire/record.h"

void
gp_pack_head (GpScribe *out, const GpProfile *profile, guint64 trace_left_out)
{
  gp_scribe_number (out, 1, GP_FORMAT_VERSION);
  gp_scribe_text (out, 2, profile->pipeline);
  gp_scribe_text (out, 3, profile->emitter);
  gp_scribe_number (out, 4, profile->sequence);
  gp_scribe_number (out, 5, profile->final);
  gp_scribe_number (out, 6, profile->graph_version);
  gp_scribe_number (out, 7, profile->cores);
  gp_scribe_number (out, 8, profile->start_time_us);
  gp_scribe_number (out, 9, profile->end_time_us);
  gp_scribe_number (out, 10, profile->running_ns);
  gp_scribe_number (out, 11, profile->process_cpu_ns);
  gp_scribe_number (out, 12, profile->trace_dropped + trace_left_out);
}

static void
describe_pad (
    GpScribe *out, guint field, const GpPad *pad, const GpLabels *labels)
{
  gsize start = gp_scribe_open (out, field);

  gp_scribe_number (out, 1, gp_labels_get (labels, pad)->id);
  gp_scribe_text (out, 2, pad->name);
  gp_scribe_text (out, 3, pad->caps);
  gp_scribe_text (out, 4, pad->next_element);
  gp_scribe_text (out, 5, pad->next_pad);
  gp_scribe_close (out, start);
}

static void
describe_element (GpScribe *out, guint field, const GpElement *element,
    const GpLabels *labels)
{
  gsize start = gp_scribe_open (out, field);

  gp_scribe_number (out, 1, gp_labels_get (labels, element)->id);
  gp_scribe_text (out, 2, element->name);
  gp_scribe_text (out, 3, element->factory);
  gp_scribe_text (out, 4, element->path);
  gp_scribe_text (out, 5, element->parent);
  for (guint i = 0; i < element->pads->len; i++)
    describe_pad (out, 6, gp_element_pad (element, i), labels);
  gp_scribe_close (out, start);
}

guint64
gp_pack_graph (
    GpScribe *out, const GpProfile *description, const GpLabels *labels)
{
  gsize start = gp_scribe_open (out, 14);

  for (guint i = 0; i < description->elements->len; i++)
    describe_element (out, 1, gp_profile_element (description, i), labels);

  g_autoptr (GBytes) graph =
      g_bytes_new_static (out->array->data + start, out->used - start);
  guint64 id = (guint64) g_bytes_get_size (graph) << 32 | g_bytes_hash (graph);

  gp_scribe_close (out, start);
  return id;
}

static void
pack_buckets (GpScribe *out, const GpBucket *buckets, guint count)
{
  gsize start = gp_scribe_open (out, 6);
  guint8 *at = gp_scribe_reserve (out, count * GP_MAX_VARINT_BYTES);

  for (guint i = 0; i < count; i++)
    at = gp_put_varint (
        at, buckets[i].bucket - (i > 0 ? buckets[i - 1].bucket : 0));
  gp_scribe_commit (out, at);
  gp_scribe_close (out, start);

  start = gp_scribe_open (out, 7);
  at = gp_scribe_reserve (out, count * GP_MAX_VARINT_BYTES);
  for (guint i = 0; i < count; i++)
    at = gp_put_varint (at, buckets[i].count);
  gp_scribe_commit (out, at);
  gp_scribe_close (out, start);
}

static void
pack_distribution (
    GpScribe *out, guint field, const GpDistribution *distribution)
{
  if (distribution->count == 0)
    return;

  gsize start = gp_scribe_open (out, field);

  gp_scribe_number (out, 1, distribution->count);
  gp_scribe_real (out, 2, distribution->total_ns);
  gp_scribe_real (out, 3, distribution->squares);
  gp_scribe_number (out, 4, distribution->min_ns);
  gp_scribe_number (out, 5, distribution->max_ns);
  pack_buckets (out, distribution->buckets, distribution->n_buckets);
  gp_scribe_close (out, start);
}

static void
pack_moments (GpScribe *out, guint field, const GpMoments *moments)
{
  if (moments->count == 0)
    return;

  gsize start = gp_scribe_open (out, field);

  gp_scribe_number (out, 1, moments->count);
  gp_scribe_real (out, 2, moments->weight);
  gp_scribe_real (out, 3, moments->total);
  gp_scribe_real (out, 4, moments->squares);
  gp_scribe_real (out, 5, moments->min);
  gp_scribe_real (out, 6, moments->max);
  gp_scribe_close (out, start);
}

static void
pack_queue (GpScribe *out, guint field, const GpQueue *queue)
{
  gsize start = gp_scribe_open (out, field);

  pack_moments (out, 1, &queue->buffers);
  pack_moments (out, 2, &queue->bytes);
  pack_moments (out, 3, &queue->time_ns);
  gp_scribe_number (out, 4, queue->full_ns);
  gp_scribe_number (out, 5, queue->empty_ns);
  gp_scribe_number (out, 6, queue->limit_buffers);
  gp_scribe_number (out, 7, queue->limit_bytes);
  gp_scribe_number (out, 8, queue->limit_time_ns);
  gp_scribe_number (out, 9, queue->last_buffers);
  gp_scribe_number (out, 10, queue->last_full);
  gp_scribe_close (out, start);
}

static void
pack_origins (GpScribe *out, guint field, const GArray *origins)
{
  for (guint i = 0; origins && i < origins->len; i++) {
    const GpOrigin *origin = &g_array_index (origins, GpOrigin, i);
    gsize start = gp_scribe_open (out, field);

    gp_scribe_text (out, 1, origin->source);
    gp_scribe_number (out, 2, origin->frames);
    pack_distribution (out, 3, &origin->latency);
    gp_scribe_close (out, start);
  }
}

/* Five fields, from @first on. */
static void
pack_flow (GpScribe *out, guint first, const GpFlow *flow)
{
  gp_scribe_number (out, first, flow->buffers);
  gp_scribe_number (out, first + 1, flow->bytes);
  gp_scribe_number (out, first + 2, flow->flow_buffers);
  gp_scribe_number (out, first + 3, flow->flow_bytes);
  gp_scribe_number (out, first + 4, flow->flow_ns);
}

static void
pack_pad (GpScribe *out, guint field, const GpPad *pad, gboolean with_names)
{
  gsize start = gp_scribe_open (out, field);

  gp_scribe_number (out, 1, pad->flags);
  gp_scribe_number (out, 2, pad->thread);
  pack_flow (out, 3, &pad->flow);
  gp_scribe_number (out, 8, pad->time.work_ns);
  gp_scribe_number (out, 9, pad->time.cpu_ns);
  gp_scribe_number (out, 10, pad->time.blocked_ns);
  gp_scribe_number (out, 11, pad->time.paced_ns);
  gp_scribe_number (out, 12, pad->time.idle_ns);
  gp_scribe_number (out, 13, pad->time.starved_ns);
  if (with_names)
    gp_scribe_text (out, 14, pad->name);
  gp_scribe_close (out, start);
}

static void
pack_matches (GpScribe *out, guint field, const guint64 *matches)
{
  guint count = GP_N_MATCHES;

  while (count > 0 && matches[count - 1] == 0)
    count--;
  if (count == 0)
    return;

  gsize start = gp_scribe_open (out, field);
  guint8 *at = gp_scribe_reserve (out, count * GP_MAX_VARINT_BYTES);

  for (guint i = 0; i < count; i++)
    at = gp_put_varint (at, matches[i]);
  gp_scribe_commit (out, at);
  gp_scribe_close (out, start);
}

static void
pack_element (
    GpScribe *out, guint field, const GpElement *element, gboolean with_names)
{
  gsize start = gp_scribe_open (out, field);

  gp_scribe_number (out, 1, element->flags);
  for (guint i = 0; i < element->pads->len; i++)
    pack_pad (out, 2, gp_element_pad (element, i), with_names);
  gp_scribe_number (out, 3, element->running_ns);
  gp_scribe_number (out, 4, element->dropped);
  gp_scribe_number (out, 5, element->forgotten);
  pack_matches (out, 6, element->matches);
  gp_scribe_number (out, 7, element->in_flight);
  pack_distribution (out, 8, &element->time);
  gp_scribe_number (out, 9, element->time_cpu_ns);
  pack_distribution (out, 10, &element->latency);
  pack_distribution (out, 11, &element->input_latency);
  pack_moments (out, 12, &element->fps);
  if (element->queue)
    pack_queue (out, 13, element->queue);
  pack_origins (out, 14, element->origins);
  if (with_names) {
    gp_scribe_text (out, 15, element->name);
    gp_scribe_text (out, 16, element->path);
    gp_scribe_text (out, 17, element->factory);
    gp_scribe_text (out, 18, element->parent);
  }
  gp_scribe_close (out, start);
}

static void
pack_span_end (GpScribe *out, guint field, const GpSpanEnd *end)
{
  gsize start = gp_scribe_open (out, field);

  gp_scribe_text (out, 1, end->name);
  pack_distribution (out, 2, &end->latency);
  gp_scribe_close (out, start);
}

static void
pack_span (GpScribe *out, guint field, const GpSpan *span)
{
  gsize start = gp_scribe_open (out, field);

  gp_scribe_text (out, 1, span->name);
  gp_scribe_text (out, 2, span->from);
  gp_scribe_texts (out, 3, span->to);
  gp_scribe_number (out, 4, span->metered);
  pack_flow (out, 5, &span->flow);
  pack_distribution (out, 10, &span->latency);
  for (guint i = 0; i < span->ends->len; i++)
    pack_span_end (out, 11, &g_array_index (span->ends, GpSpanEnd, i));
  gp_scribe_number (out, 12, span->incomplete);
  gp_scribe_number (out, 13, span->lifetime_ns);
  gp_scribe_number (out, 14, span->busy_ns);
  gp_scribe_number (out, 15, span->gaps);
  gp_scribe_number (out, 16, span->in_flight_max);
  pack_origins (out, 17, span->origins);
  gp_scribe_number (out, 18, span->started);
  gp_scribe_number (out, 19, span->batches);
  gp_scribe_close (out, start);
}

static void
pack_stuck_thread (GpScribe *out, guint field, const GpStuckThread *thread)
{
  gsize start = gp_scribe_open (out, field);

  gp_scribe_number (out, 1, thread->thread);
  gp_scribe_text (out, 2, thread->driver);
  gp_scribe_text (out, 3, thread->element);
  gp_scribe_text (out, 4, thread->pad);
  gp_scribe_number (out, 5, thread->inside_ns);
  gp_scribe_close (out, start);
}

static void
pack_stall (GpScribe *out, guint field, const GpStall *stall)
{
  gsize start = gp_scribe_open (out, field);

  gp_scribe_number (out, 1, stall->still_ns);
  gp_scribe_number (out, 2, stall->prerolling);
  for (guint i = 0; i < stall->threads->len; i++)
    pack_stuck_thread (
        out, 3, &g_array_index (stall->threads, GpStuckThread, i));
  gp_scribe_texts (out, 4, stall->waiting_sinks);
  gp_scribe_close (out, start);
}

void
gp_pack_figures (GpScribe *out, const GpProfile *profile, guint64 graph_id,
    gboolean with_names)
{
  gp_scribe_fixed (out, 13, graph_id);
  for (guint i = 0; i < profile->elements->len; i++)
    pack_element (out, 15, gp_profile_element (profile, i), with_names);
  for (guint i = 0; i < profile->spans->len; i++)
    pack_span (out, 16, g_ptr_array_index (profile->spans, i));
  if (profile->stall)
    pack_stall (out, 17, profile->stall);
}

void
gp_pack_verdict (GpScribe *out, const GpVerdictText *verdict)
{
  gsize start = gp_scribe_open (out, 18);

  gp_scribe_text (out, 1, verdict->kind);
  gp_scribe_text (out, 2, verdict->element);
  gp_scribe_text (out, 3, verdict->text);
  gp_scribe_close (out, start);
}
