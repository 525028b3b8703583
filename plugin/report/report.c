/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/report.h"

#include <math.h>

/* Progress is told a hundred times a file, or at each record of a pipe. */
#define PROGRESS_STEP 0.01

/* The latest run of the pipelines that have one name. */
typedef struct {
  /* Borrowed from the totals; NULL until a profile is in range. */
  GpProfile *total;
  gint64 start_time_us;
  guint64 sequence;
  gboolean ended;
} Run;

G_DEFINE_QUARK (gp_report_error, gp_report_error)

GpReport *
gp_report_new (void)
{
  GpReport *self = g_new0 (GpReport, 1);

  self->range = GP_RANGE_WHOLE;
  self->format = gp_formats[0];
  self->totals =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gp_profile_free);
  self->runs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
gp_report_free (GpReport *self)
{
  if (self->collector)
    self->collector->free_state (self->state);
  g_clear_pointer (&self->mediapipe, gp_mediapipe_log_free);
  g_free (self->selection.patterns);
  g_ptr_array_unref (self->totals);
  g_hash_table_unref (self->runs);
  g_free (self);
}

static gboolean
has_input (const GpReport *self)
{
  return g_hash_table_size (self->runs) > 0 || self->mediapipe;
}

void
gp_report_warn (const GpReport *self, const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree gchar *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  if (self->listener.warning)
    self->listener.warning (message, self->listener.user_data);
}

gboolean
gp_report_set_format (GpReport *self, const gchar *name, GError **error)
{
  const GpFormat *format = gp_format_find (name, error);

  if (!format)
    return FALSE;

  if (format->new_state && format != self->collector) {
    if (has_input (self)) {
      g_set_error (error, GP_REPORT_ERROR, GP_REPORT_ERROR_USAGE,
          "the %s format must be chosen before any profile is added",
          format->name);
      return FALSE;
    }
    if (self->collector)
      self->collector->free_state (self->state);
    self->collector = format;
    self->state = format->new_state ();
  }
  self->format = format;
  return TRUE;
}

/* A rotated file goes on with its run; the file of another run starts anew. */
static Run *
follow_run (GpReport *self, const GpProfile *profile)
{
  Run *run = g_hash_table_lookup (self->runs, profile->pipeline);

  if (!run) {
    run = g_new0 (Run, 1);
    run->ended = TRUE;
    g_hash_table_insert (self->runs, g_strdup (profile->pipeline), run);
  }
  if (run->ended || profile->sequence <= run->sequence)
    run->start_time_us = profile->start_time_us;
  run->sequence = profile->sequence;
  run->ended = profile->final;
  return run;
}

/* A profile cannot be split, so its middle decides. */
static gboolean
is_in_range (GpReport *self, const Run *run, const GpProfile *profile)
{
  gdouble start_us =
      (gdouble) profile->start_time_us - (gdouble) run->start_time_us;
  gdouble end_us =
      (gdouble) profile->end_time_us - (gdouble) run->start_time_us;
  gdouble middle_us = fmax ((start_us + end_us) / 2, 0);

  self->longest_run_us = fmax (self->longest_run_us, end_us);
  return middle_us >= (gdouble) self->range.from_us &&
      (self->range.to_us == G_MAXINT64 ||
          middle_us < (gdouble) self->range.to_us);
}

static void
add_to_total (GpReport *self, Run *run, const GpProfile *profile)
{
  if (run->total) {
    gp_profile_merge (run->total, profile);
  } else {
    run->total = gp_profile_copy (profile);
    g_ptr_array_add (self->totals, run->total);
  }
  gp_profile_fold_gone (run->total);
}

/* Returns why @record does not go with the report, or NULL. */
static const gchar *
find_mismatch (const GpReport *self, const GpRecord *record)
{
  if (has_input (self) && record->foreign != (self->mediapipe != NULL))
    return "MediaPipe's logs and GStreamer's profiles have different columns, "
           "and cannot share a report";
  if (record->foreign &&
      (self->range.from_us > 0 || self->range.to_us != G_MAXINT64))
    return "a MediaPipe log cannot be cut to a time range";
  if (record->foreign && self->selection.kind &&
      self->selection.kind != gp_row_kinds)
    return "a MediaPipe log has no rows but its calculators";
  return NULL;
}

