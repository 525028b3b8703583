/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/console.h"

#include <unistd.h>

#include "base/io.h"
#include "base/notice.h"
#include "report/summary.h"

void
gp_console_print_summary (const GpProfile *whole_run)
{
  /* Keeps apart the summaries of pipelines that stop together. */
  static GMutex lock;
  g_autoptr (GString) text = g_string_new (NULL);

  gp_summary_write (text, whole_run);
  g_mutex_lock (&lock);
  gp_write_fully (STDERR_FILENO, text->str, text->len);
  g_mutex_unlock (&lock);
}

void
gp_console_announce_stall (GpParcel *stalled)
{
  gp_notice ("%s is stalled: %s", stalled->profile->pipeline,
      gp_parcel_get_verdict (stalled)->text);
}
