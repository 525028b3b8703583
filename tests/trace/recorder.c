/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gst/check/gstcheck.h>

#include "measure/recorder.h"

#define CAPACITY ((guint64) GP_RECORDER_CHUNKS * GP_RECORDER_CHUNK_EVENTS)
#define WRITERS 4
#define RINGS_A_WRITER 50
#define EVENTS_A_RING 1000

/* Numbers the events that find room from *@next on. */
static void
write_events (GpTraceRing *ring, guint32 thread, guint64 count, guint64 *next)
{
  for (guint64 i = 0; i < count; i++) {
    GpTraceEvent *event = gp_trace_ring_reserve (ring);

    if (event) {
      *event = (GpTraceEvent){ .thread = thread, .start_ns = (*next)++ };
      gp_trace_ring_commit (ring);
    }
  }
}

/* @next has the number that each thread's next event must have. */
static void
check_order (const GPtrArray *runs, guint64 *next)
{
  guint misplaced = 0;

  for (guint i = 0; i < runs->len; i++) {
    gsize size;
    const GpTraceEvent *events = g_bytes_get_data (runs->pdata[i], &size);

    for (gsize j = 0; j < size / sizeof *events; j++)
      misplaced += events[j].start_ns != next[events[j].thread]++;
  }
  assert_equals_int (misplaced, 0);
}

GST_START_TEST (test_a_full_pool_drops_until_runs_come_back)
{
  GpRecorder *recorder = gp_recorder_new ();
  GpTraceRing *ring = gp_recorder_join (recorder);
  guint64 written = 0, read = 0, dropped = 0;

  write_events (ring, 0, CAPACITY + 7, &written);
  GPtrArray *runs = gp_recorder_take (recorder, &dropped);
  check_order (runs, &read);
  assert_equals_uint64 (read, CAPACITY);
  assert_equals_uint64 (dropped, 7);

  write_events (ring, 0, 3, &written);
  g_ptr_array_unref (runs);
  write_events (ring, 0, 5, &written);
  runs = gp_recorder_take (recorder, &dropped);
  check_order (runs, &read);
  assert_equals_uint64 (read, CAPACITY + 5);
  assert_equals_uint64 (dropped, 10);

  g_ptr_array_unref (runs);
  gp_trace_ring_leave (ring);
  gp_recorder_free (recorder);
}
GST_END_TEST;

GST_START_TEST (test_threads_that_end_give_their_room_back)
{
  GpRecorder *recorder = gp_recorder_new ();
  guint64 written = 0, read = 0, dropped = 0;

  for (guint i = 0; i < 2 * GP_RECORDER_CHUNKS; i++) {
    GpTraceRing *ring = gp_recorder_join (recorder);

    write_events (ring, 0, 1, &written);
    gp_trace_ring_leave (ring);
    g_autoptr (GPtrArray) runs = gp_recorder_take (recorder, &dropped);
    read += runs->len;
  }
  assert_equals_uint64 (read, 2 * (guint64) GP_RECORDER_CHUNKS);
  assert_equals_uint64 (dropped, 0);
  gp_recorder_free (recorder);
}
GST_END_TEST;

GST_START_TEST (test_rings_and_runs_outlive_the_recorder)
{
  GpRecorder *recorder = gp_recorder_new ();
  GpTraceRing *ring = gp_recorder_join (recorder);
  guint64 written = 0, read = 0, dropped = 0;

  write_events (ring, 0, 300, &written);
  g_autoptr (GPtrArray) runs = gp_recorder_take (recorder, &dropped);
  gp_recorder_free (recorder);
  write_events (ring, 0, 1000, &written);
  gp_trace_ring_leave (ring);

  check_order (runs, &read);
  assert_equals_uint64 (read, 300);
}
GST_END_TEST;

typedef struct {
  GpRecorder *recorder;
  gint started;
  gint finished;
} Race;

static gpointer
write_through_many_rings (gpointer data)
{
  Race *race = data;
  guint32 thread = g_atomic_int_add (&race->started, 1);
  guint64 next = 0;

  for (guint i = 0; i < RINGS_A_WRITER; i++) {
    GpTraceRing *ring = gp_recorder_join (race->recorder);

    write_events (ring, thread, EVENTS_A_RING, &next);
    gp_trace_ring_leave (ring);
  }
  g_atomic_int_inc (&race->finished);
  return NULL;
}

GST_START_TEST (test_events_arrive_once_and_in_order_while_being_taken)
{
  Race race = { gp_recorder_new () };
  GThread *threads[WRITERS];
  guint64 read[WRITERS] = { 0 };
  guint64 dropped = 0;

  for (guint i = 0; i < WRITERS; i++)
    threads[i] = g_thread_new (NULL, write_through_many_rings, &race);
  for (gboolean last = FALSE; !last; g_usleep (50)) {
    last = g_atomic_int_get (&race.finished) == WRITERS;
    g_autoptr (GPtrArray) runs = gp_recorder_take (race.recorder, &dropped);
    check_order (runs, read);
  }

  for (guint i = 0; i < WRITERS; i++) {
    g_thread_join (threads[i]);
    assert_equals_int (read[i], RINGS_A_WRITER * EVENTS_A_RING);
  }
  assert_equals_uint64 (dropped, 0);
  gp_recorder_free (race.recorder);
}
GST_END_TEST;

static Suite *
recorder_suite (void)
{
  Suite *suite = suite_create ("recorder");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_test (tcase, test_a_full_pool_drops_until_runs_come_back);
  tcase_add_test (tcase, test_threads_that_end_give_their_room_back);
  tcase_add_test (tcase, test_rings_and_runs_outlive_the_recorder);
  tcase_add_test (
      tcase, test_events_arrive_once_and_in_order_while_being_taken);
  return suite;
}

GST_CHECK_MAIN (recorder);
