/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Registers the hooks. They belong to a tracer of their own, since they serve
 * every tracer and element of the profiler's, and can never be taken back. */

#include "base/clock.h"
#include "measure/crossing.h"
#include "measure/events.h"
#include "measure/hook-table.h"
#include "measure/lifecycle.h"
#include "measure/port.h"
#include "measure/thread.h"

#define CALIBRATION_ROUNDS 8

typedef GstTracer GpHooks;
typedef GstTracerClass GpHooksClass;

GType gp_hooks_get_type (void);
G_DEFINE_TYPE (GpHooks, gp_hooks, GST_TYPE_TRACER)

static void
gp_hooks_class_init (GpHooksClass *klass)
{
}

static void
gp_hooks_init (GpHooks *self)
{
}

/* Only compared; set while the epoch is being found. */
static _Atomic (GstPad *) calibration_pad;
static guint64 least_epoch_ns = G_MAXUINT64;

static void
on_query (GObject *tracer, guint64 ts, GstPad *pad, GstQuery *query)
{
  if (G_UNLIKELY (pad == gp_load (&calibration_pad)))
    least_epoch_ns = MIN (least_epoch_ns, gp_now_ns () - ts);
  else
    gp_on_query (tracer, ts, pad, query);
}

/* A hook's time counts from a start that GStreamer keeps to itself. Returns
 * FALSE if no hook is called at all. */
static gboolean
find_epoch (GstTracer *tracer)
{
  g_autoptr (GstPad) pad =
      gst_object_ref_sink (gst_pad_new ("clock", GST_PAD_SRC));
  g_autoptr (GstQuery) query = gst_query_new_position (GST_FORMAT_TIME);

  gp_store (&calibration_pad, pad);
  gst_tracing_register_hook (tracer, "pad-query-pre", G_CALLBACK (on_query));
  for (guint i = 0; i < CALIBRATION_ROUNDS; i++)
    gst_pad_query (pad, query);
  gp_store (&calibration_pad, NULL);

  gp_hook_epoch_ns = least_epoch_ns;
  return least_epoch_ns != G_MAXUINT64;
}

static gpointer
install (gpointer listener)
{
  /* Other pipelines may be streaming, so what ends a call comes before what
   * begins it. */
  static const struct {
    const gchar *name;
    GCallback callback;
  } hooks[] = {
    { "pad-query-post", G_CALLBACK (gp_on_query_answered) },
    { "pad-push-event-post", G_CALLBACK (gp_on_event_pushed) },
    { "pad-pull-range-post", G_CALLBACK (gp_on_pulled) },
    { "pad-push-list-post", G_CALLBACK (gp_on_pushed) },
    { "pad-chain-list-pre", G_CALLBACK (gp_on_chain_list) },
    { "element-post-message-pre", G_CALLBACK (gp_lifecycle_on_message) },
    { "element-change-state-pre", G_CALLBACK (gp_lifecycle_on_change_state) },
    { "element-remove-pad", G_CALLBACK (gp_port_on_pad_removed) },
    { "pad-chain-pre", G_CALLBACK (gp_on_chain) },
    { "pad-push-post", G_CALLBACK (gp_on_pushed) },
    { "pad-push-event-pre", G_CALLBACK (gp_on_event) },
    { "pad-pull-range-pre", G_CALLBACK (gp_on_pull) },
    { "pad-push-list-pre", G_CALLBACK (gp_on_push_list) },
    { "pad-push-pre", G_CALLBACK (gp_on_push) },
  };
  g_autoptr (GstTracer) tracer =
      gst_object_ref_sink (g_object_new (gp_hooks_get_type (), NULL));

  gp_lifecycle_set_listener (*(GpRunListener *) listener);
  if (!find_epoch (tracer))
    return NULL;

  const gchar *names[G_N_ELEMENTS (hooks) + 2] = { "pad-query-pre" };
  for (gsize i = 0; i < G_N_ELEMENTS (hooks); i++)
    names[i + 1] = hooks[i].name;
  gp_hook_table_widen (tracer, names);

  for (gsize i = 0; i < G_N_ELEMENTS (hooks); i++)
    gst_tracing_register_hook (tracer, hooks[i].name, hooks[i].callback);
  return GINT_TO_POINTER (TRUE);
}

gboolean
gp_hooks_install (GpRunListener listener)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, install, &listener) != NULL;
}
