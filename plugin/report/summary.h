/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "profile/profile.h"

/* Appends the default table of one pipeline: its verdict, its elements, the
 * end-to-end latencies, the spans and what the profiler lost. The text is safe
 * for a terminal, at most 120 columns wide, and ends with a newline. */
void gp_summary_write (GString *out, const GpProfile *profile);

/* The column of elements that the table shows under @heading, or NULL. */
const gchar *gp_summary_column_under (const gchar *heading);
