/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Fills our own part of a message, field 2000. The results live in @arena and
 * borrow their strings. unpack.h has the way back. */

#pragma once

#include "wire/arena.h"
#include "wire/encoder.h"
#include "wire/numbering.h"

Graphprofile__Graph *gp_pack_graph (
    GpArena *arena, const GpProfile *description, const GpLabels *labels);

/* The fields that come before the graph. */
Graphprofile__PipelineProfile *gp_pack_head (
    GpArena *arena, const GpProfile *profile);

/* @with_names puts names beside the figures, for a reader that lacks the graph.
 */
Graphprofile__Element *gp_pack_element (
    GpArena *arena, const GpElement *element, gboolean with_names);

/* The fields that come after the elements. @verdict may be NULL. */
Graphprofile__PipelineProfile *gp_pack_tail (
    GpArena *arena, const GpProfile *profile, const GpVerdictText *verdict);
