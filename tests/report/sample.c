/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Writes one-second profiles of known figures, for tests and benchmarks:
 *
 *   camera ! buffer ! detector ! filter0 ! ... ! screen
 *
 * The camera gives 30 frames a second, and the leaky queue drops 5 of them. The
 * detector takes 100 ms on 5 frames and 25 ms on the other 20, and so is never
 * idle. In the run's first second it fails to pair one output. */

#include "profile/query.h"
#include "wire/encoder.h"

#include <stdio.h>

#define MS G_GUINT64_CONSTANT (1000000)
#define SECOND (1000 * MS)
#define START_US G_GINT64_CONSTANT (1700000000000000)
#define CAPTURED 30
#define KEPT 25
#define FRAME_BYTES 1000
#define QUEUE_WAIT (80 * MS)

static const gchar *pipeline = "pipeline0";
static const gchar *detector_name = "detector";
static gint n_filters;
static gint first;
static gint count = 3;
static gboolean unfinished;

static guint64
detection_ns (guint frame)
{
  return frame % 5 == 0 ? 100 * MS : 25 * MS;
}

static GpFlow
flow_of (guint64 buffers)
{
  guint64 bytes = buffers * FRAME_BYTES;

  return (GpFlow){ buffers, bytes, buffers, bytes, SECOND };
}

static GpPad *
add_pad (GpElement *element, GpPadFlags flags, guint32 thread, guint64 buffers)
{
  GpPad *pad = gp_element_add_pad (element);

  pad->id = 2 * element->id + element->pads->len;
  pad->name = g_ref_string_new (flags & GP_PAD_SOURCE ? "src" : "sink");
  pad->caps = g_ref_string_new ("video/x-raw, width=(int)64");
  pad->flags = flags | GP_PAD_LINKED;
  pad->thread = thread;
  pad->flow = flow_of (buffers);
  return pad;
}

/* Adds an element, with a sink pad that the one before feeds. */
static GpElement *
append (GpProfile *profile, const gchar *name, const gchar *factory)
{
  guint position = profile->elements->len;
  GpElement *element = gp_profile_add_element (profile);
  g_autofree gchar *path = g_strdup_printf ("/%s/%s", pipeline, name);

  element->id = position + 1;
  element->name = g_ref_string_new (name);
  element->factory = g_ref_string_new (factory);
  element->path = g_ref_string_new (path);
  element->running_ns = SECOND;
  if (position == 0)
    return element;

  GpPad *peer =
      gp_element_find_pad (gp_profile_element (profile, position - 1), "src");

  peer->next_element = g_ref_string_acquire (element->path);
  peer->next_pad = g_ref_string_acquire (
      add_pad (element, 0, peer->thread, peer->flow.buffers)->name);
  return element;
}

static void
add_camera_and_queue (GpProfile *profile)
{
  GpElement *camera = append (profile, "camera", "v4l2src");

  camera->flags = GP_ELEMENT_SOURCE | GP_ELEMENT_LIVE;
  add_pad (camera, GP_PAD_SOURCE | GP_PAD_DRIVER, 1, CAPTURED)->time.paced_ns =
      SECOND;

  GpElement *queue = append (profile, "buffer", "queue");

  queue->flags = GP_ELEMENT_THREADED | GP_ELEMENT_LEAKY;
  add_pad (queue, GP_PAD_SOURCE | GP_PAD_DRIVER, 2, KEPT);
  queue->dropped = CAPTURED - KEPT;
  queue->matches[GP_MATCH_BUFFER] = KEPT;
  for (guint i = 0; i < KEPT; i++)
    gp_distribution_add (&queue->latency, QUEUE_WAIT);

  queue->queue = g_new0 (GpQueue, 1);
  queue->queue->limit_buffers = 2;
  queue->queue->limit_time_ns = SECOND;
  queue->queue->full_ns = 750 * MS;
  for (guint level = 1; level <= 2; level++) {
    gdouble held_ns = level == 2 ? 750 * MS : 250 * MS;

    gp_moments_add (&queue->queue->buffers, level, held_ns);
    gp_moments_add (&queue->queue->bytes, level * FRAME_BYTES, held_ns);
    gp_moments_add (
        &queue->queue->time_ns, (gdouble) (level * MS * 40), held_ns);
  }
}

static GpElement *
add_detector (GpProfile *profile, guint64 unmatched)
{
  GpElement *detector = append (profile, detector_name, "identity");

  gp_element_pad (detector, 0)->time = (GpThreadTime){ SECOND, SECOND / 10 };
  add_pad (detector, GP_PAD_SOURCE, 2, KEPT);
  detector->time_cpu_ns = SECOND / 10;
  detector->matches[GP_MATCH_BUFFER] = KEPT - unmatched;
  detector->matches[GP_MATCH_NONE] = unmatched;
  for (guint i = 0; i < KEPT; i++) {
    gp_distribution_add (&detector->time, detection_ns (i));
    gp_distribution_add (&detector->input_latency, QUEUE_WAIT);
    if (i >= unmatched)
      gp_distribution_add (&detector->latency, detection_ns (i));
  }
  return detector;
}

