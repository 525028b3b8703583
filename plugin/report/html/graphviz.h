/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* Has Graphviz's dot lay out the graphs of @profiles (GpProfile *), and returns
 * an <svg> element for each. Where that would take too long, or fails, it
 * returns only the first ones, or none, and sets @error to the reason. */
GPtrArray *gp_graphviz_draw (const GPtrArray *profiles, GError **error);
