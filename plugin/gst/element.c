/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* profileelement: it passes everything through untouched, and profiles the
 * whole pipeline that it is in.
 *
 *   gst-launch-1.0 -m videotestsrc num-buffers=300 ! profileelement name=p \
 *       ! x264enc ! fakesink   p.profile ! filesink location=run.binarypb
 *
 * Its properties are in docs/settings.md. It is no GstBaseTransform, which
 * would take buffer lists apart and negotiate on its own account. */

#include "gst/element.h"

#include "base/notice.h"
#include "emit/pad.h"
#include "emit/process.h"
#include "gst/actions.h"
#include "gst/profile-pad.h"

struct _GstProfileElement {
  GstElement parent;

  GstPad *sinkpad;
  GstPad *srcpad;
  GpEmitter *emitter;
  GpSchedule *schedule;
  /* The run that it reports on, or NULL. It belongs to the streaming thread
   * while the pads are active, and otherwise to the one that changes state. */
  GpRun *run;
};

G_DEFINE_TYPE (GstProfileElement, gst_profile_element, GST_TYPE_ELEMENT)

static GstStaticPadTemplate templates[] = {
  GST_STATIC_PAD_TEMPLATE (
      "sink", GST_PAD_SINK, GST_PAD_ALWAYS, GST_STATIC_CAPS_ANY),
  GST_STATIC_PAD_TEMPLATE (
      "src", GST_PAD_SRC, GST_PAD_ALWAYS, GST_STATIC_CAPS_ANY),
  GST_STATIC_PAD_TEMPLATE ("profile", GST_PAD_SRC, GST_PAD_REQUEST,
      GST_STATIC_CAPS (GP_PROFILE_MEDIA_TYPE)),
};

static void
leave_run (GstProfileElement *self)
{
  g_autoptr (GpRun) run = g_steal_pointer (&self->run);

  if (run)
    gp_run_detach (run, self->emitter);
}

static void
join_run (GstProfileElement *self)
{
  g_autoptr (GpRun) run = gp_process_find_run (GST_ELEMENT (self));

  if (run == self->run)
    return;
  leave_run (self);
  self->run = g_steal_pointer (&run);
  if (self->run)
    gp_run_attach (self->run, self->emitter);
}

static void
note_buffer (GstProfileElement *self, const GstBuffer *buffer)
{
  /* It may have been started before its pipeline, or outside it. */
  if (G_UNLIKELY (!self->schedule->started))
    join_run (self);
  if (gp_schedule_note_buffer (self->schedule, buffer) && self->run)
    gp_run_wake (self->run);
}

static GstFlowReturn
chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GstProfileElement *self = (GstProfileElement *) parent;

  note_buffer (self, buffer);
  return gst_pad_push (self->srcpad, buffer);
}

static GstFlowReturn
chain_list (GstPad *pad, GstObject *parent, GstBufferList *list)
{
  GstProfileElement *self = (GstProfileElement *) parent;
  guint length = gst_buffer_list_length (list);

  for (guint i = 0; i < length; i++)
    note_buffer (self, gst_buffer_list_get (list, i));
  return gst_pad_push_list (self->srcpad, list);
}

static GstFlowReturn
get_range (GstPad *pad, GstObject *parent, guint64 offset, guint length,
    GstBuffer **buffer)
{
  GstProfileElement *self = (GstProfileElement *) parent;
  GstFlowReturn flow =
      gst_pad_pull_range (self->sinkpad, offset, length, buffer);

  if (flow == GST_FLOW_OK)
    note_buffer (self, *buffer);
  return flow;
}

static void
end_profile_pad (GstProfileElement *self)
{
  g_autoptr (GpOutlet) pad = gp_emitter_get_pad_outlet (self->emitter);

  if (pad && self->run)
    gp_run_end_pad (self->run, self->emitter, pad);
  else if (pad)
    gp_outlet_close (pad);
}

static gboolean
sink_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstProfileElement *self = GST_PROFILE_ELEMENT (parent);
  GstEventType type = GST_EVENT_TYPE (event);

  if (type == GST_EVENT_SEGMENT) {
    const GstSegment *segment;

    gst_event_parse_segment (event, &segment);
    gp_schedule_note_segment (self->schedule, segment);
  }

  gboolean handled = gst_pad_event_default (pad, parent, event);

  /* Afterwards, so that what EOS drains from downstream is counted. */
  if (type == GST_EVENT_EOS)
    end_profile_pad (self);
  return handled;
}

static gboolean
has_profile_pad (GstProfileElement *self)
{
  g_autoptr (GstPad) pad =
      gst_element_get_static_pad (GST_ELEMENT (self), "profile");

  return pad != NULL;
}

static gboolean
src_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  /* Where downstream pulls, no EOS passes that would end the profile pad. */
  if (GST_QUERY_TYPE (query) == GST_QUERY_SCHEDULING &&
      has_profile_pad (GST_PROFILE_ELEMENT (parent))) {
    gst_query_add_scheduling_mode (query, GST_PAD_MODE_PUSH);
    return TRUE;
  }
  return gst_pad_query_default (pad, parent, query);
}

