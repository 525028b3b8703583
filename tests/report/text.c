/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How figures are spelled and laid out, how times are read, and peaks. */

#include "report/grid.h"
#include "report/peaks.h"
#include "report/range.h"
#include "report/value.h"

#include <gst/check/gstcheck.h>
#include <math.h>

#define MS 1e6

GST_START_TEST (figures_are_readable)
{
  static const struct {
    gdouble number;
    GpUnit unit;
    const gchar *text;
  } cases[] = {
    { 0.25, GP_UNIT_MICROSECONDS, "250 ns" },
    { 999.7, GP_UNIT_MICROSECONDS, "1.00 ms" },
    { 12345, GP_UNIT_MICROSECONDS, "12.3 ms" },
    { 86400e6, GP_UNIT_MICROSECONDS, "24.0 h" },
    { 30000. / 1001, GP_UNIT_PER_SECOND, "29.97" },
    { 1.25e6, GP_UNIT_PER_SECOND, "1.25M" },
    { 4.1e6, GP_UNIT_BITS_PER_SECOND, "4.10 Mbit/s" },
    { 42.4, GP_UNIT_PERCENT, "42%" },
    { 0.26, GP_UNIT_PERCENT, "0.3%" },
    { 1e300, GP_UNIT_BYTES, "1.00e+288 TB" },
    { NAN, GP_UNIT_PERCENT, "-" },
    { INFINITY, GP_UNIT_BYTES, "-" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    GpReadable readable = gp_readable (cases[i].number, cases[i].unit);

    assert_equals_string (readable.text, cases[i].text);
  }
}
GST_END_TEST

GST_START_TEST (times_are_read_as_typed)
{
  static const gchar *const ninety_seconds[] = { "90", " 90 ", "90.0", "90s",
    "90 S", "90 seconds", "1.5min", "1m30s", "1m 30s", "1m30", "1:30",
    "0:01:30", "0:01:30.000000000", "90000ms", "+90" };
  static const gchar *const no_times[] = { "", " ", "s", "-1", "1,5", "1.2.3",
    "nan", "1:", "1:2:3:4", "5 frames", "1 30", "1e400", "99999999999999h" };
  gint64 duration_us = 0;

  for (guint i = 0; i < G_N_ELEMENTS (ninety_seconds); i++) {
    fail_unless (gp_duration_parse (ninety_seconds[i], &duration_us), "'%s'",
        ninety_seconds[i]);
    assert_equals_int64 (duration_us, 90 * G_TIME_SPAN_SECOND);
  }
  for (guint i = 0; i < G_N_ELEMENTS (no_times); i++)
    fail_if (
        gp_duration_parse (no_times[i], &duration_us), "'%s'", no_times[i]);
}
GST_END_TEST

static gchar *
random_name (GRand *random)
{
  static const gchar *const pieces[] = { "a", "queue", " ", "\n", "\033[2J",
    "\u691c\u51fa", "e\u0301", "\u202e", "\xff", "\U0001f4f7" };
  GString *name = g_string_new (NULL);

  for (gint n = g_rand_int_range (random, 0, 80); n > 0; n--)
    g_string_append (
        name, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
  return g_string_free (name, FALSE);
}

GST_START_TEST (any_name_fits_the_terminal)
{
  static const gchar *const headings[] = { "to", "from", "figure", NULL };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 200; round++) {
    g_autoptr (GpGrid) grid = gp_grid_new (headings, 2);
    g_autoptr (GString) out = g_string_new (NULL);
    g_autofree gchar *to = random_name (random);
    g_autofree gchar *from = random_name (random);

    gp_grid_add (grid, to);
    gp_grid_add (grid, from);
    gp_grid_add (grid, "12.3 ms");
    gp_grid_write (grid, out);
    fail_unless (g_str_has_suffix (out->str, " 12.3 ms\n"));
    gp_text_wrap (out, to, 2);

    g_auto (GStrv) lines = g_strsplit (out->str, "\n", -1);

    fail_unless (g_utf8_validate (out->str, -1, NULL));
    fail_if (strchr (out->str, '\033') || strstr (out->str, "\u202e"));
    assert_equals_int (gp_text_width (lines[0]), gp_text_width (lines[1]));
    for (GStrv line = lines; *line; line++)
      fail_unless (gp_text_width (*line) <= GP_TERMINAL_WIDTH);
  }
}
GST_END_TEST

static void
add_between (GpDistribution *samples, GRand *random, guint count,
    gdouble low_ms, gdouble high_ms)
{
  for (guint i = 0; i < count; i++)
    gp_distribution_add (samples,
        (guint64) (g_rand_double_range (random, low_ms, high_ms) * MS));
}

GST_START_TEST (two_groups_are_two_peaks)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint every = 2; every <= 60; every++) {
    GpDistribution samples = { 0 };
    GpPeaks peaks;

    add_between (&samples, random, 10 * (every - 1), 0.01, 0.2);
    add_between (&samples, random, 10, 19, 21);
    fail_unless (gp_peaks_find (&samples, &peaks), "every %u", every);
    fail_unless (peaks.fast_ns < 0.2 * MS);
    fail_unless (fabs (peaks.slow_ns - 20 * MS) < 1.3 * MS);
    assert_equals_float (peaks.slow_percent, 100. / every);
    gp_distribution_clear (&samples);
  }
}
GST_END_TEST

GST_START_TEST (spread_tails_and_outliers_are_one_peak)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  GpDistribution wide = { 0 }, tailed = { 0 }, warm_up = { 0 };
  GpPeaks peaks;

  add_between (&wide, random, 1000, 1, 100);
  for (guint i = 0; i < 1000; i++)
    gp_distribution_add (
        &tailed, (guint64) (5 * MS / (1 - g_rand_double (random))));
  add_between (&warm_up, random, 100, 9, 11);
  add_between (&warm_up, random, 2, 500, 510);

  fail_if (gp_peaks_find (&wide, &peaks));
  fail_if (gp_peaks_find (&tailed, &peaks));
  fail_if (gp_peaks_find (&warm_up, &peaks));
  gp_distribution_clear (&wide);
  gp_distribution_clear (&tailed);
  gp_distribution_clear (&warm_up);
}
GST_END_TEST

static Suite *
text_suite (void)
{
  Suite *suite = suite_create ("text");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, figures_are_readable);
  tcase_add_test (tests, times_are_read_as_typed);
  tcase_add_test (tests, any_name_fits_the_terminal);
  tcase_add_test (tests, two_groups_are_two_peaks);
  tcase_add_test (tests, spread_tails_and_outliers_are_one_peak);
  return suite;
}

GST_CHECK_MAIN (text)
