/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/span-check.h"

#include <string.h>

#include "base/notice.h"
#include "profile/query.h"

gboolean
gp_path_is_named (const gchar *path, const gchar *typed)
{
  gsize before = strlen (path) - strlen (typed);

  return g_str_has_suffix (path, typed) &&
      (before == 0 || path[before - 1] == '/');
}

const GpElement *
gp_profile_find_named (const GpProfile *profile, const gchar *typed)
{
  const GpElement *found = NULL;

  for (guint i = 0; i < profile->elements->len; i++) {
    const GpElement *element = gp_profile_element (profile, i);

    if (gp_path_is_named (element->path, typed) &&
        (found == NULL || found->flags & GP_ELEMENT_GONE))
      found = element;
  }
  return found;
}

/* A bin is entered or left by a ghost pad, and only that one leads on. */
static void
follow (GHashTable *elements, const GpElement *element, const gchar *ghost,
    GHashTable *reached)
{
  g_hash_table_add (reached, element->path);
  for (guint i = 0; i < element->pads->len; i++) {
    GpPad *pad = gp_element_pad (element, i);
    const GpElement *next = pad->next_element
        ? g_hash_table_lookup (elements, pad->next_element)
        : NULL;

    if (next != NULL && (ghost == NULL || g_strcmp0 (pad->name, ghost) == 0) &&
        g_hash_table_add (reached, pad))
      follow (elements, next,
          next->flags & GP_ELEMENT_BIN ? pad->next_pad : NULL, reached);
  }
}

/* The addresses of the paths, and the pads, that are downstream of @from. */
static GHashTable *
find_downstream (const GpProfile *profile, const gchar *from)
{
  g_autoptr (GHashTable) elements = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTable *reached = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < profile->elements->len; i++) {
    GpElement *element = gp_profile_element (profile, i);

    g_hash_table_insert (elements, element->path, element);
  }
  for (guint i = 0; i < profile->elements->len; i++) {
    const GpElement *element = gp_profile_element (profile, i);

    if (gp_path_is_named (element->path, from))
      follow (elements, element, NULL, reached);
  }
  return reached;
}

static gboolean
is_reached (const GpProfile *profile, GHashTable *reached, const gchar *typed)
{
  for (guint i = 0; i < profile->elements->len; i++) {
    const GpElement *element = gp_profile_element (profile, i);

    if (gp_path_is_named (element->path, typed) &&
        g_hash_table_contains (reached, element->path))
      return TRUE;
  }
  return FALSE;
}

static gboolean
check_present (const GpProfile *profile, const gchar *name, const gchar *typed)
{
  if (gp_profile_find_named (profile, typed) != NULL)
    return TRUE;
  gp_notice ("span \"%s\": %s has no element named \"%s\"", name,
      profile->pipeline, typed);
  return FALSE;
}

void
gp_span_check (const GpProfile *profile, const gchar *name, const gchar *from,
    const GPtrArray *to)
{
  if (from == NULL || to->len == 0) {
    gp_notice ("span \"%s\": no profileelement in %s has span-%s=%s", name,
        profile->pipeline, from ? "end" : "start", name);
    return;
  }
  if (!check_present (profile, name, from))
    return;

  g_autoptr (GHashTable) reached = find_downstream (profile, from);
  for (guint i = 0; i < to->len; i++) {
    const gchar *end = g_ptr_array_index (to, i);

    if (!check_present (profile, name, end))
      return;
    if (!is_reached (profile, reached, end)) {
      gp_notice ("span \"%s\": \"%s\" is not downstream of \"%s\", so no frame "
                 "can finish",
          name, end, from);
      return;
    }
  }
}
