/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/results.h"

#include <fcntl.h>
#include <ftw.h>
#include <gst/check/gstcheck.h>
#include <stdio.h>
#include <unistd.h>

#include "wire/reader.h"

GpProfile *
test_sum (const GPtrArray *profiles, const gchar *emitter)
{
  GpProfile *sum = NULL;

  for (guint i = 0; i < profiles->len; i++) {
    const GpProfile *profile = profiles->pdata[i];

    if (emitter && !g_str_equal (profile->emitter, emitter))
      continue;
    if (sum)
      gp_profile_merge (sum, profile);
    else
      sum = gp_profile_copy (profile);
  }
  fail_unless (sum != NULL, "there is no profile");
  return sum;
}

static const GpElement *
find_element (const GpProfile *profile, const gchar *name)
{
  for (guint i = 0; i < profile->elements->len; i++) {
    if (g_str_equal (gp_profile_element (profile, i)->name, name))
      return gp_profile_element (profile, i);
  }
  return NULL;
}

const GpElement *
test_element (const GpProfile *profile, const gchar *name)
{
  const GpElement *element = find_element (profile, name);

  fail_unless (element != NULL, "the profile has no %s", name);
  return element;
}

guint64
test_count_in (const GPtrArray *profiles, const gchar *name)
{
  guint64 count = 0;

  for (guint i = 0; i < profiles->len; i++) {
    const GpElement *element = find_element (profiles->pdata[i], name);

    count += element ? gp_element_buffers_in (element) : 0;
  }
  return count;
}

GPtrArray *
test_read_profiles (const gchar *path)
{
  GPtrArray *profiles =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gp_profile_free);
  g_autoptr (GError) error = NULL;
  g_autoptr (GpReader) reader = gp_reader_open (path, 0, &error);
  GpRecord *record;

  while (reader && (record = gp_reader_next (reader, &error)))
    g_ptr_array_add (profiles, g_steal_pointer (&record->profile));
  fail_if (error != NULL, "%s", error ? error->message : "");
  fail_if (gp_reader_get_warning (reader) != NULL, "%s is torn", path);
  return profiles;
}

static gchar *folder;

static int
remove_entry (
    const char *path, const struct stat *status, int type, struct FTW *walk)
{
  return remove (path);
}

static void
remove_folder (void)
{
  nftw (folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const gchar *
test_path (const gchar *name)
{
  if (!folder) {
    folder = g_dir_make_tmp ("graphprofile-test-XXXXXX", NULL);
    g_assert_nonnull (folder);
    atexit (remove_folder);
  }

  g_autofree gchar *path = g_build_filename (folder, name, NULL);

  return g_intern_string (path);
}

static int real_stderr;

void
test_stderr_divert (void)
{
  int fd = open (test_path ("stderr"), O_WRONLY | O_CREAT | O_TRUNC, 0600);

  real_stderr = dup (STDERR_FILENO);
  fail_unless (dup2 (fd, STDERR_FILENO) >= 0);
  close (fd);
}

gchar *
test_stderr_restore (void)
{
  gchar *text = NULL;

  dup2 (real_stderr, STDERR_FILENO);
  close (real_stderr);
  fail_unless (g_file_get_contents (test_path ("stderr"), &text, NULL, NULL));
  return text;
}

guint
test_count_text (const gchar *text, const gchar *wanted)
{
  guint count = 0;

  for (; (text = strstr (text, wanted)); text++)
    count++;
  return count;
}
