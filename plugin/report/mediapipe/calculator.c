/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/mediapipe/calculator.h"

#include <math.h>

#include "wire/trace-reader.h"

void
gp_running_statistic_add (GpRunningStatistic *self, gdouble value)
{
  gdouble old_mean = self->mean;

  self->count++;
  self->total += value;
  self->mean += (value - old_mean) / (gdouble) self->count;
  self->squared_deviations += (value - self->mean) * (value - old_mean);
  self->min = self->count == 1 ? value : MIN (self->min, value);
  self->max = self->count == 1 ? value : MAX (self->max, value);
}

gdouble
gp_log_totals_duration_us (const GpLogTotals *self)
{
  if (self->first_start_us == G_MAXINT64 || self->last_finish_us == G_MININT64)
    return 0;
  return (gdouble) gp_wrapping_subtract (
      self->last_finish_us, self->first_start_us);
}

GpCalculator *
gp_calculator_new (const gchar *name, const GpLogTotals *totals)
{
  GpCalculator *self = g_new0 (GpCalculator, 1);

  self->name = g_strdup (name);
  self->totals = totals;
  self->threads = g_hash_table_new (NULL, NULL);
  self->inputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->outputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
gp_calculator_free (GpCalculator *self)
{
  g_hash_table_unref (self->threads);
  g_hash_table_unref (self->inputs);
  g_hash_table_unref (self->outputs);
  g_free (self->type);
  g_free (self->name);
  g_free (self);
}

void
gp_calculator_count_packets (
    GHashTable *streams, const gchar *stream, gsize count)
{
  count += GPOINTER_TO_SIZE (g_hash_table_lookup (streams, stream));
  g_hash_table_insert (streams, g_strdup (stream), GSIZE_TO_POINTER (count));
}

/* MediaPipe writes 0 for what it does not know, or else NaN and inf, for which
 * we write 0 as well. */
static GpValue
figure (gdouble number)
{
  return gp_value_real (isfinite (number) && number != 0 ? number : 0);
}

static gconstpointer
calculator_of (const GpRow *row)
{
  return row->item;
}

static gconstpointer
time_of (const GpRow *row)
{
  return &((const GpCalculator *) row->item)->time;
}

static gconstpointer
input_latency_of (const GpRow *row)
{
  return &((const GpCalculator *) row->item)->input_latency;
}

static GpValue
get_count (gconstpointer part)
{
  return gp_value_count (((const GpRunningStatistic *) part)->count);
}

static GpValue
get_mean (gconstpointer part)
{
  return figure (((const GpRunningStatistic *) part)->mean);
}

static GpValue
get_total (gconstpointer part)
{
  return figure (((const GpRunningStatistic *) part)->total);
}

static GpValue
get_stddev (gconstpointer part)
{
  const GpRunningStatistic *self = part;

  return figure (sqrt (self->squared_deviations / ((gdouble) self->count - 1)));
}

static GpValue
get_rate (gconstpointer part)
{
  return figure (1 / ((const GpRunningStatistic *) part)->mean * 1e6);
}

static GpValue
get_name (gconstpointer part)
{
  return gp_value_text (((const GpCalculator *) part)->name);
}

static GpValue
get_counter (gconstpointer part)
{
  return gp_value_count (((const GpCalculator *) part)->started);
}

static GpValue
get_dropped (gconstpointer part)
{
  const GpCalculator *self = part;

  return figure ((gdouble) self->started - (gdouble) self->time.count);
}

static GpValue
get_fps (gconstpointer part)
{
  const GpCalculator *self = part;

  return figure (1e6 / (self->time.mean + self->input_latency.mean));
}

static GpValue
get_frequency (gconstpointer part)
{
  const GpCalculator *self = part;
  gdouble seconds = gp_log_totals_duration_us (self->totals) / 1e6;

  return figure ((gdouble) self->time.count / seconds);
}

static GpValue
get_thread_count (gconstpointer part)
{
  return figure (g_hash_table_size (((const GpCalculator *) part)->threads));
}

static GpValue
get_time_percent (gconstpointer part)
{
  const GpCalculator *self = part;

  return figure (100 * self->time.total / self->totals->time_us);
}

#define COLUMN(title, words, units, kind, getter, picker) \
  { \
    .name = (title), .meaning = (words), .unit = GP_UNIT_##units, \
    .type = GP_VALUE_##kind, .get = (getter), .part = (picker) \
  }

static const GpColumn columns[] = {
  COLUMN ("calculator", "the node's name", NONE, TEXT, get_name, calculator_of),
  COLUMN ("completed", "calls with a known start and finish", NONE, COUNT,
      get_count, time_of),
  COLUMN (
      "counter", "calls that started", NONE, COUNT, get_counter, calculator_of),
  COLUMN ("dropped", "counter less completed", NONE, COUNT, get_dropped,
      calculator_of),
  COLUMN ("fps", "1 / (time_mean + input_latency_mean)", PER_SECOND, REAL,
      get_fps, calculator_of),
  COLUMN ("frequency", "completed calls over the length of the logs",
      PER_SECOND, REAL, get_frequency, calculator_of),
  COLUMN ("input_latency_mean",
      "from the earliest call upstream to the start of this one", MICROSECONDS,
      REAL, get_mean, input_latency_of),
  COLUMN ("input_latency_stddev", "its sample standard deviation", MICROSECONDS,
      REAL, get_stddev, input_latency_of),
  COLUMN ("input_latency_total", "its sum", MICROSECONDS, COUNT, get_total,
      input_latency_of),
  COLUMN (
      "processing_rate", "1 / time_mean", PER_SECOND, REAL, get_rate, time_of),
  COLUMN ("thread_count", "threads that it ran on", NONE, REAL,
      get_thread_count, calculator_of),
  COLUMN ("time_mean", "from a call's start to its finish", MICROSECONDS, REAL,
      get_mean, time_of),
  COLUMN ("time_percent", "its share of all calculators' time", PERCENT, REAL,
      get_time_percent, calculator_of),
  COLUMN ("time_stddev", "its sample standard deviation", MICROSECONDS, REAL,
      get_stddev, time_of),
  COLUMN ("time_total", "its sum", MICROSECONDS, COUNT, get_total, time_of),
};

const GpColumnSet gp_calculator_columns = { columns, G_N_ELEMENTS (columns) };
