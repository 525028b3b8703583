/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* {"pipelines": [...]}, with each row an object of its known columns. */

#pragma once

#include "report/table.h"

/* @profiles holds GpProfile *. Rows of the same set as @chosen have only its
 * columns; its rows are not used. */
GString *gp_json_from_profiles (
    const GPtrArray *profiles, const GpTable *chosen, gboolean compact);

/* One pipeline, called @name, whose elements are the rows of @table. */
GString *gp_json_from_table (
    const gchar *name, const GpTable *table, gboolean compact);

/* One pipeline's object, with all columns, as a dictionary of type a{sv}. */
GVariant *gp_json_profile_to_variant (const GpProfile *profile);
