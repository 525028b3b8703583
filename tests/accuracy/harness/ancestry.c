/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "ancestry.h"

#include <string.h>

/* Timestamps are rounded, by a container to as much as a millisecond. */
#define ROUNDING_NS ((gint64) GST_MSECOND)

static void
adopt (GtCrossing *output, GtCrossing *input)
{
  if (input) {
    g_ptr_array_add (output->parents, input);
    input->used = TRUE;
  }
}

static GtCrossing *
newest (const GPtrArray *crossings)
{
  return crossings->len ? gt_crossing_at (crossings, crossings->len - 1) : NULL;
}

static guint64
identify (const GtCrossing *crossing, GtRule rule)
{
  if (rule == GT_RULE_STAMP)
    return crossing->stamp.serial;
  return crossing->content_hash ^
      (rule == GT_RULE_UNCHANGED ? crossing->pts : 0);
}

/* Of equal inputs, the oldest that is unused, or else the newest. */
static GtCrossing *
find_equal (const GtCrossing *output, GtRule rule, guint64 key)
{
  const GPtrArray *inputs = output->from->actor->inputs;
  GtCrossing *found = NULL;

  for (guint i = 0; i < inputs->len; i++) {
    GtCrossing *input = gt_crossing_at (inputs, i);

    if (identify (input, rule) == key) {
      found = input;
      if (!input->used)
        break;
    }
  }
  return found;
}

static void
pair_by_stamp (GtCrossing *output)
{
  const GtStamp *stamp = &output->stamp;

  adopt (output, find_equal (output, GT_RULE_STAMP, stamp->serial));
  if (output->parents->len > 0)
    return;
  for (guint i = 0; i < GT_MAX_PARENTS && stamp->parents[i]; i++)
    adopt (output, find_equal (output, GT_RULE_STAMP, stamp->parents[i]));
}

/* Whether @input came since the last flush on its pad before @output. */
static gboolean
is_current (const GtCrossing *input, GHashTable *epochs)
{
  return input->to_epoch ==
      GPOINTER_TO_UINT (g_hash_table_lookup (epochs, input->to));
}

static gboolean
overlaps (const GtCrossing *input, const GtCrossing *output)
{
  gint64 lead_ns = output->running_ns - input->running_ns;

  return ABS (lead_ns) < ROUNDING_NS ||
      (lead_ns < input->duration_ns - ROUNDING_NS &&
          -lead_ns < output->duration_ns - ROUNDING_NS);
}

static void
pair_by_time (GtCrossing *output, GHashTable *epochs)
{
  const GPtrArray *inputs = output->from->actor->inputs;

  for (guint i = 0; i < inputs->len; i++) {
    GtCrossing *input = gt_crossing_at (inputs, i);

    if (input->timed && is_current (input, epochs) && overlaps (input, output))
      adopt (output, input);
  }
}

/* As a compositor does it: of each pad, the first frame for the output's time
 * that it has not shown yet, or else the one that it showed last. */
static void
pair_with_shown (GtCrossing *output)
{
  const GPtrArray *inputs = output->from->actor->inputs;
  g_autoptr (GHashTable) shown = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < inputs->len; i++) {
    GtCrossing *input = gt_crossing_at (inputs, i);
    const GtCrossing *chosen = g_hash_table_lookup (shown, input->to);
    /* A frame stays up until its very end. */
    gboolean lingers = input->used && input->running_ns < output->running_ns &&
        input->running_ns + input->duration_ns > output->running_ns;

    if ((lingers || overlaps (input, output)) && (!chosen || chosen->used))
      g_hash_table_insert (shown, (gpointer) input->to, input);
  }

  g_autoptr (GList) frames = g_hash_table_get_values (shown);
  for (GList *frame = frames; frame; frame = frame->next)
    adopt (output, frame->data);
}

static void
pair_by_bytes (GtCrossing *output)
{
  const GtActor *actor = output->from->actor;
  gsize start = 0;
  gsize position = 0;

  for (guint i = 0; i < actor->outputs->len; i++)
    start += gt_crossing_at (actor->outputs, i)->size;
  for (guint i = 0; i < actor->inputs->len; i++) {
    GtCrossing *input = gt_crossing_at (actor->inputs, i);

    if (position + input->size > start && position < start + output->size)
      adopt (output, input);
    position += input->size;
  }
}

static void
pair_with_all_unused (GtCrossing *output)
{
  const GPtrArray *inputs = output->from->actor->inputs;

  for (guint i = 0; i < inputs->len; i++) {
    if (!gt_crossing_at (inputs, i)->used)
      adopt (output, gt_crossing_at (inputs, i));
  }
}

/* Padding and tables repeat their bytes, and are alike in many frames. */
static gboolean
is_noise (const guint8 *bytes, gsize length)
{
  for (gsize i = 1; i < length; i++) {
    if (memchr (bytes, bytes[i], i))
      return FALSE;
  }
  return TRUE;
}

