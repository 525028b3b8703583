/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "sample.h"

/* As many as an interval has at 30 fps. */
#define MAX_SAMPLES 60

G_GNUC_PRINTF (1, 2)
static gchar *
text (const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree gchar *plain = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return g_ref_string_new (plain);
}

/* Often 0, which is left out on the wire, and often beyond 32 bits. */
static guint64
number (GRand *rand)
{
  return (guint64) g_rand_int (rand) << 8 >> g_rand_int_range (rand, 0, 48);
}

static void
fill_distribution (GRand *rand, GpDistribution *distribution)
{
  gint32 least_ns = g_rand_int_range (rand, 1, 100000);

  for (gint i = g_rand_int_range (rand, 0, MAX_SAMPLES); i > 0; i--)
    gp_distribution_add (
        distribution, g_rand_int_range (rand, least_ns, 3 * least_ns));
}

static void
fill_moments (GRand *rand, GpMoments *moments)
{
  for (gint i = g_rand_int_range (rand, 0, 4); i > 0; i--) {
    gdouble value = g_rand_int_range (rand, 0, 200);

    gp_moments_add (moments, value, g_rand_int_range (rand, 1, 1000));
  }
}

/* For a struct, or a run of members, that is nothing but guint64. */
static void
fill_numbers (GRand *rand, gpointer numbers, gsize size)
{
  for (gsize i = 0; i < size / sizeof (guint64); i++)
    ((guint64 *) numbers)[i] = number (rand);
}

static gboolean
is_bin (guint index)
{
  return index % 7 == 5;
}

static gchar *
path_of (const gchar *pipeline, guint index)
{
  if (index > 0 && is_bin (index - 1))
    return text ("/%s/e%u/e%u", pipeline, index - 1, index);
  return text ("/%s/e%u", pipeline, index);
}

static GpPad *
add_pad (GRand *rand, GpElement *element, GpPadFlags direction)
{
  GpPad *pad = gp_element_add_pad (element);

  pad->id = 2 * element->id + (direction != 0);
  pad->name = text ("%s", direction ? "src" : "sink");
  pad->caps = text ("video/x-raw, width=(int)%u", element->id);
  pad->flags = direction | GP_PAD_LINKED |
      (g_rand_int (rand) & (GP_PAD_DRIVER | GP_PAD_EOS));
  pad->thread = g_rand_int_range (rand, 1, 5);
  fill_numbers (rand, &pad->flow, sizeof pad->flow);
  fill_numbers (rand, &pad->time, sizeof pad->time);
  return pad;
}

static GpQueue *
make_queue (GRand *rand)
{
  GpQueue *queue = g_new0 (GpQueue, 1);

  fill_moments (rand, &queue->buffers);
  fill_moments (rand, &queue->bytes);
  fill_moments (rand, &queue->time_ns);
  queue->full_ns = number (rand);
  queue->empty_ns = number (rand);
  queue->limit_buffers = number (rand);
  queue->limit_bytes = number (rand);
  queue->limit_time_ns = number (rand);
  queue->last_buffers = number (rand);
  queue->last_full = g_rand_boolean (rand);
  return queue;
}

static void
fill_element (GRand *rand, GpElement *element)
{
  element->flags |= g_rand_int (rand) & (GP_ELEMENT_LIVE | GP_ELEMENT_LEAKY);
  element->running_ns = number (rand);
  element->dropped = number (rand);
  element->forgotten = number (rand);
  element->in_flight = number (rand);
  element->time_cpu_ns = number (rand);
  fill_numbers (rand, element->matches, sizeof element->matches);
  fill_distribution (rand, &element->time);
  fill_distribution (rand, &element->latency);
  fill_distribution (rand, &element->input_latency);
  fill_moments (rand, &element->fps);
  if (element->id % 3 == 2)
    element->queue = make_queue (rand);
}

