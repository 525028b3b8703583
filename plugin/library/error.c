/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "library/private.h"
#include "report/report.h"

/**
 * gst_graph_profile_error_quark:
 *
 * Returns: the domain of #GstGraphProfileError
 *
 * Since: 0.1
 */
GQuark
gst_graph_profile_error_quark (void)
{
  return g_quark_from_static_string ("gst-graph-profile-error-quark");
}

gboolean
gp_error_publish (GError **error)
{
  static const GstGraphProfileError of_wire[] = {
    [GP_WIRE_ERROR_EMPTY] = GST_GRAPH_PROFILE_ERROR_EMPTY,
    [GP_WIRE_ERROR_INVALID] = GST_GRAPH_PROFILE_ERROR_INVALID,
    [GP_WIRE_ERROR_VERSION] = GST_GRAPH_PROFILE_ERROR_VERSION,
    [GP_WIRE_ERROR_TOO_LARGE] = GST_GRAPH_PROFILE_ERROR_TOO_LARGE,
  };
  static const GstGraphProfileError of_report[] = {
    [GP_REPORT_ERROR_USAGE] = GST_GRAPH_PROFILE_ERROR_USAGE,
    [GP_REPORT_ERROR_EMPTY] = GST_GRAPH_PROFILE_ERROR_EMPTY,
  };
  GError *failure = error ? *error : NULL;

  if (failure && failure->domain == GP_WIRE_ERROR)
    failure->code = of_wire[failure->code];
  else if (failure && failure->domain == GP_REPORT_ERROR)
    failure->code = of_report[failure->code];
  else
    return FALSE;

  failure->domain = GST_GRAPH_PROFILE_ERROR;
  return FALSE;
}
