/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* All that one endpoint serves, in bounded memory. Safe from any thread.
 *
 * When there is no room for a new pipeline, element or span, those that have
 * been gone for longer than Prometheus looks back make way. Failing that it is
 * counted under the name "(other)". So nothing is lost, and no counter that is
 * being scraped goes backwards. */

#pragma once

#include "profile/profile.h"

#define GP_METRICS_MAX_PIPELINES 256
#define GP_METRICS_MAX_ELEMENTS 2048
#define GP_METRICS_MAX_SPANS 256
#define GP_METRICS_KEEP_NS (G_GUINT64_CONSTANT (600) * 1000000000)

typedef struct _GpRegistry GpRegistry;

GpRegistry *gp_registry_new (void);
void gp_registry_free (GpRegistry *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpRegistry, gp_registry_free)

/* As gp_metrics_add() and gp_metrics_end_pipeline(). */
void gp_registry_add (
    GpRegistry *self, const GpProfile *profile, guint64 now_ns);
void gp_registry_end_pipeline (GpRegistry *self, const gchar *pipeline);

/* Returns the answer to a scrape. */
GString *gp_registry_render (GpRegistry *self);
