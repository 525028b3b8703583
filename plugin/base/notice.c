/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "base/notice.h"

#include <string.h>
#include <unistd.h>

#include "base/io.h"

static gboolean
changes_direction (gunichar character)
{
  return (character >= 0x202a && character <= 0x202e) ||
      (character >= 0x2066 && character <= 0x2069);
}

static gboolean
is_barred_from_xml (gunichar character)
{
  return character == 0xfffe || character == 0xffff;
}

gchar *
gp_printable (const gchar *text)
{
  const gchar *plain_end = text;

  while (g_ascii_isprint (*plain_end))
    plain_end++;
  if (*plain_end == '\0')
    return g_strdup (text);

  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  GString *result = g_string_new (NULL);

  for (const gchar *at = valid; *at; at = g_utf8_next_char (at)) {
    gunichar character = g_utf8_get_char (at);

    if (g_unichar_iscntrl (character))
      g_string_append_printf (result, "\\x%02x", character);
    else if (changes_direction (character) || is_barred_from_xml (character))
      g_string_append_printf (result, "\\u%04x", character);
    else
      g_string_append_unichar (result, character);
  }
  return g_string_free (result, FALSE);
}

void
gp_notice (const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree gchar *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  /* Not g_printerr(): in the C locale it turns accents into question marks. */
  g_autofree gchar *text = gp_printable (message);
  g_autofree gchar *line = g_strconcat ("graphprofile: ", text, "\n", NULL);
  gp_write_fully (STDERR_FILENO, line, strlen (line));
}
