/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/decoder.h"

#include "library/private.h"

/**
 * GstGraphProfileDecoder:
 *
 * Turns bus messages, or buffers from a profileelement's "profile" pad, into
 * snapshots. Only a pipeline's first message carries its graph, so give one
 * decoder all of them: without the graph, a snapshot has its figures but no
 * caps or links. A decoder belongs to one thread at a time.
 *
 * Since: 0.1
 */
struct _GstGraphProfileDecoder {
  GObject parent;

  GpDecoder *decoder;
};

G_DEFINE_TYPE (GstGraphProfileDecoder, gst_graph_profile_decoder, G_TYPE_OBJECT)

static void
finalize (GObject *object)
{
  gp_decoder_free (GST_GRAPH_PROFILE_DECODER (object)->decoder);
  G_OBJECT_CLASS (gst_graph_profile_decoder_parent_class)->finalize (object);
}

static void
gst_graph_profile_decoder_class_init (GstGraphProfileDecoderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
}

static void
gst_graph_profile_decoder_init (GstGraphProfileDecoder *self)
{
  self->decoder = gp_decoder_new ();
}

/**
 * gst_graph_profile_is_message:
 * @message: any message from a bus
 *
 * Returns: whether it carries a profile
 *
 * Since: 0.1
 */
gboolean
gst_graph_profile_is_message (GstMessage *message)
{
  g_return_val_if_fail (GST_IS_MESSAGE (message), FALSE);

  return GST_MESSAGE_TYPE (message) == GST_MESSAGE_ELEMENT &&
      gst_message_has_name (message, "GraphProfile") &&
      gst_structure_has_field_typed (
          gst_message_get_structure (message), "profile", G_TYPE_BYTES);
}

/**
 * gst_graph_profile_decoder_new:
 *
 * Returns: (transfer full): a new decoder
 *
 * Since: 0.1
 */
GstGraphProfileDecoder *
gst_graph_profile_decoder_new (void)
{
  return g_object_new (GST_GRAPH_PROFILE_TYPE_DECODER, NULL);
}

/**
 * gst_graph_profile_decoder_decode_message:
 * @self: a decoder
 * @message: one for which gst_graph_profile_is_message() holds
 * @error: where to put the cause of a failure
 *
 * Returns: (transfer full): the message's profile, or %NULL on failure
 *
 * Since: 0.1
 */
GstGraphProfileSnapshot *
gst_graph_profile_decoder_decode_message (
    GstGraphProfileDecoder *self, GstMessage *message, GError **error)
{
  if (!gst_graph_profile_is_message (message)) {
    g_set_error_literal (error, GST_GRAPH_PROFILE_ERROR,
        GST_GRAPH_PROFILE_ERROR_INVALID, "not a GraphProfile message");
    return NULL;
  }

  const GValue *bytes =
      gst_structure_get_value (gst_message_get_structure (message), "profile");
  return gst_graph_profile_decoder_decode_bytes (
      self, g_value_get_boxed (bytes), error);
}

/**
 * gst_graph_profile_decoder_decode_bytes:
 * @self: a decoder
 * @bytes: one GraphProfile protobuf; it need not be trusted
 * @error: where to put the cause of a failure
 *
 * Returns: (transfer full): the profile, or %NULL on failure
 *
 * Since: 0.1
 */
GstGraphProfileSnapshot *
gst_graph_profile_decoder_decode_bytes (
    GstGraphProfileDecoder *self, GBytes *bytes, GError **error)
{
  g_return_val_if_fail (GST_GRAPH_PROFILE_IS_DECODER (self), NULL);
  g_return_val_if_fail (bytes != NULL, NULL);

  gsize size = 0;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  GpProfile *profile = gp_decoder_decode (self->decoder, data, size, error);

  if (profile)
    return gp_snapshot_new (profile);
  gp_error_publish (error);
  return NULL;
}
