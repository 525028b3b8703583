/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The graphprofile tracer: it profiles every pipeline in the process.
 *
 *   GST_TRACERS='graphprofile(interval=500,file=run.binarypb)' \
 *       gst-launch-1.0 videotestsrc num-buffers=300 ! x264enc ! fakesink
 *
 * Its parameters (docs/settings.md) are also its properties, for applications
 * that find it with gst_tracing_get_active_tracers(). */

#include "gst/tracer.h"

#include "emit/process.h"
#include "gst/actions.h"
#include "settings/launcher.h"

struct _GstGraphProfileTracer {
  GstTracer parent;

  GpEmitter *emitter;
};

G_DEFINE_TYPE (GstGraphProfileTracer, gst_graph_profile_tracer, GST_TYPE_TRACER)

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  gp_process_set (GST_GRAPH_PROFILE_TRACER (object)->emitter, id, value);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  gp_emitter_get (GST_GRAPH_PROFILE_TRACER (object)->emitter, id, value);
}

static void
capture_profile (GstGraphProfileTracer *self)
{
  gp_process_capture (self->emitter);
}

static gchar *
dump_graph (GstGraphProfileTracer *self)
{
  return gp_process_dump_graph (self->emitter);
}

static void
ignore_new_element (GstTracer *tracer, GstClockTime ts, GstElement *element)
{
}

static void
constructed (GObject *object)
{
  GstGraphProfileTracer *self = GST_GRAPH_PROFILE_TRACER (object);
  g_autofree gchar *params = NULL;

  G_OBJECT_CLASS (gst_graph_profile_tracer_parent_class)->constructed (object);

  g_object_get (self, "params", &params, NULL);
  gp_emitter_parse (self->emitter, params);
  gp_process_start ();
  gp_process_add_tracer (self->emitter);
  gp_launcher_report (GP_LAUNCH_TRACER_LOADED);

  /* The hooks that measure are shared with the elements, but GStreamer keeps
   * and lists only a tracer that has one of its own. */
  gst_tracing_register_hook (
      GST_TRACER (self), "element-new", G_CALLBACK (ignore_new_element));
}

/* Happens only in gst_deinit(). */
static void
finalize (GObject *object)
{
  GstGraphProfileTracer *self = GST_GRAPH_PROFILE_TRACER (object);

  gp_process_remove_tracer (self->emitter);
  gp_process_finish ();
  gp_emitter_unref (self->emitter);

  G_OBJECT_CLASS (gst_graph_profile_tracer_parent_class)->finalize (object);
}

static void
gst_graph_profile_tracer_class_init (GstGraphProfileTracerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = set_property;
  object_class->get_property = get_property;
  object_class->constructed = constructed;
  object_class->finalize = finalize;

  gp_settings_install_properties (object_class, GP_SETTING_LAST_SHARED);
  gp_actions_install (
      object_class, G_CALLBACK (capture_profile), G_CALLBACK (dump_graph));
}

static void
gst_graph_profile_tracer_init (GstGraphProfileTracer *self)
{
  self->emitter = gp_emitter_new (NULL);
}
