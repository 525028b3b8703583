/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/graphprofile/api.h>

G_BEGIN_DECLS

GST_GRAPH_PROFILE_API
gchar **gst_graph_profile_list_row_kinds (void);

GST_GRAPH_PROFILE_API
gchar **gst_graph_profile_list_columns (const gchar *row_kind);

GST_GRAPH_PROFILE_API
gboolean gst_graph_profile_describe_column (const gchar *row_kind,
    const gchar *column, const gchar **unit, const gchar **meaning);

G_END_DECLS
