/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The Process calls of one of MediaPipe's log files. They are kept until the
 * file ends, since a name, the producer of a packet or the other half of a call
 * may be anywhere in it. */

#pragma once

#include "report/mediapipe/calculator.h"

typedef struct _GpCalls GpCalls;

/* The times of the calls are added to @totals. */
GpCalls *gp_calls_new (GpLogTotals *totals);
void gp_calls_free (GpCalls *self);

/* Takes an encoded GraphTrace; returns FALSE if it is damaged. */
gboolean gp_calls_add_trace (GpCalls *self, const guint8 *data, gsize size);

/* Returns the calculator of that name, which is "" for a node that has none. */
typedef GpCalculator *(*GpCalculatorFinder) (
    const gchar *name, gpointer user_data);

typedef struct {
  guint all;
  guint unnamed;
} GpCallCounts;

/* Adds each call to its calculator. Once only. */
GpCallCounts gp_calls_settle (
    GpCalls *self, GpCalculatorFinder find, gpointer user_data);
