/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The colours of the graph. None is the only sign of what it stands for. */

#pragma once

#include <glib.h>

#define GP_COLOUR_INK "#1f2933"
#define GP_COLOUR_FAINT "#66727f"
#define GP_COLOUR_LINE "#9aa5b1"
#define GP_COLOUR_BIN "#f4f6f8"
#define GP_COLOUR_TROUGH "#dde3e9"
#define GP_COLOUR_LEVEL "#2171b5"
#define GP_COLOUR_SPAN "#54278f"
#define GP_COLOUR_SPAN_FILL "#efedf9"

/* A step of the load scale. It darkens steadily, so that it reads the same
 * without colour vision and in grey. */
typedef struct {
  gdouble from_percent;
  const gchar *fill;
  const gchar *ink;
} GpShade;

#define GP_N_SHADES 6
extern const GpShade gp_shades[GP_N_SHADES];

/* Grey for NAN. */
const GpShade *gp_shade_of_load (gdouble percent);

/* Dark enough for lines and small text; grey for thread 0. */
const gchar *gp_colour_of_thread (guint32 thread);
