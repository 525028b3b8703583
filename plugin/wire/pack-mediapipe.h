/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Writes the fields of GraphProfile that we share with MediaPipe. */

#pragma once

#include "wire/numbering.h"
#include "wire/scribe.h"

/* Returns the config field. @labels must be the first that their numbering
 * gave. */
GBytes *gp_pack_config (
    const gchar *pipeline, const GpGraph *graph, const GpLabels *labels);

/* A graph_trace that has only the names. */
void gp_pack_names (GpScribe *out, const GpNumbering *numbering);

void gp_pack_calculator (
    GpScribe *out, const GpElement *element, const gchar *name);
