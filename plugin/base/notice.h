/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* Prints "graphprofile: " and the message as one line on stderr. Control
 * characters in it are escaped, since it may quote the user's text. */
void gp_notice (const gchar *format, ...) G_GNUC_PRINTF (1, 2);

/* Returns @text as valid UTF-8 in which whatever a terminal would act on
 * (control characters, direction overrides) is spelled as an escape. */
gchar *gp_printable (const gchar *text);
