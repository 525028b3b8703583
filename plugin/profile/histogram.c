/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "profile/histogram.h"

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
    if (self->counts[i] > 0)
      buckets[taken.n_buckets++] = (GpBucket){ i, self->counts[i] };
    self->counts[i] = 0;
  }
  gp_distribution_merge (distribution, &taken);
  self->sums = (GpDistribution){ 0 };
}
