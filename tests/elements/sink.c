/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* truthsink: a sink with a known cost for each buffer.
 *
 *   gst-launch-1.0 truthsrc ! truthsink sleep=2000 sync=true */

#include <gst/base/gstbasesink.h>

#include "common.h"

typedef struct {
  GstBaseSink parent;
  GtLedger *ledger;
  guint sleep_us, compute_us;
} GtSink;

typedef GstBaseSinkClass GtSinkClass;

G_DEFINE_TYPE (GtSink, gt_sink, GST_TYPE_BASE_SINK)

static const GtOption options[] = {
  { "sleep", "Microseconds to sleep a buffer", offsetof (GtSink, sleep_us) },
  { "compute", "Microseconds of CPU a buffer", offsetof (GtSink, compute_us) },
  { NULL },
};

static GstFlowReturn
gt_sink_render (GstBaseSink *base, GstBuffer *buffer)
{
  GtSink *self = (GtSink *) base;
  GtStretch stretch = gt_stretch_begin ();

  gt_spend (self->sleep_us, self->compute_us);
  self->ledger->samples++;
  gt_stretch_end (stretch, self->ledger);
  return GST_FLOW_OK;
}

static void
gt_sink_class_init (GtSinkClass *klass)
{
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);

  gt_class_describe (element_class, "Sink", "Sink of known cost", options);
  gt_class_add_pad (element_class, "sink", GST_PAD_SINK, GST_PAD_ALWAYS);
  klass->render = gt_sink_render;
}

static void
gt_sink_init (GtSink *self)
{
  self->ledger = gt_ledger_attach (self);
  gst_base_sink_set_sync (&self->parent, FALSE);
  gst_base_sink_set_last_sample_enabled (&self->parent, FALSE);
}
