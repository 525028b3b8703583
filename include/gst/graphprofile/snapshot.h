/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>
#include <gst/graphprofile/api.h>

G_BEGIN_DECLS

#define GST_GRAPH_PROFILE_TYPE_SNAPSHOT (gst_graph_profile_snapshot_get_type ())
GST_GRAPH_PROFILE_API
G_DECLARE_FINAL_TYPE (GstGraphProfileSnapshot, gst_graph_profile_snapshot,
    GST_GRAPH_PROFILE, SNAPSHOT, GObject)

GST_GRAPH_PROFILE_API
const gchar *gst_graph_profile_snapshot_get_pipeline (
    GstGraphProfileSnapshot *self);

GST_GRAPH_PROFILE_API
const gchar *gst_graph_profile_snapshot_get_emitter (
    GstGraphProfileSnapshot *self);

GST_GRAPH_PROFILE_API
guint64 gst_graph_profile_snapshot_get_sequence (GstGraphProfileSnapshot *self);

GST_GRAPH_PROFILE_API
gint64 gst_graph_profile_snapshot_get_start_time (
    GstGraphProfileSnapshot *self);

GST_GRAPH_PROFILE_API
gint64 gst_graph_profile_snapshot_get_end_time (GstGraphProfileSnapshot *self);

GST_GRAPH_PROFILE_API
gboolean gst_graph_profile_snapshot_is_final (GstGraphProfileSnapshot *self);

GST_GRAPH_PROFILE_API
gchar *gst_graph_profile_snapshot_get_verdict (
    GstGraphProfileSnapshot *self, const gchar **kind, gchar **element);

GST_GRAPH_PROFILE_API
gchar **gst_graph_profile_snapshot_list_elements (
    GstGraphProfileSnapshot *self);

GST_GRAPH_PROFILE_API
gchar **gst_graph_profile_snapshot_list_spans (GstGraphProfileSnapshot *self);

GST_GRAPH_PROFILE_API
gboolean gst_graph_profile_snapshot_get_element_figure (
    GstGraphProfileSnapshot *self, const gchar *element, const gchar *column,
    gdouble *figure);

GST_GRAPH_PROFILE_API
gboolean gst_graph_profile_snapshot_get_span_figure (
    GstGraphProfileSnapshot *self, const gchar *span, const gchar *column,
    gdouble *figure);

GST_GRAPH_PROFILE_API
GVariant *gst_graph_profile_snapshot_to_variant (GstGraphProfileSnapshot *self);

G_END_DECLS
