/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "report/html/history.h"
#include "report/table.h"

/* The JSON from which the page's scripts show @profiles (GpProfile *). At first
 * the table of the same set as @chosen shows its columns; it may be NULL.
 * @no_graph says why a pipeline has no picture, and may be NULL too. */
gchar *gp_page_data (const GPtrArray *profiles, const GpHistory *history,
    const GpTable *chosen, const gchar *no_graph);
