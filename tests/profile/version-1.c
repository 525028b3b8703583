/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* version-1.binarypb stands for the files that users keep, so it must never be
 * made again. Version 0.1.0 of the tracer wrote it, with interval=100,
 * trace=true and span=work:convert>out, for:
 *
 *   videotestsrc name=camera is-live=true num-buffers=8
 *   ! video/x-raw,width=64,height=48,framerate=30/1 ! queue name=waiting
 *   ! bin.( name=stage videoconvert name=convert ! jpegenc name=encoder )
 *   ! fakesink name=out
 */

#include <gst/check/gstcheck.h>

#include "profile/graph.h"
#include "report/report.h"

static GpReport *
read_report (const gchar *format)
{
  g_autoptr (GError) error = NULL;
  GpReport *report = gp_report_new ();

  gp_report_set_format (report, format, NULL);
  gp_report_add_file (report, VERSION_1_FILE, &error);
  g_assert_no_error (error);
  return report;
}

GST_START_TEST (test_it_opens_whole)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GpReader) reader = gp_reader_open (VERSION_1_FILE, 0, NULL);
  const GpRecord *record;
  guint count = 0;

  for (; (record = gp_reader_next (reader, &error)); count++) {
    assert_equals_uint64 (record->profile->sequence, count);
    assert_equals_int (record->profile->final, count == 2);
  }
  g_assert_no_error (error);
  g_assert_null (gp_reader_get_warning (reader));
  assert_equals_int (count, 3);
}
GST_END_TEST;

GST_START_TEST (test_its_figures_keep_their_meaning)
{
  g_autoptr (GpReport) report = read_report ("table");
  const GpProfile *run = g_ptr_array_index (report->totals, 0);
  g_autoptr (GpGraph) graph = gp_graph_new (run);
  const GpElement *encoder = gp_graph_find (graph, "/pipeline0/stage/encoder");
  const GpElement *queue = gp_graph_find (graph, "/pipeline0/waiting");
  const GpPad *output = gp_element_find_pad (encoder, "src");
  const GpSpan *span = g_ptr_array_index (run->spans, 0);

  assert_equals_int (gp_graph_order (graph)->len, 6);
  assert_equals_string (encoder->factory, "jpegenc");
  assert_equals_string (
      gp_graph_downstream (graph, output).element->name, "out");
  fail_unless (g_str_has_prefix (output->caps, "image/jpeg"));
  assert_equals_uint64 (gp_element_buffers_out (encoder), 8);
  assert_equals_float (encoder->time.total_ns, 697619);
  assert_equals_uint64 (queue->queue->limit_buffers, 200);
  assert_equals_string (span->name, "work");
  assert_equals_uint64 (span->latency.count, 8);
  assert_equals_float (span->latency.total_ns, 1520212);
}
GST_END_TEST;

GST_START_TEST (test_every_format_shows_it)
{
  for (guint i = 0; gp_formats[i]; i++) {
    g_autoptr (GpReport) report = read_report (gp_formats[i]->name);
    g_autofree gchar *text = NULL;
    gsize length = 0;
    FILE *out = open_memstream (&text, &length);

    fail_unless (gp_report_write (report, out, NULL));
    fclose (out);
    fail_unless (strstr (text, "capsfilter0"), "%s", gp_formats[i]->name);
  }
}
GST_END_TEST;

static Suite *
version_1_suite (void)
{
  Suite *suite = suite_create ("version_1");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_it_opens_whole);
  tcase_add_test (tests, test_its_figures_keep_their_meaning);
  tcase_add_test (tests, test_every_format_shows_it);
  return suite;
}

GST_CHECK_MAIN (version_1);
