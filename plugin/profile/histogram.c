/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "profile/histogram.h"

void
gp_histogram_add_batch (GpHistogram *self, GpBatch *batch)
{
  GpDistribution *sums = &self->sums;
  guint count = batch->count;
  guint64 min_ns = sums->count > 0 ? sums->min_ns : G_MAXUINT64;
  guint64 max_ns = sums->max_ns;
  guint64 total_ns = 0;
  gdouble squares = 0;

  if (count == 0)
    return;
  for (guint i = 0; i < count; i++) {
    guint32 value_ns = batch->values_ns[i];

    self->counts[gp_bucket_of (value_ns)]++;
    min_ns = MIN (min_ns, value_ns);
    max_ns = MAX (max_ns, value_ns);
    total_ns += value_ns;
    squares += (gdouble) value_ns * value_ns;
  }
  sums->count += count;
  sums->min_ns = min_ns;
  sums->max_ns = max_ns;
  sums->total_ns += (gdouble) total_ns;
  sums->squares += squares;
  batch->count = 0;
}

void
gp_histogram_add_after_batch (
    GpHistogram *self, GpBatch *batch, guint64 value_ns)
{
  gp_histogram_add_batch (self, batch);
  gp_histogram_add (self, value_ns);
}

void
gp_histogram_add_shares (GpHistogram *self, guint64 total_ns, guint count)
{
  guint64 share_ns = total_ns / count;

  gp_histogram_add (self, share_ns);
  self->counts[gp_bucket_of (share_ns)] += count - 1;
  self->sums.count += count - 1;
  self->sums.total_ns += (gdouble) (total_ns - share_ns);
  self->sums.squares += (gdouble) share_ns * (gdouble) share_ns * (count - 1);
}

void
gp_histogram_add_to_total (GpHistogram *self, guint64 time_ns)
{
  GpDistribution *sums = &self->sums;

  sums->total_ns += (gdouble) time_ns;
  if (sums->count > 0)
    sums->max_ns = MAX (
        sums->max_ns, (guint64) (sums->total_ns / (gdouble) sums->count) + 1);
}

void
gp_histogram_take (GpHistogram *self, GpDistribution *distribution)
{
  GpBucket buckets[GP_N_BUCKETS];
  GpDistribution taken = self->sums;
  guint last = gp_bucket_of (taken.max_ns);

  if (taken.count == 0)
    return;

  taken.buckets = buckets;
  for (guint i = gp_bucket_of (taken.min_ns); i <= last; i++) {
    if (self->counts[i] == 0)
      continue;
    buckets[taken.n_buckets++] = (GpBucket){ i, self->counts[i] };
    self->counts[i] = 0;
  }
  gp_distribution_merge (distribution, &taken);
  self->sums = (GpDistribution){ 0 };
}
