/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Appends protobuf fields to a byte array. It is all inline, and room is made
 * once for many fields, since it runs for every pad crossing. */

#pragma once

#include <string.h>

#include "wire/cursor.h"

#define GP_MAX_VARINT_BYTES 10

/* While it is in use, the array is longer than what has been written. */
typedef struct {
  GByteArray *array;
  gsize used;
} GpScribe;

/* Returns where at least @size bytes can be written. */
static inline guint8 *
gp_scribe_reserve (GpScribe *self, gsize size)
{
  if (G_UNLIKELY (self->used + size > self->array->len))
    g_byte_array_set_size (self->array, 2 * (self->used + size));
  return self->array->data + self->used;
}

static inline void
gp_scribe_commit (GpScribe *self, const guint8 *end)
{
  self->used = end - self->array->data;
}

/* These return the end of what they wrote. */
static inline guint8 *
gp_put_varint (guint8 *at, guint64 value)
{
  for (; value >= 0x80; value >>= 7)
    *at++ = (guint8) value | 0x80;
  *at++ = (guint8) value;
  return at;
}

static inline guint8 *
gp_put_number (guint8 *at, guint field, guint64 value)
{
  return gp_put_varint (gp_put_varint (at, GP_VARINT_TAG (field)), value);
}

static inline guint8 *
gp_put_bytes (guint8 *at, guint field, gconstpointer data, gsize size)
{
  at = gp_put_varint (gp_put_varint (at, GP_BYTES_TAG (field)), size);
  memcpy (at, data, size);
  return at + size;
}

/* Returns the start of a message's contents, for gp_close_message(). */
static inline guint8 *
gp_open_message (guint8 *at, guint field)
{
  return gp_put_varint (at, GP_BYTES_TAG (field)) + 1;
}

/* A long message moves up, by less than GP_MAX_VARINT_BYTES, to make room for
 * its length. */
static inline guint8 *
gp_close_message (guint8 *start, guint8 *end)
{
  gsize size = end - start;
  gsize extra = 0;

  if (G_UNLIKELY (size >= 0x80)) {
    extra = (g_bit_storage (size) - 1) / 7;
    memmove (start + extra, start, size);
  }
  gp_put_varint (start - 1, size);
  return end + extra;
}

/* The rest make their own room. A number that is 0 is left out, and so is text
 * that is NULL. */
static inline void
gp_scribe_number (GpScribe *self, guint field, guint64 value)
{
  if (value != 0)
    gp_scribe_commit (self,
        gp_put_number (
            gp_scribe_reserve (self, 2 * GP_MAX_VARINT_BYTES), field, value));
}

static inline void
gp_scribe_fixed (GpScribe *self, guint field, guint64 value)
{
  guint8 *at = gp_put_varint (gp_scribe_reserve (self, 2 * GP_MAX_VARINT_BYTES),
      field << 3 | GP_WIRE_TYPE_FIXED64);

  value = GUINT64_TO_LE (value);
  gp_scribe_commit (self, mempcpy (at, &value, sizeof value));
}

static inline void
gp_scribe_real (GpScribe *self, guint field, gdouble value)
{
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  if (bits != 0)
    gp_scribe_fixed (self, field, bits);
}

static inline void
gp_scribe_bytes (GpScribe *self, guint field, gconstpointer data, gsize size)
{
  guint8 *at = gp_scribe_reserve (self, 2 * GP_MAX_VARINT_BYTES + size);

  gp_scribe_commit (self, gp_put_bytes (at, field, data, size));
}

static inline void
gp_scribe_text (GpScribe *self, guint field, const gchar *text)
{
  if (text)
    gp_scribe_bytes (self, field, text, strlen (text));
}

static inline void
gp_scribe_texts (GpScribe *self, guint field, const GPtrArray *texts)
{
  for (guint i = 0; i < texts->len; i++)
    gp_scribe_text (self, field, g_ptr_array_index (texts, i));
}

/* Returns what gp_scribe_close() needs. */
static inline gsize
gp_scribe_open (GpScribe *self, guint field)
{
  gp_scribe_commit (self,
      gp_open_message (gp_scribe_reserve (self, GP_MAX_VARINT_BYTES), field));
  return self->used;
}

static inline void
gp_scribe_close (GpScribe *self, gsize start)
{
  guint8 *end = gp_scribe_reserve (self, GP_MAX_VARINT_BYTES);

  gp_scribe_commit (self, gp_close_message (self->array->data + start, end));
}
