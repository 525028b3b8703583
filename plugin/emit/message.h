/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

#include "report/verdict/verdict.h"

/* Returns the "GraphProfile" structure of a bus message. */
GstStructure *gp_message_structure_new (
    const GpProfile *profile, const GpVerdict *verdict, GBytes *encoded);
