/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gst/check/gstcheck.h>

#include "span/tracker.h"

#define MS GST_MSECOND

/* A tracker, and the sum of all that was taken from it. */
static GpTracker *tracker;
static GpProfile *total;

static void
begin (guint capacity, guint n_channels)
{
  tracker = gp_tracker_new (capacity);
  total = gp_profile_new ("pipeline");
  for (guint i = 0; i < n_channels; i++) {
    g_autofree gchar *name = g_strdup_printf ("src_%u", i);

    fail_unless_equals_int (gp_tracker_open_channel (tracker, name), i);
  }
}

static void
finish (void)
{
  g_clear_pointer (&tracker, gp_tracker_free);
  g_clear_pointer (&total, gp_profile_free);
}

static const GpSpan *
take (guint64 now_ns, gboolean final)
{
  g_autoptr (GpProfile) profile = gp_profile_new ("pipeline");
  GpSpan *span = gp_profile_add_span (profile);

  span->name = g_ref_string_new ("span");
  gp_tracker_take (tracker, now_ns, final, span);
  fail_unless (span->busy_ns <= span->lifetime_ns);
  gp_profile_merge (total, profile);
  return total->spans->pdata[0];
}

static void
pass_frame (guint64 start_ns, guint64 end_ns)
{
  gp_tracker_end (tracker, gp_tracker_start (tracker, start_ns, 1), 0, end_ns);
}

static const GpDistribution *
end_latency (const GpSpan *span, guint channel)
{
  return &g_array_index (span->ends, GpSpanEnd, channel).latency;
}

/* The model works on a timeline of a few thousand ticks, one by one. */
#define TICK_NS (100 * GST_USECOND)
#define MAX_CHANNELS 3
#define NEVER G_MAXUINT

typedef struct {
  guint start;
  guint ends[MAX_CHANNELS];
  /* NEVER for a frame that one of the channels loses. */
  guint last_end;
  guint bytes;
} ModelFrame;

typedef struct {
  ModelFrame frames[200];
  guint n_frames;
  guint n_channels;
  guint n_ticks;
} Model;

static void
make_model (Model *model, GRand *random)
{
  gint spacing = g_rand_int_range (random, 1, 20);
  gint latency = g_rand_int_range (random, 2, 400 / spacing);
  gint loss_percent = MAX (0, g_rand_int_range (random, -20, 20));
  guint now = 1;

  model->n_channels = g_rand_int_range (random, 1, MAX_CHANNELS + 1);
  model->n_frames = g_rand_int_range (random, 1, G_N_ELEMENTS (model->frames));
  for (guint i = 0; i < model->n_frames; i++) {
    ModelFrame *frame = &model->frames[i];

    now += g_rand_int_range (random, 0, spacing + 1);
    *frame = (ModelFrame){ now, .bytes = g_rand_int_range (random, 1, 5000) };
    for (guint c = 0; c < model->n_channels; c++) {
      gboolean lost = g_rand_int_range (random, 0, 100) < loss_percent;

      frame->ends[c] =
          lost ? NEVER : now + g_rand_int_range (random, 1, latency);
      frame->last_end = MAX (frame->last_end, frame->ends[c]);
    }
  }
  model->n_ticks = now + latency;
}

static void
play_model (const Model *model, GRand *random)
{
  for (guint tick = 0; tick < model->n_ticks; tick++) {
    for (guint i = 0; i < model->n_frames; i++) {
      const ModelFrame *frame = &model->frames[i];

      if (frame->start > tick)
        break;
      if (frame->start == tick)
        gp_tracker_start (tracker, tick * TICK_NS, frame->bytes);
      for (guint c = 0; c < model->n_channels; c++) {
        if (frame->ends[c] == tick)
          gp_tracker_end (tracker, i, c, tick * TICK_NS);
      }
    }
    if (g_rand_int_range (random, 0, 50) == 0)
      take (tick * TICK_NS, FALSE);
  }
}

