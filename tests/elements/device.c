/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* truthdevice: an accelerator, which answers from a thread of its own.
 *
 *   gst-launch-1.0 truthsrc live=1 ! truthdevice delay=35000 ! fakesink
 *
 * A batch is served for `service`, one batch at a time, and comes out `delay`
 * later, whatever else is inside. If the pad `aux` is linked, each frame also
 * gives a new buffer there, from a second thread. */

#include "common.h"

typedef struct {
  GstMiniObject *item;
  gint64 due_us;
  /* Whether it takes up room, and whether it is thrown away when due. */
  gboolean counted;
  gboolean lost;
} Job;

typedef struct {
  GstPad *pad;
  GQueue jobs;
} Lane;

enum {
  LANE_MAIN,
  LANE_AUX,
  N_LANES
};

typedef struct {
  GstElement parent;
  GtLedger *ledger;
  guint delay_us, service_us, aux_delay_us, compute_us, capacity, batch;
  guint reorder, copy, strip, shift_us, keep_offset, drop_every, infer_every,
      extra_every;

  /* All under the lock. */
  GMutex lock;
  GCond changed;
  Lane lanes[N_LANES];
  GQueue gathered;
  guint64 submitted;
  guint inside;
  gint64 free_at_us;
  gboolean flushing;
} GtDevice;

typedef GstElementClass GtDeviceClass;

G_DEFINE_TYPE (GtDevice, gt_device, GST_TYPE_ELEMENT)

#define FIELD(name) offsetof (GtDevice, name)
static const GtOption options[] = {
  { "delay", "Microseconds that overlap", FIELD (delay_us) },
  { "service", "Microseconds a batch, one at a time", FIELD (service_us) },
  { "aux-delay", "Further microseconds on aux", FIELD (aux_delay_us) },
  { "compute", "Microseconds of CPU an output", FIELD (compute_us) },
  { "capacity", "Frames inside before the input blocks", FIELD (capacity), 64 },
  { "batch", "Frames that are served together", FIELD (batch), 1 },
  { "reorder", "Answer each batch backwards", FIELD (reorder) },
  { "copy", "Answer in a new buffer", FIELD (copy) },
  { "strip", "Remove timestamps", FIELD (strip) },
  { "shift", "Microseconds to add to the timestamp of a new buffer",
      FIELD (shift_us) },
  { "keep-offset", "Give a new buffer the offset of its input",
      FIELD (keep_offset) },
  { "drop-every", "Lose each Nth frame", FIELD (drop_every) },
  { "infer-every", "Spend time on each Nth frame only", FIELD (infer_every),
      1 },
  { "extra-every", "Add an output of no input after each Nth",
      FIELD (extra_every) },
  { NULL },
};

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->item, gst_mini_object_unref);
  g_free (job);
}

static Job *
add_job_locked (GtDevice *self, guint lane, gpointer item, gint64 due_us)
{
  Job *job = g_new0 (Job, 1);

  job->item = item;
  job->due_us = due_us;
  g_queue_push_tail (&self->lanes[lane].jobs, job);
  g_cond_broadcast (&self->changed);
  return job;
}

static void
submit_frame_locked (GtDevice *self, GstBuffer *frame, gint64 due_us)
{
  gboolean lost = gt_is_every (++self->submitted, self->drop_every);

  if (!lost && gst_pad_is_linked (self->lanes[LANE_AUX].pad))
    add_job_locked (self, LANE_AUX, gt_buffer_derive (&frame, 1),
        due_us + self->aux_delay_us);
  if (self->copy) {
    g_autoptr (GstBuffer) input = frame;

    frame = gt_buffer_derive (&input, 1);
    GST_BUFFER_PTS (frame) += self->shift_us * GST_USECOND;
    if (self->keep_offset)
      GST_BUFFER_OFFSET (frame) = GST_BUFFER_OFFSET (input);
  }

  Job *job = add_job_locked (self, LANE_MAIN, frame, due_us);
  job->counted = TRUE;
  job->lost = lost;
  if (gt_is_every (self->submitted, self->extra_every))
    add_job_locked (self, LANE_MAIN, gt_buffer_derive (NULL, 0), due_us);
}

static void
submit_batch_locked (GtDevice *self)
{
  gint64 due_us = g_get_monotonic_time ();

  if (self->gathered.length == 0)
    return;
  if (gt_is_every (self->submitted, self->infer_every)) {
    self->free_at_us = MAX (self->free_at_us, due_us) + self->service_us;
    due_us = self->free_at_us + self->delay_us;
  }
  if (self->reorder)
    g_queue_reverse (&self->gathered);
  while (self->gathered.length > 0)
    submit_frame_locked (self, g_queue_pop_head (&self->gathered), due_us);
}

/* Returns NULL when flushing. */
static Job *
wait_for_job (GtDevice *self, Lane *lane)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (!self->flushing) {
    Job *job = g_queue_peek_head (&lane->jobs);

    if (!job) {
      g_cond_wait (&self->changed, &self->lock);
    } else if (job->due_us > g_get_monotonic_time ()) {
      g_cond_wait_until (&self->changed, &self->lock, job->due_us);
    } else {
      self->inside -= job->counted;
      g_cond_broadcast (&self->changed);
      return g_queue_pop_head (&lane->jobs);
    }
  }
  return NULL;
}

