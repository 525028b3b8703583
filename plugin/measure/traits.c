/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/traits.h"

#include <gst/base/gstbasesink.h>
#include <string.h>

typedef enum {
  BY_TYPE,
  BY_KLASS,
  BY_FACTORY,
} Key;

static const struct {
  const gchar *name;
  Key key;
  GpTraits traits;
} known[] = {
  { "GstBin", BY_TYPE, GP_TRAIT_BIN },
  { "GstAggregator", BY_TYPE, GP_TRAIT_AGGREGATOR },
  { "GstVideoAggregator", BY_TYPE, GP_TRAIT_COMPOSITES },
  { "GstAudioAggregator", BY_TYPE, GP_TRAIT_MIXES },
  { "GstAudioBaseSink", BY_TYPE, GP_TRAIT_AUDIO_SINK },
  { "GstAppSrc", BY_TYPE, GP_TRAIT_APPLICATION | GP_TRAIT_SAMPLED_LEVEL },
  { "GstAppSink", BY_TYPE, GP_TRAIT_APPLICATION },
  { "GstBaseParse", BY_TYPE, GP_TRAIT_PARSES },
  { "GstBaseSink", BY_TYPE, GP_TRAIT_BASE_SINK },

  { "Codec/Muxer", BY_KLASS, GP_TRAIT_MUXES },
  { "Codec/Demuxer", BY_KLASS, GP_TRAIT_PARSES | GP_TRAIT_DEMUXES },
  { "Payloader", BY_KLASS, GP_TRAIT_PACKS },
  { "Depayloader", BY_KLASS, GP_TRAIT_PACKS | GP_TRAIT_UNPACKS },

  /* Its level is on its pads. */
  { "multiqueue", BY_FACTORY, GP_TRAIT_QUEUE | GP_TRAIT_KEEPS_UNLINKED },
  /* Dropping a frame and lengthening the one before looks like joining them. */
  { "videorate", BY_FACTORY, GP_TRAIT_RETIMES },
  /* A copy with a new timestamp looks like another piece of an earlier input.
   */
  { "rtpjitterbuffer", BY_FACTORY, GP_TRAIT_RESTAMPS },
  /* Running ever further behind in time looks like holding ever more. */
  { "pitch", BY_FACTORY, GP_TRAIT_CHANGES_TEMPO },
  { "speed", BY_FACTORY, GP_TRAIT_CHANGES_TEMPO },
  /* While nothing comes out, dropping looks like holding. */
  { "valve", BY_FACTORY, GP_TRAIT_NEVER_HOLDS },
  { "identity", BY_FACTORY, GP_TRAIT_NEVER_HOLDS },
  { "input-selector", BY_FACTORY, GP_TRAIT_NEVER_HOLDS },
  /* They mix into one of their inputs, which looks like passing it on. */
  { "adder", BY_FACTORY, GP_TRAIT_MIXES },
  { "videomixer", BY_FACTORY, GP_TRAIT_COMPOSITES },

  /* No klass tells an inference element. */
  { "hailonet", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "hailonet2", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "synchailonet", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "nvinfer", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "nvinferaudio", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "nvinferbin", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "nvinferserver", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "nvinferserverbin", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "gvadetect", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "gvaclassify", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "gvainference", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "gvaaudiodetect", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "tensor_filter", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "onnxinference", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "onnxobjectdetector", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "tfliteinference", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "tfliteedgetpuinference", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "tflitevsiinference", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "tfliteexternalinference", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "tflitexnnpackinference", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "burn-yoloxinference", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "tidlinferer", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "qtimltflite", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "qtimlsnpe", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "qtimlqnn", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "vvas_xinfer", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "axinferencenet", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "dxinfer", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "tinyyolov2", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "inceptionv1", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "inceptionv2", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "inceptionv3", BY_FACTORY, GP_TRAIT_INFERENCE },
  { "inceptionv4", BY_FACTORY, GP_TRAIT_INFERENCE },
};

static GParamSpec *
find_property (GstElement *element, const gchar *name)
{
  GParamSpec *spec =
      g_object_class_find_property (G_OBJECT_GET_CLASS (element), name);

  return spec != NULL && spec->flags & G_PARAM_READABLE ? spec : NULL;
}

static gboolean
is_of_type (GstElement *element, const gchar *name)
{
  GType type = g_type_from_name (name);

  return type != 0 && g_type_is_a (G_OBJECT_TYPE (element), type);
}

static gboolean
has_the_properties_of_a_queue (GstElement *element)
{
  return find_property (element, "current-level-buffers") &&
      find_property (element, "max-size-buffers") &&
      find_property (element, "max-size-bytes") &&
      find_property (element, "max-size-time");
}

