/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gst/check/gstcheck.h>
#include <stdio.h>
#include <unistd.h>

#include "settings/params.h"
#include "settings/table.h"

typedef struct {
  const gchar *typed;
  /* What applies of it, as gp_settings_to_params() puts it, with ' for ". */
  const gchar *applied;
  /* Part of the one line on stderr, or NULL for none. */
  const gchar *notice;
} Case;

static const Case spellings[] = {
  { "", "" },
  { " , ,", "" },
  { " interval = 500 , trace = true ,", "interval='500',trace='true'" },
  { "interval=500\n\ttrace=true", "interval='500',trace='true'" },
  { "interval=500;trace=on;", "interval='500',trace='true'" },
  { "interval 500", "interval='500'" },
  { "trace interval=5", "interval='5',trace='true'" },
  { "--trace,no-summary", "summary='false',trace='true'" },
  { "Post_Messages=NO,enabled=Off", "post-messages='false',enabled='false'" },
  { "summary=0,trace=1", "summary='false',trace='true'" },
  { "interval=500ms,stall-timeout=2s", "interval='500',stall-timeout='2000'" },
  { "interval=1.1 s,stall-timeout=0", "interval='1100',stall-timeout='0'" },
  { "interval=1min", "interval='60000'" },
  { "interval=010", "interval='10'" },
  { "interval=\"250\"", "interval='250'" },
  { "interval=(uint)5, trace=(boolean)true", "interval='5',trace='true'" },
  { "file-max-size=2G,file_count=3", "file-max-size='2048',file-count='3'" },
  { "file-max-size=512 kB", "file-max-size='0.5'" },
  { "file=/my runs/café 1%.pb, trace",
      "file='/my runs/café 1%.pb',trace='true'" },
  { "file=/a b.pb trace=yes", "file='/a b.pb',trace='true'" },
  { "file=/a\\ b\\,c", "file='/a b,c'" },
  { "file=/day=1/bob's x=y", "file='/day=1/bob's x=y'" },
  { "file=/caf\xe9", "file='/caf\xe9'" },
  { "file=\"/a, trace=b\" ,summary", "summary='true',file='/a, trace=b'" },
  { "file='/a,\\b'", "file='/a,\\134b'" },
  { "file=“/a,b”", "file='/a,b'" },
  { "file=(string)\"/caf\\303\\251\\ \\\"\"", "file='/café \\042'" },
  { "include=a* + b?,include=c", "include='a*+b?+c'" },
  { "exclude=\"a,b\"", "exclude='a+b'" },
  { "inference={ \"a\", b },trace", "trace='true',inference='a+b'" },
  { "span=n:a>b+c,span=m:b->d", "span='n:a>b+c\\073m:b->d'" },
  { "span=n:a>b;m:b>d", "span='n:a>b\\073m:b>d'" },
  { "metrics=9100", "metrics='127.0.0.1:9100'" },
  { "metrics=:9100", "metrics='127.0.0.1:9100'" },
  { "metrics=[::1]:9100", "metrics='[::1]:9100'" },
  { "metrics=http://localhost:9100/metrics", "metrics='localhost:9100'" },
  { "metrics=off", "" },
};

/* Each is tried before and after a good setting. */
static const Case mistakes[] = {
  { "intreval=5", "", "\"intreval\"; did you mean \"interval\"" },
  { "dotdir=\"a,b\"", "", "did you mean \"dot-dir\"" },
  { "timeout=5", "", "did you mean \"stall-timeout\"" },
  { "zebra", "", "unknown setting \"zebra\"" },
  { "\033[2J=1", "", "\\x1b[2J" },
  { "=5", "", "unknown setting \"\"" },
  { "include=a,b", "include='a'", "with +" },
  { "interval=abc", "", "interval=\"abc\"" },
  { "interval=0", "", "above 0" },
  { "interval=-5", "", "interval=\"-5\"" },
  { "interval=0.5", "", "whole milliseconds" },
  { "interval=5 parsecs", "", "5 parsecs" },
  { "interval=nan", "", "interval" },
  { "interval=99999999999", "", "interval" },
  { "interval", "", "interval" },
  { "interval=5,interval=7", "interval='7'", "more than once" },
  { "interval=5,interval=x", "interval='5'", "interval=\"x\"" },
  { "trace=maybe", "", "true or false" },
  { "trace=", "", "trace" },
  { "file=", "", "a path" },
  { "file=\"/open", "", "quotes" },
  { "file=\"/a\"b", "", "quotes" },
  { "file-max-size=inf", "", "file-max-size" },
  { "include=+", "", "include" },
  { "span=a>b", "", "NAME:FROM>TO" },
  { "span=n:a>b>c", "", "NAME:FROM>TO" },
  { "span=n:a>;m:a>b", "span='m:a>b'", "\"n:a>\"" },
  { "metrics=70000", "", "65535" },
  { "metrics=localhost", "", "[HOST:]PORT" },
  { "span-start=x", "", "only profileelement" },
};

