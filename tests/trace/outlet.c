/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gst/check/gstcheck.h>

#include "emit/outlet.h"
#include "measure/recorder.h"

#define PROFILES 10
#define RUNS_A_PROFILE (GP_RECORDER_CHUNKS / 4)

typedef struct {
  guint64 events;
  guint64 dropped;
  guint64 running_ns;
} Delivered;

static void
deliver (gpointer target, GpParcel *parcel, guint64 sequence)
{
  const GpProfile *profile = parcel->profile;
  Delivered *delivered = target;

  delivered->events += gp_profile_count_trace_runs (profile);
  delivered->dropped += profile->trace_dropped;
  delivered->running_ns += profile->running_ns;
}

/* Each run has one event. */
static GpParcel *
traced_parcel_new (void)
{
  static const GpTraceEvent event;
  g_autoptr (GBytes) run = g_bytes_new_static (&event, sizeof event);
  g_autoptr (GPtrArray) runs = g_ptr_array_new ();
  GpProfile *profile = gp_profile_new ("p");

  for (guint i = 0; i < RUNS_A_PROFILE; i++)
    g_ptr_array_add (runs, run);
  gp_profile_add_trace (profile, runs);
  profile->running_ns = 1;
  return gp_parcel_new (profile);
}

GST_START_TEST (test_a_stuck_outlet_counts_the_events_that_it_gives_up)
{
  static const GpOutletClass klass = { .deliver = deliver, .free = g_free };
  Delivered *delivered = g_new0 (Delivered, 1);
  GpOutlet *outlet = gp_outlet_new (&klass, delivered, "the test's outlet");
  g_autoptr (GpParcel) parcel = traced_parcel_new ();
  guint64 sequence = 0;

  for (guint i = 0; i < PROFILES; i++)
    gp_outlet_put (outlet, parcel, &sequence);
  gp_outlet_drain (outlet, NULL, NULL);

  assert_equals_int (delivered->events, GP_RECORDER_CHUNKS / 2);
  assert_equals_int (
      delivered->events + delivered->dropped, PROFILES * RUNS_A_PROFILE);
  assert_equals_int (delivered->running_ns, PROFILES);
  /* Other outlets share it. */
  assert_equals_int (
      gp_profile_count_trace_runs (parcel->profile), RUNS_A_PROFILE);
  gp_outlet_unref (outlet);
}
GST_END_TEST;

static Suite *
outlet_suite (void)
{
  Suite *suite = suite_create ("outlet");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_test (
      tcase, test_a_stuck_outlet_counts_the_events_that_it_gives_up);
  return suite;
}

GST_CHECK_MAIN (outlet);
