/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/dot-folder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/io.h"
#include "base/notice.h"
#include "report/dot/dot.h"

/* Leaves room for the suffixes in the 255 bytes of a file name. */
#define MAX_NAME_BYTES 200

typedef struct {
  gchar *folder;
  gboolean complained;
} DotFolder;

static gchar *
path_for (const DotFolder *self, const gchar *pipeline)
{
  g_autofree gchar *cut = g_strndup (pipeline, MAX_NAME_BYTES);
  g_autofree gchar *name = g_strdelimit (gp_printable (cut), "/\\", '_');

  return g_strconcat (self->folder, "/", name, ".dot", NULL);
}

/* Not g_file_set_contents(), which syncs the disk each time. */
static gboolean
replace_file (const gchar *path, const GString *text)
{
  g_autofree gchar *temporary = g_strconcat (path, ".XXXXXX", NULL);
  int fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, 0666);

  if (fd < 0)
    return FALSE;

  gboolean done = gp_write_fully (fd, text->str, text->len) == text->len &&
      g_rename (temporary, path) == 0;
  int saved_errno = errno;

  close (fd);
  if (!done)
    g_unlink (temporary);
  errno = saved_errno;
  return done;
}

static void
deliver (gpointer target, GpParcel *parcel, guint64 sequence)
{
  DotFolder *self = target;
  const GpProfile *profile = parcel->profile;
  g_autoptr (GString) graph = g_string_new (NULL);
  g_autofree gchar *path = path_for (self, profile->pipeline);

  gp_dot_write (graph, &profile, 1);
  if (g_mkdir_with_parents (self->folder, 0777) == 0 &&
      replace_file (path, graph))
    return;

  if (!self->complained)
    gp_notice ("dot-dir: cannot write %s: %s", path, g_strerror (errno));
  self->complained = TRUE;
}

static void
dot_folder_free (gpointer target)
{
  g_autofree DotFolder *self = target;

  g_free (self->folder);
}

GpOutlet *
gp_dot_folder_outlet_new (const gchar *folder)
{
  static const GpOutletClass klass = {
    .deliver = deliver,
    .free = dot_folder_free,
    .latest_only = TRUE,
  };
  DotFolder *self = g_new0 (DotFolder, 1);

  self->folder = g_strdup (folder);
  return gp_outlet_new (&klass, self, folder);
}
