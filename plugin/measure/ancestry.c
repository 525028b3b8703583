/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/ancestry.h"

void
gp_ancestry_add (GpAncestry *self, const GpPort *port, const GpPassage *parent)
{
  if (self->oldest == NULL || parent->pushed_ns < self->oldest->pushed_ns)
    self->oldest = parent;
  if (self->count < GP_LINEAGE_MAX_MARKS) {
    self->lanes[self->count] = port->lane;
    self->parents[self->count++] = parent;
  }
}

void
gp_passage_set_marks (
    GpPassage *self, GpLineagePool *pool, const GpMark *marks, guint count)
{
  gp_lineage_unref (self->lineage);
  self->origin_ns = 0;
  for (guint i = 0; i < count; i++) {
    if (!marks[i].is_span &&
        (self->origin_ns == 0 || marks[i].value < self->origin_ns)) {
      self->origin_ns = marks[i].value;
      self->source = marks[i].id;
    }
  }
  self->lineage = count > 1 || (count == 1 && marks[0].is_span)
      ? gp_lineage_new (pool, marks, count)
      : NULL;
}

/* Whether the parents stay frames of their own in the output, as in a batch,
 * or are pieces of one. */
static gboolean
stay_apart (const GpAncestry *self, const GpNode *node)
{
  const GpPassage *first = self->parents[0];

  if (first->flags & GP_PASSAGE_AUDIO ||
      node->traits & (GP_TRAIT_PACKS | GP_TRAIT_PARSES | GP_TRAITS_OF_MIXERS))
    return FALSE;
  return node->n_inputs > 1 ||
      first->running_ns != self->parents[1]->running_ns;
}

/* A frame that came by two ways is there once, and of pieces from one source
 * the oldest stands for all. */
static gboolean
merge_into (GpMark *marks, guint count, const GpMark *mark, gboolean apart)
{
  for (guint i = 0; i < count; i++) {
    if (marks[i].id != mark->id)
      continue;
    if (marks[i].value == mark->value)
      return TRUE;
    if (!apart && !mark->is_span) {
      marks[i].value = MIN (marks[i].value, mark->value);
      return TRUE;
    }
  }
  return FALSE;
}

static void
join (const GpAncestry *self, GpNode *node, GpPassage *output)
{
  GpMark marks[GP_LINEAGE_MAX_MARKS];
  gboolean apart = stay_apart (self, node);
  guint count = 0;

  for (guint i = 0; i < self->count; i++) {
    const GpPassage *parent = self->parents[i];
    guint earlier = count;
    guint end = count +
        gp_passage_get_marks (
            parent, &marks[count], GP_LINEAGE_MAX_MARKS - count);

    for (guint j = earlier; j < end; j++) {
      GpMark mark = marks[j];

      if (merge_into (marks, earlier, &mark, apart))
        continue;
      mark.batched = apart;
      mark.running_ns = apart ? parent->running_ns : GP_NO_TIME;
      mark.lane = apart ? self->lanes[i] : 0;
      marks[count++] = mark;
    }
  }
  gp_passage_set_marks (output, &node->lineages, marks, count);
}

static guint
keep_if_any (GpMark *marks, guint count, const GpMark *like, gboolean by_lane)
{
  guint kept = 0;

  for (guint i = 0; i < count; i++) {
    if (by_lane ? marks[i].lane == like->lane
                : marks[i].running_ns == like->running_ns)
      marks[kept++] = marks[i];
  }
  return kept > 0 ? kept : count;
}

/* An output that is cut from a batch descends from one frame of it: the one
 * that came in at the pad of the same number, and at the same time. */
static void
split (const GpPassage *batch, GpPort *port, GpPassage *output)
{
  GpMark marks[GP_LINEAGE_MAX_MARKS];
  GpMark like = { .running_ns = output->running_ns, .lane = port->lane };
  guint count = gp_passage_get_marks (batch, marks, GP_LINEAGE_MAX_MARKS);

  if (like.lane != 0)
    count = keep_if_any (marks, count, &like, TRUE);
  if (gp_passage_is_timed (output))
    count = keep_if_any (marks, count, &like, FALSE);
  gp_passage_set_marks (output, &port->node->lineages, marks, count);
}

/* Such as one of a model's several results. */
static gboolean
is_for_whole_batch (
    const GpPassage *batch, const GpPort *port, const GpPassage *output)
{
  return port->lane == 0 && output->running_ns == batch->running_ns &&
      output->duration_ns == batch->duration_ns;
}

void
gp_ancestry_bequeath (const GpAncestry *self, GpPort *port, GpPassage *output)
{
  const GpPassage *parent = self->oldest;

  if (self->count > 1)
    join (self, port->node, output);
  else if (parent->lineage != NULL && parent->buffer != output->buffer &&
      port->node->n_outputs > 1 && !is_for_whole_batch (parent, port, output))
    split (parent, port, output);
  else
    gp_passage_inherit (output, parent);
}