static gboolean
activate_src_mode (
    GstPad *pad, GstObject *parent, GstPadMode mode, gboolean active)
{
  GstProfileElement *self = GST_PROFILE_ELEMENT (parent);

  /* Not at the change of state, since what pulls from here starts earlier. */
  if (active)
    join_run (self);
  return mode != GST_PAD_MODE_PULL ||
      gst_pad_activate_mode (self->sinkpad, mode, active);
}

static GstIterator *
iterate_media_links (GstPad *pad, GstObject *parent)
{
  GstProfileElement *self = GST_PROFILE_ELEMENT (parent);
  g_auto (GValue) other = G_VALUE_INIT;

  g_value_init (&other, GST_TYPE_PAD);
  g_value_set_object (
      &other, pad == self->sinkpad ? self->srcpad : self->sinkpad);
  return gst_iterator_new_single (GST_TYPE_PAD, &other);
}

static GstPad *
request_new_pad (GstElement *element, GstPadTemplate *template,
    const gchar *name, const GstCaps *caps)
{
  GstProfileElement *self = GST_PROFILE_ELEMENT (element);

  if (has_profile_pad (self))
    return NULL;
  if (GST_PAD_MODE (self->srcpad) == GST_PAD_MODE_PULL) {
    gp_notice ("%s is being pulled from; request its profile pad before it "
               "starts",
        GST_ELEMENT_NAME (self));
    return NULL;
  }

  GstPad *pad = gp_profile_pad_new (template, self->emitter);

  return gst_element_add_pad (element, pad) ? pad : NULL;
}

static void
release_pad (GstElement *element, GstPad *pad)
{
  gst_pad_set_active (pad, FALSE);
  gst_element_remove_pad (element, pad);
}

static GstStateChangeReturn
change_state (GstElement *element, GstStateChange transition)
{
  GstProfileElement *self = GST_PROFILE_ELEMENT (element);
  GstStateChangeReturn result =
      GST_ELEMENT_CLASS (gst_profile_element_parent_class)
          ->change_state (element, transition);

  if (GST_STATE_TRANSITION_NEXT (transition) <= GST_STATE_READY &&
      !gst_pad_is_active (self->srcpad)) {
    leave_run (self);
    gp_schedule_restart (self->schedule);
  }
  return result;
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  gp_process_set (GST_PROFILE_ELEMENT (object)->emitter, id, value);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  gp_emitter_get (GST_PROFILE_ELEMENT (object)->emitter, id, value);
}

static void
capture_profile (GstProfileElement *self)
{
  gp_process_capture (self->emitter);
}

static gchar *
dump_graph (GstProfileElement *self)
{
  return gp_process_dump_graph (self->emitter);
}

static void
finalize (GObject *object)
{
  GstProfileElement *self = GST_PROFILE_ELEMENT (object);

  g_clear_pointer (&self->run, gp_run_unref);
  gp_emitter_unref (self->emitter);

  G_OBJECT_CLASS (gst_profile_element_parent_class)->finalize (object);
}

static void
gst_profile_element_class_init (GstProfileElementClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);

  object_class->set_property = set_property;
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  element_class->request_new_pad = request_new_pad;
  element_class->release_pad = release_pad;
  element_class->change_state = change_state;

  gp_settings_install_properties (object_class, GP_SETTING_LAST);
  gp_actions_install (
      object_class, G_CALLBACK (capture_profile), G_CALLBACK (dump_graph));

  gst_element_class_set_static_metadata (element_class, "Pipeline profiler",
      "Generic/Debug",
      "Passes data through, and reports the rate, own time, latency and queue "
      "level of every element in the pipeline",
      "The " PACKAGE " authors");
  for (gsize i = 0; i < G_N_ELEMENTS (templates); i++)
    gst_element_class_add_static_pad_template (element_class, &templates[i]);
}

static GstPad *
media_pad_new (GstProfileElement *self, const gchar *name)
{
  GstPad *pad = gst_pad_new_from_template (
      gst_element_get_pad_template (GST_ELEMENT (self), name), name);

  GST_PAD_SET_PROXY_CAPS (pad);
  GST_PAD_SET_PROXY_ALLOCATION (pad);
  GST_PAD_SET_PROXY_SCHEDULING (pad);
  gst_pad_set_iterate_internal_links_function (pad, iterate_media_links);
  return pad;
}

static void
gst_profile_element_init (GstProfileElement *self)
{
  /* As early as can be: GStreamer adds hooks without a lock. */
  gp_process_start ();

  self->emitter = gp_emitter_new (GST_ELEMENT (self));
  self->schedule = gp_emitter_get_schedule (self->emitter);
  gp_schedule_restart (self->schedule);

  self->sinkpad = media_pad_new (self, "sink");
  gst_pad_set_chain_function (self->sinkpad, chain);
  gst_pad_set_chain_list_function (self->sinkpad, chain_list);
  gst_pad_set_event_function (self->sinkpad, sink_event);
  gst_element_add_pad (GST_ELEMENT (self), self->sinkpad);

  self->srcpad = media_pad_new (self, "src");
  gst_pad_set_getrange_function (self->srcpad, get_range);
  gst_pad_set_query_function (self->srcpad, src_query);
  gst_pad_set_activatemode_function (self->srcpad, activate_src_mode);
  gst_element_add_pad (GST_ELEMENT (self), self->srcpad);
}
