/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "branch.h"

static GstElement *
add_element (TestWatch *watch, const gchar *factory, guint number)
{
  g_autofree gchar *name = g_strdup_printf ("branch-%s%u", factory, number);
  GstElement *element = gst_element_factory_make (factory, name);

  gst_bin_add (GST_BIN (watch->pipeline), element);
  return element;
}

static GstPadProbeReturn
unlink_pad (GstPad *pad, GstPadProbeInfo *info, gpointer unused)
{
  g_autoptr (GstPad) peer = gst_pad_get_peer (pad);

  if (peer)
    gst_pad_unlink (pad, peer);
  return GST_PAD_PROBE_REMOVE;
}

void
cycle_branch (TestWatch *watch, guint number)
{
  GstElement *tee = test_watch_element (watch, "t");
  GstElement *queue = add_element (watch, "queue", number);
  GstElement *sink = add_element (watch, "fakesink", number);
  g_autoptr (GstPad) pad = gst_element_request_pad_simple (tee, "src_%u");

  g_object_set (sink, "async", FALSE, NULL);
  fail_unless (gst_element_link (queue, sink));
  gst_element_sync_state_with_parent (sink);
  gst_element_sync_state_with_parent (queue);
  fail_unless (gst_element_link_pads (tee, GST_PAD_NAME (pad), queue, NULL));
  AWAIT (rendered_by (sink) > 0);

  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_IDLE, unlink_pad, NULL, NULL);
  AWAIT (!gst_pad_is_linked (pad));
  gst_element_release_request_pad (tee, pad);
  gst_element_set_state (queue, GST_STATE_NULL);
  gst_element_set_state (sink, GST_STATE_NULL);
  gst_bin_remove_many (GST_BIN (watch->pipeline), queue, sink, NULL);
}
