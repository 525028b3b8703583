/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/verdict/prose.h"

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

const gchar *
gp_prose_name (GpProse *self, const GpElement *element)
{
  if (!element)
    return "an unknown element";

  if ((element->flags & GP_ELEMENT_HIDDEN) && element != self->subject) {
    gchar *name = g_strconcat (
        "an excluded ", element->factory ? element->factory : "element", NULL);

    g_ptr_array_add (self->scraps, name);
    return name;
  }
  return gp_graph_name (self->graph, element);
}
