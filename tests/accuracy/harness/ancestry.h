/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Works out which inputs each output in a timeline was made from. */

#pragma once

#include "timeline.h"

/* What a test knows about how an element works. */
typedef enum {
  /* By the stamp if the output has one, unchanged in a queue, by its time if it
   * and the inputs have one, and otherwise from the newest input. */
  GT_RULE_DEFAULT,
  GT_RULE_STAMP,
  /* The inputs, on every pad, whose running time overlaps the output's. */
  GT_RULE_TIME,
  /* The same, but only one on each pad; the others are dropped. */
  GT_RULE_SHOWN,
  GT_RULE_NEWEST,
  /* The input with the same bytes and timestamp. */
  GT_RULE_UNCHANGED,
  /* The input with the same bytes. */
  GT_RULE_CONTENT,
  /* The inputs that hold the output's part of the stream of bytes. */
  GT_RULE_BYTES,
  /* All inputs since the output before. */
  GT_RULE_GATHERED,
  /* The input that shares a stretch of noise with the output. */
  GT_RULE_WRAPPED,
} GtRule;

typedef struct {
  /* The name of an element or of a factory; NULL ends a list. */
  const gchar *element;
  GtRule rule;
} GtRuleFor;

/* Fills in the parents and origins of all crossings, and the actors' lists. */
void gt_timeline_pair (GtTimeline *self, const GtRuleFor *rules);

GtRule gt_actor_get_rule (const GtActor *self, const GtRuleFor *rules);

/* When the oldest of its parents went in, or its oldest ancestor left a source.
 * 0 if it has none. */
guint64 gt_crossing_entered_ns (const GtCrossing *self);
guint64 gt_crossing_born_ns (const GtCrossing *self);
