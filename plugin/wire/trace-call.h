/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Spells one call as CalculatorTrace records: one for each sample of the
 * element's time, so that MediaPipe's reporter counts what we do. */

#pragma once

#include "profile/trace.h"
#include "wire/scribe.h"
#include "wire/trace-ids.h"

typedef struct {
  /* A call, a turn or samples. */
  const GpTraceEvent *event;
  GpTraceId *node;
  /* From the epoch. */
  guint64 start_ns;
  guint64 end_ns;
  /* What it pushed. */
  const GpTraceEvent *const *outputs;
  guint n_outputs;
} GpTraceCall;

void gp_trace_call_write (
    const GpTraceCall *self, const GpTraceIds *ids, GpScribe *scribe);
