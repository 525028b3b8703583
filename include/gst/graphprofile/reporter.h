/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/graphprofile/snapshot.h>
#include <gst/gst.h>
#include <stdio.h>

G_BEGIN_DECLS

GST_GRAPH_PROFILE_API
gchar **gst_graph_profile_list_formats (void);

#define GST_GRAPH_PROFILE_TYPE_REPORTER (gst_graph_profile_reporter_get_type ())
GST_GRAPH_PROFILE_API
G_DECLARE_FINAL_TYPE (GstGraphProfileReporter, gst_graph_profile_reporter,
    GST_GRAPH_PROFILE, REPORTER, GObject)

GST_GRAPH_PROFILE_API
GstGraphProfileReporter *gst_graph_profile_reporter_new (void);

GST_GRAPH_PROFILE_API
gboolean gst_graph_profile_reporter_set_format (
    GstGraphProfileReporter *self, const gchar *format, GError **error);

GST_GRAPH_PROFILE_API
gboolean gst_graph_profile_reporter_set_range (GstGraphProfileReporter *self,
    GstClockTime from, GstClockTime to, GError **error);

GST_GRAPH_PROFILE_API
gboolean gst_graph_profile_reporter_set_row_kind (
    GstGraphProfileReporter *self, const gchar *row_kind, GError **error);

GST_GRAPH_PROFILE_API
gboolean gst_graph_profile_reporter_set_columns (
    GstGraphProfileReporter *self, const gchar *patterns, GError **error);

GST_GRAPH_PROFILE_API
void gst_graph_profile_reporter_set_compact (
    GstGraphProfileReporter *self, gboolean compact);

GST_GRAPH_PROFILE_API
gboolean gst_graph_profile_reporter_add_file (
    GstGraphProfileReporter *self, const gchar *path, GError **error);

GST_GRAPH_PROFILE_API
gboolean gst_graph_profile_reporter_add_snapshot (GstGraphProfileReporter *self,
    GstGraphProfileSnapshot *snapshot, GError **error);

GST_GRAPH_PROFILE_API
gboolean gst_graph_profile_reporter_add_message (
    GstGraphProfileReporter *self, GstMessage *message, GError **error);

GST_GRAPH_PROFILE_API
GPtrArray *gst_graph_profile_reporter_get_totals (
    GstGraphProfileReporter *self);

GST_GRAPH_PROFILE_API
gchar **gst_graph_profile_reporter_get_headers (GstGraphProfileReporter *self);

GST_GRAPH_PROFILE_API
GList *gst_graph_profile_reporter_get_rows (GstGraphProfileReporter *self);

GST_GRAPH_PROFILE_API
gboolean gst_graph_profile_reporter_write (
    GstGraphProfileReporter *self, FILE *out, GError **error);

GST_GRAPH_PROFILE_API
gboolean gst_graph_profile_reporter_print (
    GstGraphProfileReporter *self, GError **error);

GST_GRAPH_PROFILE_API
gchar *gst_graph_profile_reporter_to_string (
    GstGraphProfileReporter *self, GError **error);

G_END_DECLS
