/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A libFuzzer target: reads its input as a value of GST_TRACERS, as a tracer's
 * parameters and as the value of each setting. Whatever was understood must
 * arrive unchanged when "gst-profile-1.0 run" hands it to the tracer. */

#include <stdio.h>
#include <string.h>

#include "settings/params.h"
#include "settings/table.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static void
check_handover (const GpSettings *sent)
{
  g_autoptr (GpSettings) received = gp_settings_new ();
  g_autofree gchar *params = gp_settings_to_params (sent);

  g_assert_null (strpbrk (params, ";()"));
  gp_settings_parse (received, params);

  g_autofree gchar *again = gp_settings_to_params (received);
  g_assert_cmpstr (params, ==, again);
}

static void
try_text (const gchar *text)
{
  g_autoptr (GpSettings) from_tracers = gp_settings_new ();
  g_autoptr (GpSettings) from_params = gp_settings_new ();
  g_autoptr (GpSettings) from_values = gp_settings_new ();
  g_autofree gchar *tracers = g_strconcat (GP_TRACER_NAME "(", text, ")", NULL);
  g_autofree gchar *cut = g_strndup (text, strcspn (text, ";)"));

  g_free (gp_settings_take_from_tracers (from_tracers, text));
  g_setenv ("GST_TRACERS", tracers, TRUE);
  gp_settings_parse (from_params, cut);
  g_unsetenv ("GST_TRACERS");
  for (GpSettingId id = 1; id <= GP_SETTING_LAST; id++)
    gp_settings_set_text (from_values, id, text);

  check_handover (from_tracers);
  check_handover (from_params);
  check_handover (from_values);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree gchar *text = g_strndup (size ? (const gchar *) data : "", size);
  FILE *real_stderr = stderr;
  static FILE *nowhere;

  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);

  /* Nearly every input earns notices. The sanitizers do not use stdio. */
  if (!nowhere)
    nowhere = fopen ("/dev/null", "w");
  stderr = nowhere;
  try_text (text);
  stderr = real_stderr;
  return 0;
}
