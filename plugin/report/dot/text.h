/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Text as Graphviz wants it, so that whatever goes in is shown as itself. */

#pragma once

#include "report/dot/palette.h"

#define GP_DOT_SMALL "<font point-size=\"9\" color=\"" GP_COLOUR_FAINT "\">"

/* Appends @text for an HTML-like label, in left-aligned lines of about
 * @columns characters. Words are never split. */
void gp_dot_append_lines (GString *out, const gchar *text, guint columns);

/* The same on one line. */
void gp_dot_append_text (GString *out, const gchar *text);

/* The same between the opening tag @font and its end. */
void gp_dot_append_in_font (GString *out, const gchar *font, const gchar *text);

#define GP_DOT_TIP_BREAK "&#10;"

/* Appends @text and a line break to the quoted value of a tooltip. */
void gp_dot_append_tip (GString *out, const gchar *format, ...)
    G_GNUC_PRINTF (2, 3);

/* Appends the media type of @caps and, on further lines of a label, the few
 * fields that tell streams apart. */
void gp_dot_append_short_caps (GString *out, const gchar *caps);
