/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/pack.h"

#include "wire/record.h"

#define SET_FROM(message, field, from) GP_SET (message, field, (from)->field)

/* Pad and Span each have these fields. */
#define SET_FLOW(message, flow) \
  (SET_FROM (message, buffers, flow), SET_FROM (message, bytes, flow), \
      SET_FROM (message, flow_buffers, flow), \
      SET_FROM (message, flow_bytes, flow), SET_FROM (message, flow_ns, flow))

static Graphprofile__PadDescription *
describe_pad (GpArena *arena, const GpPad *pad, const GpLabels *labels)
{
  Graphprofile__PadDescription *out = GP_NEW_MESSAGE (arena, pad_description);

  GP_SET (out, id, gp_labels_get (labels, pad)->id);
  out->name = pad->name;
  out->caps = pad->caps;
  out->next_element = pad->next_element;
  out->next_pad = pad->next_pad;
  return out;
}

static Graphprofile__ElementDescription *
describe_element (
    GpArena *arena, const GpElement *element, const GpLabels *labels)
{
  Graphprofile__ElementDescription *out =
      GP_NEW_MESSAGE (arena, element_description);

  GP_SET (out, id, gp_labels_get (labels, element)->id);
  out->name = element->name;
  out->factory = element->factory;
  out->path = element->path;
  out->parent = element->parent;
  GP_RESERVE (arena, out, pads, element->pads->len);
  for (guint i = 0; i < element->pads->len; i++)
    GP_APPEND (
        out, pads, describe_pad (arena, gp_element_pad (element, i), labels));
  return out;
}

Graphprofile__Graph *
gp_pack_graph (
    GpArena *arena, const GpProfile *description, const GpLabels *labels)
{
  Graphprofile__Graph *out = GP_NEW_MESSAGE (arena, graph);

  GP_RESERVE (arena, out, elements, description->elements->len);
  for (guint i = 0; i < description->elements->len; i++)
    GP_APPEND (out, elements,
        describe_element (arena, gp_profile_element (description, i), labels));
  return out;
}

static Graphprofile__Distribution *
pack_distribution (GpArena *arena, const GpDistribution *distribution)
{
  if (distribution->count == 0)
    return NULL;

  Graphprofile__Distribution *out = GP_NEW_MESSAGE (arena, distribution);
  guint previous = 0;

  SET_FROM (out, count, distribution);
  SET_FROM (out, total_ns, distribution);
  SET_FROM (out, squares, distribution);
  SET_FROM (out, min_ns, distribution);
  SET_FROM (out, max_ns, distribution);
  GP_RESERVE (arena, out, bucket_steps, distribution->n_buckets);
  GP_RESERVE (arena, out, bucket_counts, distribution->n_buckets);
  for (guint i = 0; i < distribution->n_buckets; i++) {
    GpBucket bucket = distribution->buckets[i];

    out->bucket_steps[i] = bucket.bucket - previous;
    out->bucket_counts[i] = bucket.count;
    previous = bucket.bucket;
  }
  out->n_bucket_steps = out->n_bucket_counts = distribution->n_buckets;
  return out;
}

static Graphprofile__Moments *
pack_moments (GpArena *arena, const GpMoments *moments)
{
  if (moments->count == 0)
    return NULL;

  Graphprofile__Moments *out = GP_NEW_MESSAGE (arena, moments);

  SET_FROM (out, count, moments);
  SET_FROM (out, weight, moments);
  SET_FROM (out, total, moments);
  SET_FROM (out, squares, moments);
  SET_FROM (out, min, moments);
  SET_FROM (out, max, moments);
  return out;
}

static Graphprofile__Queue *
pack_queue (GpArena *arena, const GpQueue *queue)
{
  Graphprofile__Queue *out = GP_NEW_MESSAGE (arena, queue);

  out->buffers = pack_moments (arena, &queue->buffers);
  out->bytes = pack_moments (arena, &queue->bytes);
  out->time_ns = pack_moments (arena, &queue->time_ns);
  SET_FROM (out, full_ns, queue);
  SET_FROM (out, empty_ns, queue);
  SET_FROM (out, limit_buffers, queue);
  SET_FROM (out, limit_bytes, queue);
  SET_FROM (out, limit_time_ns, queue);
  SET_FROM (out, last_buffers, queue);
  SET_FROM (out, last_full, queue);
  return out;
}

static Graphprofile__Origin **
pack_origins (GpArena *arena, const GArray *origins, gsize *count)
{
  *count = origins ? origins->len : 0;

  Graphprofile__Origin **out = gp_arena_alloc (arena, *count * sizeof *out);

  for (gsize i = 0; i < *count; i++) {
    const GpOrigin *origin = &g_array_index (origins, GpOrigin, i);

    out[i] = GP_NEW_MESSAGE (arena, origin);
    out[i]->source = origin->source;
    SET_FROM (out[i], frames, origin);
    out[i]->latency = pack_distribution (arena, &origin->latency);
  }
  return out;
}

static Graphprofile__Pad *
pack_pad (GpArena *arena, const GpPad *pad, gboolean with_names)
{
  Graphprofile__Pad *out = GP_NEW_MESSAGE (arena, pad);

  SET_FROM (out, flags, pad);
  SET_FROM (out, thread, pad);
  SET_FLOW (out, &pad->flow);
  SET_FROM (out, work_ns, &pad->time);
  SET_FROM (out, cpu_ns, &pad->time);
  SET_FROM (out, blocked_ns, &pad->time);
  SET_FROM (out, paced_ns, &pad->time);
  SET_FROM (out, idle_ns, &pad->time);
  SET_FROM (out, starved_ns, &pad->time);
  if (with_names)
    out->name = pad->name;
  return out;
}

