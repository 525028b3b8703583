/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The few messages of onnx.proto that are needed are written out directly, so
 * that the example needs no model file and no protobuf library. */

#include "model.h"

#include <math.h>
#include <string.h>

#define DIRECTIONS 32
#define KERNEL_SIDE 3

/* Field numbers and constants of onnx.proto. */
enum {
  MODEL_IR_VERSION = 1,
  MODEL_GRAPH = 7,
  MODEL_OPSET = 8,
  OPSET_VERSION = 2,

  GRAPH_NODE = 1,
  GRAPH_NAME = 2,
  GRAPH_WEIGHTS = 5,
  GRAPH_INPUT = 11,
  GRAPH_OUTPUT = 12,

  NODE_INPUT = 1,
  NODE_OUTPUT = 2,
  NODE_OPERATOR = 4,
  NODE_ATTRIBUTE = 5,

  ATTRIBUTE_NAME = 1,
  ATTRIBUTE_STRING = 4,
  ATTRIBUTE_TYPE = 20,
  ATTRIBUTE_IS_STRING = 3,

  TENSOR_DIMENSION = 1,
  TENSOR_TYPE = 2,
  TENSOR_NAME = 8,
  TENSOR_DATA = 9,
  TENSOR_OF_FLOAT = 1,

  VALUE_NAME = 1,
  VALUE_TYPE = 2,
  TYPE_TENSOR = 1,
  TYPE_ELEMENT = 1,
  TYPE_SHAPE = 2,
  SHAPE_DIMENSION = 1,
  DIMENSION_VALUE = 1
};

static GByteArray *
put_varint (GByteArray *message, guint64 value)
{
  do {
    guint8 byte = (value & 0x7f) | (value > 0x7f ? 0x80 : 0);

    g_byte_array_append (message, &byte, 1);
    value >>= 7;
  } while (value > 0);
  return message;
}

static GByteArray *
put_number (GByteArray *message, guint field, guint64 value)
{
  return put_varint (put_varint (message, field << 3), value);
}

static GByteArray *
put_bytes (GByteArray *message, guint field, gconstpointer data, gsize size)
{
  put_varint (put_varint (message, field << 3 | 2), size);
  return g_byte_array_append (message, data, size);
}

static GByteArray *
put_string (GByteArray *message, guint field, const gchar *text)
{
  return put_bytes (message, field, text, strlen (text));
}

/* Frees @part. */
static GByteArray *
put_message (GByteArray *message, guint field, GByteArray *part)
{
  put_bytes (message, field, part->data, part->len);
  g_byte_array_unref (part);
  return message;
}

static GByteArray *
describe_picture (const gchar *name)
{
  static const guint sizes[] = { 1, MODEL_PLANES, MODEL_SIDE, MODEL_SIDE };
  GByteArray *shape = g_byte_array_new ();
  GByteArray *tensor =
      put_number (g_byte_array_new (), TYPE_ELEMENT, TENSOR_OF_FLOAT);

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    put_message (shape, SHAPE_DIMENSION,
        put_number (g_byte_array_new (), DIMENSION_VALUE, sizes[i]));
  put_message (tensor, TYPE_SHAPE, shape);
  return put_message (put_string (g_byte_array_new (), VALUE_NAME, name),
      VALUE_TYPE, put_message (g_byte_array_new (), TYPE_TENSOR, tensor));
}

/* The weight at offset @x, @y from the kernel's middle. */
typedef gdouble (*Weight) (guint output, guint input, gint x, gint y);

static gdouble
slope_in_each_direction (guint output, guint input, gint x, gint y)
{
  gdouble angle = 2 * G_PI * output / DIRECTIONS;

  return (x * cos (angle) + y * sin (angle)) / MODEL_PLANES;
}

static gdouble
blur_each_plane (guint output, guint input, gint x, gint y)
{
  return output == input ? 1.0 / (KERNEL_SIDE * KERNEL_SIDE) : 0;
}

