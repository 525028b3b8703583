/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/dot/palette.h"

const GpShade gp_shades[GP_N_SHADES] = {
  { 0, "#fff7e6", GP_COLOUR_INK },
  { 5, "#fee3b0", GP_COLOUR_INK },
  { 20, "#fdc27a", GP_COLOUR_INK },
  { 40, "#fb9750", GP_COLOUR_INK },
  { 60, "#d1491c", "#ffffff" },
  { 80, "#9c1c0b", "#ffffff" },
};

const GpShade *
gp_shade_of_load (gdouble percent)
{
  static const GpShade unknown = { 0, GP_COLOUR_TROUGH, GP_COLOUR_INK };

  for (guint i = GP_N_SHADES; i > 0; i--) {
    if (percent >= gp_shades[i - 1].from_percent)
      return &gp_shades[i - 1];
  }
  return &unknown;
}

const gchar *
gp_colour_of_thread (guint32 thread)
{
  /* No reds or oranges, which mean load. */
  static const gchar *const colours[] = { "#0072b2", "#00855f", "#aa4499",
    "#332288", "#7a7a1f", "#1a8fa3", "#5a4636" };

  return thread ? colours[(thread - 1) % G_N_ELEMENTS (colours)]
                : GP_COLOUR_FAINT;
}
