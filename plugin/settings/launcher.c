/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "settings/launcher.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

void
gp_launcher_report (GpLaunchStep step)
{
  static gint reached;
  const gchar *path = secure_getenv (GP_LAUNCHER_VARIABLE);

  if (!path || g_atomic_int_get (&reached) >= (gint) step)
    return;
  g_atomic_int_set (&reached, step);

  int fd = open (path, O_WRONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
  if (fd < 0)
    return;
  if (pwrite (fd, "+", 1, (off_t) step - 1) < 0)
    g_atomic_int_set (&reached, GP_LAUNCH_NOTHING);
  close (fd);
}
