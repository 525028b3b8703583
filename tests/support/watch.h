/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Runs a pipeline and reads its profiles as an application would. Every wait is
 * bounded, and whatever goes wrong fails the test. */

#pragma once

#include <gst/check/gstcheck.h>

#include "profile/query.h"
#include "wire/decoder.h"

/* Starts a tracer as GST_TRACERS would, for the rest of the process: that is,
 * of the test, since each is forked. GStreamer owns it. */
GstTracer *test_tracer_start (const gchar *params);

typedef struct {
  GstElement *pipeline;
  GstBus *bus;
  /* What has been read: each GraphProfile message, and its GpProfile. */
  GPtrArray *messages;
  GPtrArray *profiles;
  GpDecoder *decoder;
} TestWatch;

/* Takes a gst-launch description. */
TestWatch *test_watch_new (const gchar *format, ...) G_GNUC_PRINTF (1, 2);
/* Stops the pipeline, and checks that nothing keeps it alive. */
void test_watch_free (TestWatch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TestWatch, test_watch_free)

/* The pipeline owns it. */
GstElement *test_watch_element (TestWatch *self, const gchar *name);
void test_watch_set_state (TestWatch *self, GstState state);

/* These read the bus: up to the next profile, up to a message of one of
 * @types, whose type is returned, and until it is empty. */
const GpProfile *test_watch_next (TestWatch *self);
GstMessageType test_watch_until (TestWatch *self, GstMessageType types);
void test_watch_read_pending (TestWatch *self);

/* Plays until EOS. */
void test_watch_play_through (TestWatch *self);
/* Goes back to NULL, and reads what that posts. */
void test_watch_stop (TestWatch *self);

/* Runs the tests of @suite_name, each in a process of its own. */
int test_main (const gchar *suite_name, void (*add_tests) (TCase *tcase));
