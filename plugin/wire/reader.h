/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reads a file of profiles, ours or MediaPipe's, one record at a time and in
 * the memory of its largest record. */

#pragma once

#include "wire/decoder.h"

typedef struct _GpReader GpReader;

typedef enum {
  /* Hand out the graph_trace and config records of our own files too. Those of
   * MediaPipe's files always are. */
  GP_READER_TRACES = 1 << 0,
  /* The file is still being written. Reading never waits, and may be tried
   * again after the end. When another file takes the path, or this one is
   * written anew, reading goes on from the start of that. */
  GP_READER_FOLLOW = 1 << 1,
} GpReaderFlags;

/* It holds until the next call to the reader. */
typedef struct {
  /* GP_FIELD_GST is a whole profile; the others come before their profile. */
  GpField field;
  /* For GP_FIELD_GST. The caller may steal it. */
  GpProfile *profile;
  /* The contents, without tag and length, and not checked. */
  const guint8 *data;
  gsize size;
  /* It was written by MediaPipe, as far as can be told by now. */
  gboolean foreign;
} GpRecord;

/* @path may be a pipe, or "-" for standard input. All messages name the file;
 * errors are in G_FILE_ERROR or GP_WIRE_ERROR. */
GpReader *gp_reader_open (
    const gchar *path, GpReaderFlags flags, GError **error);
void gp_reader_free (GpReader *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpReader, gp_reader_free)

/* Returns the next record, or NULL: at the end, or with @error set. A file that
 * has nothing whole in it is an error, unless it is being followed. */
GpRecord *gp_reader_next (GpReader *self, GError **error);

/* The file, as messages call it. */
const gchar *gp_reader_get_name (const GpReader *self);

/* What was left out because the file is torn or damaged, or NULL. */
const gchar *gp_reader_get_warning (const GpReader *self);

/* Whether nothing more can come. When following, only a pipe ever ends. */
gboolean gp_reader_has_ended (const GpReader *self);

/* Whether it is a file that nobody seems to be writing. */
gboolean gp_reader_is_abandoned (const GpReader *self);

/* The share of the file that has been read, from 0 to 1, or NAN for a pipe. */
gdouble gp_reader_get_progress (const GpReader *self);
