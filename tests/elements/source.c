/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* truthsrc: a seekable source of stamped buffers, of any caps.
 *
 *   gst-launch-1.0 truthsrc live=1 period=10000 frames=50 ! fakesink */

#include <gst/base/gstbasesrc.h>

#include "common.h"

typedef struct {
  GstBaseSrc parent;
  GtLedger *ledger;
  guint frames, period_us, live, untimed, repeat, pooled, list;
  guint sleep_us, compute_us, hang_at;

  /* Under the stream lock. */
  gint64 next_frame;
  GstBufferPool *pool;
  GtHang hang;
} GtSource;

typedef GstBaseSrcClass GtSourceClass;

G_DEFINE_TYPE (GtSource, gt_source, GST_TYPE_BASE_SRC)

#define FIELD(name) offsetof (GtSource, name)
static const GtOption options[] = {
  { "frames", "Length of the stream", FIELD (frames), 30 },
  { "period", "Microseconds a frame", FIELD (period_us), 10000 },
  { "live", "Give each frame at its time", FIELD (live) },
  { "untimed", "Leave out timestamps", FIELD (untimed) },
  { "repeat", "Frames that share a timestamp", FIELD (repeat), 1 },
  { "pooled", "Reuse a buffer as soon as it is free", FIELD (pooled) },
  { "list", "Push lists of this many", FIELD (list) },
  { "sleep", "Microseconds to sleep a frame", FIELD (sleep_us) },
  { "compute", "Microseconds of CPU a frame", FIELD (compute_us) },
  { "hang-at", "Never give this frame, counted from 1", FIELD (hang_at) },
  { NULL },
};

static GstClockTime
period_ns (const GtSource *self)
{
  return self->period_us * GST_USECOND;
}

static gboolean
has_ended (const GtSource *self)
{
  const GstSegment *segment = &self->parent.segment;
  GstClockTime time = self->next_frame * period_ns (self);

  return self->next_frame < 0 || self->next_frame >= self->frames ||
      time >= segment->stop || time + period_ns (self) <= segment->start;
}

static GstBuffer *
make_frame (GtSource *self)
{
  GstBuffer *buffer = NULL;
  gint64 frame = self->next_frame;

  if (self->pooled)
    gst_buffer_pool_acquire_buffer (self->pool, &buffer, NULL);
  else
    buffer = gst_buffer_new_allocate (NULL, sizeof (GtStamp), NULL);
  gt_buffer_stamp (buffer);
  GST_BUFFER_OFFSET (buffer) = frame;
  if (!self->untimed) {
    GST_BUFFER_PTS (buffer) = (frame - frame % self->repeat) * period_ns (self);
    GST_BUFFER_DURATION (buffer) = period_ns (self);
  }
  gt_spend (self->sleep_us, self->compute_us);
  self->next_frame += self->parent.segment.rate < 0 ? -1 : 1;
  self->ledger->samples++;
  return buffer;
}

static GstFlowReturn
gt_source_create (GstBaseSrc *base, guint64 offset, guint size, GstBuffer **out)
{
  GtSource *self = (GtSource *) base;

  if (has_ended (self))
    return GST_FLOW_EOS;
  if (self->next_frame + 1 == self->hang_at) {
    gt_hang_wait (&self->hang);
    return GST_FLOW_FLUSHING;
  }

  GtStretch stretch = gt_stretch_begin ();
  if (self->list) {
    GstBufferList *list = gst_buffer_list_new ();

    for (guint i = 0; i < self->list && !has_ended (self); i++)
      gst_buffer_list_add (list, make_frame (self));
    gst_base_src_submit_buffer_list (base, list);
  } else {
    *out = make_frame (self);
  }
  (self->live ? gt_stretch_end_waiting : gt_stretch_end) (
      stretch, self->ledger);
  return GST_FLOW_OK;
}

static void
gt_source_get_times (
    GstBaseSrc *base, GstBuffer *buffer, GstClockTime *start, GstClockTime *end)
{
  GtSource *self = (GtSource *) base;

  if (self->live)
    *start = GST_BUFFER_OFFSET (buffer) * period_ns (self);
}

static gboolean
gt_source_is_seekable (GstBaseSrc *base)
{
  return !gst_base_src_is_live (base);
}

static gboolean
gt_source_do_seek (GstBaseSrc *base, GstSegment *segment)
{
  GtSource *self = (GtSource *) base;
  GstClockTime time = segment->rate < 0 ? segment->stop - 1 : segment->start;

  self->next_frame = (gint64) (time / period_ns (self));
  segment->time = segment->start;
  return TRUE;
}

static gboolean
gt_source_unlock (GstBaseSrc *base)
{
  gt_hang_set_released (&((GtSource *) base)->hang, TRUE);
  return TRUE;
}

static gboolean
gt_source_unlock_stop (GstBaseSrc *base)
{
  gt_hang_set_released (&((GtSource *) base)->hang, FALSE);
  return TRUE;
}

static gboolean
gt_source_start (GstBaseSrc *base)
{
  GtSource *self = (GtSource *) base;

  self->pool = gst_buffer_pool_new ();
  GstStructure *config = gst_buffer_pool_get_config (self->pool);
  gst_buffer_pool_config_set_params (config, NULL, sizeof (GtStamp), 0, 0);
  return gst_buffer_pool_set_config (self->pool, config) &&
      gst_buffer_pool_set_active (self->pool, TRUE);
}

static gboolean
gt_source_stop (GstBaseSrc *base)
{
  GtSource *self = (GtSource *) base;

  gst_buffer_pool_set_active (self->pool, FALSE);
  gst_clear_object (&self->pool);
  return TRUE;
}

static GstStateChangeReturn
gt_source_change_state (GstElement *element, GstStateChange transition)
{
  GtSource *self = (GtSource *) element;

  if (transition == GST_STATE_CHANGE_NULL_TO_READY)
    gst_base_src_set_live (&self->parent, self->live != 0);
  return GST_ELEMENT_CLASS (gt_source_parent_class)
      ->change_state (element, transition);
}

static void
gt_source_class_init (GtSourceClass *klass)
{
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);

  gt_class_describe (element_class, "Source", "Source of known cost", options);
  gt_class_add_pad (element_class, "src", GST_PAD_SRC, GST_PAD_ALWAYS);
  element_class->change_state = gt_source_change_state;
  klass->create = gt_source_create;
  klass->get_times = gt_source_get_times;
  klass->is_seekable = gt_source_is_seekable;
  klass->do_seek = gt_source_do_seek;
  klass->unlock = gt_source_unlock;
  klass->unlock_stop = gt_source_unlock_stop;
  klass->start = gt_source_start;
  klass->stop = gt_source_stop;
}

static void
gt_source_init (GtSource *self)
{
  self->ledger = gt_ledger_attach (self);
  gst_base_src_set_format (&self->parent, GST_FORMAT_TIME);
}
