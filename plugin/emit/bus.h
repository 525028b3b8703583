/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

#include "emit/outlet.h"

/* Posts profiles as messages of @source, which is not kept alive. While many
 * lie unread on the bus, further ones wait and merge. */
GpOutlet *gp_bus_outlet_new (GstElement *source);
