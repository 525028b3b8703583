/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Writes the fields of our own part of a message, PipelineProfile. unpack.h has
 * the way back.
 *
 * This runs in the profiled process, for each output in each interval, and
 * takes a fraction of the time that filling protobuf-c's structs would. The
 * field numbers are the schema's; reading goes through the generated code, so
 * a round trip checks each of them. */

#pragma once

#include "wire/encoder.h"
#include "wire/numbering.h"
#include "wire/scribe.h"

/* Which profile this is, and the time that it covers. @trace_left_out adds to
 * its trace_dropped. */
void gp_pack_head (
    GpScribe *out, const GpProfile *profile, guint64 trace_left_out);

/* Returns the graph's id, which follows from its contents. So a decoder that
 * has missed a message does not take one graph for another. */
guint64 gp_pack_graph (
    GpScribe *out, const GpProfile *description, const GpLabels *labels);

/* @with_names puts names beside the figures, for a reader that lacks the
 * graph. */
void gp_pack_figures (GpScribe *out, const GpProfile *profile, guint64 graph_id,
    gboolean with_names);

void gp_pack_verdict (GpScribe *out, const GpVerdictText *verdict);
