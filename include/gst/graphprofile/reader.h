/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/graphprofile/snapshot.h>

G_BEGIN_DECLS

#define GST_GRAPH_PROFILE_TYPE_READER (gst_graph_profile_reader_get_type ())
GST_GRAPH_PROFILE_API
G_DECLARE_FINAL_TYPE (GstGraphProfileReader, gst_graph_profile_reader,
    GST_GRAPH_PROFILE, READER, GObject)

GST_GRAPH_PROFILE_API
GstGraphProfileReader *gst_graph_profile_reader_new (
    const gchar *path, GError **error);

GST_GRAPH_PROFILE_API
GstGraphProfileSnapshot *gst_graph_profile_reader_next (
    GstGraphProfileReader *self, GError **error);

GST_GRAPH_PROFILE_API
const gchar *gst_graph_profile_reader_get_warning (GstGraphProfileReader *self);

G_END_DECLS
