/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "command/top/board.h"

#define MAX_ENDED 16
#define READ_SLICE_US (100 * G_TIME_SPAN_MILLISECOND)
#define FILE_WAIT_US (2 * G_TIME_SPAN_SECOND)
#define FILE_POLL_US (50 * G_TIME_SPAN_MILLISECOND)

static void
watched_free (gpointer data)
{
  g_autofree GpWatched *self = data;

  gp_profile_free (self->latest);
  gp_profile_free (self->whole_run);
}

/* A program that was started just before us has yet to make its file. */
static void
await_file (const gchar *path)
{
  gint64 deadline_us = g_get_monotonic_time () + FILE_WAIT_US;

  while (!g_str_equal (path, "-") && !g_file_test (path, G_FILE_TEST_EXISTS) &&
      g_get_monotonic_time () < deadline_us)
    g_usleep (FILE_POLL_US);
}

GpBoard *
gp_board_open (const gchar *path, GError **error)
{
  await_file (path);

  GpReader *reader = gp_reader_open (path, GP_READER_FOLLOW, error);

  if (!reader)
    return NULL;

  GpBoard *self = g_new0 (GpBoard, 1);

  self->reader = reader;
  self->pipelines = g_ptr_array_new_with_free_func (watched_free);
  return self;
}

void
gp_board_free (GpBoard *self)
{
  gp_reader_free (self->reader);
  g_ptr_array_unref (self->pipelines);
  g_free (self);
}

static gboolean
has_name (gconstpointer watched, gconstpointer name)
{
  return g_str_equal (((const GpWatched *) watched)->latest->pipeline, name);
}

static void
forget_oldest_ended (GpBoard *self)
{
  guint ended = 0;

  for (guint i = self->pipelines->len; i > 0; i--) {
    const GpWatched *watched = g_ptr_array_index (self->pipelines, i - 1);

    if (watched->latest->final && ++ended > MAX_ENDED)
      g_ptr_array_remove_index (self->pipelines, i - 1);
  }
}

/* Takes @profile. */
static void
add_profile (GpBoard *self, GpProfile *profile)
{
  GpWatched *watched = NULL;
  guint index = 0;

  if (g_ptr_array_find_with_equal_func (
          self->pipelines, profile->pipeline, has_name, &index))
    watched = g_ptr_array_index (self->pipelines, index);

  /* A rotated file goes on with its run; one written anew starts another. */
  if (watched && !watched->latest->final &&
      profile->sequence > watched->latest->sequence) {
    gp_profile_merge (watched->whole_run, profile);
    gp_profile_fold_gone (watched->whole_run);
    gp_profile_free (watched->latest);
  } else {
    g_ptr_array_remove (self->pipelines, watched);
    watched = g_new (GpWatched, 1);
    watched->whole_run = gp_profile_copy (profile);
    g_ptr_array_add (self->pipelines, watched);
  }
  watched->latest = profile;
  self->count++;
  if (profile->final)
    forget_oldest_ended (self);
}

gboolean
gp_board_read (GpBoard *self, GError **error)
{
  gint64 deadline_us = g_get_monotonic_time () + READ_SLICE_US;
  GError *failure = NULL;
  GpRecord *record;

  do {
    record = gp_reader_next (self->reader, &failure);
    if (record && record->profile)
      add_profile (self, g_steal_pointer (&record->profile));
    else if (record && record->foreign)
      g_set_error_literal (&failure, G_FILE_ERROR, G_FILE_ERROR_INVAL,
          "top cannot follow a MediaPipe log; report reads one");
  } while (record && !failure && g_get_monotonic_time () < deadline_us);

  self->caught_up = !record;
  if (!failure)
    return TRUE;
  g_propagate_error (error, failure);
  return FALSE;
}

gboolean
gp_board_is_finished (const GpBoard *self)
{
  for (guint i = 0; i < self->pipelines->len; i++) {
    const GpWatched *watched = g_ptr_array_index (self->pipelines, i);

    if (!watched->latest->final)
      return FALSE;
  }
  return self->pipelines->len > 0;
}
