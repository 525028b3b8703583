/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Runs a program so that, from outside, the command behaves as the program. */

#pragma once

#include <glib.h>

/* Runs @argv with our descriptors, passes signals on to it, and waits for its
 * end. Those signals stay blocked afterwards. Fails in G_SPAWN_ERROR. */
gboolean gp_child_run (
    GStrv argv, GStrv environment, int *wait_status, GError **error);

/* Returns the program's exit status, or dies of the signal that it died of. */
int gp_child_imitate_end (int wait_status);