static void
add_element (GRand *rand, GpProfile *profile, guint index, GpElementFlags ends)
{
  GpElement *element = gp_profile_add_element (profile);

  element->id = index + 1;
  element->name = text ("e%u", index);
  element->factory = text ("factory%u", index % 100);
  element->path = path_of (profile->pipeline, index);
  element->flags = ends | (index % 11 == 3 ? GP_ELEMENT_HIDDEN : 0);
  if (index > 0 && is_bin (index - 1))
    element->parent = path_of (profile->pipeline, index - 1);

  /* A bin has only a ghost sink pad, whose target is the next element. */
  GpPad *onward = NULL;

  if (is_bin (index)) {
    element->flags |= GP_ELEMENT_BIN;
    onward = add_pad (rand, element, 0);
  } else {
    fill_element (rand, element);
    if (!(ends & GP_ELEMENT_SOURCE))
      add_pad (rand, element, 0);
    if (!(ends & GP_ELEMENT_SINK))
      onward = add_pad (rand, element, GP_PAD_SOURCE);
  }
  if (onward) {
    onward->next_element = path_of (profile->pipeline, index + 1);
    onward->next_pad = text ("sink");
  }
}

static void
fill_origin (GRand *rand, GpOrigin *origin, const GpElement *source)
{
  origin->source = g_ref_string_acquire (source->path);
  origin->frames = number (rand);
  fill_distribution (rand, &origin->latency);
}

static void
add_span (
    GRand *rand, GpProfile *profile, const GpElement *from, const GpElement *to)
{
  GpSpan *span = gp_profile_add_span (profile);
  GpSpanEnd *end = gp_span_add_end (span);

  span->name = text ("from %s", from->name);
  span->from = g_ref_string_acquire (from->path);
  g_ptr_array_add (span->to, g_ref_string_acquire (to->path));
  span->metered = g_rand_boolean (rand);
  fill_numbers (rand, &span->flow, sizeof span->flow);
  fill_distribution (rand, &span->latency);
  span->incomplete = number (rand);
  span->lifetime_ns = number (rand);
  span->busy_ns = number (rand);
  span->gaps = number (rand);
  span->in_flight_max = number (rand);
  span->started = number (rand);
  span->batches = number (rand);
  fill_origin (rand, gp_span_add_origin (span), from);
  end->name = g_ref_string_acquire (to->name);
  fill_distribution (rand, &end->latency);
}

GpProfile *
sample_profile (GRand *rand, const gchar *pipeline, guint first, guint count)
{
  GpProfile *profile = gp_profile_new (pipeline);

  profile->emitter = text ("graphprofile");
  profile->sequence = number (rand);
  profile->graph_version = number (rand);
  profile->cores = g_rand_int_range (rand, 1, 65);
  profile->start_time_us = 1800000000000000 + g_rand_int (rand);
  profile->end_time_us = profile->start_time_us + G_USEC_PER_SEC;
  profile->running_ns = number (rand);
  profile->process_cpu_ns = number (rand);
  profile->trace_dropped = number (rand);

  for (guint i = 0; i < count; i++)
    add_element (rand, profile, first + i,
        (i == 0 ? GP_ELEMENT_SOURCE : 0) |
            (i == count - 1 ? GP_ELEMENT_SINK : 0));
  if (count == 0)
    return profile;

  GpElement *source = gp_profile_element (profile, 0);
  GpElement *sink = gp_profile_element (profile, count - 1);

  if (!(sink->flags & GP_ELEMENT_BIN))
    fill_origin (rand, gp_element_add_origin (sink), source);
  add_span (rand, profile, source, sink);
  return profile;
}

void
sample_add_stall (GRand *rand, GpProfile *profile)
{
  GpStall *stall = gp_profile_add_stall (profile);
  GpStuckThread *thread = gp_stall_add_thread (stall);

  stall->still_ns = number (rand);
  stall->prerolling = g_rand_boolean (rand);
  g_ptr_array_add (stall->waiting_sinks, path_of (profile->pipeline, 2));
  thread->thread = g_rand_int_range (rand, 1, 5);
  thread->driver = path_of (profile->pipeline, 0);
  thread->element = path_of (profile->pipeline, 1);
  thread->pad = g_rand_boolean (rand) ? text ("sink") : NULL;
  thread->inside_ns = number (rand);
}

void
sample_append (GByteArray *file, GpEncoder *encoder, const GpProfile *profile)
{
  const GpVerdictText verdict = { "bottleneck", "e4", "e4 is slow" };
  g_autoptr (GBytes) bytes = gp_encoder_encode (encoder, profile, &verdict);

  g_byte_array_append (
      file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}
