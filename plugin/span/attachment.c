/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "span/attachment.h"

#include <stdatomic.h>
#include <string.h>

/* The two sides share these structs and the tracker's, so a library meets only
 * the plugin of its own version. */
#define QDATA_NAME "graphprofile-meters-" PACKAGE_VERSION

struct _GpAttachment {
  GpTracker *tracker;
  atomic_bool attached;
  /* Set once, before a shelf holds it. */
  gchar *name;
};

/* An element's meters. It lives as long as the element. */
typedef struct {
  GMutex lock;
  /* GpAttachment * */
  GPtrArray *attachments;
} Shelf;

static GQuark
shelf_quark (void)
{
  static _Atomic GQuark quark;

  if (quark == 0)
    quark = g_quark_from_string (QDATA_NAME);
  return quark;
}

static void
shelf_free (gpointer data)
{
  Shelf *shelf = data;

  g_ptr_array_unref (shelf->attachments);
  g_mutex_clear (&shelf->lock);
  g_free (shelf);
}

static Shelf *
ensure_shelf (GObject *element)
{
  Shelf *shelf = g_new0 (Shelf, 1);

  g_mutex_init (&shelf->lock);
  shelf->attachments =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gp_attachment_unref);
  if (!g_object_replace_qdata (
          element, shelf_quark (), NULL, shelf, shelf_free, NULL))
    shelf_free (shelf);
  return g_object_get_qdata (element, shelf_quark ());
}

GpAttachment *
gp_attachment_new (GpTracker *tracker)
{
  GpAttachment *self = g_atomic_rc_box_new0 (GpAttachment);

  self->tracker = tracker;
  return self;
}

static void
attachment_clear (gpointer data)
{
  GpAttachment *self = data;

  gp_tracker_free (self->tracker);
  g_free (self->name);
}

void
gp_attachment_unref (GpAttachment *self)
{
  g_atomic_rc_box_release_full (self, attachment_clear);
}

static gboolean
has_name (gconstpointer attachment, gconstpointer name)
{
  return g_str_equal (((const GpAttachment *) attachment)->name, name);
}

gboolean
gp_attachment_attach (
    GpAttachment *self, GstElement *element, const gchar *name)
{
  Shelf *shelf;
  guint earlier;

  if (atomic_exchange (&self->attached, TRUE))
    return FALSE;

  self->name = g_strdup (name);
  shelf = ensure_shelf (G_OBJECT (element));
  g_mutex_lock (&shelf->lock);
  if (g_ptr_array_find_with_equal_func (
          shelf->attachments, name, has_name, &earlier))
    g_ptr_array_remove_index (shelf->attachments, earlier);
  g_ptr_array_add (shelf->attachments, g_atomic_rc_box_acquire (self));
  g_mutex_unlock (&shelf->lock);
  return TRUE;
}

/* The path below the pipeline, so that elements of one name in different bins
 * keep their spans apart. */
static const gchar *
path_in_pipeline (const gchar *path)
{
  const gchar *slash = strchr (path + 1, '/');

  return slash ? slash + 1 : path + 1;
}

static void
add_span (
    GpAttachment *self, const gchar *path, gboolean final, GpProfile *profile)
{
  GpSpan *span = gp_profile_add_span (profile);
  g_autofree gchar *name =
      g_strconcat (path_in_pipeline (path), ":", self->name, NULL);

  span->name = g_ref_string_new (name);
  span->from = g_ref_string_new (path);
  g_ptr_array_add (span->to, g_ref_string_acquire (span->from));
  span->metered = TRUE;
  /* The meter's clock may be the device's, so only its own calls tell time. */
  gp_tracker_take (self->tracker, 0, final, span);
  span->started = span->flow.buffers + span->incomplete;
}

void
gp_attachment_take (
    GstElement *element, const gchar *path, gboolean final, GpProfile *profile)
{
  Shelf *shelf = g_object_get_qdata (G_OBJECT (element), shelf_quark ());

  if (!shelf)
    return;

  g_mutex_lock (&shelf->lock);
  for (guint i = 0; i < shelf->attachments->len; i++)
    add_span (shelf->attachments->pdata[i], path, final, profile);
  g_mutex_unlock (&shelf->lock);
}
