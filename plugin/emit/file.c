/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io.h"
#include "base/notice.h"
#include "emit/claim.h"

#define MEBIBYTE (1024 * 1024)

typedef struct {
  gchar *path;
  /* 0 is no limit. */
  guint64 max_size;
  guint max_count;

  int fd;
  gboolean regular;
  guint64 size;
  guint64 parts;
  /* The file as it was when it was last closed. */
  struct stat left;

  GpEncoder *encoder;
  /* What there was no room for of the latest profile; NULL for nothing. */
  GBytes *unwritten;
  gboolean complained;
} File;

static void
complain (File *self, const gchar *action)
{
  if (!self->complained)
    gp_notice ("file: cannot %s %s: %s", action, self->path,
        errno == ENXIO ? "nothing is reading it" : g_strerror (errno));
  self->complained = TRUE;
}

static void
start_afresh (File *self)
{
  g_clear_pointer (&self->unwritten, g_bytes_unref);
  g_clear_pointer (&self->encoder, gp_encoder_free);
  self->encoder = gp_encoder_new (GP_ENCODING_FILE);
  self->size = 0;
}

static gboolean
is_as_left (const File *self, const struct stat *now)
{
  const struct stat *left = &self->left;

  return self->encoder && self->regular && now->st_dev == left->st_dev &&
      now->st_ino == left->st_ino && now->st_size == left->st_size &&
      now->st_mtim.tv_sec == left->st_mtim.tv_sec &&
      now->st_mtim.tv_nsec == left->st_mtim.tv_nsec;
}

static void
file_close (gpointer target)
{
  File *self = target;

  if (self->fd < 0)
    return;
  fstat (self->fd, &self->left);
  close (self->fd);
  self->fd = -1;
}

static gboolean
take_over (File *self)
{
  struct stat status;

  if (fstat (self->fd, &status) != 0)
    return FALSE;
  self->regular = S_ISREG (status.st_mode);
  if (is_as_left (self, &status))
    return TRUE;
  if (self->regular && ftruncate (self->fd, 0) != 0)
    return FALSE;

  start_afresh (self);
  self->parts = 0;
  if (self->regular && self->max_size > 0)
    gp_remove_all_parts (self->path);
  return TRUE;
}

static gboolean
file_open (File *self)
{
  self->fd = gp_claim_file (&self->path);
  if (self->fd >= 0 && take_over (self))
    return TRUE;

  complain (self, "write");
  file_close (self);
  g_clear_pointer (&self->encoder, gp_encoder_free);
  return FALSE;
}

static gboolean
write_rest (File *self)
{
  g_autoptr (GBytes) bytes = g_steal_pointer (&self->unwritten);
  gsize size;
  gconstpointer data = g_bytes_get_data (bytes, &size);
  gsize written = gp_write_fully (self->fd, data, size);
  gboolean reader_left = errno == EPIPE;

  self->size += written;
  if (written == size)
    return TRUE;

  complain (self, "write");
  self->unwritten = g_bytes_new_from_bytes (bytes, written, size - written);
  /* The pipe's next reader needs a stream from its start. */
  if (reader_left)
    file_close (self);
  return FALSE;
}

static gboolean
prepare (gpointer target)
{
  File *self = target;

  return (self->fd >= 0 || file_open (self)) &&
      (!self->unwritten || write_rest (self));
}

static gboolean
would_overflow (const File *self)
{
  return self->regular && self->max_size > 0 && self->size > 0 &&
      self->size + g_bytes_get_size (self->unwritten) > self->max_size;
}

static gboolean
rotate (File *self)
{
  int fd = gp_claim_next_part (self->path, self->parts + 1);

  if (fd < 0) {
    complain (self, "rotate");
    return FALSE;
  }

  close (self->fd);
  self->fd = fd;
  self->parts++;
  if (self->max_count > 0 && self->parts >= self->max_count)
    gp_remove_part (self->path, self->parts - self->max_count + 1);
  start_afresh (self);
  return TRUE;
}

static void
deliver (gpointer target, GpParcel *parcel, guint64 sequence)
{
  File *self = target;

  self->unwritten = gp_parcel_encode (parcel, self->encoder, sequence);
  if (would_overflow (self) && rotate (self))
    self->unwritten = gp_parcel_encode (parcel, self->encoder, sequence);
  write_rest (self);
}

static void
file_free (gpointer target)
{
  g_autofree File *self = target;

  file_close (self);
  g_clear_pointer (&self->unwritten, g_bytes_unref);
  g_clear_pointer (&self->encoder, gp_encoder_free);
  g_free (self->path);
}

GpOutlet *
gp_file_outlet_new (const GpSettings *settings)
{
  static const GpOutletClass klass = {
    .prepare = prepare,
    .deliver = deliver,
    .close = file_close,
    .free = file_free,
  };
  File *self = g_new0 (File, 1);

  self->path = g_strdup (settings->file);
  self->max_size = (guint64) (settings->file_max_size_mib * MEBIBYTE);
  self->max_count = settings->file_count;
  self->fd = -1;
  return gp_outlet_new (&klass, self, self->path);
}
