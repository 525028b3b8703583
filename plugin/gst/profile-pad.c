/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gst/profile-pad.h"

#include "emit/pad.h"
#include "measure/measurement.h"

static gboolean
activate_mode (GstPad *pad, GstObject *parent, GstPadMode mode, gboolean active)
{
  GpEmitter *emitter = pad->activatemodedata;

  if (mode != GST_PAD_MODE_PUSH)
    return FALSE;

  g_autoptr (GpOutlet) old = gp_emitter_get_pad_outlet (emitter);
  g_autoptr (GpOutlet) outlet = active ? gp_pad_outlet_new (pad) : NULL;

  gp_emitter_set_pad_outlet (emitter, outlet);
  /* As with a task, no push outlasts the pad's activity. */
  if (old)
    gp_outlet_flush (old);
  if (outlet)
    gp_outlet_wake (outlet);
  return TRUE;
}

static void
on_linked (GstPad *pad, GstPad *peer, gpointer emitter)
{
  g_autoptr (GpOutlet) outlet = gp_emitter_get_pad_outlet (emitter);

  if (outlet)
    gp_outlet_wake (outlet);
}

/* A seek goes to every sink, and fails as a whole if one refuses it. */
static gboolean
swallow_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  gst_event_unref (event);
  return TRUE;
}

static GstIterator *
iterate_no_links (GstPad *pad, GstObject *parent)
{
  return gst_iterator_new_single (GST_TYPE_PAD, NULL);
}

GstPad *
gp_profile_pad_new (GstPadTemplate *template, GpEmitter *emitter)
{
  GstPad *pad = gst_pad_new_from_template (template, template->name_template);

  gp_hooks_mark_auxiliary (pad);
  gst_pad_use_fixed_caps (pad);
  gst_pad_set_event_function (pad, swallow_event);
  gst_pad_set_iterate_internal_links_function (pad, iterate_no_links);
  gst_pad_set_activatemode_function_full (pad, activate_mode,
      gp_emitter_ref (emitter), (GDestroyNotify) gp_emitter_unref);
  g_signal_connect (pad, "linked", G_CALLBACK (on_linked), emitter);
  return pad;
}
