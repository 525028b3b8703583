/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "report/report.h"

/* The JSON from which the page's scripts show @report, whose state must be a
 * GpHistory. @no_graph says why a pipeline has no picture, and may be NULL. */
gchar *gp_page_data (const GpReport *report, const gchar *no_graph);
