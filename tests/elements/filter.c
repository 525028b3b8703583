/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* truthfilter: a filter that does all of its work inside its chain call.
 *
 *   gst-launch-1.0 truthsrc ! truthfilter sleep=5000 hold=3 copy=1 ! fakesink
 */

#include "common.h"

typedef struct {
  GstElement parent;
  GstPad *source;
  GtLedger *ledger;
  guint sleep_us, compute_us, after_us, drain_us;
  guint copy, strip, stamp, hold, drop_every, split, join, stack, gather, burst,
      hang_at;

  /* Under the stream lock. */
  guint64 count;
  GQueue held;
  GtStretch stretch;
  GtHang hang;
} GtFilter;

typedef GstElementClass GtFilterClass;

G_DEFINE_TYPE (GtFilter, gt_filter, GST_TYPE_ELEMENT)

#define FIELD(name) offsetof (GtFilter, name)
static const GtOption options[] = {
  { "sleep", "Microseconds to sleep before the push", FIELD (sleep_us) },
  { "compute", "Microseconds of CPU before the push", FIELD (compute_us) },
  { "after", "Microseconds to sleep after each push", FIELD (after_us) },
  { "drain", "Microseconds to sleep an output at EOS", FIELD (drain_us) },
  { "copy", "Push a new buffer", FIELD (copy) },
  { "strip", "Remove timestamps", FIELD (strip) },
  { "stamp", "Give each output the time at which it leaves", FIELD (stamp) },
  { "hold", "Buffers to hold back", FIELD (hold) },
  { "drop-every", "Throw away each Nth input", FIELD (drop_every) },
  { "split", "Outputs to cut an input into", FIELD (split), 1 },
  { "join", "Inputs to join into an output", FIELD (join), 1 },
  { "stack", "A joined output has all inputs' bytes, but the last one's time",
      FIELD (stack) },
  { "gather", "A joined output has the first input's time and duration",
      FIELD (gather) },
  { "burst", "Outputs to gather and then push in one call", FIELD (burst), 1 },
  { "hang-at", "Hang on this input, counted from 1", FIELD (hang_at) },
  { NULL },
};

static GstFlowReturn
push (GtFilter *self, GstBuffer *output)
{
  if (self->strip)
    output = gt_buffer_strip (output);
  if (self->stamp) {
    output = gt_buffer_strip (output);
    GST_BUFFER_PTS (output) = GST_BUFFER_DTS (output) =
        gst_element_get_current_running_time (&self->parent);
  }
  gt_stretch_end (self->stretch, self->ledger);
  GstFlowReturn flow = gst_pad_push (self->source, output);
  self->stretch = gt_stretch_begin ();
  gt_spend (self->after_us, 0);
  return flow;
}

static GstFlowReturn
push_pieces (GtFilter *self, GstBuffer *const *inputs, guint n_inputs)
{
  GstFlowReturn flow = GST_FLOW_OK;

  for (guint i = 0; i < self->split && flow == GST_FLOW_OK; i++) {
    guint first = i * n_inputs / self->split;
    guint end = ((i + 1) * n_inputs + self->split - 1) / self->split;
    GstBuffer *piece = gt_buffer_derive (inputs + first, end - first);

    if (self->stack) {
      for (guint j = 1; j < n_inputs; j++)
        piece = gst_buffer_append (piece, gst_buffer_ref (inputs[j]));
      GST_BUFFER_PTS (piece) = GST_BUFFER_PTS (inputs[n_inputs - 1]);
    } else if (!self->gather && GST_BUFFER_DURATION_IS_VALID (piece)) {
      GstBuffer *last = inputs[n_inputs - 1];
      GstClockTime start = GST_BUFFER_PTS (inputs[0]);

      GST_BUFFER_DURATION (piece) =
          (GST_BUFFER_PTS (last) + GST_BUFFER_DURATION (last) - start) /
          self->split;
      GST_BUFFER_PTS (piece) = start + i * GST_BUFFER_DURATION (piece);
    }
    flow = push (self, piece);
  }
  return flow;
}

