/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/timeline/spool.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "report/report.h"
#include "report/timeline/timeline.h"

typedef enum {
  ENTRY_NODE_NAME,
  ENTRY_OUR_TRACE,
  ENTRY_FOREIGN_TRACE,
  ENTRY_END_OF_FILE,
} EntryKind;

/* Followed by @size bytes. */
typedef struct {
  EntryKind kind;
  guint node;
  guint size;
} Entry;

typedef struct {
  /* NULL until there is something for it. */
  FILE *file;
  guint64 n_entries;
  GError *failure;
  /* Our traces since the last profile, which says whether they count. Joined,
   * they are still one GraphTrace. */
  GByteArray *waiting;
  guint64 dropped;
} Spool;

static gpointer
spool_new (void)
{
  Spool *self = g_new0 (Spool, 1);

  self->waiting = g_byte_array_new ();
  return self;
}

static void
spool_free (gpointer data)
{
  Spool *self = data;

  if (self->file)
    (void) fclose (self->file);
  g_clear_error (&self->failure);
  g_byte_array_unref (self->waiting);
  g_free (self);
}

static gboolean
fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code),
      "cannot keep the trace in %s (TMPDIR): %s", g_get_tmp_dir (),
      g_strerror (code));
  return FALSE;
}

/* Unlike tmpfile(), this heeds TMPDIR. */
static FILE *
open_temporary_file (void)
{
  g_autofree gchar *path =
      g_build_filename (g_get_tmp_dir (), "gst-profile-XXXXXX", NULL);
  int fd = g_mkstemp (path);

  if (fd < 0)
    return NULL;
  g_unlink (path);
  return fdopen (fd, "a+");
}

static void
put (Spool *self, Entry entry, gconstpointer data)
{
  if (self->failure)
    return;
  if (!self->file)
    self->file = open_temporary_file ();

  if (self->file && fwrite (&entry, sizeof entry, 1, self->file) == 1 &&
      fwrite (data, 1, entry.size, self->file) == entry.size)
    self->n_entries++;
  else
    fail_with_errno (&self->failure);
}

static void
put_waiting (Spool *self, const GpProfile *profile)
{
  g_autoptr (GArray) rows = gp_element_rows (profile);

  for (guint i = 0; i < rows->len; i++) {
    const GpRow *row = &g_array_index (rows, GpRow, i);
    const GpElement *element = row->item;

    put (self, (Entry){ ENTRY_NODE_NAME, element->id, strlen (row->name) + 1 },
        row->name);
  }
  put (self, (Entry){ ENTRY_OUR_TRACE, 0, self->waiting->len },
      self->waiting->data);
}

static void
add_trace (Spool *self, const GpRecord *record)
{
  if (record->foreign)
    put (self, (Entry){ ENTRY_FOREIGN_TRACE, 0, record->size }, record->data);
  else if (self->waiting->len + record->size <= (gsize) GP_MAX_TRACE_MIB << 20)
    g_byte_array_append (self->waiting, record->data, record->size);
  else if (!self->failure)
    self->failure = g_error_new (GP_WIRE_ERROR, GP_WIRE_ERROR_TOO_LARGE,
        "the traces of one profile are larger than the limit of %d MiB",
        GP_MAX_TRACE_MIB);
}

static void
spool_add (gpointer state, const GpRecord *record, gboolean in_range)
{
  Spool *self = state;

  if (record->field == GP_FIELD_GRAPH_TRACE && record->size > 0)
    add_trace (self, record);
  if (!record->profile)
    return;

  if (in_range && self->waiting->len > 0)
    put_waiting (self, record->profile);
  if (in_range)
    self->dropped += record->profile->trace_dropped;
  g_byte_array_set_size (self->waiting, 0);
}

/* What still waits is of a torn profile. */
static void
spool_end_file (gpointer state)
{
  Spool *self = state;

  g_byte_array_set_size (self->waiting, 0);
  if (self->file)
    put (self, (Entry){ ENTRY_END_OF_FILE }, "");
}

/* Returns FALSE for a damaged trace of ours. The report has already warned of
 * MediaPipe's. */
static gboolean
play (GpTimeline *timeline, const Entry *entry, const guint8 *data)
{
  if (entry->kind == ENTRY_OUR_TRACE)
    return gp_timeline_add_trace (timeline, data, entry->size, FALSE);

  if (entry->kind == ENTRY_FOREIGN_TRACE)
    gp_timeline_add_trace (timeline, data, entry->size, TRUE);
  else if (entry->kind == ENTRY_NODE_NAME)
    gp_timeline_name_node (timeline, entry->node, (const gchar *) data);
  else
    gp_timeline_end_file (timeline);
  return TRUE;
}

static gboolean
play_all (const GpReport *report, GpTimeline *timeline, FILE *out)
{
  const Spool *self = report->state;
  g_autoptr (GByteArray) data = g_byte_array_sized_new (1);
  guint64 damaged = 0;
  Entry entry;

  if (fseek (self->file, 0, SEEK_SET) != 0)
    return FALSE;
  for (guint64 i = 0; i < self->n_entries && !ferror (out); i++) {
    if (fread (&entry, sizeof entry, 1, self->file) != 1)
      return FALSE;
    g_byte_array_set_size (data, entry.size);
    if (fread (data->data, 1, entry.size, self->file) != entry.size)
      return FALSE;
    damaged += !play (timeline, &entry, data->data);
  }

  if (damaged > 0)
    gp_report_warn (report,
        "damaged traces, of which some is left out: %" G_GUINT64_FORMAT,
        damaged);
  return fseek (self->file, 0, SEEK_END) == 0;
}

static gboolean
write_timeline (const GpReport *report, FILE *out, GError **error)
{
  const Spool *self = report->state;
  g_autoptr (GpTimeline) timeline = gp_timeline_new (out);

  if (self->failure) {
    g_propagate_error (error, g_error_copy (self->failure));
    return FALSE;
  }
  if (self->file && !play_all (report, timeline, out))
    return fail_with_errno (error);
  if (self->dropped > 0)
    gp_report_warn (report,
        "the timeline has gaps: %" G_GUINT64_FORMAT
        " trace events were dropped",
        self->dropped);
  if (gp_timeline_finish (timeline))
    return TRUE;

  g_set_error (error, GP_REPORT_ERROR, GP_REPORT_ERROR_EMPTY,
      "there is no call to show: a timeline needs a file recorded with %s",
      report->mediapipe ? "trace_enabled" : "trace=true");
  return FALSE;
}

const GpFormat gp_trace_format = {
  .name = "trace",
  .write = write_timeline,
  .new_state = spool_new,
  .free_state = spool_free,
  .add = spool_add,
  .end_file = spool_end_file,
  .reader_flags = GP_READER_TRACES,
};