/* Returns what went to stderr. */
static gchar *
parse (GpSettings *settings, const gchar *params)
{
  FILE *capture = tmpfile ();
  int saved = dup (STDERR_FILENO);
  gchar *text = g_malloc0 (4096);

  dup2 (fileno (capture), STDERR_FILENO);
  gp_settings_parse (settings, params);
  dup2 (saved, STDERR_FILENO);
  close (saved);
  fail_if (pread (fileno (capture), text, 4095, 0) < 0);
  fclose (capture);
  return text;
}

static void
check_case (const Case *test, const gchar *params, const gchar *applied)
{
  g_autoptr (GpSettings) settings = gp_settings_new ();
  g_autofree gchar *said = parse (settings, params);
  g_autofree gchar *got = gp_settings_to_params (settings);

  g_strdelimit (got, "\"", '\'');
  fail_unless (g_str_equal (got, applied), "%s gave %s", params, got);
  if (!test->notice) {
    fail_unless (*said == '\0', "%s said %s", params, said);
    return;
  }
  fail_unless (strstr (said, test->notice) != NULL, "%s said %s", params, said);
  fail_unless_equals_string (strchr (said, '\n'), "\n");
}

GST_START_TEST (test_values_work_as_typed)
{
  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    check_case (&spellings[i], spellings[i].typed, spellings[i].applied);
}
GST_END_TEST;

GST_START_TEST (test_a_mistake_gets_one_line_and_the_rest_applies)
{
  for (guint i = 0; i < G_N_ELEMENTS (mistakes); i++) {
    const Case *test = &mistakes[i];
    g_autofree gchar *before = g_strconcat (test->typed, ",enabled=no", NULL);
    g_autofree gchar *after = g_strconcat ("enabled=no,", test->typed, NULL);
    g_autofree gchar *applied = g_strconcat (
        test->applied, *test->applied ? "," : "", "enabled='false'", NULL);

    check_case (test, before, applied);
    check_case (test, after, applied);
  }
}
GST_END_TEST;

GST_START_TEST (test_overlong_params_are_refused)
{
  g_autofree gchar *params = g_strnfill (1 << 20, '=');
  Case test = { .notice = "longer than" };

  check_case (&test, params, "");
}
GST_END_TEST;

GST_START_TEST (test_defaults)
{
  g_autoptr (GpSettings) settings = gp_settings_new ();

  gp_settings_parse (settings, NULL);
  fail_unless_equals_int (settings->interval_ms, 1000);
  fail_unless_equals_int (settings->stall_timeout_ms, 3000);
  fail_unless (settings->post_messages && settings->summary);
  fail_unless (settings->enabled && !settings->trace);
  fail_unless (!settings->file && !settings->metrics && !settings->given);
}
GST_END_TEST;

GST_START_TEST (test_paths_become_absolute)
{
  g_autoptr (GpSettings) settings = gp_settings_new ();
  g_autofree gchar *here = g_get_current_dir ();
  g_autofree gchar *file = g_build_filename (here, "123", NULL);
  g_autofree gchar *dots = g_build_filename (g_get_home_dir (), "dots", NULL);

  gp_settings_parse (settings, "file=123,dot-dir=~/dots");
  fail_unless_equals_string (settings->file, file);
  fail_unless_equals_string (settings->dot_dir, dots);
}
GST_END_TEST;

GST_START_TEST (test_span_parts)
{
  g_autoptr (GpSpanSetting) span =
      gp_span_setting_parse (" my net : pre -> boxes + masks ");

  fail_unless_equals_string (span->name, "my net");
  fail_unless_equals_string (span->from, "pre");
  fail_unless_equals_int (g_strv_length (span->to), 2);
  fail_unless_equals_string (span->to[1], "masks");
}
GST_END_TEST;

