/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The reporter's choices and input; reporter-output.c has what comes out. */

#include "library/reporter-private.h"

/**
 * GstGraphProfileReporter:
 *
 * Adds up profiles by pipeline and element name, and reports them as
 * gst-profile-1.0 does. Its memory does not grow with their number. A reporter
 * belongs to one thread at a time.
 *
 * Since: 0.1
 */
G_DEFINE_TYPE (
    GstGraphProfileReporter, gst_graph_profile_reporter, G_TYPE_OBJECT)

enum {
  SIGNAL_PROGRESS,
  SIGNAL_WARNING,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static void
emit_progress (const gchar *path, gdouble fraction, gpointer self)
{
  g_signal_emit (self, signals[SIGNAL_PROGRESS], 0, fraction);
}

static void
emit_warning (const gchar *message, gpointer self)
{
  g_autofree gchar *valid = g_utf8_make_valid (message, -1);

  g_signal_emit (self, signals[SIGNAL_WARNING], 0, valid);
}

static void
finalize (GObject *object)
{
  GstGraphProfileReporter *self = GST_GRAPH_PROFILE_REPORTER (object);

  gp_report_free (self->report);
  g_object_unref (self->decoder);
  g_hash_table_unref (self->latest);
  G_OBJECT_CLASS (gst_graph_profile_reporter_parent_class)->finalize (object);
}

static void
gst_graph_profile_reporter_class_init (GstGraphProfileReporterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;

  /**
   * GstGraphProfileReporter::progress:
   * @self: the reporter
   * @fraction: how much of the file has been read, from 0 to 1; NAN for a pipe
   *
   * Emitted inside gst_graph_profile_reporter_add_file(): a hundred times a
   * file at most, and at each record of a pipe.
   *
   * Since: 0.1
   */
  signals[SIGNAL_PROGRESS] =
      g_signal_new ("progress", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
          NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);

  /**
   * GstGraphProfileReporter::warning:
   * @self: the reporter
   * @message: what was left out
   *
   * Emitted for a file that is torn or damaged but has whole profiles.
   *
   * Since: 0.1
   */
  signals[SIGNAL_WARNING] = g_signal_new ("warning", G_TYPE_FROM_CLASS (klass),
      G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
gst_graph_profile_reporter_init (GstGraphProfileReporter *self)
{
  self->report = gp_report_new ();
  self->report->listener =
      (GpReportListener){ emit_progress, emit_warning, self };
  self->decoder = gst_graph_profile_decoder_new ();
  self->latest =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_object_unref);
}

/**
 * gst_graph_profile_reporter_new:
 *
 * Returns: (transfer full): a new reporter
 *
 * Since: 0.1
 */
GstGraphProfileReporter *
gst_graph_profile_reporter_new (void)
{
  return g_object_new (GST_GRAPH_PROFILE_TYPE_REPORTER, NULL);
}

/**
 * gst_graph_profile_reporter_set_format:
 * @self: a reporter
 * @format: one of gst_graph_profile_list_formats()
 * @error: where to put the cause of a failure
 *
 * "html" and "trace" show more than the totals, and so must be chosen before
 * anything is added.
 *
 * Returns: whether the format applies
 *
 * Since: 0.1
 */
gboolean
gst_graph_profile_reporter_set_format (
    GstGraphProfileReporter *self, const gchar *format, GError **error)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_REPORTER (self), FALSE);
  g_return_val_if_fail (format != NULL, FALSE);

  return gp_report_set_format (self->report, format, error) ||
      gp_error_publish (error);
}

/**
 * gst_graph_profile_reporter_set_range:
 * @self: a reporter
 * @from: time since the start of each run
 * @to: the same, or %GST_CLOCK_TIME_NONE for the end
 * @error: where to put the cause of a failure
 *
 * Of the profiles added from now on, only those whose middle lies in the range
 * count.
 *
 * Returns: whether the range applies
 *
 * Since: 0.1
 */
gboolean
gst_graph_profile_reporter_set_range (GstGraphProfileReporter *self,
    GstClockTime from, GstClockTime to, GError **error)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_REPORTER (self), FALSE);

  if (from >= to) {
    g_set_error_literal (error, GST_GRAPH_PROFILE_ERROR,
        GST_GRAPH_PROFILE_ERROR_USAGE,
        "the time range must end after it starts");
    return FALSE;
  }

  self->report->range = GP_RANGE_WHOLE;
  self->report->range.from_us = (gint64) GST_TIME_AS_USECONDS (from);
  if (GST_CLOCK_TIME_IS_VALID (to))
    self->report->range.to_us = (gint64) GST_TIME_AS_USECONDS (to);
  return TRUE;
}

/**
 * gst_graph_profile_reporter_set_row_kind:
 * @self: a reporter
 * @row_kind: (nullable): one of gst_graph_profile_list_row_kinds(), or %NULL
 *   for the first of them that has the most of the chosen columns
 * @error: where to put the cause of a failure
 *
 * Returns: whether there is such a kind
 *
 * Since: 0.1
 */