static GstFlowReturn
push_oldest (GtFilter *self)
{
  if (!self->copy && self->join == 1 && self->split == 1)
    return push (self, g_queue_pop_head (&self->held));

  GstBuffer *inputs[GT_MAX_PARENTS] = { NULL };
  guint n_inputs = MIN (self->join, self->held.length);

  for (guint i = 0; i < n_inputs; i++)
    inputs[i] = g_queue_pop_head (&self->held);
  GstFlowReturn flow = push_pieces (self, inputs, n_inputs);
  for (guint i = 0; i < n_inputs; i++)
    gst_buffer_unref (inputs[i]);
  return flow;
}

static GstFlowReturn
gt_filter_chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GtFilter *self = (GtFilter *) parent;
  GstFlowReturn flow = GST_FLOW_OK;

  self->stretch = gt_stretch_begin ();
  self->ledger->samples++;
  self->ledger->shared += !gst_buffer_is_writable (buffer);
  if (++self->count == self->hang_at)
    gt_hang_wait (&self->hang);
  gt_spend (self->sleep_us, self->compute_us);

  if (gt_is_every (self->count, self->drop_every)) {
    self->ledger->dropped++;
    gst_buffer_unref (buffer);
  } else {
    g_queue_push_tail (&self->held, buffer);

    gboolean full = self->held.length >= self->hold + self->join * self->burst;
    for (guint i = 0; full && i < self->burst && flow == GST_FLOW_OK; i++)
      flow = push_oldest (self);
  }
  gt_stretch_end (self->stretch, self->ledger);
  return flow;
}

static void
drain (GtFilter *self)
{
  self->stretch = gt_stretch_begin ();
  while (self->held.length > 0) {
    gt_spend (self->drain_us, 0);
    push_oldest (self);
  }
  gt_stretch_end (self->stretch, self->ledger);
}

static void
forget_held (GtFilter *self)
{
  g_queue_clear_full (&self->held, (GDestroyNotify) gst_mini_object_unref);
  gt_hang_set_released (&self->hang, FALSE);
}

static gboolean
gt_filter_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GtFilter *self = (GtFilter *) parent;

  switch (GST_EVENT_TYPE (event)) {
    case GST_EVENT_EOS:
    case GST_EVENT_SEGMENT:
      drain (self);
      break;
    case GST_EVENT_FLUSH_START:
      gt_hang_set_released (&self->hang, TRUE);
      break;
    case GST_EVENT_FLUSH_STOP:
      forget_held (self);
      break;
    default:
      break;
  }
  return gst_pad_event_default (pad, parent, event);
}

static GstStateChangeReturn
gt_filter_change_state (GstElement *element, GstStateChange transition)
{
  GtFilter *self = (GtFilter *) element;
  gboolean stopping = transition == GST_STATE_CHANGE_PAUSED_TO_READY;

  if (stopping)
    gt_hang_set_released (&self->hang, TRUE);
  GstStateChangeReturn result = GST_ELEMENT_CLASS (gt_filter_parent_class)
                                    ->change_state (element, transition);
  if (stopping)
    forget_held (self);
  return result;
}

static void
gt_filter_class_init (GtFilterClass *klass)
{
  gt_class_describe (klass, "Filter", "Filter of known cost", options);
  gt_class_add_pad (klass, "sink", GST_PAD_SINK, GST_PAD_ALWAYS);
  gt_class_add_pad (klass, "src", GST_PAD_SRC, GST_PAD_ALWAYS);
  klass->change_state = gt_filter_change_state;
}

static void
gt_filter_init (GtFilter *self)
{
  GstPad *sink = gt_pad_new (self, "sink", "sink");

  self->ledger = gt_ledger_attach (self);
  self->source = gt_pad_new (self, "src", "src");
  gst_pad_set_chain_function (sink, gt_filter_chain);
  gst_pad_set_event_function (sink, gt_filter_event);
  GST_PAD_SET_PROXY_CAPS (sink);
  GST_PAD_SET_PROXY_CAPS (self->source);
  gst_element_add_pad (&self->parent, sink);
  gst_element_add_pad (&self->parent, self->source);
}
