/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/dot/text.h"

#include "base/notice.h"

#include <string.h>

/* Graphviz refuses a token of over 16 kB, and an escape takes up to 6 bytes. */
#define MAX_CHARACTERS 1000

static void
append_escaped (GString *out, const gchar *text, const gchar *backslash)
{
  g_autofree gchar *printable = gp_printable (text);
  guint characters = 0;

  for (const gchar *at = printable; *at; at++) {
    if ((*at & 0xc0) != 0x80 && ++characters > MAX_CHARACTERS) {
      g_string_append (out, "...");
      return;
    }
    /* Graphviz takes a label's lone "]" for a syntax error. */
    if (strchr ("&<>\"]", *at))
      g_string_append_printf (out, "&#%d;", *at);
    else if (*at == '\\')
      g_string_append (out, backslash);
    else
      g_string_append_c (out, *at);
  }
}

void
gp_dot_append_text (GString *out, const gchar *text)
{
  /* An empty <b> or <font> is a syntax error too. */
  append_escaped (out, *text ? text : " ", "\\\\");
}

void
gp_dot_append_in_font (GString *out, const gchar *font, const gchar *text)
{
  g_string_append (out, font);
  gp_dot_append_text (out, text);
  g_string_append (out, "</font>");
}

void
gp_dot_append_lines (GString *out, const gchar *text, guint columns)
{
  g_autofree gchar *printable = gp_printable (text);
  g_auto (GStrv) words = g_strsplit (printable, " ", -1);
  gsize used = 0;

  for (gchar **word = words; *word; word++) {
    gsize length = (gsize) g_utf8_strlen (*word, -1);

    if (used > 0 && used + length > columns) {
      g_string_append (out, "<br align=\"left\"/>");
      used = 0;
    } else if (word != words) {
      g_string_append_c (out, ' ');
    }
    append_escaped (out, *word, "\\\\");
    used += length + 1;
  }
  g_string_append (out, " <br align=\"left\"/>");
}

void
gp_dot_append_tip (GString *out, const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree gchar *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  /* Graphviz takes the backslashes out of a tooltip twice. */
  append_escaped (out, line, "\\\\\\\\");
  g_string_append (out, GP_DOT_TIP_BREAK);
}

/* Caps are read as text, since the tools do not initialise GStreamer. */
static gchar *
dup_caps_field (const gchar *caps, const gchar *name)
{
  g_autofree gchar *key = g_strconcat (" ", name, "=(", NULL);
  const gchar *field = strstr (caps, key);
  const gchar *value = field ? strchr (field, ')') : NULL;

  return value ? g_strndup (value + 1, strcspn (value + 1, ",;")) : NULL;
}

static void
append_caps_line (
    GString *out, const gchar *first, const gchar *between, const gchar *second)
{
  if (!first || !second)
    return;

  g_autofree gchar *line = g_strconcat (first, between, second, NULL);
  g_string_append (out, "<br/>");
  gp_dot_append_text (out, line);
}

void
gp_dot_append_short_caps (GString *out, const gchar *caps)
{
  gsize type_length = strcspn (caps, "(,;");
  g_autofree gchar *type = g_strndup (caps, type_length);
  g_autofree gchar *features =
      g_strndup (caps + type_length, strcspn (caps + type_length, ",;"));
  g_autofree gchar *format = dup_caps_field (caps, "format");
  g_autofree gchar *encoding = dup_caps_field (caps, "encoding-name");
  g_autofree gchar *width = dup_caps_field (caps, "width");
  g_autofree gchar *height = dup_caps_field (caps, "height");
  g_autofree gchar *rate = dup_caps_field (caps, "rate");
  g_autofree gchar *channels = dup_caps_field (caps, "channels");

  gp_dot_append_text (out, type);
  append_caps_line (out, *features ? features : NULL, "", "");
  append_caps_line (out, format ? format : encoding, "", "");
  append_caps_line (out, width, "×", height);
  append_caps_line (out, rate, " Hz × ", channels);
}
