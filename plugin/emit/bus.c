/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/bus.h"

#include "emit/message.h"

#define MAX_UNREAD 16

/* What is known of a message that was posted. */
typedef struct {
  guint32 seqnum;
  /* Atomic. */
  gint freed;
} Receipt;

typedef struct {
  GWeakRef source;

  /* Guards the rest, since a final message may overtake one that is held up in
   * a handler. It is never held while posting. */
  GMutex lock;
  GpEncoder *encoder;
  /* Of the latest messages. The oldest is at @next, and NULL at first. */
  Receipt *receipts[MAX_UNREAD];
  guint next;
} Bus;

static void
on_message_freed (gpointer data, GstMiniObject *message)
{
  Receipt *receipt = data;

  g_atomic_int_set (&receipt->freed, TRUE);
  g_atomic_rc_box_release (receipt);
}

static void
keep_receipt_locked (Bus *self, GstMessage *message)
{
  Receipt *receipt = g_atomic_rc_box_new0 (Receipt);

  receipt->seqnum = gst_message_get_seqnum (message);
  gst_mini_object_weak_ref (GST_MINI_OBJECT (message), on_message_freed,
      g_atomic_rc_box_acquire (receipt));
  g_clear_pointer (&self->receipts[self->next], g_atomic_rc_box_release);
  self->receipts[self->next] = receipt;
  self->next = (self->next + 1) % MAX_UNREAD;
}

/* An application may keep the messages that it has read, so one that is still
 * alive is unread only if the head of the bus has not passed it. */
static gboolean
is_on_bus (Bus *self, guint32 seqnum)
{
  g_autoptr (GstElement) source = g_weak_ref_get (&self->source);
  g_autoptr (GstObject) top = source ? gst_object_ref (source) : NULL;
  GstObject *parent;

  /* Only the outermost bin's bus queues its messages. */
  while (top && (parent = gst_object_get_parent (top))) {
    gst_object_unref (top);
    top = parent;
  }

  g_autoptr (GstBus) bus = top ? gst_element_get_bus (GST_ELEMENT (top)) : NULL;
  g_autoptr (GstMessage) head = bus ? gst_bus_peek (bus) : NULL;

  return head &&
      gst_util_seqnum_compare (gst_message_get_seqnum (head), seqnum) <= 0;
}

static gboolean
has_room (gpointer target)
{
  Bus *self = target;

  g_mutex_lock (&self->lock);
  Receipt *oldest = self->receipts[self->next];
  gboolean alive = oldest && !g_atomic_int_get (&oldest->freed);
  guint32 seqnum = alive ? oldest->seqnum : GST_SEQNUM_INVALID;
  g_mutex_unlock (&self->lock);

  return !alive || !is_on_bus (self, seqnum);
}

static void
deliver (gpointer target, GpParcel *parcel, guint64 sequence)
{
  Bus *self = target;
  g_autoptr (GstElement) source = g_weak_ref_get (&self->source);

  if (!source)
    return;

  g_mutex_lock (&self->lock);
  g_autoptr (GBytes) encoded =
      gp_parcel_encode (parcel, self->encoder, sequence);
  GstMessage *message = gst_message_new_element (GST_OBJECT (source),
      gp_message_structure_new (parcel, sequence, encoded));
  keep_receipt_locked (self, message);
  g_mutex_unlock (&self->lock);

  if (gst_element_post_message (source, message))
    return;

  /* The bus is flushing, so the next message has to bring the graph again. */
  g_mutex_lock (&self->lock);
  gp_encoder_free (self->encoder);
  self->encoder = gp_encoder_new (GP_ENCODING_MESSAGES);
  g_mutex_unlock (&self->lock);
}

static void
bus_free (gpointer target)
{
  g_autofree Bus *self = target;

  for (guint i = 0; i < MAX_UNREAD; i++)
    g_clear_pointer (&self->receipts[i], g_atomic_rc_box_release);
  gp_encoder_free (self->encoder);
  g_mutex_clear (&self->lock);
  g_weak_ref_clear (&self->source);
}

GpOutlet *
gp_bus_outlet_new (GstElement *source)
{
  static const GpOutletClass klass = {
    .prepare = has_room,
    .deliver = deliver,
    .free = bus_free,
    .final_takes_backlog = TRUE,
  };
  Bus *self = g_new0 (Bus, 1);

  g_weak_ref_init (&self->source, source);
  g_mutex_init (&self->lock);
  self->encoder = gp_encoder_new (GP_ENCODING_MESSAGES);
  return gp_outlet_new (&klass, self, "the bus");
}
