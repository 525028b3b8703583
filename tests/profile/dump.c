/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "sample.h"

#define NUMBER(part, field) \
  g_string_append_printf ( \
      out, " " #field "=%" G_GUINT64_FORMAT, (guint64) (part)->field)
#define REAL(part, field) \
  g_string_append_printf (out, " " #field "=%a", (part)->field)
#define TEXT(part, field) \
  g_string_append_printf ( \
      out, " " #field "=%s", (part)->field ? (part)->field : "(none)")

static void
dump_numbers (GString *out, gconstpointer numbers, gsize size)
{
  for (gsize i = 0; i < size / sizeof (guint64); i++)
    g_string_append_printf (
        out, " %" G_GUINT64_FORMAT, ((const guint64 *) numbers)[i]);
}

static void
dump_paths (GString *out, const GPtrArray *paths)
{
  for (guint i = 0; i < paths->len; i++)
    g_string_append_printf (out, " >%s", (gchar *) paths->pdata[i]);
}

static void
dump_distribution (GString *out, const GpDistribution *distribution)
{
  NUMBER (distribution, count);
  REAL (distribution, total_ns);
  REAL (distribution, squares);
  NUMBER (distribution, min_ns);
  NUMBER (distribution, max_ns);
  for (guint i = 0; i < distribution->n_buckets; i++)
    g_string_append_printf (out, " %u:%" G_GUINT64_FORMAT,
        (guint) distribution->buckets[i].bucket,
        (guint64) distribution->buckets[i].count);
}

static void
dump_moments (GString *out, const GpMoments *moments)
{
  g_string_append_printf (out, " (%" G_GUINT64_FORMAT " %a %a %a %a %a)",
      moments->count, moments->weight, moments->total, moments->squares,
      moments->min, moments->max);
}

static void
dump_origins (GString *out, const GArray *origins)
{
  for (guint i = 0; origins && i < origins->len; i++) {
    const GpOrigin *origin = &g_array_index (origins, GpOrigin, i);

    TEXT (origin, source);
    NUMBER (origin, frames);
    dump_distribution (out, &origin->latency);
  }
}

static void
dump_queue (GString *out, const GpQueue *queue)
{
  dump_moments (out, &queue->buffers);
  dump_moments (out, &queue->bytes);
  dump_moments (out, &queue->time_ns);
  NUMBER (queue, full_ns);
  NUMBER (queue, empty_ns);
  NUMBER (queue, limit_buffers);
  NUMBER (queue, limit_bytes);
  NUMBER (queue, limit_time_ns);
  NUMBER (queue, last_buffers);
  NUMBER (queue, last_full);
}

static void
dump_pad (GString *out, const GpPad *pad)
{
  TEXT (pad, name);
  TEXT (pad, caps);
  TEXT (pad, next_element);
  TEXT (pad, next_pad);
  NUMBER (pad, flags);
  NUMBER (pad, thread);
  dump_numbers (out, &pad->flow, sizeof pad->flow);
  dump_numbers (out, &pad->time, sizeof pad->time);
}

static void
dump_element (GString *out, const GpElement *element)
{
  g_string_append (out, "\nelement");
  TEXT (element, name);
  TEXT (element, factory);
  TEXT (element, path);
  TEXT (element, parent);
  NUMBER (element, flags);
  NUMBER (element, running_ns);
  NUMBER (element, dropped);
  NUMBER (element, forgotten);
  NUMBER (element, in_flight);
  NUMBER (element, time_cpu_ns);
  dump_numbers (out, element->matches, sizeof element->matches);
  dump_distribution (out, &element->time);
  dump_distribution (out, &element->latency);
  dump_distribution (out, &element->input_latency);
  dump_moments (out, &element->fps);
  if (element->queue)
    dump_queue (out, element->queue);
  dump_origins (out, element->origins);
  for (guint i = 0; i < element->pads->len; i++)
    dump_pad (out, gp_element_pad (element, i));
}

static void
dump_span (GString *out, const GpSpan *span)
{
  g_string_append (out, "\nspan");
  TEXT (span, name);
  TEXT (span, from);
  dump_paths (out, span->to);
  NUMBER (span, metered);
  dump_numbers (out, &span->flow, sizeof span->flow);
  dump_distribution (out, &span->latency);
  NUMBER (span, incomplete);
  NUMBER (span, lifetime_ns);
  NUMBER (span, busy_ns);
  NUMBER (span, gaps);
  NUMBER (span, in_flight_max);
  NUMBER (span, started);
  NUMBER (span, batches);
  dump_origins (out, span->origins);
  for (guint i = 0; i < span->ends->len; i++) {
    const GpSpanEnd *end = &g_array_index (span->ends, GpSpanEnd, i);

    TEXT (end, name);
    dump_distribution (out, &end->latency);
  }
}

static void
dump_stall (GString *out, const GpStall *stall)
{
  g_string_append (out, "\nstall");
  NUMBER (stall, still_ns);
  NUMBER (stall, prerolling);
  dump_paths (out, stall->waiting_sinks);
  for (guint i = 0; i < stall->threads->len; i++) {
    const GpStuckThread *thread =
        &g_array_index (stall->threads, GpStuckThread, i);

    NUMBER (thread, thread);
    TEXT (thread, driver);
    TEXT (thread, element);
    TEXT (thread, pad);
    NUMBER (thread, inside_ns);
  }
}

gchar *
sample_dump (const GpProfile *profile)
{
  GString *out = g_string_new (NULL);

  TEXT (profile, pipeline);
  TEXT (profile, emitter);
  NUMBER (profile, sequence);
  NUMBER (profile, final);
  NUMBER (profile, graph_version);
  NUMBER (profile, cores);
  NUMBER (profile, start_time_us);
  NUMBER (profile, end_time_us);
  NUMBER (profile, running_ns);
  NUMBER (profile, process_cpu_ns);
  NUMBER (profile, trace_dropped);
  for (guint i = 0; i < profile->elements->len; i++)
    dump_element (out, gp_profile_element (profile, i));
  for (guint i = 0; i < profile->spans->len; i++)
    dump_span (out, g_ptr_array_index (profile->spans, i));
  if (profile->stall)
    dump_stall (out, profile->stall);
  return g_string_free (out, FALSE);
}
