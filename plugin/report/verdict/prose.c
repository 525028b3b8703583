/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/verdict/prose.h"

#include <string.h>

void
gp_prose_say (GpProse *self, const gchar *format, ...)
{
  va_list arguments;

  if (self->text->len > 0)
    g_string_append_c (self->text, ' ');
  va_start (arguments, format);
  g_string_append_vprintf (self->text, format, arguments);
  va_end (arguments);
}

static gboolean
has_namesake (const GpProfile *profile, const GpElement *element)
{
  for (guint i = 0; i < profile->elements->len; i++) {
    const GpElement *other = g_ptr_array_index (profile->elements, i);

    if (other != element && gp_element_carries_media (other) &&
        g_strcmp0 (other->name, element->name) == 0)
      return TRUE;
  }
  return FALSE;
}

const gchar *
gp_prose_name (GpProse *self, const GpElement *element)
{
  if (!element || !element->name)
    return "an unknown element";

  if ((element->flags & GP_ELEMENT_HIDDEN) && element != self->subject) {
    gchar *name = g_strconcat (
        "an excluded ", element->factory ? element->factory : "element", NULL);

    g_ptr_array_add (self->scraps, name);
    return name;
  }

  const gchar *below_pipeline =
      element->path && *element->path ? strchr (element->path + 1, '/') : NULL;
  return below_pipeline && has_namesake (self->profile, element)
      ? below_pipeline + 1
      : element->name;
}
