/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/reader.h"

#include "library/private.h"

/**
 * GstGraphProfileReader:
 *
 * Reads the profiles of a file one at a time, in constant memory. The file need
 * not be trusted. A reader belongs to one thread at a time.
 *
 * Since: 0.1
 */
struct _GstGraphProfileReader {
  GObject parent;

  /* NULL in one that a binding made directly; that has no profiles. */
  GpReader *reader;
};

G_DEFINE_TYPE (GstGraphProfileReader, gst_graph_profile_reader, G_TYPE_OBJECT)

static void
finalize (GObject *object)
{
  g_clear_pointer (&GST_GRAPH_PROFILE_READER (object)->reader, gp_reader_free);
  G_OBJECT_CLASS (gst_graph_profile_reader_parent_class)->finalize (object);
}

static void
gst_graph_profile_reader_class_init (GstGraphProfileReaderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
}

static void
gst_graph_profile_reader_init (GstGraphProfileReader *self)
{
}

/**
 * gst_graph_profile_reader_new:
 * @path: (type filename): a file or a pipe; "-" is standard input
 * @error: where to put the cause of a failure
 *
 * Returns: (transfer full): a new reader, or %NULL on failure
 *
 * Since: 0.1
 */
GstGraphProfileReader *
gst_graph_profile_reader_new (const gchar *path, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  GpReader *reader = gp_reader_open (path, 0, error);

  if (!reader) {
    gp_error_publish (error);
    return NULL;
  }

  GstGraphProfileReader *self =
      g_object_new (GST_GRAPH_PROFILE_TYPE_READER, NULL);
  self->reader = reader;
  return self;
}

/**
 * gst_graph_profile_reader_next:
 * @self: a reader
 * @error: where to put the cause of a failure
 *
 * A file without one whole profile is an error. So is a log written by
 * MediaPipe, which has no intervals to give: a reporter reads those.
 *
 * Returns: (transfer full) (nullable): the next profile, or %NULL at the end or
 *   on failure
 *
 * Since: 0.1
 */
GstGraphProfileSnapshot *
gst_graph_profile_reader_next (GstGraphProfileReader *self, GError **error)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_READER (self), NULL);

  GpRecord *record;

  while (self->reader && (record = gp_reader_next (self->reader, error))) {
    if (record->profile)
      return gp_snapshot_new (g_steal_pointer (&record->profile));
    if (record->foreign) {
      g_set_error_literal (error, GST_GRAPH_PROFILE_ERROR,
          GST_GRAPH_PROFILE_ERROR_USAGE,
          "a MediaPipe log has no intervals; give it to a reporter");
      return NULL;
    }
  }
  gp_error_publish (error);
  return NULL;
}

/**
 * gst_graph_profile_reader_get_warning:
 * @self: a reader that has come to the end
 *
 * Returns: (nullable): what was left out because the file is torn or damaged
 *
 * Since: 0.1
 */
const gchar *
gst_graph_profile_reader_get_warning (GstGraphProfileReader *self)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_READER (self), NULL);

  return self->reader ? gp_reader_get_warning (self->reader) : NULL;
}
