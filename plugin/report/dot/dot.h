/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "profile/profile.h"

/* Appends one annotated digraph that shows all of @profiles. */
void gp_dot_write (GString *out, const GpProfile *const *profiles, guint count);

/* The same without the title and the verdict, for a page that has its own. */
void gp_dot_write_bare (GString *out, const GpProfile *profile);
