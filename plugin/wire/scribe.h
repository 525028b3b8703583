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
