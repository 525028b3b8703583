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

typedef struct {
  guint32 field;
  /* Of the tag and the length, and of the contents that follow them. A field
   * that is a plain number is all header, with the number in @value. */
  gsize header_size;
  guint64 size;
  gboolean is_number;
  guint64 value;
} GpRecordHeader;

typedef enum {
  GP_HEADER_WHOLE,
  /* @data ends inside the header. */
  GP_HEADER_SHORT,
  GP_HEADER_INVALID,
} GpHeaderResult;

/* Whether the contents lie within @size is for the caller to check. */
GpHeaderResult gp_record_header_parse (
    GpRecordHeader *self, const guint8 *data, gsize size);

/* Finds the first @field of the message in @data. Returns where its contents
 * start, or NULL if it is not there, whole, before any damage. */
const guint8 *gp_record_find (
    const guint8 *data, gsize size, guint32 field, GpRecordHeader *header);
