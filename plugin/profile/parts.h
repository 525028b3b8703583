/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Work on the parts of a profile, for the code that merges, folds and decodes
 * them. Views have no use for it. */

#pragma once

#include "profile/profile.h"

/* Makes *@slot another reference to @value, a GRefString or NULL. */
void gp_string_set (gchar **slot, gchar *value);
void gp_string_clear (gchar **slot);

void gp_element_free (GpElement *self);
void gp_span_free (GpSpan *self);
void gp_stall_free (GpStall *self);

/* These add the figures of @later, and leave the description alone. Those of an
 * element do not include its pads'. */
void gp_flow_add (GpFlow *self, const GpFlow *later);
void gp_thread_time_add (GpThreadTime *self, const GpThreadTime *later);
void gp_pad_add (GpPad *self, const GpPad *later);
void gp_origin_add (GpOrigin *self, const GpOrigin *later);
void gp_element_add (GpElement *self, const GpElement *later);
void gp_span_add (GpSpan *self, const GpSpan *later);