static void
pair_with_wrapped (GtCrossing *output)
{
  const GPtrArray *inputs = output->from->actor->inputs;
  const gsize length = 8;

  for (gsize end = output->content_size; end >= length; end--) {
    const guint8 *bytes = (guint8 *) output->content + end - length;

    for (guint i = 0; i < inputs->len && is_noise (bytes, length); i++) {
      GtCrossing *input = gt_crossing_at (inputs, i);

      if (input->content &&
          memmem (input->content, input->content_size, bytes, length)) {
        adopt (output, input);
        return;
      }
    }
  }
}

static GtRule
choose_rule (const GtCrossing *output, const GtCrossing *input)
{
  if (output->stamp.serial && input->stamp.serial)
    return GT_RULE_STAMP;
  if (output->from->actor->levels->len > 0)
    return GT_RULE_UNCHANGED;
  return output->timed && input->timed ? GT_RULE_TIME : GT_RULE_NEWEST;
}

static void
find_parents (GtCrossing *output, GtRule rule, GHashTable *epochs)
{
  GtCrossing *input = newest (output->from->actor->inputs);

  if (!input)
    return;
  if (rule == GT_RULE_DEFAULT)
    rule = choose_rule (output, input);
  switch (rule) {
    case GT_RULE_STAMP:
      if (output->stamp.serial)
        pair_by_stamp (output);
      break;
    case GT_RULE_TIME:
      pair_by_time (output, epochs);
      break;
    case GT_RULE_SHOWN:
      pair_with_shown (output);
      break;
    case GT_RULE_NEWEST:
      adopt (output, input);
      break;
    case GT_RULE_UNCHANGED:
    case GT_RULE_CONTENT:
      adopt (output, find_equal (output, rule, identify (output, rule)));
      break;
    case GT_RULE_BYTES:
      pair_by_bytes (output);
      break;
    case GT_RULE_WRAPPED:
      pair_with_wrapped (output);
      break;
    case GT_RULE_GATHERED:
      pair_with_all_unused (output);
      break;
    default:
      break;
  }
}

static void
inherit (GtCrossing *self, GtOrigin origin)
{
  for (guint i = 0; i < self->origins->len; i++) {
    GtOrigin *known = &g_array_index (self->origins, GtOrigin, i);

    if (known->source == origin.source) {
      known->left_ns = MIN (known->left_ns, origin.left_ns);
      return;
    }
  }
  g_array_append_val (self->origins, origin);
}

static void
find_origins (GtCrossing *self)
{
  const GtActor *maker = self->from->actor;

  if (GST_OBJECT_FLAG_IS_SET (maker->element, GST_ELEMENT_FLAG_SOURCE))
    inherit (self, (GtOrigin){ maker, self->at_ns });
  for (guint i = 0; i < self->parents->len; i++) {
    const GArray *origins = gt_crossing_at (self->parents, i)->origins;

    for (guint j = 0; j < origins->len; j++)
      inherit (self, g_array_index (origins, GtOrigin, j));
  }
}

GtRule
gt_actor_get_rule (const GtActor *self, const GtRuleFor *rules)
{
  GstElementFactory *factory = gst_element_get_factory (self->element);

  for (; rules->element; rules++) {
    if (gt_actor_is_named (self, rules->element) ||
        (factory && g_str_equal (GST_OBJECT_NAME (factory), rules->element)))
      return rules->rule;
  }
  return GT_RULE_DEFAULT;
}

void
gt_timeline_pair (GtTimeline *self, const GtRuleFor *rules)
{
  g_autoptr (GHashTable) epochs = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->crossings->len; i++) {
    GtCrossing *crossing = gt_crossing_at (self->crossings, i);
    GtActor *maker = crossing->from->actor;

    find_parents (crossing, gt_actor_get_rule (maker, rules), epochs);
    find_origins (crossing);
    g_ptr_array_add (maker->outputs, crossing);
    if (crossing->to) {
      g_ptr_array_add (crossing->to->actor->inputs, crossing);
      g_hash_table_insert (epochs, (gpointer) crossing->to,
          GUINT_TO_POINTER (crossing->to_epoch));
    }
  }
}

guint64
gt_crossing_entered_ns (const GtCrossing *self)
{
  guint64 first_ns = G_MAXUINT64;

  for (guint i = 0; i < self->parents->len; i++)
    first_ns = MIN (first_ns, gt_crossing_at (self->parents, i)->at_ns);
  return self->parents->len ? first_ns : 0;
}

guint64
gt_crossing_born_ns (const GtCrossing *self)
{
  guint64 first_ns = G_MAXUINT64;

  for (guint i = 0; i < self->origins->len; i++)
    first_ns =
        MIN (first_ns, g_array_index (self->origins, GtOrigin, i).left_ns);
  return self->origins->len ? first_ns : 0;
}
