/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* onnxedges: runs an edge detector on ONNX Runtime, several frames at a time,
 * and tells the profiler how long the model itself took.
 *
 *   gst-profile-1.0 run --inference=net -- gst-launch-1.0 videotestsrc \
 *       num-buffers=100 ! onnxedges name=net in-flight=2 ! fakesink
 *
 * The span "net" then runs from pad to pad, and "net:device" is the meter's. */

#include <gst/graphprofile/graphprofile.h>

#include "model.h"
#include "session.h"

#define PIXELS (MODEL_SIDE * MODEL_SIDE)
#define SAMPLES (MODEL_PLANES * PIXELS)
#define CAPS \
  "video/x-raw, format=RGB, width=" G_STRINGIFY ( \
      MODEL_SIDE) ", height=" G_STRINGIFY (MODEL_SIDE)

enum {
  PROP_PROVIDER = 1,
  PROP_IN_FLIGHT,
  PROP_PROFILE_PREFIX,
};

#define GST_TYPE_ONNX_EDGES (gst_onnx_edges_get_type ())
G_DECLARE_FINAL_TYPE (GstOnnxEdges, gst_onnx_edges, GST, ONNX_EDGES, GstElement)

struct _GstOnnxEdges {
  GstElement parent;
  GstPad *source_pad;

  /* Properties; they change only while the element is stopped. */
  gchar *provider;
  guint in_flight;
  gchar *profile_prefix;

  Session *session;
  GstGraphProfileMeter *meter;
  GThreadPool *workers;

  /* Frames are numbered, under the stream lock, and leave in that order. */
  guint64 next_in;

  /* Guards all below. */
  GMutex lock;
  GCond frame_left;
  guint64 next_out;
  GstFlowReturn flow;
};

G_DEFINE_TYPE (GstOnnxEdges, gst_onnx_edges, GST_TYPE_ELEMENT)

typedef struct {
  guint64 number;
  /* It has the input's timestamps, and gets the result. */
  GstBuffer *buffer;
  guint8 *pixels;
  gfloat input[SAMPLES];
  gfloat output[SAMPLES];
} Frame;

static Frame *
frame_new (GstBuffer *input)
{
  Frame *frame = g_new (Frame, 1);

  frame->pixels = g_malloc0 (SAMPLES);
  gst_buffer_extract (input, 0, frame->pixels, SAMPLES);
  for (guint i = 0; i < SAMPLES; i++)
    frame->input[i % MODEL_PLANES * PIXELS + i / MODEL_PLANES] =
        (gfloat) frame->pixels[i] / 255;

  frame->buffer = gst_buffer_new_wrapped (frame->pixels, SAMPLES);
  gst_buffer_copy_into (frame->buffer, input,
      GST_BUFFER_COPY_FLAGS | GST_BUFFER_COPY_TIMESTAMPS, 0, -1);
  return frame;
}

static void
post_error (GstOnnxEdges *self, const GError *error)
{
  GST_ELEMENT_ERROR (self, LIBRARY, FAILED, ("%s", error->message), (NULL));
}

/* This is all that the profiler needs of an element: a start and an end. */
static gboolean
infer (GstOnnxEdges *self, Frame *frame)
{
  g_autoptr (GError) error = NULL;

  gst_graph_profile_meter_add_start (
      self->meter, frame->number, GST_CLOCK_TIME_NONE, sizeof frame->input);
  if (!session_run (self->session, frame->input, frame->output, &error)) {
    gst_graph_profile_meter_add_loss (self->meter, frame->number);
    post_error (self, error);
    return FALSE;
  }
  gst_graph_profile_meter_add_end (
      self->meter, NULL, frame->number, GST_CLOCK_TIME_NONE, NULL);

  for (guint i = 0; i < SAMPLES; i++) {
    gfloat edge = frame->output[i % MODEL_PLANES * PIXELS + i / MODEL_PLANES];

    frame->pixels[i] = (guint8) (255 * MIN (edge, 1));
  }
  return TRUE;
}

/* Waits until the frames before @number have left. */
static GstFlowReturn
wait_for_turn (GstOnnxEdges *self, guint64 number)
{
  GstFlowReturn flow;

  g_mutex_lock (&self->lock);
  while (self->next_out < number)
    g_cond_wait (&self->frame_left, &self->lock);
  flow = self->flow;
  g_mutex_unlock (&self->lock);
  return flow;
}

static void
work_on_frame (gpointer data, gpointer user_data)
{
  GstOnnxEdges *self = user_data;
  g_autofree Frame *frame = data;
  g_autoptr (GstBuffer) buffer = frame->buffer;
  gboolean inferred = infer (self, frame);
  GstFlowReturn flow = wait_for_turn (self, frame->number);

  if (flow == GST_FLOW_OK)
    flow = inferred ? gst_pad_push (self->source_pad, g_steal_pointer (&buffer))
                    : GST_FLOW_ERROR;

  g_mutex_lock (&self->lock);
  self->flow = flow;
  self->next_out++;
  g_cond_broadcast (&self->frame_left);
  g_mutex_unlock (&self->lock);
}

/* No wait here needs waking for a flush: pushes then fail at once, and so the
 * frames in flight leave by themselves. */
