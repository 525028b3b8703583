/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Fills the fields that we share with MediaPipe. The results live in @arena and
 * borrow their strings. */

#pragma once

#include "wire/arena.h"
#include "wire/numbering.h"

/* @labels must be the first that their numbering gave. */
Graphprofile__CalculatorGraphConfig *gp_pack_config (GpArena *arena,
    const gchar *pipeline, const GpGraph *graph, const GpLabels *labels);

Graphprofile__GraphTrace *gp_pack_names (
    GpArena *arena, const GpNumbering *numbering);

Graphprofile__CalculatorProfile *gp_pack_calculator (
    GpArena *arena, const GpElement *element, const GpLabel *label);
