/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/trace-ids.h"

#include "profile/query.h"

/* So that the sum of an element's times is rounded, not cut. */
#define HALF_MICROSECOND_NS 500

static void
add (GpTraceIds *self, guint32 key, const GpLabel *label)
{
  *gp_trace_ids_find (self, key) =
      (GpTraceId){ key, label->id, label->name != NULL, HALF_MICROSECOND_NS };
}

GpTraceIds
gp_trace_ids_make (const GpProfile *profile, const GpLabels *labels)
{
  guint count = profile->elements->len;

  for (guint i = 0; i < profile->elements->len; i++)
    count += gp_profile_element (profile, i)->pads->len;

  guint size = 2U << g_bit_storage (count);
  GpTraceIds self = { g_new0 (GpTraceId, size), size - 1 };

  for (guint i = 0; i < profile->elements->len; i++) {
    const GpElement *element = gp_profile_element (profile, i);

    add (&self, element->id, gp_labels_find_element (labels, element->id));
    for (guint j = 0; j < element->pads->len; j++) {
      const GpPad *pad = gp_element_pad (element, j);

      if (pad->flags & GP_PAD_SOURCE)
        add (&self, pad->id, gp_labels_find_pad (labels, pad->id));
    }
  }
  return self;
}

void
gp_trace_ids_clear (GpTraceIds *self)
{
  g_clear_pointer (&self->entries, g_free);
}
