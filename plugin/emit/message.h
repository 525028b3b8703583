/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

#include "emit/parcel.h"

/* Returns the "GraphProfile" structure of a bus message. */
GstStructure *gp_message_structure_new (
    GpParcel *parcel, guint64 sequence, GBytes *encoded);
