/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Encodes the trace events of one pipeline as graph_trace records. A call may
 * end a profile later than its outputs left, so a writer gets all the profiles
 * of its pipeline, in order. */

#pragma once

#include "wire/numbering.h"

typedef struct _GpTraceWriter GpTraceWriter;

GpTraceWriter *gp_trace_writer_new (void);
void gp_trace_writer_free (GpTraceWriter *self);

typedef struct {
  const GpNumbering *numbering;
  const GpLabels *labels;
  /* The streams are named in every trace, as MediaPipe's are. */
  gboolean with_nodes;
} GpTraceNames;

/* Appends the trace of @profile as one field of a GraphProfile. Returns how
 * many events it had to leave out. */
guint64 gp_trace_writer_write (GpTraceWriter *self, const GpProfile *profile,
    const GpTraceNames *names, GByteArray *out);
