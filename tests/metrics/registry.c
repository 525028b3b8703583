/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gst/check/gstcheck.h>
#include <math.h>

#include "metrics/families.h"
#include "metrics/registry.h"
#include "profile/query.h"

#define RECEIVED "gst_element_buffers_in_total"
#define LABELS "{pipeline=\"p\",element=\"e\"}"

/* One second in which each of @count elements received one buffer. */
static GpProfile *
make_profile (const gchar *pipeline, const gchar *name, guint count)
{
  GpProfile *profile = gp_profile_new (pipeline);

  profile->emitter = g_ref_string_new ("tracer");
  profile->running_ns = GST_SECOND;
  for (guint i = 0; i < count; i++) {
    GpElement *element = gp_profile_add_element (profile);
    GpPad *pad = gp_element_add_pad (element);
    g_autofree gchar *own =
        count > 1 ? g_strdup_printf ("%s%u", name, i) : g_strdup (name);
    g_autofree gchar *path = g_strconcat ("/", pipeline, "/", own, NULL);

    element->name = g_ref_string_new (own);
    element->path = g_ref_string_new (path);
    pad->name = g_ref_string_new ("sink");
    pad->flow.buffers = 1;
  }
  return profile;
}

static void
add (GpRegistry *registry, const gchar *pipeline, const gchar *name,
    guint count, guint64 now_ns)
{
  g_autoptr (GpProfile) profile = make_profile (pipeline, name, count);

  gp_registry_add (registry, profile, now_ns);
}

typedef struct {
  guint count;
  gdouble sum;
} Samples;

static Samples
scrape (GpRegistry *registry, const gchar *prefix)
{
  g_autoptr (GString) text = gp_registry_render (registry);
  Samples samples = { 0 };

  fail_unless (g_utf8_validate (text->str, -1, NULL));
  for (gchar *line = text->str, *end; *line; line = end + 1) {
    end = rawmemchr (line, '\n');
    *end = '\0';
    if (g_str_has_prefix (line, prefix)) {
      samples.count++;
      samples.sum += g_ascii_strtod (strrchr (line, ' '), NULL);
    }
  }
  return samples;
}

#define assert_scraped(registry, prefix, expected_count, expected_sum) \
  G_STMT_START \
  { \
    Samples samples = scrape (registry, prefix); \
    fail_unless_equals_int (samples.count, expected_count); \
    fail_unless_equals_float (samples.sum, expected_sum); \
  } \
  G_STMT_END

GST_START_TEST (test_histograms_add_up_in_seconds)
{
  g_autoptr (GpRegistry) registry = gp_registry_new ();
  g_autoptr (GpProfile) profile = make_profile ("p", "e", 1);
  GpDistribution *latency = &gp_profile_element (profile, 0)->latency;

  gp_distribution_add (latency, 4 * GST_MSECOND);
  gp_distribution_add (latency, 40 * GST_MSECOND);
  gp_distribution_add (latency, 40 * GST_SECOND);
  gp_registry_add (registry, profile, 0);
  gp_registry_add (registry, profile, 0);

#define BUCKET(bound) \
  "gst_element_latency_seconds_bucket{pipeline=\"p\",element=\"e\",le=" \
  "\"" bound "\"}"
  assert_scraped (registry, BUCKET ("0.003"), 1, 0);
  assert_scraped (registry, BUCKET ("0.005"), 1, 2);
  assert_scraped (registry, BUCKET ("0.05"), 1, 4);
  assert_scraped (registry, BUCKET ("10"), 1, 4);
  assert_scraped (registry, BUCKET ("+Inf"), 1, 6);
  assert_scraped (registry, "gst_element_latency_seconds_count", 1, 6);
  assert_scraped (registry, "gst_element_latency_seconds_sum", 1, 80.088);
  assert_scraped (registry, "gst_element_time_seconds", 0, 0);
}
GST_END_TEST;

GST_START_TEST (test_any_name_stays_one_label)
{
  g_autoptr (GpRegistry) registry = gp_registry_new ();

  add (registry, "p\"} 1\nx", "\\ \033 \xff é", 1, 0);
  assert_scraped (registry,
      RECEIVED "{pipeline=\"p\\\"} 1\\nx\",element=\"\\\\ \\\\x1b ", 1, 1);
  assert_scraped (registry, "x", 0, 0);
}
GST_END_TEST;