GpTraits
gp_traits_of (GstElement *element)
{
  GstElementFactory *factory = gst_element_get_factory (element);
  const gchar *factory_name = factory ? GST_OBJECT_NAME (factory) : "";
  GstElementClass *class = GST_ELEMENT_GET_CLASS (element);
  const gchar *klass = class->metadata
      ? gst_element_class_get_metadata (class, GST_ELEMENT_METADATA_KLASS)
      : NULL;
  GpTraits traits = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (known); i++) {
    const gchar *name = known[i].name;

    if ((known[i].key == BY_TYPE && is_of_type (element, name)) ||
        (known[i].key == BY_KLASS && klass && strstr (klass, name)) ||
        (known[i].key == BY_FACTORY && g_str_equal (factory_name, name)))
      traits |= known[i].traits;
  }

  if (traits & GP_TRAIT_BIN)
    return traits & (GP_TRAIT_BIN | GP_TRAIT_INFERENCE);
  if (G_IS_PARAM_SPEC_BOOLEAN (find_property (element, "sync")))
    traits |= GP_TRAIT_MAY_SYNC;
  if (G_IS_PARAM_SPEC_BOOLEAN (find_property (element, "is-live")))
    traits |= GP_TRAIT_MAY_BE_LIVE;
  if (has_the_properties_of_a_queue (element))
    traits |= GST_OBJECT_FLAG_IS_SET (element, GST_ELEMENT_FLAG_SOURCE)
        ? GP_TRAIT_SAMPLED_LEVEL
        : GP_TRAIT_QUEUE;
  return traits;
}

/* Any integer, boolean or enumeration; for a string, whether it is set. 0 when
 * the element has no such property. */
static guint64
read_number (GstElement *element, const gchar *name)
{
  g_auto (GValue) value = G_VALUE_INIT;
  g_auto (GValue) number = G_VALUE_INIT;

  if (find_property (element, name) == NULL)
    return 0;
  g_object_get_property (G_OBJECT (element), name, &value);
  if (G_VALUE_HOLDS_STRING (&value))
    return g_value_get_string (&value) != NULL;
  g_value_init (&number, G_TYPE_UINT64);
  return g_value_transform (&value, &number) ? g_value_get_uint64 (&number) : 0;
}

static GpAmount
read_amount (GstElement *element, const gchar *buffers, const gchar *bytes,
    const gchar *time)
{
  return (GpAmount){
    .buffers = read_number (element, buffers),
    .bytes = read_number (element, bytes),
    .time_ns = read_number (element, time),
  };
}

static void
read_application_properties (GstElement *element, GpProperties *properties)
{
  GpAmount limit =
      read_amount (element, "max-buffers", "max-bytes", "max-time");
  gboolean limited = limit.buffers || limit.bytes || limit.time_ns;
  gboolean leaks =
      read_number (element, "leaky-type") || read_number (element, "drop");

  properties->limit = limit;
  properties->blocks = limited && !leaks;
  properties->hides_drops =
      limited && leaks && !find_property (element, "dropped");
}

static gboolean
has_a_factor_other_than_one (GstElement *element)
{
  static const gchar *const names[] = { "tempo", "rate", "speed" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    GParamSpec *spec = find_property (element, names[i]);
    gfloat factor = 1;

    if (spec != NULL && G_IS_PARAM_SPEC_FLOAT (spec))
      g_object_get (element, names[i], &factor, NULL);
    if (factor != 1)
      return TRUE;
  }
  return FALSE;
}

GpProperties
gp_properties_read (GstElement *element, GpTraits traits)
{
  GpProperties properties = { 0 };

  if (traits & GP_TRAIT_MAY_SYNC)
    g_object_get (element, "sync", &properties.sync, NULL);
  if (traits & GP_TRAIT_MAY_BE_LIVE)
    g_object_get (element, "is-live", &properties.live, NULL);
  properties.changes_tempo =
      traits & GP_TRAIT_CHANGES_TEMPO && has_a_factor_other_than_one (element);

  if (traits & GP_TRAIT_APPLICATION) {
    read_application_properties (element, &properties);
  } else if (traits & (GP_TRAIT_QUEUE | GP_TRAIT_SAMPLED_LEVEL)) {
    guint64 leaky = read_number (element, "leaky");

    properties.limit = read_amount (
        element, "max-size-buffers", "max-size-bytes", "max-size-time");
    properties.leak = leaky <= GP_LEAK_OLDEST ? (GpLeak) leaky : GP_LEAK_NONE;
    properties.stores_bytes = read_number (element, "temp-template") ||
        read_number (element, "ring-buffer-max-size");
  }
  return properties;
}

GpAmount
gp_properties_read_level (GstElement *element)
{
  return read_amount (element, "current-level-buffers", "current-level-bytes",
      "current-level-time");
}

guint64
gp_properties_read_level_buffers (GstElement *element)
{
  return read_number (element, "current-level-buffers");
}

guint64
gp_properties_read_drops (GstElement *element, GpTraits traits)
{
  guint64 too_late = 0;

  if (GST_IS_BASE_SINK (element)) {
    g_autoptr (GstStructure) stats =
        gst_base_sink_get_stats (GST_BASE_SINK (element));

    gst_structure_get_uint64 (stats, "dropped", &too_late);
  }
  return too_late +
      (traits & GP_TRAIT_APPLICATION ? read_number (element, "dropped") : 0);
}

gboolean
gp_element_get_lateness (
    GstElement *element, gint64 running_ns, gint64 *lateness_ns)
{
  g_autoptr (GstClock) clock = gst_element_get_clock (element);

  if (clock == NULL)
    return FALSE;

  guint64 due = gst_element_get_base_time (element) + (guint64) running_ns;
  if (GST_IS_BASE_SINK (element)) {
    GstBaseSink *sink = GST_BASE_SINK (element);

    due += gst_base_sink_get_latency (sink) +
        (guint64) gst_base_sink_get_ts_offset (sink) -
        gst_base_sink_get_render_delay (sink);
  }
  *lateness_ns = (gint64) (gst_clock_get_time (clock) - due);
  return TRUE;
}
