/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "common.h"

#include "base/clock.h"

static guint *
option_field (GObject *object, GParamSpec *spec)
{
  const GtOption *option =
      g_param_spec_get_qdata (spec, g_quark_from_static_string ("gt-option"));

  return G_STRUCT_MEMBER_P (object, option->offset);
}

static void
set_option (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  *option_field (object, spec) = g_value_get_uint (value);
}

static void
get_option (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_uint (value, *option_field (object, spec));
}

void
gt_class_describe (GstElementClass *klass, const gchar *classification,
    const gchar *description, const GtOption *options)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  gst_element_class_set_static_metadata (
      klass, description, classification, description, PACKAGE);
  object_class->set_property = set_option;
  object_class->get_property = get_option;
  for (guint i = 0; options[i].name; i++) {
    GParamSpec *spec = g_param_spec_uint (options[i].name, NULL,
        options[i].blurb, 0, G_MAXUINT, options[i].initial,
        G_PARAM_READWRITE | G_PARAM_CONSTRUCT);

    g_param_spec_set_qdata (
        spec, g_quark_from_static_string ("gt-option"), (gpointer) &options[i]);
    g_object_class_install_property (object_class, i + 1, spec);
  }
}

void
gt_class_add_pad (GstElementClass *klass, const gchar *name,
    GstPadDirection direction, GstPadPresence presence)
{
  gst_element_class_add_pad_template (
      klass, gst_pad_template_new (name, direction, presence, GST_CAPS_ANY));
}

GstPad *
gt_pad_new (gpointer element, const gchar *template, const gchar *name)
{
  return gst_pad_new_from_template (
      gst_element_get_pad_template (element, template), name);
}

GtLedger *
gt_ledger_attach (gpointer element)
{
  GtLedger *ledger = g_new0 (GtLedger, 1);

  g_object_set_data_full (element, GT_LEDGER_KEY, ledger, g_free);
  return ledger;
}

static guint64
thread_cpu_ns (void)
{
  return gp_clock_read_ns (CLOCK_THREAD_CPUTIME_ID);
}

/* Reading the CPU clock is a system call, where a thread often loses its core,
 * so it lies inside the stretch at both ends. */
GtStretch
gt_stretch_begin (void)
{
  GtStretch stretch = { .wall_ns = gp_now_ns () };

  stretch.cpu_ns = thread_cpu_ns ();
  return stretch;
}

void
gt_stretch_end (GtStretch stretch, GtLedger *ledger)
{
  ledger->cpu_ns += thread_cpu_ns () - stretch.cpu_ns;
  ledger->work_ns += gp_now_ns () - stretch.wall_ns;
}

void
gt_stretch_end_waiting (GtStretch stretch, GtLedger *ledger)
{
  guint64 cpu_ns = thread_cpu_ns () - stretch.cpu_ns;

  ledger->cpu_ns += cpu_ns;
  ledger->work_ns += cpu_ns;
}

void
gt_spend (guint sleep_us, guint compute_us)
{
  if (compute_us > 0) {
    guint64 end_ns = thread_cpu_ns () + compute_us * GST_USECOND;

    while (thread_cpu_ns () < end_ns)
      continue;
  }
  if (sleep_us > 0)
    g_usleep (sleep_us);
}

static void
write_stamp (GstBuffer *buffer, GstBuffer *const *inputs, guint n_inputs)
{
  static _Atomic guint32 last_serial;
  GtStamp stamp = { GT_STAMP_MAGIC, ++last_serial };

  g_assert (n_inputs <= GT_MAX_PARENTS);
  for (guint i = 0; i < n_inputs; i++)
    stamp.parents[i] = gt_stamp_of (inputs[i]).serial;
  gst_buffer_fill (buffer, 0, &stamp, sizeof stamp);
}

void
gt_buffer_stamp (GstBuffer *buffer)
{
  write_stamp (buffer, NULL, 0);
}

GstBuffer *
gt_buffer_derive (GstBuffer *const *inputs, guint n_inputs)
{
  GstBuffer *output = gst_buffer_new_allocate (NULL, sizeof (GtStamp), NULL);

  write_stamp (output, inputs, n_inputs);
  if (n_inputs > 0) {
    GST_BUFFER_PTS (output) = GST_BUFFER_PTS (inputs[0]);
    GST_BUFFER_DURATION (output) = GST_BUFFER_DURATION (inputs[0]);
  }
  return output;
}

GstBuffer *
gt_buffer_strip (GstBuffer *buffer)
{
  buffer = gst_buffer_make_writable (buffer);
  GST_BUFFER_PTS (buffer) = GST_CLOCK_TIME_NONE;
  GST_BUFFER_DTS (buffer) = GST_CLOCK_TIME_NONE;
  GST_BUFFER_DURATION (buffer) = GST_CLOCK_TIME_NONE;
  return buffer;
}

void
gt_hang_wait (GtHang *self)
{
  g_mutex_lock (&self->lock);
  while (!self->released)
    g_cond_wait (&self->changed, &self->lock);
  g_mutex_unlock (&self->lock);
}

void
gt_hang_set_released (GtHang *self, gboolean released)
{
  g_mutex_lock (&self->lock);
  self->released = released;
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);
}

static gboolean
plugin_init (GstPlugin *plugin)
{
  return gst_element_register (plugin, "truthsrc", 0, gt_source_get_type ()) &&
      gst_element_register (plugin, "truthfilter", 0, gt_filter_get_type ()) &&
      gst_element_register (plugin, "truthdevice", 0, gt_device_get_type ()) &&
      gst_element_register (
          plugin, "truthbatcher", 0, gt_batcher_get_type ()) &&
      gst_element_register (plugin, "truthsink", 0, gt_sink_get_type ());
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, truth,
    "Test elements of known cost", plugin_init, PACKAGE_VERSION, "LGPL",
    PACKAGE, PACKAGE)
