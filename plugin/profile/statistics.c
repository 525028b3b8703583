/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "profile/statistics.h"

#include <math.h>
#include <string.h>

#define BUCKETS_AN_OCTAVE (1u << GP_BUCKET_BITS)

guint64
gp_bucket_start (guint bucket)
{
  guint octave = bucket / BUCKETS_AN_OCTAVE;

  if (octave == 0)
    return bucket;
  return (guint64) (BUCKETS_AN_OCTAVE + bucket % BUCKETS_AN_OCTAVE)
      << (octave - 1);
}

/* The first index from @low on whose bucket is not below @bucket. */
static guint
seek_bucket (const GpDistribution *self, guint low, guint bucket)
{
  guint high = self->n_buckets;

  if (low < high && self->buckets[low].bucket >= bucket)
    return low;
  while (low < high) {
    guint middle = (low + high) / 2;

    if (self->buckets[middle].bucket < bucket)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void
join_buckets (GpDistribution *self, const GpBucket *added, guint n_added)
{
  GpBucket *joined = g_new (GpBucket, self->n_buckets + n_added);
  guint n_joined = 0;
  guint own = 0;

  for (guint i = 0; i < n_added; i++) {
    GpBucket next = added[i];

    while (own < self->n_buckets && self->buckets[own].bucket < next.bucket)
      joined[n_joined++] = self->buckets[own++];
    if (own < self->n_buckets && self->buckets[own].bucket == next.bucket)
      next.count += self->buckets[own++].count;
    joined[n_joined++] = next;
  }
  while (own < self->n_buckets)
    joined[n_joined++] = self->buckets[own++];

  g_free (self->buckets);
  self->buckets = joined;
  self->n_buckets = n_joined;
}

/* Adds in place for as long as the buckets exist, as in a long run they do. */
static void
add_buckets (GpDistribution *self, const GpBucket *added, guint n_added)
{
  guint own = 0;

  for (guint i = 0; i < n_added; i++) {
    own = seek_bucket (self, own, added[i].bucket);
    if (own == self->n_buckets ||
        self->buckets[own].bucket != added[i].bucket) {
      join_buckets (self, added + i, n_added - i);
      return;
    }
    self->buckets[own++].count += added[i].count;
  }
}

void
gp_distribution_add (GpDistribution *self, guint64 value_ns)
{
  GpBucket bucket = { .bucket = gp_bucket_of (value_ns), .count = 1 };
  GpDistribution sample = {
    .count = 1,
    .total_ns = (gdouble) value_ns,
    .squares = (gdouble) value_ns * (gdouble) value_ns,
    .min_ns = value_ns,
    .max_ns = value_ns,
    .buckets = &bucket,
    .n_buckets = 1,
  };

  gp_distribution_merge (self, &sample);
}

void
gp_distribution_merge (GpDistribution *self, const GpDistribution *other)
{
  if (other->count == 0)
    return;

  if (self->count == 0 || other->min_ns < self->min_ns)
    self->min_ns = other->min_ns;
  if (self->count == 0 || other->max_ns > self->max_ns)
    self->max_ns = other->max_ns;
  self->count += other->count;
  self->total_ns += other->total_ns;
  self->squares += other->squares;
  if (self->buckets != NULL) {
    add_buckets (self, other->buckets, other->n_buckets);
  } else if (other->n_buckets > 0) {
    self->n_buckets = other->n_buckets;
    self->buckets = memcpy (g_new (GpBucket, self->n_buckets), other->buckets,
        self->n_buckets * sizeof (GpBucket));
  }
}

void
gp_distribution_clear (GpDistribution *self)
{
  g_free (self->buckets);
  *self = (GpDistribution){ 0 };
}

static gdouble
sample_variance (guint64 count, gdouble weight, gdouble total, gdouble squares)
{
  if (count < 2 || weight <= 0)
    return NAN;

  gdouble mean = total / weight;
  /* Rounding takes the difference below zero when all samples are equal. */
  gdouble spread = fmax (squares / weight - mean * mean, 0);

  return spread * (gdouble) count / (gdouble) (count - 1);
}

gdouble
gp_distribution_mean (const GpDistribution *self)
{
  return self->count > 0 ? self->total_ns / (gdouble) self->count : NAN;
}

gdouble
gp_distribution_variance (const GpDistribution *self)
{
  return sample_variance (
      self->count, (gdouble) self->count, self->total_ns, self->squares);
}

static gdouble
bucket_middle (guint bucket)
{
  return (gdouble) (gp_bucket_start (bucket) + gp_bucket_start (bucket + 1) -
             1) /
      2;
}

/* By nearest rank: the smallest sample that @percent of all do not exceed. */
gdouble
gp_distribution_percentile (const GpDistribution *self, gdouble percent)
{
  gdouble rank = ceil (percent * (gdouble) self->count / 100);
  gdouble min_ns = (gdouble) self->min_ns;
  gdouble max_ns = (gdouble) self->max_ns;
  guint64 seen = 0;

  if (self->count == 0)
    return NAN;
  if (rank <= 1)
    return min_ns;
  if (rank >= (gdouble) self->count)
    return max_ns;

  for (guint i = 0; i < self->n_buckets; i++) {
    seen += self->buckets[i].count;
    if ((gdouble) seen >= rank)
      return fmin (
          fmax (bucket_middle (self->buckets[i].bucket), min_ns), max_ns);
  }
  return max_ns;
}

void
gp_moments_merge (GpMoments *self, const GpMoments *other)
{
  if (other->count == 0)
    return;

  if (self->count == 0 || other->min < self->min)
    self->min = other->min;
  if (self->count == 0 || other->max > self->max)
    self->max = other->max;
  self->count += other->count;
  self->weight += other->weight;
  self->total += other->total;
  self->squares += other->squares;
}

gdouble
gp_moments_mean (const GpMoments *self)
{
  return self->weight > 0 ? self->total / self->weight : NAN;
}

gdouble
gp_moments_variance (const GpMoments *self)
{
  return sample_variance (
      self->count, self->weight, self->total, self->squares);
}
