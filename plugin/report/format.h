/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The formats of a report. To add one, define a GpFormat and list it in
 * format.c. */

#pragma once

#include "wire/reader.h"

#include <stdio.h>

typedef struct _GpReport GpReport;

typedef struct {
  const gchar *name;
  /* An error in writing to @out is for the caller to find, with ferror(). */
  gboolean (*write) (const GpReport *report, FILE *out, GError **error);

  /* The rest is only for a format that needs more than the report's totals. It
   * keeps that in the report's state, and must be chosen before any input. */
  gpointer (*new_state) (void);
  GDestroyNotify free_state;
  /* Gets each record as it is read, and must not steal its profile. @in_range
   * is FALSE for a profile outside the report's time range, and then holds for
   * the traces that came before it too. */
  void (*add) (gpointer state, const GpRecord *record, gboolean in_range);
  /* May be NULL. Ids hold within one file. */
  void (*end_file) (gpointer state);
  GpReaderFlags reader_flags;
} GpFormat;

/* The default is first. It ends with NULL. */
extern const GpFormat *const gp_formats[];

/* The error, in GP_REPORT_ERROR, lists the names. */
const GpFormat *gp_format_find (const gchar *name, GError **error);

/* Writes @text to @out and frees it. Returns TRUE, to end a format's write. */
gboolean gp_format_put (GString *text, FILE *out);