Graphprofile__Element *
gp_pack_element (GpArena *arena, const GpElement *element, gboolean with_names)
{
  Graphprofile__Element *out = GP_NEW_MESSAGE (arena, element);

  SET_FROM (out, flags, element);
  SET_FROM (out, running_ns, element);
  SET_FROM (out, dropped, element);
  SET_FROM (out, forgotten, element);
  SET_FROM (out, in_flight, element);
  SET_FROM (out, time_cpu_ns, element);
  out->time = pack_distribution (arena, &element->time);
  out->latency = pack_distribution (arena, &element->latency);
  out->input_latency = pack_distribution (arena, &element->input_latency);
  out->fps = pack_moments (arena, &element->fps);
  out->queue = element->queue ? pack_queue (arena, element->queue) : NULL;
  out->origins = pack_origins (arena, element->origins, &out->n_origins);

  out->matches = (guint64 *) element->matches;
  out->n_matches = GP_N_MATCHES;
  while (out->n_matches > 0 && out->matches[out->n_matches - 1] == 0)
    out->n_matches--;

  GP_RESERVE (arena, out, pads, element->pads->len);
  for (guint i = 0; i < element->pads->len; i++)
    GP_APPEND (
        out, pads, pack_pad (arena, gp_element_pad (element, i), with_names));

  if (with_names) {
    out->name = element->name;
    out->path = element->path;
    out->factory = element->factory;
    out->parent = element->parent;
  }
  return out;
}

static Graphprofile__Span__End *
pack_span_end (GpArena *arena, const GpSpanEnd *end)
{
  Graphprofile__Span__End *out = GP_NEW_MESSAGE (arena, span__end);

  out->name = end->name;
  out->latency = pack_distribution (arena, &end->latency);
  return out;
}

static Graphprofile__Span *
pack_span (GpArena *arena, const GpSpan *span)
{
  Graphprofile__Span *out = GP_NEW_MESSAGE (arena, span);

  out->name = span->name;
  out->from = span->from;
  out->to = (gchar **) span->to->pdata;
  out->n_to = span->to->len;
  SET_FROM (out, metered, span);
  SET_FLOW (out, &span->flow);
  SET_FROM (out, incomplete, span);
  SET_FROM (out, lifetime_ns, span);
  SET_FROM (out, busy_ns, span);
  SET_FROM (out, gaps, span);
  SET_FROM (out, in_flight_max, span);
  SET_FROM (out, started, span);
  SET_FROM (out, batches, span);
  out->latency = pack_distribution (arena, &span->latency);
  out->origins = pack_origins (arena, span->origins, &out->n_origins);

  GP_RESERVE (arena, out, ends, span->ends->len);
  for (guint i = 0; i < span->ends->len; i++)
    GP_APPEND (out, ends,
        pack_span_end (arena, &g_array_index (span->ends, GpSpanEnd, i)));
  return out;
}

static Graphprofile__Stall__Thread *
pack_stuck_thread (GpArena *arena, const GpStuckThread *thread)
{
  Graphprofile__Stall__Thread *out = GP_NEW_MESSAGE (arena, stall__thread);

  SET_FROM (out, thread, thread);
  SET_FROM (out, inside_ns, thread);
  out->driver = thread->driver;
  out->element = thread->element;
  out->pad = thread->pad;
  return out;
}

static Graphprofile__Stall *
pack_stall (GpArena *arena, const GpStall *stall)
{
  Graphprofile__Stall *out = GP_NEW_MESSAGE (arena, stall);

  SET_FROM (out, still_ns, stall);
  SET_FROM (out, prerolling, stall);
  out->waiting_sinks = (gchar **) stall->waiting_sinks->pdata;
  out->n_waiting_sinks = stall->waiting_sinks->len;

  GP_RESERVE (arena, out, threads, stall->threads->len);
  for (guint i = 0; i < stall->threads->len; i++)
    GP_APPEND (out, threads,
        pack_stuck_thread (
            arena, &g_array_index (stall->threads, GpStuckThread, i)));
  return out;
}

Graphprofile__PipelineProfile *
gp_pack_head (GpArena *arena, const GpProfile *profile)
{
  Graphprofile__PipelineProfile *out = GP_NEW_MESSAGE (arena, pipeline_profile);

  GP_SET (out, format_version, GP_FORMAT_VERSION);
  out->pipeline = profile->pipeline;
  out->emitter = profile->emitter;
  SET_FROM (out, sequence, profile);
  SET_FROM (out, final, profile);
  SET_FROM (out, graph_version, profile);
  SET_FROM (out, cores, profile);
  SET_FROM (out, start_time_us, profile);
  SET_FROM (out, end_time_us, profile);
  SET_FROM (out, running_ns, profile);
  SET_FROM (out, process_cpu_ns, profile);
  SET_FROM (out, trace_dropped, profile);
  return out;
}

Graphprofile__PipelineProfile *
gp_pack_tail (
    GpArena *arena, const GpProfile *profile, const GpVerdictText *verdict)
{
  Graphprofile__PipelineProfile *out = GP_NEW_MESSAGE (arena, pipeline_profile);

  GP_RESERVE (arena, out, spans, profile->spans->len);
  for (guint i = 0; i < profile->spans->len; i++)
    GP_APPEND (
        out, spans, pack_span (arena, g_ptr_array_index (profile->spans, i)));
  out->stall = profile->stall ? pack_stall (arena, profile->stall) : NULL;

  if (verdict) {
    out->verdict = GP_NEW_MESSAGE (arena, verdict);
    out->verdict->kind = (gchar *) verdict->kind;
    out->verdict->element = (gchar *) verdict->element;
    out->verdict->text = (gchar *) verdict->text;
  }
  return out;
}
