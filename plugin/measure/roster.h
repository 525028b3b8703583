/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Which records belong to a measurement. One that goes leaves its figures
 * behind at once, in bounded memory, however seldom profiles are taken. */

#pragma once

#include "measure/records.h"

#define GP_ROSTER_NO_SLOT G_MAXUINT

/* Returns a reference to the measurement of a top-level element. */
GpMeasurement *gp_measurement_of_root (GstElement *root);

void gp_roster_add_node (GpMeasurement *self, GpNode *node);
void gp_roster_add_port (GpMeasurement *self, GpPort *port);
/* @element may be NULL. */
void gp_roster_remove_node (
    GpMeasurement *self, GpNode *node, GstElement *element);
void gp_roster_remove_port (GpMeasurement *self, GpPort *port);

/* Returns references to the nodes. */
GPtrArray *gp_roster_list (GpMeasurement *self);
void gp_roster_foreach (GpMeasurement *self, void (*visit) (GpNode *node));

/* While frozen, what goes stays listed, as the pipeline was when it ran. */
void gp_roster_freeze (GpMeasurement *self);
void gp_roster_thaw (GpMeasurement *self);

/* Returns the figures of what has gone since the last call, or NULL. */
GpProfile *gp_roster_take_departed (GpMeasurement *self);

/* Returns a reference to the GRefString that names a source. */
gchar *gp_roster_name_source_locked (GpMeasurement *self, guint32 source);
