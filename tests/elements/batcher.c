/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* truthbatcher: joins one buffer from each input into one output.
 *
 *   gst-launch-1.0 truthbatcher name=b ! fakesink truthsrc ! b. truthsrc ! b.
 *
 * Like the batchers of inference pipelines it is a plain element with a thread
 * of its own. Each input has room for one buffer. */

#include "common.h"

typedef struct {
  GstBuffer *buffer;
  gboolean ended;
} Slot;

typedef struct {
  GstElement parent;
  GstPad *source;
  GtLedger *ledger;
  guint timeout_us, compute_us;

  /* All under the lock. */
  GMutex lock;
  GCond changed;
  Slot slots[GT_MAX_PARENTS];
  guint n_slots;
  gint64 first_at_us;
  gboolean flushing;
} GtBatcher;

typedef GstElementClass GtBatcherClass;

G_DEFINE_TYPE (GtBatcher, gt_batcher, GST_TYPE_ELEMENT)

static const GtOption options[] = {
  { "timeout", "Microseconds after which a part of a batch is sent",
      offsetof (GtBatcher, timeout_us) },
  { "compute", "Microseconds of CPU a batch",
      offsetof (GtBatcher, compute_us) },
  { NULL },
};

static gboolean
is_complete_locked (const GtBatcher *self)
{
  for (guint i = 0; i < self->n_slots; i++) {
    if (!self->slots[i].buffer && !self->slots[i].ended)
      return FALSE;
  }
  return TRUE;
}

/* Returns NULL once all inputs have ended, or when stopping. */
static GstBuffer *
wait_for_batch (GtBatcher *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GstBuffer *inputs[GT_MAX_PARENTS] = { NULL };
  guint n_inputs = 0;

  while (!self->flushing && !is_complete_locked (self)) {
    if (!self->timeout_us || !self->first_at_us)
      g_cond_wait (&self->changed, &self->lock);
    else if (!g_cond_wait_until (&self->changed, &self->lock,
                 self->first_at_us + self->timeout_us))
      break;
  }
  for (guint i = 0; i < self->n_slots; i++) {
    if (self->slots[i].buffer)
      inputs[n_inputs++] = g_steal_pointer (&self->slots[i].buffer);
  }
  self->first_at_us = 0;
  g_cond_broadcast (&self->changed);

  GstBuffer *batch = n_inputs ? gt_buffer_derive (inputs, n_inputs) : NULL;
  for (guint i = 0; i < n_inputs; i++)
    gst_buffer_unref (inputs[i]);
  return batch;
}

static void
announce_stream (GstPad *source)
{
  GstSegment segment;

  gst_segment_init (&segment, GST_FORMAT_TIME);
  gst_pad_push_event (source, gst_event_new_stream_start ("batches"));
  gst_pad_push_event (source, gst_event_new_segment (&segment));
}

static void
send_batch (gpointer data)
{
  GtBatcher *self = data;
  GtStretch stretch = gt_stretch_begin ();
  GstBuffer *batch = wait_for_batch (self);
  g_autoptr (GstEvent) segment =
      gst_pad_get_sticky_event (self->source, GST_EVENT_SEGMENT, 0);

  if (!segment)
    announce_stream (self->source);
  if (!batch) {
    gst_pad_push_event (self->source, gst_event_new_eos ());
    gst_pad_pause_task (self->source);
    return;
  }
  gt_spend (0, self->compute_us);
  self->ledger->samples++;
  gt_stretch_end_waiting (stretch, self->ledger);
  gst_pad_push (self->source, batch);
}

static GstFlowReturn
gt_batcher_chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GtBatcher *self = (GtBatcher *) parent;
  Slot *slot = gst_pad_get_element_private (pad);
  GtStretch stretch = gt_stretch_begin ();
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (!self->flushing && slot->buffer)
    g_cond_wait (&self->changed, &self->lock);
  if (self->flushing) {
    gst_buffer_unref (buffer);
    return GST_FLOW_FLUSHING;
  }
  slot->buffer = buffer;
  if (!self->first_at_us)
    self->first_at_us = g_get_monotonic_time ();
  g_cond_broadcast (&self->changed);
  gt_stretch_end_waiting (stretch, self->ledger);
  return GST_FLOW_OK;
}

static gboolean
gt_batcher_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GtBatcher *self = (GtBatcher *) parent;
  Slot *slot = gst_pad_get_element_private (pad);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (GST_EVENT_TYPE (event) == GST_EVENT_EOS) {
    slot->ended = TRUE;
    g_cond_broadcast (&self->changed);
  }
  gst_event_unref (event);
  return TRUE;
}

static gboolean
gt_batcher_activate (
    GstPad *pad, GstObject *parent, GstPadMode mode, gboolean active)
{
  GtBatcher *self = (GtBatcher *) parent;

  g_mutex_lock (&self->lock);
  self->flushing = !active;
  for (guint i = 0; i < self->n_slots; i++) {
    gst_clear_buffer (&self->slots[i].buffer);
    self->slots[i].ended = FALSE;
  }
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);

  return active ? gst_pad_start_task (pad, send_batch, self, NULL)
                : gst_pad_stop_task (pad);
}

static GstPad *
gt_batcher_request_pad (GstElement *element, GstPadTemplate *template,
    const gchar *wanted_name, const GstCaps *caps)
{
  GtBatcher *self = (GtBatcher *) element;

  if (self->n_slots == GT_MAX_PARENTS)
    return NULL;

  g_autofree gchar *name = g_strdup_printf ("sink_%u", self->n_slots);
  GstPad *pad = gst_pad_new_from_template (template, name);

  gst_pad_set_element_private (pad, &self->slots[self->n_slots++]);
  gst_pad_set_chain_function (pad, gt_batcher_chain);
  gst_pad_set_event_function (pad, gt_batcher_event);
  gst_element_add_pad (element, pad);
  return pad;
}

static void
gt_batcher_class_init (GtBatcherClass *klass)
{
  gt_class_describe (klass, "Generic", "Batcher of known timing", options);
  gt_class_add_pad (klass, "sink_%u", GST_PAD_SINK, GST_PAD_REQUEST);
  gt_class_add_pad (klass, "src", GST_PAD_SRC, GST_PAD_ALWAYS);
  klass->request_new_pad = gt_batcher_request_pad;
}

static void
gt_batcher_init (GtBatcher *self)
{
  self->ledger = gt_ledger_attach (self);
  self->source = gt_pad_new (self, "src", "src");
  gst_pad_set_activatemode_function (self->source, gt_batcher_activate);
  gst_element_add_pad (&self->parent, self->source);
}
