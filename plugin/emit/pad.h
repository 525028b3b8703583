/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

#include "emit/outlet.h"

#define GP_PROFILE_MEDIA_TYPE "application/x-graph-profile"

/* Pushes profiles from @pad, which is active, as buffers that join into a file,
 * and EOS once the outlet is closed. While the pad is unlinked or downstream is
 * flushing or blocked, profiles wait and merge. */
GpOutlet *gp_pad_outlet_new (GstPad *pad);
