/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What is written on the parts of the graph. Each call appends attributes, a
 * label or a tooltip or both, parted by spaces. */

#pragma once

#include "report/columns.h"
#include "report/verdict/verdict.h"

/* The name, the figures and the pads. */
void gp_dot_label_element (
    GString *out, const GpRow *row, const GpVerdict *verdict);
void gp_dot_label_bin (GString *out, const GpElement *bin);
void gp_dot_label_ghost_pad (GString *out, const GpPad *pad);

/* Where a link goes on in another line; @way is "to" or "from". */
void gp_dot_label_stub (
    GString *out, const gchar *way, const GpElement *element, const GpPad *pad);

void gp_dot_label_span (GString *out, const GpRow *row);

/* The rate and the caps of what passes @pad. */
void gp_dot_label_link (
    GString *out, const GpElement *element, const GpPad *pad);

void gp_dot_label_pipeline (
    GString *out, const GpProfile *profile, const GpVerdict *verdict);
void gp_dot_label_legend (GString *out);

/* Every statistic of an element, a span or a pad. */
void gp_dot_tooltip (GString *out, const GpRow *row);