static void
check_latencies (const Model *model, const GpSpan *span)
{
  guint64 finished = 0, bytes = 0, ticks = 0;
  guint64 end_ticks[MAX_CHANNELS] = { 0 };

  for (guint i = 0; i < model->n_frames; i++) {
    const ModelFrame *frame = &model->frames[i];

    if (frame->last_end == NEVER)
      continue;
    finished++;
    bytes += frame->bytes;
    ticks += frame->last_end - frame->start;
    for (guint c = 0; c < model->n_channels; c++)
      end_ticks[c] += frame->ends[c] - frame->start;
  }

  fail_unless_equals_uint64 (span->latency.count, finished);
  fail_unless_equals_uint64 (span->flow.buffers, finished);
  fail_unless_equals_uint64 (span->flow.bytes, bytes);
  fail_unless_equals_uint64 (span->incomplete, model->n_frames - finished);
  fail_unless_equals_uint64 (span->latency.total_ns, ticks * TICK_NS);
  for (guint c = 0; c < model->n_channels; c++) {
    fail_unless_equals_uint64 (end_latency (span, c)->count, finished);
    fail_unless_equals_uint64 (
        end_latency (span, c)->total_ns, end_ticks[c] * TICK_NS);
  }
}

static void
check_utilisation (const Model *model, const GpSpan *span)
{
  guint64 busy = 0, gaps = 0, most = 0, from = 0, to = 0;

  for (guint tick = 0; tick < model->n_ticks; tick++) {
    guint inside = 0;

    for (guint i = 0; i < model->n_frames; i++) {
      const ModelFrame *frame = &model->frames[i];

      inside += frame->last_end != NEVER && frame->start <= tick &&
          tick < frame->last_end;
    }
    if (inside == 0)
      continue;
    if (busy++ == 0)
      from = tick;
    else if (tick > to)
      gaps++;
    to = tick + 1;
    most = MAX (most, inside);
  }

  fail_unless_equals_uint64 (span->busy_ns, busy * TICK_NS);
  fail_unless_equals_uint64 (span->lifetime_ns, (to - from) * TICK_NS);
  fail_unless_equals_uint64 (span->gaps, gaps);
  fail_unless_equals_uint64 (span->in_flight_max, most);
}

GST_START_TEST (random_timelines_match_the_model)
{
  for (guint seed = 0; seed < 200; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    const GpSpan *span;
    Model model;

    make_model (&model, random);
    begin (G_N_ELEMENTS (model.frames), model.n_channels);
    play_model (&model, random);
    span = take (model.n_ticks * TICK_NS, TRUE);
    check_latencies (&model, span);
    check_utilisation (&model, span);
    finish ();
  }
}
GST_END_TEST

GST_START_TEST (rate_is_that_of_finished_frames)
{
  const GpSpan *span;

  begin (8, 1);
  for (guint64 i = 0; i < 11; i++)
    pass_frame (i * 10 * MS, (i * 10 + 35) * MS);
  span = take (0, TRUE);
  fail_unless_equals_uint64 (span->flow.flow_buffers, 10);
  fail_unless_equals_uint64 (span->flow.flow_ns, 100 * MS);
  fail_unless_equals_uint64 (span->in_flight_max, 4);
}
GST_END_TEST

GST_START_TEST (last_piece_holds_across_a_take)
{
  guint64 frame;

  begin (8, 1);
  frame = gp_tracker_start (tracker, 0, 1);
  gp_tracker_end (tracker, frame, 0, 5 * MS);
  fail_unless_equals_uint64 (take (6 * MS, FALSE)->latency.count, 0);
  gp_tracker_end (tracker, frame, 0, 9 * MS);
  fail_unless_equals_uint64 (take (900 * MS, FALSE)->latency.total_ns, 9 * MS);
}
GST_END_TEST

GST_START_TEST (overtaken_frame_is_given_up_in_time)
{
  const GpSpan *span;
  guint64 lost;

  begin (8, 1);
  lost = gp_tracker_start (tracker, 0, 1);
  fail_unless_equals_uint64 (take (5000 * MS, FALSE)->incomplete, 0);
  pass_frame (5000 * MS, 5010 * MS);
  fail_unless_equals_uint64 (take (6000 * MS, FALSE)->incomplete, 0);
  fail_unless_equals_uint64 (take (6020 * MS, FALSE)->incomplete, 1);
  gp_tracker_end (tracker, lost, 0, 6030 * MS);
  span = take (0, TRUE);
  fail_unless_equals_uint64 (span->latency.count, 1);
  fail_unless_equals_uint64 (span->busy_ns, 10 * MS);
}
GST_END_TEST

