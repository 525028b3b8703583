/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How a few figures changed over a run, in bounded memory.
 *
 * A pipeline's time is cut into slots of so many profiles each. When there are
 * too many, neighbours are joined. A point keeps the lowest and the highest of
 * its profiles, so that one bad second still shows in a day-long run. */

#pragma once

#include "report/columns.h"

typedef struct _GpHistory GpHistory;

typedef struct {
  const gchar *title;
  /* The columns; the second may be NULL. */
  const gchar *of_element;
  const gchar *of_span;
  /* The column that weighs a profile in a mean, or NULL for its length. */
  const gchar *weight;
  /* Only elements that have these flags are followed. */
  GpElementFlags flags;
} GpFigure;

#define GP_N_FIGURES 5
extern const GpFigure gp_figures[GP_N_FIGURES];

typedef struct {
  gint64 start_time_us;
  gdouble duration_us;
  gboolean stalled;
} GpSlot;

/* One figure in one slot; it is absent where the weight is 0. */
typedef struct {
  gdouble total;
  gdouble weight;
  gfloat min;
  gfloat max;
} GpPoint;

typedef struct {
  /* GpSlot, in the order read. */
  GArray *slots;
  guint profiles_per_slot;
  /* The time that was passed over before the first slot. */
  gdouble skipped_us;

  /* The rest is private. */
  guint profiles_in_last;
  guint64 sequence;
  GHashTable *elements;
  GHashTable *spans;
} GpCourse;

GpHistory *gp_history_new (void);
void gp_history_free (GpHistory *self);

void gp_history_add (GpHistory *self, const GpProfile *profile);
void gp_history_skip (GpHistory *self, const GpProfile *profile);

/* The next profile may be from another time, so it starts a slot. */
void gp_history_break (GpHistory *self);

/* NULL for a pipeline that it has not seen. */
const GpCourse *gp_history_find (const GpHistory *self, const gchar *pipeline);

/* The points (GpPoint) of a figure of an element's or a span's @row, by slot.
 * They may end before the slots do. NULL if there are none. */
const GArray *gp_course_points (
    const GpCourse *self, const GpRow *row, guint figure);
