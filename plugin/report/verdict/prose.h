/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Puts findings into words. */

#pragma once

#include "report/verdict/limit.h"
#include "report/verdict/stall.h"

typedef struct {
  const GpProfile *profile;
  const GpGraph *graph;
  /* The element that the verdict is about. */
  const GpElement *subject;
  GString *text;
  /* Strings that last as long as the prose. */
  GPtrArray *scraps;
} GpProse;

/* Appends a sentence. */
void gp_prose_say (GpProse *self, const gchar *format, ...)
    G_GNUC_PRINTF (2, 3);

/* Its name, as in the table. One that the settings leave out is named only if
 * it is the subject. */
const gchar *gp_prose_name (GpProse *self, const GpElement *element);

void gp_limit_describe (GpProse *prose, const GpLoad *load, GpLimit limit);
void gp_blockage_describe (GpProse *prose, const GpBlockage *blockage);
