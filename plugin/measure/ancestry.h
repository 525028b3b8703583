/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Passes on to an output what is known of the inputs that it came from. The
 * element's lock is held throughout. */

#pragma once

#include "measure/records.h"

typedef struct {
  guint count;
  /* The one that went in first; NULL while there is none. */
  const GpPassage *oldest;
  const GpPassage *parents[GP_LINEAGE_MAX_MARKS];
  guint16 lanes[GP_LINEAGE_MAX_MARKS];
} GpAncestry;

static inline void
gp_ancestry_init (GpAncestry *self)
{
  self->count = 0;
  self->oldest = NULL;
}

/* @parent came in at @port. */
void gp_ancestry_add (
    GpAncestry *self, const GpPort *port, const GpPassage *parent);

/* Gives @output, which leaves at @port, its origin and lineage. */
void gp_ancestry_bequeath (
    const GpAncestry *self, GpPort *port, GpPassage *output);

GP_HOT void
gp_passage_inherit (GpPassage *self, const GpPassage *parent)
{
  self->origin_ns = parent->origin_ns;
  self->source = parent->source;
  self->lineage = gp_lineage_ref (parent->lineage);
}

/* Replaces the ancestry of @self with @marks. */
void gp_passage_set_marks (
    GpPassage *self, GpLineagePool *pool, const GpMark *marks, guint count);
