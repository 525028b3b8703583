/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The framing of a GraphProfile. Each of its fields is a record: a tag, a
 * length and that many bytes. protobuf-c reads only whole messages, so walking
 * these is what lets us stream a file, skip what we do not need and survive a
 * tear. */

#pragma once

#include <glib.h>

#define GP_FORMAT_VERSION 1

/* The fields of GraphProfile. */
typedef enum {
  GP_FIELD_GRAPH_TRACE = 1,
  GP_FIELD_CALCULATOR_PROFILE = 2,
  GP_FIELD_CONFIG = 3,
  GP_FIELD_GST = 2000,
} GpField;

/* The largest graph_trace, and the largest of any other record. */
#define GP_MAX_TRACE_MIB 512
#define GP_MAX_RECORD_MIB 32

#define GP_WIRE_ERROR (gp_wire_error_quark ())
GQuark gp_wire_error_quark (void);

typedef enum {
  GP_WIRE_ERROR_EMPTY,
  /* Not a GraphProfile, or a damaged one. */
  GP_WIRE_ERROR_INVALID,
  GP_WIRE_ERROR_VERSION,
  GP_WIRE_ERROR_TOO_LARGE,
} GpWireError;

/* Fails if the number in @field of the encoded message is a format version that
 * we cannot read. Nothing else of such a message need make sense to us.
 * @version is 0 if there is none. */
gboolean gp_record_check_version (const guint8 *data, gsize size, guint field,
    guint64 *version, GError **error);
