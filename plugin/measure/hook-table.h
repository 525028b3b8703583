/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GStreamer looks a hook up in a GHashTable some twenty times a pad crossing,
 * mostly in vain. Our hooks alone would fill the table's 16 slots, and each
 * miss would then probe nearly all of them: that costs more than all of our
 * measuring. */

#pragma once

#include <gst/gst.h>

/* Makes the table grow, with hooks that nothing calls, placed so that they are
 * in the way of no busy one. Were GLib to hash otherwise, only speed is lost.
 * @names are the hooks that will be registered afterwards. */
void gp_hook_table_widen (GstTracer *tracer, const gchar *const *names);
