/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A tracer or a profileelement, as far as reporting goes: its settings, and the
 * destinations that outlast one run. Every call is safe from any thread. */

#pragma once

#include <gst/gst.h>

#include "emit/outlet.h"
#include "emit/schedule.h"
#include "metrics/metrics.h"
#include "settings/settings.h"

typedef struct _GpEmitter GpEmitter;

/* @element, NULL for a tracer, is not kept alive. */
GpEmitter *gp_emitter_new (GstElement *element);
GpEmitter *gp_emitter_ref (GpEmitter *self);
void gp_emitter_unref (GpEmitter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpEmitter, gp_emitter_unref)

/* Returns a reference, or NULL. */
GstElement *gp_emitter_get_element (GpEmitter *self);
/* Returns the emitter that @element holds, or NULL for any other element. */
GpEmitter *gp_emitter_of (GstElement *element);

void gp_emitter_parse (GpEmitter *self, const gchar *params);
void gp_emitter_set (GpEmitter *self, GpSettingId id, const GValue *value);
void gp_emitter_get (GpEmitter *self, GpSettingId id, GValue *value);

GpSettings *gp_emitter_copy_settings (GpEmitter *self);

/* Each is a reference, or NULL where the settings do not ask for it. */
typedef struct {
  GpOutlet *file;
  GpOutlet *dot_folder;
  GpMetrics *metrics;
} GpDestinations;

/* Opens what @settings name, except what is open from an earlier run. */
GpDestinations gp_emitter_open (GpEmitter *self, const GpSettings *settings);
void gp_destinations_clear (GpDestinations *self);

/* The outlet of an element's "profile" pad, which can come and go. Getting
 * returns a reference; either may be NULL. */
void gp_emitter_set_pad_outlet (GpEmitter *self, GpOutlet *outlet);
GpOutlet *gp_emitter_get_pad_outlet (GpEmitter *self);

GpSchedule *gp_emitter_get_schedule (GpEmitter *self);
