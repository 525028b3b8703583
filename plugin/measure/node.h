/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The life of an element's record. An element that moves to another bin gets a
 * new one. */

#pragma once

#include "measure/records.h"

/* Returns a reference to the record of @element, made if need be. */
GpNode *gp_node_of (GstElement *element);

/* Returns a reference to the record that @element has, or NULL. */
GpNode *gp_node_find (GstElement *element);

GpNode *gp_node_ref (GpNode *self);
void gp_node_unref (GpNode *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpNode, gp_node_unref)

/* Returns references to its ports. */
GPtrArray *gp_node_list_ports (GpNode *self);

/* Says that the element has left. @element is NULL if it is no more. */
void gp_node_retire (GpNode *self, GstElement *element);

/* Works out which inputs feed which outputs, after its pads have changed. */
void gp_node_rewire_locked (GpNode *self);

/* Notes what the element's pads and properties say that it is. See traits.h
 * for where that is safe. */
void gp_node_read_properties (GpNode *self, GstElement *element);

/* Has each pad looked at again before its next buffer. */
void gp_node_make_stale (GpNode *self);

/* Forgets what is in flight, which will not come out or was not all seen. */
void gp_node_reset (GpNode *self);
