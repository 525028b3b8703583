/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Applies include= and exclude= to a profile. */

#include <string.h>

#include "profile/graph.h"

static gboolean
is_empty (const gchar *const *globs)
{
  return !globs || !globs[0];
}

/* Only a glob with a slash sees the path, or "*line*" would match everything in
 * pipeline0. */
static gboolean
matches_glob (const GpElement *element, const gchar *glob)
{
  return g_pattern_match_simple (glob, element->name) ||
      (strchr (glob, '/') && g_pattern_match_simple (glob, element->path));
}

static gboolean
matches (
    const GpGraph *graph, const GpElement *element, const gchar *const *globs)
{
  for (; globs && element; element = gp_graph_parent (graph, element)) {
    for (guint i = 0; globs[i]; i++) {
      if (matches_glob (element, globs[i]))
        return TRUE;
    }
  }
  return FALSE;
}

void
gp_profile_filter (
    GpProfile *self, const gchar *const *include, const gchar *const *exclude)
{
  if (is_empty (include) && is_empty (exclude))
    return;

  g_autoptr (GpGraph) graph = gp_graph_new (self);
  g_autoptr (GHashTable) shown = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->elements->len; i++) {
    const GpElement *element = gp_profile_element (self, i);

    if (matches (graph, element, exclude) ||
        (!is_empty (include) && !matches (graph, element, include)))
      continue;
    while (element && g_hash_table_add (shown, (gpointer) element))
      element = gp_graph_parent (graph, element);
  }

  for (guint i = 0; i < self->elements->len; i++) {
    GpElement *element = gp_profile_element (self, i);

    if (!g_hash_table_contains (shown, element))
      element->flags |= GP_ELEMENT_HIDDEN;
  }
}
