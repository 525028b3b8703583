/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <glib/gstdio.h>
#include <gst/check/gstcheck.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sample.h"
#include "wire/reader.h"

#define N_PROFILES 3
#define GST_TAG "\x82\x7d"

/* A file of profiles, and where each of them ends. */
static GByteArray *file;
static gsize ends[N_PROFILES];
static gchar *folder;
static gchar *path;

static GByteArray *
make_file (guint seed, gsize *profile_ends)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GpEncoder) encoder = gp_encoder_new (GP_ENCODING_FILE);
  GByteArray *bytes = g_byte_array_new ();

  for (guint i = 0; i < N_PROFILES; i++) {
    g_autoptr (GpProfile) profile = sample_profile (rand, "p", i / 2, 2);

    profile->sequence = i;
    sample_append (bytes, encoder, profile);
    if (profile_ends)
      profile_ends[i] = bytes->len;
  }
  return bytes;
}

static void
set_up (void)
{
  file = make_file (1, ends);
  folder = g_dir_make_tmp ("reading-XXXXXX", NULL);
  path = g_build_filename (folder, "run.binarypb", NULL);
}

static void
tear_down (void)
{
  g_remove (path);
  g_rmdir (folder);
  g_free (path);
  g_free (folder);
  g_byte_array_unref (file);
}

/* @mode is "w", which keeps the inode, or "a". */
static void
put (const gchar *mode, gconstpointer data, gsize size)
{
  FILE *out = fopen (path, mode);

  fail_unless (fwrite (data, 1, size, out) == size && fclose (out) == 0);
}

#define PUT_TEXT(mode, literal) put (mode, literal, sizeof (literal) - 1)

static guint
count_profiles (GpReader *reader, GError **error)
{
  const GpRecord *record;
  guint count = 0;

  while ((record = gp_reader_next (reader, error)))
    count += record->profile != NULL;
  return count;
}

static void
assert_says (const gchar *message, const gchar *cause)
{
  fail_unless (message && strstr (message, cause) && strstr (message, folder),
      "\"%s\" lacks \"%s\" or the path", message, cause);
}

/* @warning is part of the one expected, or NULL. */
static void
assert_reads (guint count, const gchar *warning)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GpReader) reader = gp_reader_open (path, 0, NULL);

  assert_equals_int (count_profiles (reader, &error), count);
  g_assert_no_error (error);
  if (warning)
    assert_says (gp_reader_get_warning (reader), warning);
  else
    g_assert_null (gp_reader_get_warning (reader));
}

static void
assert_refused (const gchar *name, const gchar *cause)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GpReader) reader = gp_reader_open (name, 0, &error);

  if (reader)
    count_profiles (reader, &error);
  assert_says (error ? error->message : NULL, cause);
}

static guint
count_whole (gsize length)
{
  guint count = 0;

  while (count < N_PROFILES && ends[count] <= length)
    count++;
  return count;
}

GST_START_TEST (test_a_tear_at_any_byte_costs_only_the_torn_profile)
{
  put ("w", file->data, file->len);
  for (gsize length = file->len; length > 0; length--) {
    guint whole = count_whole (length);

    fail_unless (truncate (path, (off_t) length) == 0);
    if (whole == 0)
      assert_refused (path, "truncated");
    else
      assert_reads (whole, length == ends[whole - 1] ? NULL : "truncated");
  }
}
GST_END_TEST;

