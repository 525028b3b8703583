/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A libFuzzer target: reports on its input, as a file, in every format. */

#include <sys/mman.h>
#include <unistd.h>

#include "report/report.h"

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  /* The HTML page would otherwise start Graphviz for each input, through a
   * temporary file. */
  g_setenv ("TMPDIR", "/nonexistent", TRUE);
  g_setenv ("PATH", "/nonexistent", TRUE);
  return 0;
}

static void
report_as (const gchar *format, const gchar *path)
{
  g_autoptr (GpReport) report = gp_report_new ();
  g_autofree gchar *text = NULL;
  gsize length = 0;

  gp_report_set_format (report, format, NULL);
  if (!gp_report_add_file (report, path, NULL))
    return;

  FILE *out = open_memstream (&text, &length);

  gp_report_write (report, out, NULL);
  fclose (out);
  if (!g_utf8_validate_len (text, length, NULL))
    g_error ("the %s report is not UTF-8", format);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  gint fd = memfd_create ("input", 0);
  g_autofree gchar *path = g_strdup_printf ("/proc/self/fd/%d", fd);

  if (write (fd, data, size) != (gssize) size)
    g_error ("cannot store the input");
  for (guint i = 0; gp_formats[i]; i++)
    report_as (gp_formats[i]->name, path);
  close (fd);
  return 0;
}
