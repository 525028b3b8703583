/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Where a public meter and the profiler meet. The plugin does not link the
 * library, so this file is compiled into both and they find each other through
 * qdata on the element. Every call is safe from any thread. */

#pragma once

#include <gst/gst.h>

#include "span/tracker.h"

/* A meter's tracker, kept alive by the meter and by the element it is on. */
typedef struct _GpAttachment GpAttachment;

/* Takes @tracker over. */
GpAttachment *gp_attachment_new (GpTracker *tracker);
void gp_attachment_unref (GpAttachment *self);

/* Shows the tracker as the span "ELEMENT:@name", in place of an earlier one of
 * that name. Returns FALSE if it has been attached before. */
gboolean gp_attachment_attach (
    GpAttachment *self, GstElement *element, const gchar *name);

/* Adds a span to @profile for each meter on @element, which is at @path. */
void gp_attachment_take (
    GstElement *element, const gchar *path, gboolean final, GpProfile *profile);
