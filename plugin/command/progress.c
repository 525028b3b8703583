/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "command/progress.h"

#include "command/commands.h"
#include "report/grid.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define QUIET_US (250 * G_TIME_SPAN_MILLISECOND)
#define REFRESH_US (100 * G_TIME_SPAN_MILLISECOND)
/* A line that wraps cannot be erased. */
#define NAME_WIDTH 40
#define ERASE_LINE "\r\033[K"

GpProgress
gp_progress_start (void)
{
  GpProgress self = { .start_time_us = g_get_monotonic_time () };

  self.next_time_us =
      isatty (STDERR_FILENO) ? self.start_time_us + QUIET_US : G_MAXINT64;
  return self;
}

void
gp_progress_show (GpProgress *self, gdouble fraction)
{
  gint64 now_us = g_get_monotonic_time ();

  if (now_us < self->next_time_us)
    return;

  g_autofree gchar *name = gp_text_fit (self->path, NAME_WIDTH);

  if (isnan (fraction))
    fprintf (stderr, ERASE_LINE "Reading %s for %.0f s", name,
        (gdouble) (now_us - self->start_time_us) / G_USEC_PER_SEC);
  else
    fprintf (stderr, ERASE_LINE "Reading %s: %.0f%%", name, 100 * fraction);
  self->next_time_us = now_us + REFRESH_US;
  self->shown = TRUE;
}

void
gp_progress_erase (GpProgress *self)
{
  if (self->shown)
    fputs (ERASE_LINE, stderr);
  self->shown = FALSE;
}

void
gp_progress_warn (GpProgress *self, const gchar *message)
{
  gp_progress_erase (self);
  gp_command_say ("warning: %s", message);
}
