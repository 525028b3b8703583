/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The part of a profile that is written only when it changes: its elements and
 * pads with their names, caps and links. It is kept as a profile that has no
 * figures. */

#pragma once

#include "profile/profile.h"

GpProfile *gp_description_copy (const GpProfile *profile);
gboolean gp_description_equal (const GpProfile *a, const GpProfile *b);