GST_START_TEST (test_what_is_no_profile_file_is_named)
{
  assert_refused (path, "No such file");
  assert_refused (folder, "directory");
  PUT_TEXT ("w", "");
  assert_refused (path, "empty");
  PUT_TEXT ("w", "\ncalculator,fps\r\nqueue é,30\r\n");
  assert_refused (path, "text file");
  /* Matroska starts with the tag of a config. */
  PUT_TEXT ("w", "\x1a\x45\xdf\xa3");
  put ("a", file->data, file->len);
  assert_refused (path, "not a GraphProfile");
  PUT_TEXT ("w", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
  assert_refused (path, "not a GraphProfile");
}
GST_END_TEST;

GST_START_TEST (test_a_newer_version_is_refused)
{
  PUT_TEXT ("w", "\x1a\x03\x80\x7d\x02");
  assert_refused (path, "version 2 is newer");
  put ("w", file->data, file->len);
  PUT_TEXT ("a", GST_TAG "\x02\x08\x07");
  assert_refused (path, "version 7 is newer");
}
GST_END_TEST;

GST_START_TEST (test_no_length_is_trusted)
{
  PUT_TEXT ("w", "\x0a\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01");
  assert_refused (path, "limit of 512 MiB");

  put ("w", file->data, file->len);
  PUT_TEXT ("a", GST_TAG "\x81\x80\x80\x10");
  assert_reads (N_PROFILES, "limit of 32 MiB");
  fail_unless (truncate (path, 64 << 20) == 0);
  assert_refused (path, "limit of 32 MiB");
}
GST_END_TEST;

GST_START_TEST (test_damage_costs_as_little_as_it_can)
{
  static const guint8 zeros[4096];

  /* As a power cut leaves a file. */
  put ("w", file->data, file->len);
  put ("a", zeros, sizeof zeros);
  assert_reads (N_PROFILES, "damaged");

  put ("w", file->data, ends[0]);
  PUT_TEXT ("a", GST_TAG "\x03\x08\x01\x12");
  put ("a", file->data + ends[0], file->len - ends[0]);
  assert_reads (N_PROFILES, "damaged");
}
GST_END_TEST;

GST_START_TEST (test_joined_files_and_unknown_fields_are_read)
{
  put ("w", file->data, ends[0]);
  PUT_TEXT ("a", "\x20\x05\x2a\x02hi");
  put ("a", file->data + ends[0], file->len - ends[0]);
  put ("a", file->data, file->len);
  assert_reads (2 * N_PROFILES, NULL);
}
GST_END_TEST;

static gchar *
list_records (GpReaderFlags flags)
{
  g_autoptr (GpReader) reader = gp_reader_open (path, flags, NULL);
  GString *list = g_string_new (NULL);
  const GpRecord *record;

  while ((record = gp_reader_next (reader, NULL)))
    g_string_append_printf (
        list, "%d%s ", record->field, record->foreign ? "f" : "");
  return g_string_free (list, FALSE);
}

GST_START_TEST (test_traces_come_when_asked_for_or_foreign)
{
  put ("w", file->data, ends[1]);

  g_autofree gchar *plain = list_records (0);
  g_autofree gchar *traced = list_records (GP_READER_TRACES);

  PUT_TEXT ("w", "\x0a\x02\x08\x01\x12\x03\x0a\x01n\x1a\x00");

  g_autofree gchar *foreign = list_records (0);

  assert_equals_string (plain, "2000 2000 ");
  assert_equals_string (traced, "3 1 2000 2000 ");
  assert_equals_string (foreign, "1f 2f 3f ");
}
GST_END_TEST;

static void
assert_follows (GpReader *reader, guint count)
{
  g_autoptr (GError) error = NULL;

  assert_equals_int (count_profiles (reader, &error), count);
  g_assert_no_error (error);
  g_assert_null (gp_reader_get_warning (reader));
  fail_if (gp_reader_has_ended (reader));
}

GST_START_TEST (test_a_growing_file_gives_each_profile_once_it_is_whole)
{
  PUT_TEXT ("w", "");

  g_autoptr (GpReader) reader = gp_reader_open (path, GP_READER_FOLLOW, NULL);

  for (gsize i = 0; i < file->len; i++) {
    put ("a", file->data + i, 1);
    assert_follows (reader, count_whole (i + 1) - count_whole (i));
  }
}
GST_END_TEST;

GST_START_TEST (test_following_goes_on_in_the_next_file)
{
  g_autoptr (GByteArray) other = make_file (2, NULL);

  put ("w", file->data, ends[0]);

  g_autoptr (GpReader) reader = gp_reader_open (path, GP_READER_FOLLOW, NULL);

  assert_follows (reader, 1);

  /* Rotated, with the old file's last profile still unread. */
  put ("a", file->data + ends[0], ends[1] - ends[0]);
  g_remove (path);
  put ("w", file->data, ends[0] + 9);
  assert_follows (reader, 2);

  /* Written anew, first longer than it was and then shorter. */
  put ("w", other->data, other->len);
  assert_follows (reader, N_PROFILES);
  put ("w", file->data, ends[0]);
  assert_follows (reader, 1);
}
GST_END_TEST;

GST_START_TEST (test_a_pipe_is_followed_until_its_writer_leaves)
{
  fail_unless (mkfifo (path, 0600) == 0);

  g_autoptr (GpReader) reader = gp_reader_open (path, GP_READER_FOLLOW, NULL);

  assert_follows (reader, 0);
  put ("w", file->data, ends[1]);
  assert_equals_int (count_profiles (reader, NULL), 2);
  fail_unless (gp_reader_has_ended (reader));
}
GST_END_TEST;

GST_START_TEST (test_a_large_profile_comes_back_whole)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GpEncoder) encoder = gp_encoder_new (GP_ENCODING_FILE);
  g_autoptr (GpProfile) profile = sample_profile (rand, "large", 0, 2000);

  sample_append (file, encoder, profile);
  put (
      "w", file->data + ends[N_PROFILES - 1], file->len - ends[N_PROFILES - 1]);

  g_autoptr (GpReader) reader = gp_reader_open (path, 0, NULL);

  assert_same_profile (gp_reader_next (reader, NULL)->profile, profile);
  g_assert_cmpfloat (gp_reader_get_progress (reader), ==, 1);
}
GST_END_TEST;

static Suite *
reading_suite (void)
{
  Suite *suite = suite_create ("reading");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_checked_fixture (tests, set_up, tear_down);
  tcase_add_test (tests, test_a_tear_at_any_byte_costs_only_the_torn_profile);
  tcase_add_test (tests, test_what_is_no_profile_file_is_named);
  tcase_add_test (tests, test_a_newer_version_is_refused);
  tcase_add_test (tests, test_no_length_is_trusted);
  tcase_add_test (tests, test_damage_costs_as_little_as_it_can);
  tcase_add_test (tests, test_joined_files_and_unknown_fields_are_read);
  tcase_add_test (tests, test_traces_come_when_asked_for_or_foreign);
  tcase_add_test (
      tests, test_a_growing_file_gives_each_profile_once_it_is_whole);
  tcase_add_test (tests, test_following_goes_on_in_the_next_file);
  tcase_add_test (tests, test_a_pipe_is_followed_until_its_writer_leaves);
  tcase_add_test (tests, test_a_large_profile_comes_back_whole);
  return suite;
}

GST_CHECK_MAIN (reading);
