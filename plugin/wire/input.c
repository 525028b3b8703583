/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define CHUNK_BYTES ((gsize) 128 << 10)
#define MARK_BYTES 256
#define ABANDONED_AFTER_S 10

struct _GpInput {
  /* NULL for standard input. */
  gchar *path;
  gint fd;
  struct stat status;
  gboolean follow;
  gboolean ended;

  guint8 *buffer;
  gsize capacity;
  /* The window is from @start to @end in the buffer. */
  gsize start;
  gsize end;
  guint64 n_read;

  /* When following: the last bytes read. A file that was emptied and has grown
   * past them again has others in their place. */
  guint8 mark[MARK_BYTES];
  gsize mark_size;
};

static gboolean
fail_with_errno (GError **error)
{
  gint code = errno;

  g_set_error_literal (
      error, G_FILE_ERROR, g_file_error_from_errno (code), g_strerror (code));
  return FALSE;
}

static gboolean
open_file (GpInput *self, GError **error)
{
  gint flags = O_RDONLY | O_CLOEXEC | (self->follow ? O_NONBLOCK : 0);
  gint fd = self->path ? open (self->path, flags)
                       : fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, 0);

  if (fd < 0)
    return fail_with_errno (error);
  if (self->fd >= 0)
    close (self->fd);
  self->fd = fd;
  self->start = self->end = self->n_read = self->mark_size = 0;

  if (fstat (fd, &self->status) != 0)
    return fail_with_errno (error);
  if (S_ISDIR (self->status.st_mode)) {
    g_set_error_literal (error, G_FILE_ERROR, G_FILE_ERROR_ISDIR,
        "is a directory; name the profile files in that folder");
    return FALSE;
  }
  return TRUE;
}

GpInput *
gp_input_open (const gchar *path, gboolean follow, GError **error)
{
  GpInput *self = g_new0 (GpInput, 1);

  self->path = strcmp (path, "-") == 0 ? NULL : g_strdup (path);
  self->fd = -1;
  self->follow = follow;
  self->capacity = CHUNK_BYTES;
  self->buffer = g_malloc (self->capacity);
  if (!open_file (self, error))
    g_clear_pointer (&self, gp_input_free);
  return self;
}

void
gp_input_free (GpInput *self)
{
  if (self->fd >= 0)
    close (self->fd);
  g_free (self->path);
  g_free (self->buffer);
  g_free (self);
}

static gboolean
follows_path (const GpInput *self)
{
  return self->follow && self->path && S_ISREG (self->status.st_mode);
}

static gboolean
was_replaced (const GpInput *self)
{
  struct stat now;

  return stat (self->path, &now) == 0 &&
      (now.st_ino != self->status.st_ino || now.st_dev != self->status.st_dev);
}

static gboolean
was_rewritten (const GpInput *self)
{
  guint8 now[MARK_BYTES];

  return pread (self->fd, now, self->mark_size,
             (off_t) (self->n_read - self->mark_size)) !=
      (gssize) self->mark_size ||
      memcmp (now, self->mark, self->mark_size) != 0;
}

static void
extend_mark (GpInput *self, gsize n_new)
{
  gsize added = MIN (n_new, MARK_BYTES);
  gsize kept = MIN (self->mark_size, MARK_BYTES - added);

  memmove (self->mark, self->mark + self->mark_size - kept, kept);
  memcpy (self->mark + kept, self->buffer + self->end - added, added);
  self->mark_size = kept + added;
}

static void
make_room (GpInput *self, gsize size)
{
  if (self->start > 0) {
    self->end -= self->start;
    memmove (self->buffer, self->buffer + self->start, self->end);
    self->start = 0;
  }
  if (self->end == self->capacity) {
    self->capacity = MIN (2 * self->capacity, size + CHUNK_BYTES);
    self->buffer = g_realloc (self->buffer, self->capacity);
  }
}

static GpInputResult
restart (GpInput *self, GError **error)
{
  return open_file (self, error) ? GP_INPUT_RESTARTED : GP_INPUT_FAILED;
}

static GpInputResult
read_some (GpInput *self, GError **error)
{
  struct pollfd waiting = { .fd = self->fd, .events = POLLIN };
  /* Asked before reading, so that the last of the old file is not missed. */
  gboolean replaced = follows_path (self) && was_replaced (self);

  if (follows_path (self) && was_rewritten (self))
    return restart (self, error);
  if (self->ended || (self->follow && poll (&waiting, 1, 0) <= 0))
    return GP_INPUT_SHORT;

  gssize n_new = TEMP_FAILURE_RETRY (
      read (self->fd, self->buffer + self->end, self->capacity - self->end));

  if (n_new < 0) {
    fail_with_errno (error);
    return GP_INPUT_FAILED;
  }
  if (n_new == 0) {
    self->ended = !self->follow || !S_ISREG (self->status.st_mode);
    return replaced ? restart (self, error) : GP_INPUT_SHORT;
  }
  self->end += n_new;
  self->n_read += n_new;
  extend_mark (self, n_new);
  return GP_INPUT_READY;
}

GpInputResult
gp_input_fill (GpInput *self, gsize size, GError **error)
{
  GpInputResult result = GP_INPUT_READY;

  while (result == GP_INPUT_READY && self->end - self->start < size) {
    make_room (self, size);
    result = read_some (self, error);
  }
  return result;
}

const guint8 *
gp_input_peek (const GpInput *self, gsize *size)
{
  *size = self->end - self->start;
  return self->buffer + self->start;
}

void
gp_input_consume (GpInput *self, gsize size)
{
  self->start += size;
}

guint64
gp_input_get_offset (const GpInput *self)
{
  return self->n_read - (self->end - self->start);
}

gint64
gp_input_get_length (const GpInput *self)
{
  struct stat now;

  return fstat (self->fd, &now) == 0 && S_ISREG (now.st_mode) ? now.st_size
                                                              : -1;
}

gboolean
gp_input_has_ended (const GpInput *self)
{
  return self->ended;
}

/* The profiler holds a lock on its file, but a program that copies one does
 * not: so the file also has to have been still for a while. */
gboolean
gp_input_is_abandoned (const GpInput *self)
{
  struct stat now;

  if (fstat (self->fd, &now) != 0 || !S_ISREG (now.st_mode) ||
      g_get_real_time () / G_USEC_PER_SEC - now.st_mtime < ABANDONED_AFTER_S ||
      flock (self->fd, LOCK_SH | LOCK_NB) != 0)
    return FALSE;
  flock (self->fd, LOCK_UN);
  return TRUE;
}
