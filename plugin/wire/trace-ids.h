/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The nodes and streams of one output, by the ids of their elements and pads.
 * It is asked three times for each pad crossing, and GHashTable would cost as
 * much as all the rest of the encoding. */

#pragma once

#include "wire/numbering.h"

typedef struct {
  /* Never 0 in an entry that is in use. */
  guint32 key;
  guint32 id;
  /* An element that is not listed has no node. */
  gboolean named;
  /* For the user: own time that whole microseconds have not told yet. */
  guint32 remainder_ns;
} GpTraceId;

typedef struct {
  GpTraceId *entries;
  guint32 mask;
} GpTraceIds;

GpTraceIds gp_trace_ids_make (const GpProfile *profile, const GpLabels *labels);
void gp_trace_ids_clear (GpTraceIds *self);

/* Returns an entry of zeros if @key is not known. */
static inline GpTraceId *
gp_trace_ids_find (const GpTraceIds *self, guint32 key)
{
  guint32 index = key & self->mask;

  while (self->entries[index].key != key && self->entries[index].key != 0)
    index = (index + 1) & self->mask;
  return &self->entries[index];
}
