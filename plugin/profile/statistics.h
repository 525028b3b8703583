/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Statistics that merge: the figures of two intervals add up to exactly those
 * of both together. A zeroed struct is an empty one. */

#pragma once

#include <glib.h>

/* Histogram buckets are log-linear, 32 to an octave, so that a bucket's middle
 * is within 1.6% of every value in it. The last also takes all beyond it
 * (2^41 ns, 37 minutes). The numbering is part of the file format. */
#define GP_BUCKET_BITS 5
#define GP_N_BUCKETS (37 << GP_BUCKET_BITS)

static inline guint
gp_bucket_of (guint64 value_ns)
{
  guint top_bit = 63 ^ __builtin_clzll (value_ns | (1 << GP_BUCKET_BITS));
  guint shift = top_bit - GP_BUCKET_BITS;
  guint bucket = (shift << GP_BUCKET_BITS) + (guint) (value_ns >> shift);

  return MIN (bucket, GP_N_BUCKETS - 1);
}

/* The smallest value in @bucket. */
guint64 gp_bucket_start (guint bucket);

typedef struct {
  guint64 bucket : 12;
  guint64 count : 52;
} GpBucket;

/* Durations, in nanoseconds. */
typedef struct {
  guint64 count;
  /* A double, since ages in a deep queue add up to more than 2^64 ns. */
  gdouble total_ns;
  gdouble squares;
  guint64 min_ns;
  guint64 max_ns;
  /* Owned, from g_malloc(); ascending, and only those that are not empty. */
  GpBucket *buckets;
  guint n_buckets;
} GpDistribution;

void gp_distribution_add (GpDistribution *self, guint64 value_ns);
void gp_distribution_merge (GpDistribution *self, const GpDistribution *other);
void gp_distribution_clear (GpDistribution *self);

/* These return nanoseconds (squared, for the variance), or NAN when there are
 * too few samples to tell. */
gdouble gp_distribution_mean (const GpDistribution *self);
gdouble gp_distribution_variance (const GpDistribution *self);
gdouble gp_distribution_percentile (
    const GpDistribution *self, gdouble percent);

/* Weighted samples: a queue's level, weighted by the nanoseconds for which it
 * held, or a frame rate, with weight 1 an interval. */
typedef struct {
  guint64 count;
  gdouble weight;
  gdouble total;
  gdouble squares;
  gdouble min;
  gdouble max;
} GpMoments;

static inline void
gp_moments_add (GpMoments *self, gdouble value, gdouble weight)
{
  if (self->count == 0 || value < self->min)
    self->min = value;
  if (self->count == 0 || value > self->max)
    self->max = value;
  self->count++;
  self->weight += weight;
  self->total += value * weight;
  self->squares += value * value * weight;
}

void gp_moments_merge (GpMoments *self, const GpMoments *other);
gdouble gp_moments_mean (const GpMoments *self);
gdouble gp_moments_variance (const GpMoments *self);
