/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "profile/statistics.h"

/* Two separate groups of samples, as from an element that infers on only some
 * frames. Their mean lies where no sample does, so views show these instead. */
typedef struct {
  /* The median of each group. */
  gdouble fast_ns;
  gdouble slow_ns;
  /* The slow group's share of the samples; the rest are fast. */
  gdouble slow_percent;
} GpPeaks;

/* FALSE for one peak, however wide or long-tailed, and for a few outliers. */
gboolean gp_peaks_find (const GpDistribution *distribution, GpPeaks *peaks);
