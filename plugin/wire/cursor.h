/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Steps through the fields of an encoded message, trusting no length. */

#pragma once

#include <glib.h>

typedef enum {
  GP_WIRE_TYPE_VARINT = 0,
  GP_WIRE_TYPE_FIXED64 = 1,
  GP_WIRE_TYPE_BYTES = 2,
  GP_WIRE_TYPE_FIXED32 = 5,
} GpWireType;

#define GP_CURSOR_MAX_TEXT_BYTES 1024

#define GP_VARINT_TAG(field) ((field) << 3 | GP_WIRE_TYPE_VARINT)
#define GP_BYTES_TAG(field) ((field) << 3 | GP_WIRE_TYPE_BYTES)

typedef struct {
  const guint8 *at;
  const guint8 *end;
  /* The field last stepped over; @value is the length of one of bytes. */
  guint64 tag;
  guint64 value;
  gboolean damaged;
} GpCursor;

static inline GpCursor
gp_cursor_over (const guint8 *data, gsize size)
{
  return (GpCursor){ .at = data, .end = size ? data + size : data };
}

/* A cursor over the field of bytes that @self has just stepped over. */
static inline GpCursor
gp_cursor_enter (const GpCursor *self)
{
  return gp_cursor_over (self->at - self->value, self->value);
}

static inline gboolean
gp_cursor_read_varint (GpCursor *self, guint64 *value)
{
  guint64 sum = 0;

  for (guint shift = 0; shift < 64 && self->at < self->end; shift += 7) {
    guint8 byte = *self->at++;

    sum |= (guint64) (byte & 0x7f) << shift;
    if (byte < 0x80) {
      *value = sum;
      return TRUE;
    }
  }
  return FALSE;
}

static inline gboolean
gp_cursor_skip (GpCursor *self, guint64 size)
{
  if (size > (guint64) (self->end - self->at))
    return FALSE;
  self->at += size;
  return TRUE;
}

static inline gboolean
gp_cursor_read_value (GpCursor *self)
{
  switch (self->tag & 7) {
    case GP_WIRE_TYPE_VARINT:
      return gp_cursor_read_varint (self, &self->value);
    case GP_WIRE_TYPE_BYTES:
      return gp_cursor_read_varint (self, &self->value) &&
          gp_cursor_skip (self, self->value);
    case GP_WIRE_TYPE_FIXED64:
      return gp_cursor_skip (self, 8);
    case GP_WIRE_TYPE_FIXED32:
      return gp_cursor_skip (self, 4);
    default:
      return FALSE;
  }
}

/* Returns FALSE at the end, and at damage. */
__attribute__ ((always_inline)) static inline gboolean
gp_cursor_next (GpCursor *self)
{
  if (self->at == self->end || self->damaged)
    return FALSE;
  self->damaged = !gp_cursor_read_varint (self, &self->tag) ||
      self->tag < GP_VARINT_TAG (1) || !gp_cursor_read_value (self);
  return !self->damaged;
}

/* The field of bytes that @self has just stepped over, as valid UTF-8. A long
 * one is cut, since a name may be repeated for every record that refers to
 * it. */
static inline gchar *
gp_cursor_text (const GpCursor *self)
{
  return g_utf8_make_valid ((const gchar *) gp_cursor_enter (self).at,
      (gssize) MIN (self->value, GP_CURSOR_MAX_TEXT_BYTES));
}

/* The text of the first such field, or NULL. */
static inline gchar *
gp_cursor_find_text (GpCursor self, guint64 field)
{
  while (gp_cursor_next (&self)) {
    if (self.tag == GP_BYTES_TAG (field))
      return gp_cursor_text (&self);
  }
  return NULL;
}
