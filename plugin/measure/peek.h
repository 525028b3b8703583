/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Looks at GStreamer's objects from a hook without waiting for their locks. The
 * hook's own thread may hold one, and a mixer holds its own for a whole frame.
 * Each returns a reference, or NULL. */

#pragma once

#include <gst/gst.h>

GstObject *gp_peek_parent (gpointer object);
GstPad *gp_peek_peer (GstPad *pad);

/* The element of @pad, which for the inner side of a ghost pad is the bin. */
GstElement *gp_peek_element (GstPad *pad);

/* The top-level element that @element is, or is in. */
GstElement *gp_peek_root (GstElement *element);