static gdouble
mean_of_planes (guint output, guint input, gint x, gint y)
{
  return x == 0 && y == 0 ? 2.0 / DIRECTIONS : 0;
}

typedef struct {
  const gchar *output;
  guint n_outputs;
  Weight weight;
} Layer;

static GByteArray *
make_weights (const gchar *name, const Layer *layer, guint n_inputs)
{
  const guint sizes[] = { layer->n_outputs, n_inputs, KERNEL_SIDE,
    KERNEL_SIDE };
  const guint area = KERNEL_SIDE * KERNEL_SIDE;
  GByteArray *tensor = put_string (g_byte_array_new (), TENSOR_NAME, name);
  GByteArray *data = g_byte_array_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    put_number (tensor, TENSOR_DIMENSION, sizes[i]);
  put_number (tensor, TENSOR_TYPE, TENSOR_OF_FLOAT);

  for (guint i = 0; i < layer->n_outputs * n_inputs * area; i++) {
    union {
      gfloat value;
      guint32 bits;
    } weight = { (gfloat) layer->weight (i / area / n_inputs,
        i / area % n_inputs, (gint) (i % KERNEL_SIDE) - 1,
        (gint) (i % area / KERNEL_SIDE) - 1) };
    guint32 stored = GUINT32_TO_LE (weight.bits);

    g_byte_array_append (data, (const guint8 *) &stored, sizeof stored);
  }
  return put_message (tensor, TENSOR_DATA, data);
}

static GByteArray *
make_node (const gchar *operation, const gchar *input, const gchar *output)
{
  GByteArray *node = put_string (g_byte_array_new (), NODE_OPERATOR, operation);

  return put_string (put_string (node, NODE_INPUT, input), NODE_OUTPUT, output);
}

/* A convolution that keeps the picture's size, then a rectifier. */
static void
add_layer (GByteArray *graph, const Layer *layer, const Layer *before)
{
  g_autofree gchar *weights = g_strconcat (layer->output, "_weights", NULL);
  g_autofree gchar *sums = g_strconcat (layer->output, "_sums", NULL);
  GByteArray *convolution = make_node ("Conv", before->output, sums);
  GByteArray *padding =
      put_string (g_byte_array_new (), ATTRIBUTE_NAME, "auto_pad");

  put_number (padding, ATTRIBUTE_TYPE, ATTRIBUTE_IS_STRING);
  put_string (padding, ATTRIBUTE_STRING, "SAME_UPPER");
  put_message (convolution, NODE_ATTRIBUTE, padding);
  put_string (convolution, NODE_INPUT, weights);

  put_message (
      graph, GRAPH_WEIGHTS, make_weights (weights, layer, before->n_outputs));
  put_message (graph, GRAPH_NODE, convolution);
  put_message (graph, GRAPH_NODE, make_node ("Relu", sums, layer->output));
}

GByteArray *
model_make (void)
{
  static const Layer layers[] = {
    { MODEL_INPUT, MODEL_PLANES },
    { "slopes", DIRECTIONS, slope_in_each_direction },
    { "blurred", DIRECTIONS, blur_each_plane },
    { MODEL_OUTPUT, MODEL_PLANES, mean_of_planes },
  };
  GByteArray *graph = put_string (g_byte_array_new (), GRAPH_NAME, "edges");
  GByteArray *model = put_number (g_byte_array_new (), MODEL_IR_VERSION, 7);

  for (gsize i = 1; i < G_N_ELEMENTS (layers); i++)
    add_layer (graph, &layers[i], &layers[i - 1]);
  put_message (graph, GRAPH_INPUT, describe_picture (MODEL_INPUT));
  put_message (graph, GRAPH_OUTPUT, describe_picture (MODEL_OUTPUT));

  put_message (
      model, MODEL_OPSET, put_number (g_byte_array_new (), OPSET_VERSION, 13));
  return put_message (model, MODEL_GRAPH, graph);
}
