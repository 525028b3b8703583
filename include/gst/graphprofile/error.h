/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/graphprofile/api.h>

G_BEGIN_DECLS

#define GST_GRAPH_PROFILE_ERROR (gst_graph_profile_error_quark ())

/**
 * GstGraphProfileError:
 * @GST_GRAPH_PROFILE_ERROR_USAGE: a format, column or time that is not known,
 *   or that does not go with the input; a meter that cannot be made or attached
 * @GST_GRAPH_PROFILE_ERROR_EMPTY: there is no profile
 * @GST_GRAPH_PROFILE_ERROR_INVALID: the input is no profile, or is damaged
 * @GST_GRAPH_PROFILE_ERROR_VERSION: the input is in a newer format
 * @GST_GRAPH_PROFILE_ERROR_TOO_LARGE: a record is past the size limit
 * @GST_GRAPH_PROFILE_ERROR_UNKNOWN_CHANNEL: the meter has no such channel
 * @GST_GRAPH_PROFILE_ERROR_NO_START: no frame in the meter waits for that end
 * @GST_GRAPH_PROFILE_ERROR_TOO_EARLY: the frame's end lies before its start
 *
 * A file that cannot be opened or written gives a #GFileError instead.
 *
 * Since: 0.1
 */
typedef enum {
  GST_GRAPH_PROFILE_ERROR_USAGE,
  GST_GRAPH_PROFILE_ERROR_EMPTY,
  GST_GRAPH_PROFILE_ERROR_INVALID,
  GST_GRAPH_PROFILE_ERROR_VERSION,
  GST_GRAPH_PROFILE_ERROR_TOO_LARGE,
  GST_GRAPH_PROFILE_ERROR_UNKNOWN_CHANNEL,
  GST_GRAPH_PROFILE_ERROR_NO_START,
  GST_GRAPH_PROFILE_ERROR_TOO_EARLY
} GstGraphProfileError;

GST_GRAPH_PROFILE_API
GQuark gst_graph_profile_error_quark (void);

G_END_DECLS