GST_START_TEST (test_what_gstreamer_cut_off_is_restored)
{
  static const gchar *const cuts[][3] = {
    { "log;graphprofile(file=/a (1).pb,trace);stats(x=1)", "file=/a (1",
        "file='/a \\0501\\051.pb',trace='true'" },
    { "graphprofile(interval=(int)5)", "interval=(int", "interval='5'" },
    { "graphprofile(file=\"/a;:)\",trace)", "file=\"/a",
        "file='/a\\073:\\051',trace='true'" },
    { "graphprofile(interval=55);graphprofile(interval=5)", "interval=5",
        "interval='5'" },
    { "graphprofile(file=/a;stats(x=1)", "file=/a", "file='/a'" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cuts); i++) {
    g_setenv ("GST_TRACERS", cuts[i][0], TRUE);
    check_case (&(Case){ 0 }, cuts[i][1], cuts[i][2]);
  }
  g_unsetenv ("GST_TRACERS");
}
GST_END_TEST;

GST_START_TEST (test_any_path_survives_as_params)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 2000; round++) {
    static const gchar bytes[] = "a0 \t\n,;()=\"'\\+~{}\xc3\xa9";
    g_autoptr (GpSettings) sent = gp_settings_new ();
    g_autoptr (GpSettings) received = gp_settings_new ();
    gchar path[12] = "/";

    for (guint i = 1; i < sizeof path - 1; i++)
      path[i] = bytes[g_rand_int_range (random, 0, sizeof bytes)];
    gp_settings_set_text (sent, GP_SETTING_FILE, path);

    g_autofree gchar *params = gp_settings_to_params (sent);
    fail_if (strpbrk (params, ";()") != NULL);
    gp_settings_parse (received, params);
    fail_unless_equals_string (received->file, path);
  }
}
GST_END_TEST;

static void
set_string (GpSettings *settings, GpSettingId id, const gchar *text)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_set_string (g_value_init (&value, G_TYPE_STRING), text);
  gp_settings_set_property (settings, id, &value);
}

GST_START_TEST (test_a_property_replaces_its_list_unless_it_is_bad)
{
  g_autoptr (GpSettings) settings = gp_settings_new ();

  set_string (settings, GP_SETTING_SPAN, "old:a>b");
  set_string (settings, GP_SETTING_SPAN, "n:a>b; m:b>c");
  set_string (settings, GP_SETTING_SPAN, "nonsense");

  g_autoptr (GpSettings) copy = gp_settings_copy (settings);
  set_string (settings, GP_SETTING_SPAN, NULL);
  fail_unless (settings->spans == NULL);
  fail_unless_equals_int (g_strv_length (copy->spans), 2);
  fail_unless_equals_string (copy->spans[1], "m:b>c");
}
GST_END_TEST;

GST_START_TEST (test_the_manual_has_each_setting_with_its_default)
{
  g_autoptr (GpSettings) defaults = gp_settings_new ();
  g_autofree gchar *page = NULL;

  fail_unless (g_file_get_contents (SETTINGS_PAGE, &page, NULL, NULL));
  for (GpSettingId id = 1; id <= GP_SETTING_LAST; id++) {
    g_autofree gchar *initial = gp_settings_get_text (defaults, id);
    g_autofree gchar *row = g_strdup_printf ("\n| `%s` | %s |",
        gp_setting_table[id].name, initial ? initial : "none");

    fail_unless (strstr (page, row) != NULL, "no row%s", row);
  }

  g_auto (GStrv) rows =
      g_regex_split_simple ("\n\\| `[a-z-]+` \\|", page, 0, 0);
  fail_unless_equals_int (g_strv_length (rows) - 1, GP_SETTING_LAST);
}
GST_END_TEST;

static Suite *
settings_suite (void)
{
  Suite *suite = suite_create ("settings");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_values_work_as_typed);
  tcase_add_test (tests, test_a_mistake_gets_one_line_and_the_rest_applies);
  tcase_add_test (tests, test_overlong_params_are_refused);
  tcase_add_test (tests, test_defaults);
  tcase_add_test (tests, test_paths_become_absolute);
  tcase_add_test (tests, test_span_parts);
  tcase_add_test (tests, test_what_gstreamer_cut_off_is_restored);
  tcase_add_test (tests, test_any_path_survives_as_params);
  tcase_add_test (tests, test_a_property_replaces_its_list_unless_it_is_bad);
  tcase_add_test (tests, test_the_manual_has_each_setting_with_its_default);
  return suite;
}

GST_CHECK_MAIN (settings);
