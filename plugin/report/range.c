/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/range.h"

#include <math.h>
#include <string.h>

/* Some three centuries, and inside 64 bits of nanoseconds. */
#define MAX_SECONDS 1e10

static const struct {
  /* Each between two spaces. */
  const gchar *spellings;
  gdouble seconds;
} time_units[] = {
  { " us \u00b5s \u03bcs usec ", 1e-6 },
  { " ms msec millisecond milliseconds ", 1e-3 },
  { " s sec secs second seconds ", 1 },
  { " m min mins minute minutes ", 60 },
  { " h hr hrs hour hours ", 3600 },
  { " d day days ", 86400 },
};

/* These two move past what they read, and return NAN if it is not there. */
static gdouble
read_number (const gchar **at)
{
  g_autofree gchar *digits = g_strndup (*at, strspn (*at, G_CSET_DIGITS "."));
  gchar *end;
  gdouble number = g_ascii_strtod (digits, &end);

  *at += strlen (digits);
  *at += strspn (*at, " ");
  return *digits && !*end ? number : NAN;
}

static gdouble
read_unit (const gchar **at)
{
  gint length = (gint) strcspn (*at, G_CSET_DIGITS " ");
  g_autofree gchar *word = g_strdup_printf (" %.*s ", length, *at);

  *at += length;
  *at += strspn (*at, " ");
  for (guint i = 0; i < G_N_ELEMENTS (time_units); i++) {
    if (strstr (time_units[i].spellings, word))
      return time_units[i].seconds;
  }
  return NAN;
}

/* "M:S" or "H:M:S". */
static gdouble
read_clock_time (const gchar *at)
{
  gdouble seconds = read_number (&at);

  for (guint colons = 0; *at == ':' && colons < 2; colons++) {
    at++;
    seconds = seconds * 60 + read_number (&at);
  }
  return *at ? NAN : seconds;
}

static gdouble
read_terms (const gchar *at)
{
  gdouble seconds = 0, unit = NAN;

  while (*at && !isnan (seconds)) {
    gdouble number = read_number (&at);

    /* As in "1m30" and "1h30". */
    unit = !*at && (unit == 60 || unit == 3600) ? unit / 60 : read_unit (&at);
    seconds += number * unit;
  }
  return seconds;
}

gboolean
gp_duration_parse (const gchar *text, gint64 *duration_us)
{
  g_autofree gchar *lower = g_strstrip (g_ascii_strdown (text, -1));
  const gchar *plain = lower + (*lower == '+');
  gboolean has_units = plain[strspn (plain, G_CSET_DIGITS ".:")] != '\0';
  gdouble seconds = has_units ? read_terms (plain) : read_clock_time (plain);

  if (!(seconds <= MAX_SECONDS))
    return FALSE;

  *duration_us = llround (seconds * G_USEC_PER_SEC);
  return TRUE;
}
