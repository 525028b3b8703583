/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "command/top/frame.h"

/* How often the file is looked at. */
#define GP_TOP_POLL_MS 100

/* Shows @board on the terminal until the user quits. */
gboolean gp_screen_run (GpBoard *board, GpLayout layout, GError **error);
