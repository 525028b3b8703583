/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One figure, which may be absent, and the ways to spell it. No spelling
 * depends on the locale. */

#pragma once

#include <glib.h>

typedef enum {
  GP_VALUE_ABSENT,
  GP_VALUE_TEXT,
  GP_VALUE_COUNT,
  GP_VALUE_REAL,
} GpValueType;

typedef struct {
  GpValueType type;
  union {
    /* Owned. It may be the user's, and is not escaped. */
    gchar *text;
    guint64 count;
    /* Always finite. */
    gdouble real;
  };
} GpValue;

#define GP_ABSENT ((GpValue){ .type = GP_VALUE_ABSENT })

/* Copies @text; absent for NULL. */
GpValue gp_value_text (const gchar *text);
GpValue gp_value_count (guint64 count);
/* Absent unless @real is finite, so a division by zero needs no check. */
GpValue gp_value_real (gdouble real);

void gp_value_clear (GpValue *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GpValue, gp_value_clear)

/* NAN for text and for what is absent. */
gdouble gp_value_number (const GpValue *self);

typedef enum {
  GP_UNIT_NONE,
  GP_UNIT_BUFFERS,
  GP_UNIT_BYTES,
  GP_UNIT_MICROSECONDS,
  GP_UNIT_PERCENT,
  GP_UNIT_PER_SECOND,
  GP_UNIT_BITS_PER_SECOND,
  GP_UNIT_BYTES_PER_SECOND,
  /* Of variances. */
  GP_UNIT_BUFFERS_SQUARED,
  GP_UNIT_BYTES_SQUARED,
  GP_UNIT_MICROSECONDS_SQUARED,
  GP_UNIT_PER_SECOND_SQUARED,
} GpUnit;

/* "us", "%", "1/s", "bit/s" and so on; "" for none. */
const gchar *gp_unit_name (GpUnit unit);

/* Returned by value, so that gp_readable (...).text can be an argument of
 * printf(). It lasts until the end of that statement. */
typedef struct {
  gchar text[32];
} GpReadable;

/* Three digits in a unit that suits them: "1.25 ms", "4.10 Mbit/s", "12.3 kB",
 * "42%". Rates a second and buffers are bare numbers: "29.97", "1.25M". NAN is
 * "-". The text is ASCII and needs no escaping. */
GpReadable gp_readable (gdouble number, GpUnit unit);

static inline GpReadable
gp_readable_ns (gdouble time_ns)
{
  return gp_readable (time_ns / 1000, GP_UNIT_MICROSECONDS);
}

/* The same for a number's value; a count of buffers is exact below a
 * million. */
GpReadable gp_value_readable (const GpValue *self, GpUnit unit);
