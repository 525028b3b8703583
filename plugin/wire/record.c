/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/record.h"

#include "wire/cursor.h"

GQuark
gp_wire_error_quark (void)
{
  return g_quark_from_static_string ("gp-wire-error-quark");
}

gboolean
gp_record_check_version (const guint8 *data, gsize size, guint field,
    guint64 *version, GError **error)
{
  GpCursor cursor = gp_cursor_over (data, size);

  *version = 0;
  while (gp_cursor_next (&cursor)) {
    if (cursor.tag == GP_VARINT_TAG (field))
      *version = cursor.value;
  }
  if (*version <= GP_FORMAT_VERSION)
    return TRUE;

  g_set_error (error, GP_WIRE_ERROR, GP_WIRE_ERROR_VERSION,
      "format version %" G_GUINT64_FORMAT " is newer than version %d, which "
      "this program reads; update " PACKAGE,
      *version, GP_FORMAT_VERSION);
  return FALSE;
}
