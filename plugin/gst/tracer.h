/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

#define GST_TYPE_GRAPH_PROFILE_TRACER (gst_graph_profile_tracer_get_type ())
G_DECLARE_FINAL_TYPE (GstGraphProfileTracer, gst_graph_profile_tracer, GST,
    GRAPH_PROFILE_TRACER, GstTracer)
