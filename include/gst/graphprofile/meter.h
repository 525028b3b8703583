/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/graphprofile/error.h>
#include <gst/gst.h>

G_BEGIN_DECLS

/**
 * GST_GRAPH_PROFILE_METER_IN_ORDER: (value 18446744073709551615) (type guint64)
 *
 * The key of frames that end in the order of their starts. It equals
 * %GST_CLOCK_TIME_NONE, so a timestamp is a good key even where it is missing.
 *
 * Since: 0.1
 */
#define GST_GRAPH_PROFILE_METER_IN_ORDER ((guint64) -1)

#define GST_TYPE_GRAPH_PROFILE_METER (gst_graph_profile_meter_get_type ())
GST_GRAPH_PROFILE_API
G_DECLARE_FINAL_TYPE (GstGraphProfileMeter, gst_graph_profile_meter, GST,
    GRAPH_PROFILE_METER, GObject)

GST_GRAPH_PROFILE_API
GstGraphProfileMeter *gst_graph_profile_meter_new (
    const gchar *const *channels, guint capacity, GError **error);

GST_GRAPH_PROFILE_API
gboolean gst_graph_profile_meter_attach (GstGraphProfileMeter *self,
    GstElement *element, const gchar *name, GError **error);

GST_GRAPH_PROFILE_API
void gst_graph_profile_meter_add_start (
    GstGraphProfileMeter *self, guint64 key, GstClockTime time, guint64 bytes);

GST_GRAPH_PROFILE_API
gboolean gst_graph_profile_meter_add_end (GstGraphProfileMeter *self,
    const gchar *channel, guint64 key, GstClockTime time, GError **error);

GST_GRAPH_PROFILE_API
void gst_graph_profile_meter_add_loss (GstGraphProfileMeter *self, guint64 key);

GST_GRAPH_PROFILE_API
GstClockTime gst_graph_profile_meter_get_mean (
    GstGraphProfileMeter *self, gboolean clear);

G_END_DECLS