gboolean
gst_graph_profile_reporter_set_row_kind (
    GstGraphProfileReporter *self, const gchar *row_kind, GError **error)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_REPORTER (self), FALSE);

  const GpRowKind *kind = row_kind ? gp_row_kind_find (row_kind) : NULL;

  if (row_kind && !kind) {
    g_autofree gchar *names = gp_row_kind_names ();

    g_set_error (error, GST_GRAPH_PROFILE_ERROR, GST_GRAPH_PROFILE_ERROR_USAGE,
        "'%s' is not a kind of row; there are %s", row_kind, names);
    return FALSE;
  }
  self->report->selection.kind = kind;
  return TRUE;
}

/**
 * gst_graph_profile_reporter_set_columns:
 * @self: a reporter
 * @patterns: (nullable): names parted by commas, which may hold * and ?; %NULL
 *   for the default
 * @error: where to put a line for each pattern that is bad or matches nothing
 *
 * The column that names the row comes first, then those of each pattern in
 * alphabetical order, each once. The good patterns apply even if others fail.
 * They are checked against the input so far: a MediaPipe log has fewer columns.
 *
 * Returns: whether all patterns are good
 *
 * Since: 0.1
 */
gboolean
gst_graph_profile_reporter_set_columns (
    GstGraphProfileReporter *self, const gchar *patterns, GError **error)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_REPORTER (self), FALSE);

  g_autoptr (GString) complaints = g_string_new (NULL);

  g_free (self->report->selection.patterns);
  self->report->selection.patterns =
      patterns && *patterns ? g_strdup (patterns) : NULL;
  gp_table_free (gp_report_get_table (self->report, complaints));
  if (complaints->len == 0)
    return TRUE;

  g_set_error_literal (error, GST_GRAPH_PROFILE_ERROR,
      GST_GRAPH_PROFILE_ERROR_USAGE, g_strchomp (complaints->str));
  return FALSE;
}

/**
 * gst_graph_profile_reporter_set_compact:
 * @self: a reporter
 * @compact: one space between the cells of a table, and JSON on one line
 *
 * Since: 0.1
 */
void
gst_graph_profile_reporter_set_compact (
    GstGraphProfileReporter *self, gboolean compact)
{
  g_return_if_fail (GST_GRAPH_PROFILE_IS_REPORTER (self));

  self->report->compact = compact;
}

/**
 * gst_graph_profile_reporter_add_file:
 * @self: a reporter
 * @path: (type filename): profiles, or a MediaPipe log; "-" is standard input
 * @error: where to put the cause of a failure
 *
 * After a failure, what came before it in the file has been added.
 *
 * Returns: whether it could be read
 *
 * Since: 0.1
 */
gboolean
gst_graph_profile_reporter_add_file (
    GstGraphProfileReporter *self, const gchar *path, GError **error)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_REPORTER (self), FALSE);
  g_return_val_if_fail (path != NULL, FALSE);

  return gp_report_add_file (self->report, path, error) ||
      gp_error_publish (error);
}

/**
 * gst_graph_profile_reporter_add_snapshot:
 * @self: a reporter
 * @snapshot: a profile
 * @error: where to put the cause of a failure
 *
 * Returns: whether it goes with the input so far
 *
 * Since: 0.1
 */
gboolean
gst_graph_profile_reporter_add_snapshot (GstGraphProfileReporter *self,
    GstGraphProfileSnapshot *snapshot, GError **error)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_REPORTER (self), FALSE);
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_SNAPSHOT (snapshot), FALSE);

  return gp_report_add_profile (
             self->report, gp_snapshot_profile (snapshot), error) ||
      gp_error_publish (error);
}

/* Every emitter in a pipeline reports all of it, so a second would count each
 * buffer again. Another takes over only after the end of the one that
 * counts. */
static gboolean
counts (GstGraphProfileReporter *self, GstGraphProfileSnapshot *snapshot)
{
  const GpProfile *profile = gp_snapshot_profile (snapshot);
  GstGraphProfileSnapshot *latest =
      g_hash_table_lookup (self->latest, profile->pipeline);
  const GpProfile *before = latest ? gp_snapshot_profile (latest) : NULL;

  if (before && g_strcmp0 (before->emitter, profile->emitter) != 0 &&
      !(before->final && profile->start_time_us >= before->end_time_us))
    return FALSE;

  g_hash_table_replace (
      self->latest, profile->pipeline, g_object_ref (snapshot));
  return TRUE;
}

/**
 * gst_graph_profile_reporter_add_message:
 * @self: a reporter
 * @message: any message from a bus; one without a profile is ignored
 * @error: where to put the cause of a failure
 *
 * Where a pipeline has several emitters, only the first to be seen counts.
 *
 * Returns: %FALSE if the message has a profile that could not be added
 *
 * Since: 0.1
 */
gboolean
gst_graph_profile_reporter_add_message (
    GstGraphProfileReporter *self, GstMessage *message, GError **error)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_REPORTER (self), FALSE);

  if (!gst_graph_profile_is_message (message))
    return TRUE;

  g_autoptr (GstGraphProfileSnapshot) snapshot =
      gst_graph_profile_decoder_decode_message (self->decoder, message, error);

  if (!snapshot)
    return FALSE;
  return !counts (self, snapshot) ||
      gst_graph_profile_reporter_add_snapshot (self, snapshot, error);
}
