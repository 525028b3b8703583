/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "command/child.h"

#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* timeout(1) signals its child and, an instant later, the whole group. */
#define WITNESS_WAIT_MS 100

/* SIGCHLD ends the wait; the others are passed on. */
static const int awaited[] = { SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM,
  SIGUSR1, SIGUSR2, SIGPIPE };

/* What the program would have inherited without us, as under nohup(1). */
typedef struct {
  sigset_t mask;
  struct sigaction actions[G_N_ELEMENTS (awaited)];
} Inheritance;

/* A second SIGINT aborts many programs, "gst-launch-1.0 -e" among them, so one
 * that went to the whole process group must not be passed on. Nothing in a
 * signal tells where it was sent. The witness does: it is an idle cat(1) in the
 * same group, which dies if the group is interrupted. */
typedef struct {
  GPid pid;
  int input;
  int output;
} Witness;

static void
prepare_witness (gpointer data)
{
  sigset_t interrupt;

  sigemptyset (&interrupt);
  sigaddset (&interrupt, SIGINT);
  signal (SIGINT, SIG_DFL);
  sigprocmask (SIG_UNBLOCK, &interrupt, NULL);
}

static void
witness_start (Witness *self)
{
  gchar name[] = "cat";
  gchar *argv[] = { name, NULL };

  if (!g_spawn_async_with_pipes (NULL, argv, NULL,
          G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
              G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_CLOEXEC_PIPES,
          prepare_witness, NULL, &self->pid, &self->input, &self->output, NULL,
          NULL))
    self->pid = 0;
}

static void
witness_stop (Witness *self)
{
  if (self->pid == 0)
    return;
  close (self->input);
  close (self->output);
  kill (self->pid, SIGKILL);
  waitpid (self->pid, NULL, 0);
}

static gboolean
witness_was_interrupted (Witness *self)
{
  struct pollfd end = { .fd = self->output, .events = POLLIN };
  struct timespec at_once = { 0 };
  sigset_t interrupt;

  if (self->pid == 0 || poll (&end, 1, WITNESS_WAIT_MS) <= 0)
    return FALSE;

  /* Our own copy of the group's signal, if another came before it. */
  sigemptyset (&interrupt);
  sigaddset (&interrupt, SIGINT);
  sigtimedwait (&interrupt, NULL, &at_once);

  witness_stop (self);
  witness_start (self);
  return TRUE;
}

static gboolean
went_to_group (const siginfo_t *info, Witness *witness)
{
  if (info->si_signo == SIGINT && witness_was_interrupted (witness))
    return TRUE;
  /* The terminal's keys. Its hang-up may have gone to us alone. */
  return info->si_code == SI_KERNEL && info->si_signo != SIGHUP;
}

static void
prepare_program (gpointer data)
{
  const Inheritance *inheritance = data;

  /* SIGKILL cannot be passed on. */
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  for (guint i = 0; i < G_N_ELEMENTS (awaited); i++)
    sigaction (awaited[i], &inheritance->actions[i], NULL);
  sigprocmask (SIG_SETMASK, &inheritance->mask, NULL);
}

static void
block_signals (sigset_t *blocked, Inheritance *inheritance)
{
  sigemptyset (blocked);
  for (guint i = 0; i < G_N_ELEMENTS (awaited); i++) {
    sigaddset (blocked, awaited[i]);
    sigaction (awaited[i], NULL, &inheritance->actions[i]);
  }
  sigprocmask (SIG_BLOCK, blocked, &inheritance->mask);
  /* Were it ignored, there would be no status to collect. */
  signal (SIGCHLD, SIG_DFL);
}

gboolean
gp_child_run (GStrv argv, GStrv environment, int *wait_status, GError **error)
{
  Inheritance inheritance;
  sigset_t blocked;
  Witness witness = { 0 };
  GPid program = 0;

  block_signals (&blocked, &inheritance);
  witness_start (&witness);

  gboolean started = g_spawn_async (NULL, argv, environment,
      G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
          G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_CHILD_INHERITS_STDIN,
      prepare_program, &inheritance, &program, error);

  while (started && waitpid (program, wait_status, WNOHANG) == 0) {
    siginfo_t info;

    if (sigwaitinfo (&blocked, &info) < 0 || info.si_signo == SIGCHLD)
      continue;
    if (!went_to_group (&info, &witness) || getpgid (program) != getpgrp ())
      kill (program, info.si_signo);
  }
  witness_stop (&witness);
  return started;
}

int
gp_child_imitate_end (int wait_status)
{
  if (!WIFSIGNALED (wait_status))
    return WEXITSTATUS (wait_status);

  /* A core of ours could replace the program's. */
  struct rlimit no_core = { 0 };
  setrlimit (RLIMIT_CORE, &no_core);
  prctl (PR_SET_DUMPABLE, 0);

  int cause = WTERMSIG (wait_status);
  sigset_t only;
  sigemptyset (&only);
  sigaddset (&only, cause);
  signal (cause, SIG_DFL);
  raise (cause);
  sigprocmask (SIG_UNBLOCK, &only, NULL);

  /* Only a container's first process survives that. */
  return 128 + cause;
}