static void
answer (gpointer data)
{
  Lane *lane = data;
  GtDevice *self = (GtDevice *) GST_PAD_PARENT (lane->pad);
  GtStretch stretch = gt_stretch_begin ();
  Job *job = wait_for_job (self, lane);

  if (!job) {
    gst_pad_pause_task (lane->pad);
    return;
  }
  if (job->lost) {
    self->ledger->dropped++;
  } else if (GST_IS_EVENT (job->item)) {
    gst_pad_push_event (lane->pad, (GstEvent *) g_steal_pointer (&job->item));
  } else {
    GstBuffer *output = (GstBuffer *) g_steal_pointer (&job->item);

    gt_spend (0, self->compute_us);
    self->ledger->samples++;
    gt_stretch_end_waiting (stretch, self->ledger);
    gst_pad_push (lane->pad, self->strip ? gt_buffer_strip (output) : output);
  }
  job_free (job);
}

static GstFlowReturn
gt_device_chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GtDevice *self = (GtDevice *) parent;
  GtStretch stretch = gt_stretch_begin ();
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->ledger->shared += !gst_buffer_is_writable (buffer);
  while (!self->flushing && self->inside >= self->capacity)
    g_cond_wait (&self->changed, &self->lock);
  if (self->flushing) {
    gst_buffer_unref (buffer);
    return GST_FLOW_FLUSHING;
  }
  self->inside++;
  g_queue_push_tail (&self->gathered, buffer);
  if (self->gathered.length == self->batch)
    submit_batch_locked (self);
  gt_stretch_end_waiting (stretch, self->ledger);
  return GST_FLOW_OK;
}

static void
stop_answering (GtDevice *self)
{
  g_mutex_lock (&self->lock);
  self->flushing = TRUE;
  self->inside = 0;
  self->free_at_us = 0;
  g_queue_clear_full (&self->gathered, (GDestroyNotify) gst_mini_object_unref);
  for (guint i = 0; i < N_LANES; i++)
    g_queue_clear_full (&self->lanes[i].jobs, job_free);
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);

  for (guint i = 0; i < N_LANES; i++)
    gst_pad_stop_task (self->lanes[i].pad);
}

static void
queue_event (GtDevice *self, GstEvent *event)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (GST_EVENT_TYPE (event) == GST_EVENT_STREAM_START ||
      GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT)
    self->flushing = FALSE;
  submit_batch_locked (self);
  for (guint i = 0; i < N_LANES && !self->flushing; i++) {
    Lane *lane = &self->lanes[i];

    if (gst_pad_is_linked (lane->pad)) {
      add_job_locked (self, i, gst_event_ref (event), 0);
      gst_pad_start_task (lane->pad, answer, lane, NULL);
    }
  }
  gst_event_unref (event);
}

static gboolean
gt_device_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstEventType type = GST_EVENT_TYPE (event);

  if (GST_EVENT_IS_SERIALIZED (event) && type != GST_EVENT_FLUSH_STOP) {
    queue_event ((GtDevice *) parent, event);
    return TRUE;
  }

  gboolean handled = gst_pad_event_default (pad, parent, event);
  if (type == GST_EVENT_FLUSH_START)
    stop_answering ((GtDevice *) parent);
  return handled;
}

static gboolean
gt_device_activate (
    GstPad *pad, GstObject *parent, GstPadMode mode, gboolean active)
{
  if (!active)
    stop_answering ((GtDevice *) parent);
  return mode == GST_PAD_MODE_PUSH;
}

static void
gt_device_class_init (GtDeviceClass *klass)
{
  gt_class_describe (klass, "Filter", "Accelerator of known timing", options);
  gt_class_add_pad (klass, "sink", GST_PAD_SINK, GST_PAD_ALWAYS);
  gt_class_add_pad (klass, "src", GST_PAD_SRC, GST_PAD_ALWAYS);
  gt_class_add_pad (klass, "aux", GST_PAD_SRC, GST_PAD_ALWAYS);
}

static void
gt_device_init (GtDevice *self)
{
  static const gchar *const names[N_LANES] = { "src", "aux" };
  GstPad *sink = gt_pad_new (self, "sink", "sink");

  self->ledger = gt_ledger_attach (self);
  gst_pad_set_chain_function (sink, gt_device_chain);
  gst_pad_set_event_function (sink, gt_device_event);
  gst_pad_set_activatemode_function (sink, gt_device_activate);
  gst_element_add_pad (&self->parent, sink);
  for (guint i = 0; i < N_LANES; i++) {
    self->lanes[i].pad = gt_pad_new (self, names[i], names[i]);
    gst_pad_set_activatemode_function (self->lanes[i].pad, gt_device_activate);
    gst_element_add_pad (&self->parent, self->lanes[i].pad);
  }
}
