/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reading a column, and the statistics that the sets of columns share. */

#include "report/columns-private.h"

#include <math.h>

const GpColumn *
gp_column_find (const GpColumnSet *set, const gchar *name)
{
  for (guint i = 0; i < set->count; i++) {
    if (g_str_equal (set->columns[i].name, name))
      return &set->columns[i];
  }
  return NULL;
}

GpValue
gp_column_get (const GpColumn *self, const GpRow *row)
{
  gconstpointer part = self->part ? self->part (row) : row;

  if (!part)
    return GP_ABSENT;

  GpValue value = self->get (part);
  gdouble number = gp_value_number (&value);

  if (self->from_ns)
    return gp_value_real (
        number / (self->unit == GP_UNIT_MICROSECONDS_SQUARED ? 1e6 : 1e3));
  /* Some whole figures are kept as doubles. MediaPipe's can be negative. */
  if (self->type == GP_VALUE_COUNT && value.type == GP_VALUE_REAL &&
      number >= 0 && number < 0x1p64)
    return gp_value_count ((guint64) number);
  return value;
}

gdouble
gp_row_number (const GpRow *row, const gchar *column)
{
  const GpColumn *found = gp_column_find (row->set, column);

  g_assert (found);

  g_auto (GpValue) value = gp_column_get (found, row);
  return gp_value_number (&value);
}

GpReadable
gp_row_readable (const GpRow *row, const gchar *column)
{
  const GpColumn *found = gp_column_find (row->set, column);

  g_assert (found);

  g_auto (GpValue) value = gp_column_get (found, row);
  return gp_value_readable (&value, found->unit);
}

GpValue
gp_get_name (gconstpointer row)
{
  return gp_value_text (((const GpRow *) row)->name);
}

GpValue
gp_get_pipeline (gconstpointer row)
{
  return gp_value_text (((const GpRow *) row)->pipeline);
}

GpValue
gp_get_count (gconstpointer number)
{
  return gp_value_count (*(const guint64 *) number);
}

GpValue
gp_get_text (gconstpointer text)
{
  return gp_value_text (*(const gchar *const *) text);
}

GpValue
gp_get_fps (gconstpointer flow)
{
  return gp_value_real (gp_flow_fps (flow));
}

GpValue
gp_get_bitrate (gconstpointer flow)
{
  return gp_value_real (gp_flow_bitrate (flow));
}

GpValue
gp_value_share_of_fps (const GpFlow *flow, guint64 frames)
{
  return gp_value_real (
      gp_flow_fps (flow) * (gdouble) frames / (gdouble) flow->buffers);
}

GpValue
gp_value_percent (gdouble part, gdouble whole)
{
  return gp_value_real (100 * part / whole);
}

GpValue
gp_get_samples (gconstpointer distribution)
{
  return gp_value_count (((const GpDistribution *) distribution)->count);
}

GpValue
gp_get_total (gconstpointer distribution)
{
  const GpDistribution *self = distribution;

  return self->count ? gp_value_real (self->total_ns) : GP_ABSENT;
}

GpValue
gp_get_mean (gconstpointer distribution)
{
  return gp_value_real (gp_distribution_mean (distribution));
}

GpValue
gp_get_min (gconstpointer distribution)
{
  const GpDistribution *self = distribution;

  return self->count ? gp_value_count (self->min_ns) : GP_ABSENT;
}

GpValue
gp_get_max (gconstpointer distribution)
{
  const GpDistribution *self = distribution;

  return self->count ? gp_value_count (self->max_ns) : GP_ABSENT;
}

GpValue
gp_get_stddev (gconstpointer distribution)
{
  return gp_value_real (sqrt (gp_distribution_variance (distribution)));
}

GpValue
gp_get_var (gconstpointer distribution)
{
  return gp_value_real (gp_distribution_variance (distribution));
}

GpValue
gp_get_mean_sd (gconstpointer distribution)
{
  const GpDistribution *self = distribution;

  return gp_value_real (
      sqrt (gp_distribution_variance (self) / (gdouble) self->count));
}

GpValue
gp_get_p50 (gconstpointer distribution)
{
  return gp_value_real (gp_distribution_percentile (distribution, 50));
}

GpValue
gp_get_p95 (gconstpointer distribution)
{
  return gp_value_real (gp_distribution_percentile (distribution, 95));
}

GpValue
gp_get_p99 (gconstpointer distribution)
{
  return gp_value_real (gp_distribution_percentile (distribution, 99));
}

GpValue
gp_get_moments_mean (gconstpointer moments)
{
  return gp_value_real (gp_moments_mean (moments));
}

GpValue
gp_get_moments_min (gconstpointer moments)
{
  const GpMoments *self = moments;

  return self->count ? gp_value_real (self->min) : GP_ABSENT;
}

GpValue
gp_get_moments_max (gconstpointer moments)
{
  const GpMoments *self = moments;

  return self->count ? gp_value_real (self->max) : GP_ABSENT;
}

GpValue
gp_get_moments_stddev (gconstpointer moments)
{
  return gp_value_real (sqrt (gp_moments_variance (moments)));
}

GpValue
gp_get_moments_var (gconstpointer moments)
{
  return gp_value_real (gp_moments_variance (moments));
}

GpValue
gp_get_moments_mean_sd (gconstpointer moments)
{
  const GpMoments *self = moments;

  return gp_value_real (
      sqrt (gp_moments_variance (self) / (gdouble) self->count));
}
