/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* Sees to it that a program started with *@environment finds the plugin, after
 * any of the user's own. Returns FALSE, after saying why, if it will not. */
gboolean gp_plugin_path_provide (GStrv *environment);
