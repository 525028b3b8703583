/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "base/io.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

gsize
gp_write_fully (int fd, gconstpointer data, gsize size)
{
  sigset_t fatal;
  sigset_t before;
  gsize done = 0;
  int error = 0;

  /* The handlers are the application's, so the signals are blocked instead. */
  sigemptyset (&fatal);
  sigaddset (&fatal, SIGPIPE);
  sigaddset (&fatal, SIGXFSZ);
  pthread_sigmask (SIG_BLOCK, &fatal, &before);

  while (done < size && !error) {
    gssize written = write (fd, (const guint8 *) data + done, size - done);

    if (written >= 0)
      done += (gsize) written;
    else if (errno != EINTR)
      error = errno;
  }

  if (error)
    sigtimedwait (&fatal, NULL, &(struct timespec){ 0 });
  pthread_sigmask (SIG_SETMASK, &before, NULL);
  errno = error;
  return done;
}