GST_START_TEST (test_elements_are_bounded_and_no_count_is_lost)
{
  g_autoptr (GpRegistry) registry = gp_registry_new ();

  add (registry, "p", "old", 10000, 0);
  assert_scraped (registry, RECEIVED, GP_METRICS_MAX_ELEMENTS + 1, 10000);

  add (registry, "p", "e", 1, GP_METRICS_KEEP_NS / 2);
  assert_scraped (registry, RECEIVED, GP_METRICS_MAX_ELEMENTS + 1, 10001);

  add (registry, "p", "e", 1, GP_METRICS_KEEP_NS + 1);
  assert_scraped (registry, RECEIVED LABELS, 1, 1);
  assert_scraped (registry, RECEIVED "{pipeline=\"p\",element=\"old", 0, 0);
}
GST_END_TEST;

GST_START_TEST (test_pipelines_are_bounded_and_no_count_is_lost)
{
  g_autoptr (GpRegistry) registry = gp_registry_new ();

  for (guint i = 0; i < 10000; i++) {
    g_autofree gchar *name = g_strdup_printf ("pipeline%u", i);

    add (registry, name, "e", 1, 0);
    gp_registry_end_pipeline (registry, name);
  }
  assert_scraped (registry, RECEIVED, GP_METRICS_MAX_PIPELINES + 1, 10000);
}
GST_END_TEST;

GST_START_TEST (test_two_emitters_count_once)
{
  g_autoptr (GpRegistry) registry = gp_registry_new ();
  g_autoptr (GpProfile) other = make_profile ("p", "e", 1);

  g_ref_string_release (other->emitter);
  other->emitter = g_ref_string_new ("profileelement0");
  add (registry, "p", "e", 1, 0);
  gp_registry_add (registry, other, 0);
  assert_scraped (registry, RECEIVED, 1, 1);

  gp_registry_end_pipeline (registry, "p");
  gp_registry_add (registry, other, 0);
  assert_scraped (registry, RECEIVED, 1, 2);
}
GST_END_TEST;

GST_START_TEST (test_gauges_end_with_the_pipeline_and_counters_stay)
{
  g_autoptr (GpRegistry) registry = gp_registry_new ();
  g_autoptr (GpProfile) profile = make_profile ("p", "e", 1);
  GpQueue *queue = gp_profile_element (profile, 0)->queue = g_new0 (GpQueue, 1);

  gp_moments_add (&queue->time_ns, 250 * GST_MSECOND, 1);
  gp_profile_add_stall (profile);
  gp_registry_add (registry, profile, 0);
  gp_registry_add (registry, profile, 0);
  assert_scraped (registry, "gst_queue_level_seconds", 1, 0.25);
  assert_scraped (registry, "gst_pipeline_stalled", 1, 1);

  gp_registry_end_pipeline (registry, "p");
  assert_scraped (registry, "gst_queue_level_seconds", 0, 0);
  assert_scraped (registry, "gst_pipeline_stalled", 1, 0);
  assert_scraped (registry, "gst_pipeline_running{", 1, 0);
  assert_scraped (registry, "gst_pipeline_stalls_total", 1, 1);
  assert_scraped (registry, RECEIVED, 1, 2);
}
GST_END_TEST;

static gpointer
add_many (gpointer registry)
{
  for (guint i = 0; i < 500; i++)
    add (registry, "p", "e", 2, i);
  return NULL;
}

GST_START_TEST (test_a_scrape_sees_whole_profiles)
{
  g_autoptr (GpRegistry) registry = gp_registry_new ();
  GThread *writer = g_thread_new ("writer", add_many, registry);

  for (gdouble sum = 0; sum < 1000;) {
    sum = scrape (registry, RECEIVED).sum;
    fail_unless (fmod (sum, 2) == 0);
  }
  g_thread_join (writer);
}
GST_END_TEST;

GST_START_TEST (test_the_manual_has_each_family)
{
  g_autofree gchar *page = NULL;

  fail_unless (g_file_get_contents (METRICS_PAGE, &page, NULL, NULL));
  for (GpSubject subject = 0; subject < GP_N_SUBJECTS; subject++) {
    for (guint i = 0; i < gp_families[subject].count; i++) {
      g_autofree gchar *name =
          g_strdup_printf ("`%s`", gp_families[subject].families[i].name);

      fail_unless (strstr (page, name) != NULL, "no %s", name);
    }
  }
}
GST_END_TEST;

static Suite *
registry_suite (void)
{
  Suite *suite = suite_create ("registry");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_histograms_add_up_in_seconds);
  tcase_add_test (tests, test_any_name_stays_one_label);
  tcase_add_test (tests, test_elements_are_bounded_and_no_count_is_lost);
  tcase_add_test (tests, test_pipelines_are_bounded_and_no_count_is_lost);
  tcase_add_test (tests, test_two_emitters_count_once);
  tcase_add_test (tests, test_gauges_end_with_the_pipeline_and_counters_stay);
  tcase_add_test (tests, test_a_scrape_sees_whole_profiles);
  tcase_add_test (tests, test_the_manual_has_each_family);
  return suite;
}

GST_CHECK_MAIN (registry);
