/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "library/private.h"
#include "report/json.h"
#include "report/verdict/verdict.h"

#include <math.h>

/**
 * GstGraphProfileSnapshot:
 *
 * What one pipeline did over some time: one interval, from a decoder or a
 * reader, or a whole run, from a reporter. It never changes, so any thread may
 * use it.
 *
 * Since: 0.1
 */
struct _GstGraphProfileSnapshot {
  GObject parent;

  GpProfile *profile;
  /* GpRow; NULL until first needed. */
  GArray *element_rows;
  GArray *span_rows;
};

G_DEFINE_TYPE (
    GstGraphProfileSnapshot, gst_graph_profile_snapshot, G_TYPE_OBJECT)

static void
finalize (GObject *object)
{
  GstGraphProfileSnapshot *self = GST_GRAPH_PROFILE_SNAPSHOT (object);

  g_clear_pointer (&self->element_rows, g_array_unref);
  g_clear_pointer (&self->span_rows, g_array_unref);
  gp_profile_free (self->profile);
  G_OBJECT_CLASS (gst_graph_profile_snapshot_parent_class)->finalize (object);
}

static void
gst_graph_profile_snapshot_class_init (GstGraphProfileSnapshotClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
}

/* Bindings can make one directly; it is then empty. */
static void
gst_graph_profile_snapshot_init (GstGraphProfileSnapshot *self)
{
  self->profile = gp_profile_new ("");
}

GstGraphProfileSnapshot *
gp_snapshot_new (GpProfile *profile)
{
  GstGraphProfileSnapshot *self =
      g_object_new (GST_GRAPH_PROFILE_TYPE_SNAPSHOT, NULL);

  gp_profile_free (self->profile);
  self->profile = profile;
  return self;
}

const GpProfile *
gp_snapshot_profile (GstGraphProfileSnapshot *snapshot)
{
  return snapshot->profile;
}

static const GArray *
element_rows (GstGraphProfileSnapshot *self)
{
  if (g_once_init_enter (&self->element_rows))
    g_once_init_leave (&self->element_rows, gp_element_rows (self->profile));
  return self->element_rows;
}

static const GArray *
span_rows (GstGraphProfileSnapshot *self)
{
  if (g_once_init_enter (&self->span_rows))
    g_once_init_leave (&self->span_rows, gp_span_rows (self->profile));
  return self->span_rows;
}

static GStrv
list_names (const GArray *rows)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < rows->len; i++)
    g_ptr_array_add (names, g_strdup (g_array_index (rows, GpRow, i).name));
  return gp_strv_from_array (names);
}

static gboolean
find_figure (
    const GArray *rows, const gchar *name, const gchar *column, gdouble *figure)
{
  *figure = NAN;
  for (guint i = 0; i < rows->len; i++) {
    const GpRow *row = &g_array_index (rows, GpRow, i);

    if (g_str_equal (row->name, name) && gp_column_find (row->set, column))
      *figure = gp_row_number (row, column);
  }
  return !isnan (*figure);
}

/**
 * gst_graph_profile_snapshot_get_pipeline:
 * @self: a snapshot
 *
 * Returns: the pipeline's name
 *
 * Since: 0.1
 */
const gchar *
gst_graph_profile_snapshot_get_pipeline (GstGraphProfileSnapshot *self)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_SNAPSHOT (self), NULL);

  return self->profile->pipeline;
}

/**
 * gst_graph_profile_snapshot_get_emitter:
 * @self: a snapshot
 *
 * Returns: (nullable): the name of the tracer or element that took it
 *
 * Since: 0.1
 */
const gchar *
gst_graph_profile_snapshot_get_emitter (GstGraphProfileSnapshot *self)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_SNAPSHOT (self), NULL);

  return self->profile->emitter;
}

/**
 * gst_graph_profile_snapshot_get_sequence:
 * @self: a snapshot
 *
 * Returns: its place among its emitter's profiles of the run
 *
 * Since: 0.1
 */
guint64
gst_graph_profile_snapshot_get_sequence (GstGraphProfileSnapshot *self)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_SNAPSHOT (self), 0);

  return self->profile->sequence;
}

/**
 * gst_graph_profile_snapshot_get_start_time:
 * @self: a snapshot
 *
 * Returns: when the time that it covers began, as g_get_real_time() tells it
 *
 * Since: 0.1
 */
gint64
gst_graph_profile_snapshot_get_start_time (GstGraphProfileSnapshot *self)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_SNAPSHOT (self), 0);

  return self->profile->start_time_us;
}

