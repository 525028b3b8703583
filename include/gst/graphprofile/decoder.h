/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/graphprofile/snapshot.h>
#include <gst/gst.h>

G_BEGIN_DECLS

GST_GRAPH_PROFILE_API
gboolean gst_graph_profile_is_message (GstMessage *message);

#define GST_GRAPH_PROFILE_TYPE_DECODER (gst_graph_profile_decoder_get_type ())
GST_GRAPH_PROFILE_API
G_DECLARE_FINAL_TYPE (GstGraphProfileDecoder, gst_graph_profile_decoder,
    GST_GRAPH_PROFILE, DECODER, GObject)

GST_GRAPH_PROFILE_API
GstGraphProfileDecoder *gst_graph_profile_decoder_new (void);

GST_GRAPH_PROFILE_API
GstGraphProfileSnapshot *gst_graph_profile_decoder_decode_message (
    GstGraphProfileDecoder *self, GstMessage *message, GError **error);

GST_GRAPH_PROFILE_API
GstGraphProfileSnapshot *gst_graph_profile_decoder_decode_bytes (
    GstGraphProfileDecoder *self, GBytes *bytes, GError **error);

G_END_DECLS
