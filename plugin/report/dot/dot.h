/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "profile/profile.h"

/* Appends one annotated digraph that shows all of @profiles. */
void gp_dot_write (GString *out, const GpProfile *const *profiles, guint count);
