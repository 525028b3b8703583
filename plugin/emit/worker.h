/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The threads on which all reporting happens. None of them needs a main loop
 * of the application's. */

#pragma once

#include <glib.h>

typedef void (*GpWork) (gpointer data);

/* Runs @work on a worker. There are as many workers as there is work, so work
 * that blocks holds up no other. */
void gp_worker_start (GpWork work, gpointer data);

/* Runs @func on a worker and returns its result, or NULL if that takes longer
 * than @patience_ms. A result that comes too late goes to @discard. */
gpointer gp_worker_call (
    GThreadFunc func, gpointer data, GDestroyNotify discard, guint patience_ms);

/* Waits for all work to end, but not for what has blocked: until @patience_ms
 * after the latest was started. */
void gp_workers_settle (guint patience_ms);

/* Whether this is a forked child, in which no work would ever be done. */
gboolean gp_workers_were_left_in_parent (void);

/* Returns a source that calls @ring once each time that its ready time comes.
 * All alarms share a thread, so @ring must not block. */
GSource *gp_alarm_new (GSourceFunc ring, gpointer data, GDestroyNotify destroy);
