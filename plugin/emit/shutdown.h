/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Lets the profiles be finished when the process ends under running pipelines:
 * by exit(), or by a SIGINT or SIGTERM that the application does not handle. */

#pragma once

#include <glib.h>

/* From the first call on, @finish runs when the process exits. Until
 * gp_shutdown_release_signals() it also runs before the process dies of one of
 * the signals. It must return in bounded time. The caller serialises these. */
void gp_shutdown_watch (void (*finish) (void));
void gp_shutdown_release_signals (void);
