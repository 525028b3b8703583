/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The Prometheus endpoint. Every call is safe from any thread and none waits
 * for a client, but acquiring may resolve a name and releasing joins the
 * server's thread, so neither belongs on a streaming thread. */

#pragma once

#include "profile/profile.h"

typedef struct _GpMetrics GpMetrics;

/* Returns the process's endpoint at @address, GpSettings.metrics, and starts it
 * if it is not running. On failure it gives one notice and returns NULL. The
 * counters last for as long as anyone holds the endpoint. */
GpMetrics *gp_metrics_acquire (const gchar *address);
void gp_metrics_release (GpMetrics *self);

/* Counts one interval's profile, the final one included. When several emitters
 * of one pipeline share an endpoint, it listens to one of them (told apart by
 * @profile->emitter) until gp_metrics_end_pipeline(). */
void gp_metrics_add (GpMetrics *self, const GpProfile *profile);

/* Says that the pipeline has stopped. Its counters stay, within a bound, and
 * go on from there if a pipeline of that name runs again. */
void gp_metrics_end_pipeline (GpMetrics *self, const gchar *pipeline);
