/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/dot/pads.h"

#include "profile/query.h"
#include "report/dot/text.h"

#include <string.h>

static void
append_pad_name (GString *out, const GpPad *pad)
{
  gp_dot_append_in_font (out, GP_DOT_SMALL, pad->name);
  if (pad->thread)
    g_string_append_printf (out,
        "<font point-size=\"9\" color=\"%s\"> <b>T%u</b></font>",
        gp_colour_of_thread (pad->thread), pad->thread);
}

static guint64
number_of_pad (gconstpointer pad)
{
  const gchar *suffix = strrchr ((*(const GpPad *const *) pad)->name, '_');

  return suffix ? g_ascii_strtoull (suffix + 1, NULL, 10) : 0;
}

static gint
compare_pads (gconstpointer a, gconstpointer b)
{
  return (number_of_pad (a) > number_of_pad (b)) -
      (number_of_pad (a) < number_of_pad (b));
}

static GPtrArray *
pads_by_number (const GpElement *element, GpPadFlags direction)
{
  GPtrArray *pads = g_ptr_array_new ();

  for (guint i = 0; i < element->pads->len; i++) {
    if ((gp_element_pad (element, i)->flags & GP_PAD_SOURCE) == direction)
      g_ptr_array_add (pads, gp_element_pad (element, i));
  }
  g_ptr_array_sort (pads, compare_pads);
  return pads;
}

static void
append_pad_cell (
    GString *out, const GpElement *element, const GPtrArray *pads, guint line)
{
  if (line >= pads->len) {
    g_string_append (out, "<td></td>");
    return;
  }

  const GpPad *pad = g_ptr_array_index (pads, line);

  g_string_append_printf (out,
      "<td port=\"p%u\" align=\"%s\" bgcolor=\"" GP_COLOUR_BIN "\">",
      (guint) (pad - gp_element_pad (element, 0)),
      pad->flags & GP_PAD_SOURCE ? "right" : "left");
  append_pad_name (out, pad);
  g_string_append (out, "</td>");
}

void
gp_dot_append_pads (GString *out, const GpElement *element)
{
  g_autoptr (GPtrArray) sinks = pads_by_number (element, 0);
  g_autoptr (GPtrArray) sources = pads_by_number (element, GP_PAD_SOURCE);

  guint lines = MAX (sinks->len, sources->len);

  /* Graphviz stacks branches from the bottom up, and inputs from the top down.
   * Pads in the same order keep the links from crossing. */
  for (guint i = 0; i < lines; i++) {
    guint line = sources->len > 1 ? lines - 1 - i : i;

    g_string_append (out, "<tr>");
    append_pad_cell (out, element, sinks, line);
    append_pad_cell (out, element, sources, line);
    g_string_append (out, "</tr>");
  }
}