static gboolean
add_record (GpReport *self, const GpRecord *record, GError **error)
{
  const gchar *mismatch = find_mismatch (self, record);
  gboolean in_range = TRUE;

  if (mismatch) {
    g_set_error_literal (
        error, GP_REPORT_ERROR, GP_REPORT_ERROR_USAGE, mismatch);
    return FALSE;
  }
  if (record->foreign) {
    if (!self->mediapipe)
      self->mediapipe = gp_mediapipe_log_new ();
    gp_mediapipe_log_add (self->mediapipe, record);
  }
  if (record->profile) {
    Run *run = follow_run (self, record->profile);

    in_range = is_in_range (self, run, record->profile);
    if (in_range)
      add_to_total (self, run, record->profile);
  }
  if (self->collector)
    self->collector->add (self->state, record, in_range);
  return TRUE;
}

gboolean
gp_report_add_profile (GpReport *self, const GpProfile *profile, GError **error)
{
  GpRecord record = { GP_FIELD_GST, (GpProfile *) profile };

  return add_record (self, &record, error);
}

static gboolean
add_records (
    GpReport *self, GpReader *reader, const gchar *path, GError **error)
{
  const GpReportListener *listener = &self->listener;
  GError *failure = NULL;
  const GpRecord *record;
  gdouble told = 0;

  while ((record = gp_reader_next (reader, &failure)) &&
      add_record (self, record, &failure)) {
    gdouble fraction = gp_reader_get_progress (reader);

    if (listener->progress && !(fraction < told + PROGRESS_STEP)) {
      listener->progress (path, fraction, listener->user_data);
      told = fraction;
    }
  }

  if (!failure)
    return TRUE;
  if (failure->domain == GP_REPORT_ERROR)
    g_prefix_error (&failure, "%s: ", gp_reader_get_name (reader));
  g_propagate_error (error, failure);
  return FALSE;
}

static void
end_mediapipe_file (GpReport *self, const gchar *name)
{
  const gchar *flaw = gp_mediapipe_log_end_file (self->mediapipe);

  if (flaw)
    gp_report_warn (self, "%s: %s", name, flaw);
  g_ptr_array_set_size (self->totals, 0);
  g_ptr_array_add (self->totals, gp_mediapipe_log_to_profile (self->mediapipe));
}

gboolean
gp_report_add_file (GpReport *self, const gchar *path, GError **error)
{
  const GpFormat *collector = self->collector;
  g_autoptr (GpReader) reader =
      gp_reader_open (path, collector ? collector->reader_flags : 0, error);

  if (!reader)
    return FALSE;

  gboolean whole = add_records (self, reader, path, error);
  const gchar *warning = gp_reader_get_warning (reader);

  if (collector && collector->end_file)
    collector->end_file (self->state);
  if (self->mediapipe)
    end_mediapipe_file (self, gp_reader_get_name (reader));
  if (warning)
    gp_report_warn (self, "%s", warning);
  return whole;
}

GpTable *
gp_report_get_table (const GpReport *self, GString *complaints)
{
  if (self->mediapipe)
    return gp_mediapipe_log_get_table (
        self->mediapipe, self->selection.patterns, complaints);
  return gp_selection_apply (&self->selection, self->totals, complaints);
}

gboolean
gp_report_write (const GpReport *self, FILE *out, GError **error)
{
  if (!has_input (self)) {
    g_set_error (error, GP_REPORT_ERROR, GP_REPORT_ERROR_EMPTY,
        "there is no profile to report");
    return FALSE;
  }
  if (g_hash_table_size (self->runs) > 0 && self->totals->len == 0) {
    g_set_error (error, GP_REPORT_ERROR, GP_REPORT_ERROR_EMPTY,
        "no profile has its middle in the time range; the run lasts %s",
        gp_readable (self->longest_run_us, GP_UNIT_MICROSECONDS).text);
    return FALSE;
  }
  return self->format->write (self, out, error);
}
