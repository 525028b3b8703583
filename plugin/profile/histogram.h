/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Collects durations without allocating. A zeroed struct is an empty one. */

#pragma once

#include "profile/statistics.h"

typedef struct {
  /* All but the buckets. */
  GpDistribution sums;
  guint32 counts[GP_N_BUCKETS];
} GpHistogram;

static inline void
gp_histogram_add (GpHistogram *self, guint64 value_ns)
{
  GpDistribution *sums = &self->sums;
  /* From signed, which takes one instruction. */
  gdouble value = (gdouble) (gint64) value_ns;

  if (sums->count++ == 0 || value_ns < sums->min_ns)
    sums->min_ns = value_ns;
  sums->max_ns = MAX (sums->max_ns, value_ns);
  sums->total_ns += value;
  sums->squares += value * value;
  self->counts[gp_bucket_of (value_ns)]++;
}

/* Samples on their way to a histogram. They fill one cache line, where each
 * would touch two of the histogram's. A zeroed struct is an empty one. */
typedef struct {
  guint32 count;
  guint32 values_ns[15];
} GpBatch;

/* Empties @batch into the histogram, which is whole only after that. */
void gp_histogram_add_batch (GpHistogram *self, GpBatch *batch);
void gp_histogram_add_after_batch (
    GpHistogram *self, GpBatch *batch, guint64 value_ns);

static inline void
gp_histogram_add_through (GpHistogram *self, GpBatch *batch, guint64 value_ns)
{
  if (G_LIKELY (batch->count < G_N_ELEMENTS (batch->values_ns) &&
          value_ns <= G_MAXUINT32))
    batch->values_ns[batch->count++] = (guint32) value_ns;
  else
    gp_histogram_add_after_batch (self, batch, value_ns);
}

/* Adds @count equal samples that make up @total_ns. */
void gp_histogram_add_shares (GpHistogram *self, guint64 total_ns, guint count);

/* Adds time that belongs to the samples together and to none of them alone. */
void gp_histogram_add_to_total (GpHistogram *self, guint64 time_ns);

/* Adds everything to @distribution, and starts again. */
void gp_histogram_take (GpHistogram *self, GpDistribution *distribution);