/**
 * gst_graph_profile_snapshot_get_end_time:
 * @self: a snapshot
 *
 * Returns: when the time that it covers ended, as g_get_real_time() tells it
 *
 * Since: 0.1
 */
gint64
gst_graph_profile_snapshot_get_end_time (GstGraphProfileSnapshot *self)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_SNAPSHOT (self), 0);

  return self->profile->end_time_us;
}

/**
 * gst_graph_profile_snapshot_is_final:
 * @self: a snapshot
 *
 * Returns: whether the run ended with it
 *
 * Since: 0.1
 */
gboolean
gst_graph_profile_snapshot_is_final (GstGraphProfileSnapshot *self)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_SNAPSHOT (self), FALSE);

  return self->profile->final;
}

/**
 * gst_graph_profile_snapshot_get_verdict:
 * @self: a snapshot
 * @kind: (out) (optional) (transfer none): "bottleneck", "realtime", "cpu",
 *   "stalled" or, if too little has moved to tell, "unknown"
 * @element: (out) (optional) (nullable) (transfer full): the element that is
 *   the cause, if one is
 *
 * Returns: (transfer full): what limits the pipeline, with the evidence
 *
 * Since: 0.1
 */
gchar *
gst_graph_profile_snapshot_get_verdict (
    GstGraphProfileSnapshot *self, const gchar **kind, gchar **element)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_SNAPSHOT (self), NULL);

  g_autoptr (GpVerdict) verdict = gp_verdict_new (self->profile);

  if (kind)
    *kind = gp_verdict_kind_name (verdict->kind);
  if (element)
    *element = verdict->element
        ? g_strdup (gp_graph_name (verdict->graph, verdict->element))
        : NULL;
  return g_strdup (verdict->text);
}

/**
 * gst_graph_profile_snapshot_list_elements:
 * @self: a snapshot
 *
 * Returns: (transfer full): the elements' names, upstream to downstream
 *
 * Since: 0.1
 */
gchar **
gst_graph_profile_snapshot_list_elements (GstGraphProfileSnapshot *self)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_SNAPSHOT (self), NULL);

  return list_names (element_rows (self));
}

/**
 * gst_graph_profile_snapshot_list_spans:
 * @self: a snapshot
 *
 * Returns: (transfer full): the spans' names
 *
 * Since: 0.1
 */
gchar **
gst_graph_profile_snapshot_list_spans (GstGraphProfileSnapshot *self)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_SNAPSHOT (self), NULL);

  return list_names (span_rows (self));
}

/**
 * gst_graph_profile_snapshot_get_element_figure:
 * @self: a snapshot
 * @element: one of gst_graph_profile_snapshot_list_elements()
 * @column: a column of numbers, such as "latency_p95"
 * @figure: (out): in the column's unit; NAN if it is not known
 *
 * Returns: whether the figure is known
 *
 * Since: 0.1
 */
gboolean
gst_graph_profile_snapshot_get_element_figure (GstGraphProfileSnapshot *self,
    const gchar *element, const gchar *column, gdouble *figure)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_SNAPSHOT (self), FALSE);
  g_return_val_if_fail (element && column && figure, FALSE);

  return find_figure (element_rows (self), element, column, figure);
}

/**
 * gst_graph_profile_snapshot_get_span_figure:
 * @self: a snapshot
 * @span: one of gst_graph_profile_snapshot_list_spans()
 * @column: a column of numbers, such as "busy_percent"
 * @figure: (out): in the column's unit; NAN if it is not known
 *
 * Returns: whether the figure is known
 *
 * Since: 0.1
 */
gboolean
gst_graph_profile_snapshot_get_span_figure (GstGraphProfileSnapshot *self,
    const gchar *span, const gchar *column, gdouble *figure)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_SNAPSHOT (self), FALSE);
  g_return_val_if_fail (span && column && figure, FALSE);

  return find_figure (span_rows (self), span, column, figure);
}

/**
 * gst_graph_profile_snapshot_to_variant:
 * @self: a snapshot
 *
 * Gives every figure, in the shape of one pipeline of the JSON format. In
 * Python, unpack() turns it into dictionaries and lists.
 *
 * Returns: (transfer full): a dictionary of type "a{sv}"
 *
 * Since: 0.1
 */
GVariant *
gst_graph_profile_snapshot_to_variant (GstGraphProfileSnapshot *self)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_SNAPSHOT (self), NULL);

  return gp_json_profile_to_variant (self->profile);
}
