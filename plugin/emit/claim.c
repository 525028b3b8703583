/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/claim.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/notice.h"

#define PART_MARK "-part"
#define FOLDER_LOCK_TRIES 100
#define FOLDER_LOCK_RETRY_US 2000

/* A descriptor that is closed, and so unlocked, without touching errno. */
typedef int Descriptor;

static void
descriptor_close (Descriptor fd)
{
  int saved_errno = errno;

  close (fd);
  errno = saved_errno;
}
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (Descriptor, descriptor_close, -1)

/* While a writer rotates, its path is free for a moment. This keeps out another
 * that starts just then. Other programs lock folders too, so it gives up. */
static Descriptor
lock_folder_of (const gchar *path)
{
  g_autofree gchar *folder = g_path_get_dirname (path);
  int fd = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  for (guint i = 0; i < FOLDER_LOCK_TRIES; i++) {
    if (fd < 0 || flock (fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
      break;
    g_usleep (FOLDER_LOCK_RETRY_US);
  }
  return fd;
}

/* Fails with EWOULDBLOCK if another writer holds the file, and with ENXIO for
 * a pipe that nobody reads. */
static int
open_locked (const gchar *path)
{
  struct stat status;
  int fd = open (path,
      O_WRONLY | O_CREAT | O_APPEND | O_NONBLOCK | O_NOCTTY | O_CLOEXEC, 0666);

  if (fd < 0)
    return -1;

  /* A device such as /dev/null is there to be shared. */
  gboolean device = fstat (fd, &status) == 0 && S_ISCHR (status.st_mode);

  if (!device && flock (fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    descriptor_close (fd);
    return -1;
  }
  fcntl (fd, F_SETFL, O_APPEND);
  return fd;
}

/* Returns where the extension starts in @path, or else its end. */
static const gchar *
find_extension (const gchar *path)
{
  const gchar *slash = strrchr (path, '/');
  const gchar *name = slash ? slash + 1 : path;
  const gchar *dot = strrchr (name, '.');

  return dot && dot != name ? dot : name + strlen (name);
}

static gchar *
insert_before_extension (const gchar *path, const gchar *infix)
{
  GString *result = g_string_new (path);

  g_string_insert (result, find_extension (path) - path, infix);
  return g_string_free (result, FALSE);
}

int
gp_claim_file (gchar **path)
{
  g_auto (Descriptor) folder G_GNUC_UNUSED = lock_folder_of (*path);
  g_autofree gchar *other = NULL;
  int fd = open_locked (*path);

  for (guint number = 1; fd < 0 && errno == EWOULDBLOCK; number++) {
    g_autofree gchar *infix = number == 1
        ? g_strdup_printf (".%d", (int) getpid ())
        : g_strdup_printf (".%d-%u", (int) getpid (), number);

    g_free (other);
    other = insert_before_extension (*path, infix);
    fd = open_locked (other);
  }
  if (other && fd >= 0) {
    gp_notice ("file: another writer holds %s; writing %s", *path, other);
    g_free (*path);
    *path = g_steal_pointer (&other);
  }
  return fd;
}

/* The parts sort by age, and before the path itself. */
static gchar *
part_path (const gchar *path, guint64 number)
{
  g_autofree gchar *infix =
      g_strdup_printf (PART_MARK "%06" G_GUINT64_FORMAT, number);

  return insert_before_extension (path, infix);
}

int
gp_claim_next_part (const gchar *path, guint64 number)
{
  g_auto (Descriptor) folder G_GNUC_UNUSED = lock_folder_of (path);
  g_autofree gchar *part = part_path (path, number);

  /* If someone has moved the file away, a new one is all that is needed. */
  if (g_rename (path, part) != 0 && errno != ENOENT)
    return -1;
  return open_locked (path);
}

void
gp_remove_part (const gchar *path, guint64 number)
{
  g_autofree gchar *part = part_path (path, number);

  g_unlink (part);
}

void
gp_remove_all_parts (const gchar *path)
{
  g_autofree gchar *folder = g_path_get_dirname (path);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const gchar *name;

  while (listing && (name = g_dir_read_name (listing))) {
    const gchar *mark = g_strrstr (name, PART_MARK);

    if (!mark)
      continue;

    guint64 number = g_ascii_strtoull (mark + strlen (PART_MARK), NULL, 10);
    g_autofree gchar *part = part_path (path, number);
    g_autofree gchar *part_name = g_path_get_basename (part);

    if (g_str_equal (name, part_name))
      g_unlink (part);
  }
}
