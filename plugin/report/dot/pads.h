/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "profile/profile.h"

/* Appends the rows of a label that hold @element's pads, each with its thread:
 * sink pads on the left, source pads on the right. Pad i is the port "pi". */
void gp_dot_append_pads (GString *out, const GpElement *element);