/* Each sample has a bucket of its own, as with real jitter. */
static void
add_filter (GpProfile *profile, gint number)
{
  g_autofree gchar *name = g_strdup_printf ("filter%d", number);
  GpElement *filter = append (profile, name, "identity");

  add_pad (filter, GP_PAD_SOURCE, 2, KEPT);
  filter->matches[GP_MATCH_BUFFER] = KEPT;
  for (guint64 i = 0; i < KEPT; i++) {
    gp_distribution_add (&filter->time, 1000 + 100 * i);
    gp_distribution_add (&filter->latency, 1000 + 100 * i);
    gp_distribution_add (&filter->input_latency, QUEUE_WAIT + 5 * MS * i);
  }
}

static GpSpan *
add_span (GpProfile *profile, const GpElement *detector)
{
  GpSpan *span = gp_profile_add_span (profile);
  GpSpanEnd *end = gp_span_add_end (span);

  span->name = g_ref_string_acquire (detector->name);
  span->from = g_ref_string_acquire (detector->path);
  g_ptr_array_add (span->to, g_ref_string_acquire (detector->path));
  span->flow = flow_of (KEPT);
  span->started = KEPT;
  span->lifetime_ns = span->busy_ns = SECOND;
  span->in_flight_max = 1;
  gp_distribution_merge (&span->latency, &detector->time);
  end->name = g_ref_string_new ("src");
  gp_distribution_merge (&end->latency, &detector->time);
  return span;
}

static void
come_from_camera (GpOrigin *origin, const GpProfile *profile)
{
  origin->source = g_ref_string_acquire (gp_profile_element (profile, 0)->path);
  origin->frames = KEPT;
}

static void
add_screen (GpProfile *profile)
{
  GpElement *screen = append (profile, "screen", "fakesink");
  GpOrigin *origin = gp_element_add_origin (screen);

  screen->flags = GP_ELEMENT_SINK;
  come_from_camera (origin, profile);
  for (guint i = 0; i < KEPT; i++)
    gp_distribution_add (&origin->latency, QUEUE_WAIT + detection_ns (i));
  gp_distribution_merge (&screen->input_latency, &origin->latency);
}

static GpProfile *
make_profile (gboolean is_first)
{
  GpProfile *profile = gp_profile_new (pipeline);

  profile->emitter = g_ref_string_new ("graphprofile");
  profile->cores = 4;
  profile->running_ns = SECOND;
  profile->process_cpu_ns = SECOND / 10;
  add_camera_and_queue (profile);
  come_from_camera (gp_span_add_origin (add_span (
                        profile, add_detector (profile, is_first ? 1 : 0))),
      profile);
  for (gint i = 0; i < n_filters; i++)
    add_filter (profile, i);
  add_screen (profile);
  gp_profile_sample_rates (profile);
  return profile;
}

int
main (int argc, char **argv)
{
  const GOptionEntry entries[] = {
    { "pipeline", 0, 0, G_OPTION_ARG_FILENAME, &pipeline, "Its name" },
    { "detector", 0, 0, G_OPTION_ARG_FILENAME, &detector_name, "Its name" },
    { "filters", 0, 0, G_OPTION_ARG_INT, &n_filters, "How many" },
    { "first", 0, 0, G_OPTION_ARG_INT, &first, "The second to start at" },
    { "count", 0, 0, G_OPTION_ARG_INT, &count, "Profiles to write" },
    { "unfinished", 0, 0, G_OPTION_ARG_NONE, &unfinished, "No final profile" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("> FILE");

  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, NULL))
    return 2;

  g_autoptr (GpEncoder) encoder = gp_encoder_new (GP_ENCODING_FILE);
  g_autoptr (GpProfile) opening = make_profile (TRUE);
  g_autoptr (GpProfile) steady = make_profile (FALSE);

  for (gint64 second = first; second < first + count; second++) {
    GpProfile *profile = second == 0 ? opening : steady;

    profile->sequence = second;
    profile->final = second == first + count - 1 && !unfinished;
    profile->start_time_us = START_US + second * G_USEC_PER_SEC;
    profile->end_time_us = profile->start_time_us + G_USEC_PER_SEC;

    g_autoptr (GBytes) bytes = gp_encoder_encode (encoder, profile, NULL);
    fwrite (
        g_bytes_get_data (bytes, NULL), 1, g_bytes_get_size (bytes), stdout);
  }
  return fflush (stdout) != 0;
}
