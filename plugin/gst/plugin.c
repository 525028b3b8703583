/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gst/element.h"
#include "gst/tracer.h"
#include "settings/params.h"

static gboolean
plugin_init (GstPlugin *plugin)
{
  return gst_tracer_register (
             plugin, GP_TRACER_NAME, GST_TYPE_GRAPH_PROFILE_TRACER) &&
      gst_element_register (
          plugin, "profileelement", GST_RANK_NONE, GST_TYPE_PROFILE_ELEMENT);
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, graphprofile,
    "Profiles the rate, own time, latency and queue level of every element",
    plugin_init, PACKAGE_VERSION, "LGPL", PACKAGE, PACKAGE)
