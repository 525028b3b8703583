/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/pad.h"

typedef struct {
  GstPad *pad;
  GpEncoder *encoder;
  /* A profile that downstream was not ready for, or NULL. */
  GstBuffer *refused;
  gboolean prerolled;
} Pad;

static gboolean
push_refused (Pad *self)
{
  GstFlowReturn flow = gst_pad_push (self->pad, gst_buffer_ref (self->refused));

  if (flow == GST_FLOW_NOT_LINKED || flow == GST_FLOW_FLUSHING)
    return FALSE;
  gst_clear_buffer (&self->refused);
  return TRUE;
}

static gboolean
prepare (gpointer target)
{
  Pad *self = target;

  if (!gst_pad_is_linked (self->pad))
    return FALSE;

  /* The sink would hold the whole pipeline back until it had a profile. */
  if (!self->prerolled)
    self->prerolled = gst_pad_push_event (self->pad, gst_event_new_gap (0, 0));
  return !self->refused || push_refused (self);
}

static void
deliver (gpointer target, GpParcel *parcel, guint64 sequence)
{
  Pad *self = target;
  g_autoptr (GBytes) encoded =
      gp_parcel_encode (parcel, self->encoder, sequence);

  self->refused = gst_buffer_new_wrapped_bytes (encoded);
  push_refused (self);
}

static void
push_eos (gpointer target)
{
  Pad *self = target;

  gst_pad_push_event (self->pad, gst_event_new_eos ());
}

static void
pad_free (gpointer target)
{
  g_autofree Pad *self = target;

  gst_clear_buffer (&self->refused);
  gp_encoder_free (self->encoder);
  gst_object_unref (self->pad);
}

static void
store_event (GstPad *pad, GstEvent *event)
{
  gst_pad_store_sticky_event (pad, event);
  gst_event_unref (event);
}

/* In bytes, so that a sink neither waits for the clock nor has a say in the
 * pipeline's position. */
static void
start_stream (GstPad *pad)
{
  g_autofree gchar *id = g_uuid_string_random ();
  g_autoptr (GstCaps) caps = gst_caps_new_empty_simple (GP_PROFILE_MEDIA_TYPE);
  GstEvent *start = gst_event_new_stream_start (id);
  GstSegment segment;

  gst_event_set_stream_flags (start, GST_STREAM_FLAG_SPARSE);
  gst_event_set_group_id (start, gst_util_group_id_next ());
  gst_segment_init (&segment, GST_FORMAT_BYTES);
  store_event (pad, start);
  store_event (pad, gst_event_new_caps (caps));
  store_event (pad, gst_event_new_segment (&segment));
}

GpOutlet *
gp_pad_outlet_new (GstPad *pad)
{
  static const GpOutletClass klass = {
    .prepare = prepare,
    .deliver = deliver,
    .close = push_eos,
    .free = pad_free,
  };
  Pad *self = g_new0 (Pad, 1);

  self->pad = gst_object_ref (pad);
  self->encoder = gp_encoder_new (GP_ENCODING_FILE);
  start_stream (pad);
  return gp_outlet_new (&klass, self, "the profile pad");
}
