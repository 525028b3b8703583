/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "support/results.h"
#include "support/watch.h"

/* These follow a videotestsrc: 30 small frames a second. */
#define FRAMES "video/x-raw,format=I420,width=64,height=48,framerate=30/1"
/* A source that runs until it is stopped, at up to a thousand buffers a
 * second. */
#define ENDLESS "fakesrc name=src sizetype=fixed ! identity sleep-time=1000"

#define assert_count(actual, expected) g_assert_cmpuint (actual, ==, expected)

static inline const GpProfile *
last_of (const GPtrArray *profiles)
{
  fail_unless (profiles->len > 0);
  return profiles->pdata[profiles->len - 1];
}

/* The sink's own count, to which the profiles have to add up. */
static inline guint64
rendered_by (GstElement *sink)
{
  g_autoptr (GstStructure) stats = NULL;
  guint64 rendered = 0;

  g_object_get (sink, "stats", &stats, NULL);
  gst_structure_get_uint64 (stats, "rendered", &rendered);
  return rendered;
}

/* Polls @condition, for half a minute at most. */
#define AWAIT(condition) \
  for (guint waited_ms = 0; !(condition); waited_ms++) { \
    fail_if (waited_ms > 30000, "never came true: %s", #condition); \
    g_usleep (1000); \
  }

/* Lets @count more buffers reach the element called "sink". */
static inline void
let_flow (TestWatch *watch, guint count)
{
  GstElement *sink = test_watch_element (watch, "sink");
  guint64 wanted = rendered_by (sink) + count;

  AWAIT (rendered_by (sink) >= wanted);
}

/* Ends an endless run, and returns how many buffers reached "sink". */
static inline guint64
end_stream (TestWatch *watch)
{
  gst_element_send_event (watch->pipeline, gst_event_new_eos ());
  test_watch_until (watch, GST_MESSAGE_EOS);
  return rendered_by (test_watch_element (watch, "sink"));
}
