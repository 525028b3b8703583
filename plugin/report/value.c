/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/value.h"

#include <math.h>
#include <string.h>

GpValue
gp_value_text (const gchar *text)
{
  if (!text)
    return GP_ABSENT;
  return (GpValue){ .type = GP_VALUE_TEXT, .text = g_strdup (text) };
}

GpValue
gp_value_count (guint64 count)
{
  return (GpValue){ .type = GP_VALUE_COUNT, .count = count };
}

GpValue
gp_value_real (gdouble real)
{
  if (!isfinite (real))
    return GP_ABSENT;
  return (GpValue){ .type = GP_VALUE_REAL, .real = real };
}

void
gp_value_clear (GpValue *self)
{
  if (self->type == GP_VALUE_TEXT)
    g_free (self->text);
  *self = GP_ABSENT;
}

gdouble
gp_value_number (const GpValue *self)
{
  if (self->type == GP_VALUE_COUNT)
    return (gdouble) self->count;
  return self->type == GP_VALUE_REAL ? self->real : NAN;
}

typedef struct {
  gdouble size;
  const gchar *suffix;
} Multiple;

#define MAX_MULTIPLES 6

static const struct {
  const gchar *name;
  /* Ascending. */
  Multiple multiples[MAX_MULTIPLES];
} units[] = {
  [GP_UNIT_NONE] = { "", { { 1, "" } } },
  [GP_UNIT_BUFFERS] = { "buffers",
      { { 1, "" }, { 1e6, "M" }, { 1e9, "G" }, { 1e12, "T" } } },
  [GP_UNIT_BYTES] = { "bytes",
      { { 1, " B" }, { 1e3, " kB" }, { 1e6, " MB" }, { 1e9, " GB" },
          { 1e12, " TB" } } },
  [GP_UNIT_MICROSECONDS] = { "us",
      { { 1e-3, " ns" }, { 1, " us" }, { 1e3, " ms" }, { 1e6, " s" },
          { 6e7, " min" }, { 3.6e9, " h" } } },
  [GP_UNIT_PERCENT] = { "%", { { 1, "%" } } },
  [GP_UNIT_PER_SECOND] = { "1/s",
      { { 1, "" }, { 1e3, "k" }, { 1e6, "M" }, { 1e9, "G" } } },
  [GP_UNIT_BITS_PER_SECOND] = { "bit/s",
      { { 1, " bit/s" }, { 1e3, " kbit/s" }, { 1e6, " Mbit/s" },
          { 1e9, " Gbit/s" }, { 1e12, " Tbit/s" } } },
  [GP_UNIT_BYTES_PER_SECOND] = { "bytes/s",
      { { 1, " B/s" }, { 1e3, " kB/s" }, { 1e6, " MB/s" }, { 1e9, " GB/s" },
          { 1e12, " TB/s" } } },
  [GP_UNIT_BUFFERS_SQUARED] = { "buffers^2", { { 1, "" } } },
  [GP_UNIT_BYTES_SQUARED] = { "bytes^2", { { 1, " B^2" } } },
  [GP_UNIT_MICROSECONDS_SQUARED] = { "us^2",
      { { 1, " us^2" }, { 1e6, " ms^2" }, { 1e12, " s^2" } } },
  [GP_UNIT_PER_SECOND_SQUARED] = { "1/s^2", { { 1, "" } } },
};

const gchar *
gp_unit_name (GpUnit unit)
{
  return units[unit].name;
}

/* The margin keeps 999.7 us from being rounded to "1000 us". */
static const Multiple *
multiple_for (gdouble magnitude, GpUnit unit)
{
  const Multiple *multiples = units[unit].multiples;
  guint i = 0;

  while (i + 1 < MAX_MULTIPLES && multiples[i + 1].suffix &&
      magnitude >= multiples[i + 1].size * 0.9995)
    i++;
  return &multiples[i];
}

static const gchar *
format_for (gdouble magnitude, const Multiple *multiple, GpUnit unit)
{
  gboolean is_smallest = multiple == units[unit].multiples;

  if (magnitude >= 1e9)
    return "%.2e";
  if (magnitude == 0 || magnitude >= 99.95)
    return "%.0f";
  if (is_smallest && (unit == GP_UNIT_MICROSECONDS || unit == GP_UNIT_BYTES))
    return "%.0f";
  if (unit == GP_UNIT_PERCENT)
    return magnitude >= 9.95 ? "%.0f" : "%.1f";
  if (is_smallest && unit == GP_UNIT_BUFFERS)
    return "%.1f";
  /* Frame rates such as 29.97 are known by four digits. */
  if (is_smallest && unit == GP_UNIT_PER_SECOND)
    return "%.2f";
  return magnitude >= 9.995 ? "%.1f" : "%.2f";
}

GpReadable
gp_readable (gdouble number, GpUnit unit)
{
  GpReadable result = { "-" };

  if (!isfinite (number))
    return result;

  const Multiple *multiple = multiple_for (fabs (number), unit);
  gdouble scaled = number / multiple->size;

  g_ascii_formatd (result.text, sizeof result.text,
      format_for (fabs (scaled), multiple, unit), scaled);
  g_strlcat (result.text, multiple->suffix, sizeof result.text);
  return result;
}

GpReadable
gp_value_readable (const GpValue *self, GpUnit unit)
{
  GpReadable result;

  if (self->type != GP_VALUE_COUNT || self->count >= 1000000 ||
      (unit != GP_UNIT_BUFFERS && unit != GP_UNIT_NONE))
    return gp_readable (gp_value_number (self), unit);

  g_snprintf (result.text, sizeof result.text, "%u", (guint) self->count);
  return result;
}
