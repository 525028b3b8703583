/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Adds up profiles, from files or as they come, and writes them in one of the
 * formats. Its memory does not grow with their number. A report belongs to one
 * thread at a time. */

#pragma once

#include "report/format.h"
#include "report/mediapipe/log.h"
#include "report/range.h"
#include "report/selection.h"

#define GP_REPORT_ERROR (gp_report_error_quark ())
GQuark gp_report_error_quark (void);

typedef enum {
  /* A choice that is not known, or that does not go with the input. */
  GP_REPORT_ERROR_USAGE,
  GP_REPORT_ERROR_EMPTY,
} GpReportError;

/* Told how the reading of a file goes. Either function may be NULL. */
typedef struct {
  void (*progress) (const gchar *path, gdouble fraction, gpointer user_data);
  void (*warning) (const gchar *message, gpointer user_data);
  gpointer user_data;
} GpReportListener;

struct _GpReport {
  /* The owner may set these at any time. */
  GpSelection selection;
  gboolean compact;
  /* It applies to what is added afterwards. */
  GpRange range;
  GpReportListener listener;

  /* Formats read these. */
  const GpFormat *format;
  gpointer state;
  /* GpProfile *: each pipeline's whole run, in the order first seen. */
  GPtrArray *totals;
  /* NULL unless the input is MediaPipe's. @totals is then a likeness of it, and
   * tables have MediaPipe's columns. */
  GpMediapipeLog *mediapipe;

  /* A pipeline's name to its Run. */
  GHashTable *runs;
  gdouble longest_run_us;
  /* The format that @state belongs to, or NULL. */
  const GpFormat *collector;
};

GpReport *gp_report_new (void);
void gp_report_free (GpReport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpReport, gp_report_free)

gboolean gp_report_set_format (
    GpReport *self, const gchar *name, GError **error);

gboolean gp_report_add_profile (
    GpReport *self, const GpProfile *profile, GError **error);

/* After an error, what came before it in the file has been added. */
gboolean gp_report_add_file (GpReport *self, const gchar *path, GError **error);

/* The chosen columns of the chosen rows, of all pipelines. It borrows from
 * @self. Each bad pattern adds a line to @complaints, which may be NULL. */
GpTable *gp_report_get_table (const GpReport *self, GString *complaints);

/* Tells the listener. */
void gp_report_warn (const GpReport *self, const gchar *format, ...)
    G_GNUC_PRINTF (2, 3);

gboolean gp_report_write (const GpReport *self, FILE *out, GError **error);
