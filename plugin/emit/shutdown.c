/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/shutdown.h"

#include <dlfcn.h>
#include <errno.h>
#include <poll.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

/* The interrupted thread would be dead without us, so it is kept from going on
 * for as long as finishing should take. No longer, since it may hold a lock
 * that finishing needs. */
#define INTERRUPTED_THREAD_WAIT_MS 500

static const int fatal_signals[] = { SIGINT, SIGTERM };

/* Set once, before any handler is installed. */
static void (*finish_runs) (void);
static pid_t watched_pid;

static sem_t signal_arrived;
static atomic_int caught_signal;

static gboolean
is_handled_by (int number, void (*handler) (int))
{
  struct sigaction current;

  return sigaction (number, NULL, &current) == 0 &&
      current.sa_handler == handler;
}

static void
replace_handler (int number, void (*from) (int), void (*to) (int))
{
  struct sigaction action = { .sa_handler = to, .sa_flags = SA_RESTART };

  if (is_handled_by (number, from))
    sigaction (number, &action, NULL);
}

static void
on_signal (int number)
{
  int saved_errno = errno;

  /* Otherwise a later handler of the application's is chaining up. */
  if (is_handled_by (number, on_signal)) {
    /* A second signal kills at once, and so does this one in a forked child. */
    replace_handler (number, on_signal, SIG_DFL);
    if (getpid () != watched_pid) {
      raise (number);
    } else {
      caught_signal = number;
      sem_post (&signal_arrived);
      poll (NULL, 0, INTERRUPTED_THREAD_WAIT_MS);
    }
  }
  errno = saved_errno;
}

static void
finish_process (void)
{
  if (getpid () != watched_pid)
    return;

  finish_runs ();
  if (caught_signal) {
    sigset_t unblocked;

    sigemptyset (&unblocked);
    sigaddset (&unblocked, caught_signal);
    pthread_sigmask (SIG_UNBLOCK, &unblocked, NULL);
    raise (caught_signal);
  }
}

static gpointer
await_signal (gpointer unused)
{
  while (sem_wait (&signal_arrived) != 0)
    ;
  finish_process ();
  return NULL;
}

/* After a KeyboardInterrupt, Python ends by signal and skips atexit(). */
static void
watch_python_exit (void)
{
  int (*python_atexit) (void (*) (void)) = dlsym (RTLD_DEFAULT, "Py_AtExit");
  int (*python_is_running) (void) = dlsym (RTLD_DEFAULT, "Py_IsInitialized");

  if (python_atexit && python_is_running && python_is_running ())
    python_atexit (finish_process);
}

void
gp_shutdown_watch (void (*finish) (void))
{
  if (!finish_runs) {
    finish_runs = finish;
    watched_pid = getpid ();
    sem_init (&signal_arrived, 0, 0);
    g_thread_unref (g_thread_new ("gp-signals", await_signal, NULL));
    atexit (finish_process);
    watch_python_exit ();
  }

  /* A container's first process is not killed by these signals. */
  if (watched_pid == 1 || caught_signal)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (fatal_signals); i++)
    replace_handler (fatal_signals[i], SIG_DFL, on_signal);
}

void
gp_shutdown_release_signals (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (fatal_signals); i++)
    replace_handler (fatal_signals[i], on_signal, SIG_DFL);
}