static GstFlowReturn
chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GstOnnxEdges *self = GST_ONNX_EDGES (parent);
  GstFlowReturn flow = wait_for_turn (
      self, MAX (self->next_in + 1, self->in_flight) - self->in_flight);

  if (flow == GST_FLOW_OK) {
    Frame *frame = frame_new (buffer);

    frame->number = self->next_in++;
    g_thread_pool_push (self->workers, frame, NULL);
  }
  gst_buffer_unref (buffer);
  return flow;
}

static gboolean
sink_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstOnnxEdges *self = GST_ONNX_EDGES (parent);

  if (GST_EVENT_IS_SERIALIZED (event))
    wait_for_turn (self, self->next_in);

  if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP ||
      GST_EVENT_TYPE (event) == GST_EVENT_STREAM_START) {
    g_mutex_lock (&self->lock);
    self->flow = GST_FLOW_OK;
    g_mutex_unlock (&self->lock);
  }
  return gst_pad_event_default (pad, parent, event);
}

static gboolean
start (GstOnnxEdges *self)
{
  g_autoptr (GError) error = NULL;

  self->session = session_new (self->provider, self->profile_prefix, &error);
  if (!self->session) {
    post_error (self, error);
    return FALSE;
  }

  self->meter = gst_graph_profile_meter_new (NULL, self->in_flight, NULL);
  gst_graph_profile_meter_attach (self->meter, GST_ELEMENT (self), NULL, NULL);
  self->workers = g_thread_pool_new (
      work_on_frame, self, (gint) self->in_flight, TRUE, NULL);
  return TRUE;
}

static void
stop (GstOnnxEdges *self)
{
  if (self->workers)
    g_thread_pool_free (g_steal_pointer (&self->workers), FALSE, TRUE);
  g_clear_object (&self->meter);
  g_clear_pointer (&self->session, session_free);
}

static GstStateChangeReturn
change_state (GstElement *element, GstStateChange transition)
{
  GstOnnxEdges *self = GST_ONNX_EDGES (element);
  GstStateChangeReturn result;

  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED && !start (self))
    return GST_STATE_CHANGE_FAILURE;
  result = GST_ELEMENT_CLASS (gst_onnx_edges_parent_class)
               ->change_state (element, transition);
  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY)
    stop (self);
  return result;
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GstOnnxEdges *self = GST_ONNX_EDGES (object);
  gchar **text = id == PROP_PROVIDER ? &self->provider : &self->profile_prefix;

  if (id == PROP_IN_FLIGHT) {
    self->in_flight = g_value_get_uint (value);
    return;
  }
  g_free (*text);
  *text = g_value_dup_string (value);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GstOnnxEdges *self = GST_ONNX_EDGES (object);

  if (id == PROP_IN_FLIGHT)
    g_value_set_uint (value, self->in_flight);
  else
    g_value_set_string (
        value, id == PROP_PROVIDER ? self->provider : self->profile_prefix);
}

static void
finalize (GObject *object)
{
  GstOnnxEdges *self = GST_ONNX_EDGES (object);

  g_free (self->provider);
  g_free (self->profile_prefix);
  g_cond_clear (&self->frame_left);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (gst_onnx_edges_parent_class)->finalize (object);
}

static GstPad *
add_pad (GstOnnxEdges *self, const gchar *name)
{
  GstElement *element = GST_ELEMENT (self);
  GstPad *pad = gst_pad_new_from_template (
      gst_element_get_pad_template (element, name), name);

  GST_PAD_SET_PROXY_CAPS (pad);
  gst_element_add_pad (element, pad);
  return pad;
}

static void
gst_onnx_edges_init (GstOnnxEdges *self)
{
  GstPad *sink_pad = add_pad (self, "sink");

  gst_pad_set_chain_function (sink_pad, chain);
  gst_pad_set_event_function (sink_pad, sink_event);
  self->source_pad = add_pad (self, "src");
  g_mutex_init (&self->lock);
  g_cond_init (&self->frame_left);
}

static void
gst_onnx_edges_class_init (GstOnnxEdgesClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT |
      G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_READY;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  g_autoptr (GstCaps) caps = gst_caps_from_string (CAPS);

  object_class->set_property = set_property;
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  element_class->change_state = change_state;

  g_object_class_install_property (object_class, PROP_PROVIDER,
      g_param_spec_string ("provider", "Provider",
          "Execution provider: CPU, CUDA, OpenVINO, QNN, XNNPACK...", "CPU",
          flags));
  g_object_class_install_property (object_class, PROP_IN_FLIGHT,
      g_param_spec_uint ("in-flight", "In flight",
          "How many frames are worked on at once", 1, 64, 2, flags));
  g_object_class_install_property (object_class, PROP_PROFILE_PREFIX,
      g_param_spec_string ("profile-prefix", "Profile prefix",
          "Start of a file name for ONNX Runtime's own profiler", NULL, flags));

  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));
  gst_element_class_set_static_metadata (element_class, "ONNX edge detector",
      "Filter/Effect/Video", "Runs a small convolutional model on ONNX Runtime",
      "The gst-graphprofile authors");
}

static gboolean
plugin_init (GstPlugin *plugin)
{
  return gst_element_register (
      plugin, "onnxedges", GST_RANK_NONE, GST_TYPE_ONNX_EDGES);
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, onnxedges,
    "An example of the latency meter", plugin_init, PACKAGE_VERSION, "LGPL",
    PACKAGE, "Unknown package origin")
