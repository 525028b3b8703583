/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The samples are split where the two sides are most apart on a logarithmic
 * scale (Otsu's method). They are two peaks if each side is sizeable and the
 * bulk of one is well clear of the bulk of the other. */

#include "report/peaks.h"

#define MIN_SAMPLES 5
/* Enough for inference on one frame in 60. */
#define MIN_SHARE 0.015
/* The bulk of a group leaves out this share of it at the side that faces the
 * other group. */
#define STRAGGLERS 0.1
/* An octave between the bulks, and more than scheduling noise accounts for. */
#define MIN_VALLEY_BUCKETS (1 << GP_BUCKET_BITS)
#define MIN_VALLEY_NS 200000

/* Bucket numbers are the logarithmic scale. Returns the number of samples on
 * the fast side, or 0 if no split leaves enough on both. */
static gdouble
best_split (const GpDistribution *distribution)
{
  gdouble count = (gdouble) distribution->count;
  gdouble least = MAX (MIN_SAMPLES, count * MIN_SHARE);
  gdouble sum = 0, fast_sum = 0, fast = 0, best_score = 0, best = 0;

  for (guint i = 0; i < distribution->n_buckets; i++)
    sum += (gdouble) distribution->buckets[i].count *
        (gdouble) distribution->buckets[i].bucket;

  for (guint i = 0; i < distribution->n_buckets; i++) {
    const GpBucket *bucket = &distribution->buckets[i];

    fast += (gdouble) bucket->count;
    fast_sum += (gdouble) bucket->count * (gdouble) bucket->bucket;
    if (fast < least || count - fast < least)
      continue;

    gdouble distance = (sum - fast_sum) / (count - fast) - fast_sum / fast;
    gdouble score = fast * (count - fast) * distance * distance;

    if (score > best_score) {
      best_score = score;
      best = fast;
    }
  }
  return best;
}

static gdouble
sample_at (const GpDistribution *distribution, gdouble rank)
{
  return gp_distribution_percentile (
      distribution, 100 * rank / (gdouble) distribution->count);
}

static gint
buckets_between (gdouble low_ns, gdouble high_ns)
{
  return (gint) gp_bucket_of ((guint64) MIN (high_ns, 0x1p62)) -
      (gint) gp_bucket_of ((guint64) MIN (low_ns, 0x1p62));
}

gboolean
gp_peaks_find (const GpDistribution *distribution, GpPeaks *peaks)
{
  gdouble fast = best_split (distribution);
  gdouble slow = (gdouble) distribution->count - fast;

  if (fast == 0)
    return FALSE;

  gdouble fast_edge_ns =
      sample_at (distribution, fast - MAX (1, fast * STRAGGLERS));
  gdouble slow_edge_ns = sample_at (distribution, fast + 1 + slow * STRAGGLERS);
  gdouble slow_ns = sample_at (distribution, fast + slow / 2);
  gint valley = buckets_between (fast_edge_ns, slow_edge_ns);

  if (!(slow_edge_ns - fast_edge_ns >= MIN_VALLEY_NS) ||
      valley < MIN_VALLEY_BUCKETS)
    return FALSE;

  /* A tail is as wide as it is far; a peak is narrow beside its valley. */
  gdouble slow_end_ns =
      sample_at (distribution, fast + slow * (1 - STRAGGLERS));
  if (buckets_between (slow_edge_ns, slow_end_ns) > valley)
    return FALSE;

  peaks->fast_ns = sample_at (distribution, fast / 2);
  peaks->slow_ns = slow_ns;
  peaks->slow_percent = 100 * slow / (gdouble) distribution->count;
  return TRUE;
}
