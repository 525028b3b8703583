/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Fills our own part of a message, field 2000. The results live in @arena and
 * borrow their strings. unpack.h has the way back. */

#pragma once

#include "wire/arena.h"
#include "wire/numbering.h"

Graphprofile__Graph *gp_pack_graph (
    GpArena *arena, const GpProfile *description, const GpLabels *labels);

/* All but the graph and the verdict. @with_names puts names beside the figures,
 * for a reader that lacks the graph. */
Graphprofile__PipelineProfile *gp_pack_profile (
    GpArena *arena, const GpProfile *profile, gboolean with_names);