GST_START_TEST (capacity_counts_only_frames_in_flight)
{
  guint64 slow;

  begin (2, 1);
  slow = gp_tracker_start (tracker, 0, 1);
  for (guint64 i = 0; i < 100; i++)
    pass_frame (i * MS, (i + 1) * MS);
  gp_tracker_end (tracker, slow, 0, 100 * MS);
  fail_unless_equals_uint64 (take (900 * MS, FALSE)->latency.count, 101);

  for (guint i = 0; i < 100; i++)
    gp_tracker_start (tracker, 900 * MS, 1);
  fail_unless_equals_uint64 (take (900 * MS, FALSE)->incomplete, 98);
}
GST_END_TEST

GST_START_TEST (frames_do_not_pile_up_behind_a_lost_one)
{
  begin (2, 1);
  gp_tracker_start (tracker, 0, 1);
  for (guint64 i = 0; i < 10000; i++)
    pass_frame (i, i + 1);
  fail_unless_equals_uint64 (take (10000, FALSE)->incomplete, 1);
  fail_unless_equals_uint64 (take (10000, TRUE)->latency.count, 10000);
}
GST_END_TEST

GST_START_TEST (pause_is_left_out)
{
  const GpSpan *span;
  guint64 held;

  begin (8, 1);
  pass_frame (0, 10 * MS);
  pass_frame (10 * MS, 20 * MS);
  held = gp_tracker_start (tracker, 25 * MS, 1);
  gp_tracker_skip (tracker, 30 * MS, 5030 * MS);
  gp_tracker_end (tracker, held, 0, 5035 * MS);
  span = take (0, TRUE);
  fail_unless_equals_uint64 (span->latency.max_ns, 10 * MS);
  fail_unless_equals_uint64 (end_latency (span, 0)->total_ns, 30 * MS);
  fail_unless_equals_uint64 (span->lifetime_ns, 35 * MS);
}
GST_END_TEST

GST_START_TEST (channels_come_and_go)
{
  begin (8, 2);
  pass_frame (0, 10 * MS);
  gp_tracker_close_channel (tracker, 1);
  fail_unless_equals_uint64 (take (900 * MS, FALSE)->latency.count, 1);

  for (guint i = 0; i < 3 * GP_TRACKER_MAX_CHANNELS; i++) {
    g_autofree gchar *name = g_strdup_printf ("request_%u", i);
    gint channel = gp_tracker_open_channel (tracker, name);

    fail_unless (channel > 0);
    gp_tracker_close_channel (tracker, channel);
  }
  finish ();

  begin (8, GP_TRACKER_MAX_CHANNELS);
  fail_unless_equals_int (gp_tracker_open_channel (tracker, "src_7"), 7);
  fail_unless_equals_int (gp_tracker_open_channel (tracker, "more"), -1);
}
GST_END_TEST

static Suite *
tracker_suite (void)
{
  Suite *suite = suite_create ("tracker");
  TCase *tests = tcase_create ("tracker");

  suite_add_tcase (suite, tests);
  tcase_add_checked_fixture (tests, NULL, finish);
  tcase_add_test (tests, random_timelines_match_the_model);
  tcase_add_test (tests, rate_is_that_of_finished_frames);
  tcase_add_test (tests, last_piece_holds_across_a_take);
  tcase_add_test (tests, overtaken_frame_is_given_up_in_time);
  tcase_add_test (tests, capacity_counts_only_frames_in_flight);
  tcase_add_test (tests, frames_do_not_pile_up_behind_a_lost_one);
  tcase_add_test (tests, pause_is_left_out);
  tcase_add_test (tests, channels_come_and_go);
  return suite;
}

GST_CHECK_MAIN (tracker)
