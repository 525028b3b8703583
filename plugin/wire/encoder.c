/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/encoder.h"

#include "wire/description.h"
#include "wire/pack-mediapipe.h"
#include "wire/pack.h"
#include "wire/record.h"
#include "wire/scribe.h"
#include "wire/trace-writer.h"

/* How far the lists of names grow in a file, after its first graph. */
#define MAX_LISTED_NAMES 4096

/* Elements are packed this many at a time, so that their structs stay in the
 * cache however large the pipeline is. Protobuf messages join by being put one
 * after another. */
#define BATCH_SIZE 16

/* What the output has been told of one pipeline. */
typedef struct {
  GpProfile *description;
  GpLabels *labels;
  guint64 graph_id;
  /* The description has changed, and the output has yet to get it. */
  gboolean graph_is_due;
  /* The latest config, encoded, and its ids; only for GP_ENCODING_MESSAGES. */
  GBytes *config;
  GpNumbering *numbering;
  /* NULL until a profile has a trace. */
  GpTraceWriter *trace_writer;
  /* Events of the profile begun last that could not be written. */
  guint64 trace_left_out;
} Pipeline;

struct _GpEncoder {
  GpEncoding encoding;
  /* Name to Pipeline. */
  GHashTable *pipelines;
  /* The one that was begun last, unless it has been forgotten. */
  Pipeline *current;
  /* Only for GP_ENCODING_FILE; NULL until it has its config. */
  GpNumbering *numbering;
};

static void
pipeline_free (gpointer data)
{
  Pipeline *self = data;

  g_clear_pointer (&self->labels, gp_labels_free);
  g_clear_pointer (&self->config, g_bytes_unref);
  g_clear_pointer (&self->numbering, gp_numbering_free);
  g_clear_pointer (&self->trace_writer, gp_trace_writer_free);
  gp_profile_free (self->description);
  g_free (self);
}

GpEncoder *
gp_encoder_new (GpEncoding encoding)
{
  GpEncoder *self = g_new0 (GpEncoder, 1);

  self->encoding = encoding;
  self->pipelines =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, pipeline_free);
  return self;
}

void
gp_encoder_free (GpEncoder *self)
{
  g_hash_table_unref (self->pipelines);
  g_clear_pointer (&self->numbering, gp_numbering_free);
  g_free (self);
}

static void
append_message (GByteArray *out, const ProtobufCMessage *message)
{
  guint start = out->len;

  g_byte_array_set_size (
      out, start + protobuf_c_message_get_packed_size (message));
  protobuf_c_message_pack (message, out->data + start);
}

static GBytes *
message_to_bytes (const ProtobufCMessage *message)
{
  GByteArray *out = g_byte_array_new ();

  append_message (out, message);
  return g_byte_array_free_to_bytes (out);
}

static GBytes *
encode_config (const Pipeline *pipeline, const GpGraph *graph)
{
  g_auto (GpArena) arena = { 0 };
  Graphprofile__GraphProfile message = GRAPHPROFILE__GRAPH_PROFILE__INIT;

  message.config = gp_pack_config (
      &arena, pipeline->description->pipeline, graph, pipeline->labels);
  return message_to_bytes (&message.base);
}

static void
append_bytes (GByteArray *out, GBytes *bytes)
{
  g_byte_array_append (
      out, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static void
append_names (GByteArray *out, const GpNumbering *numbering)
{
  g_auto (GpArena) arena = { 0 };
  Graphprofile__GraphProfile message = GRAPHPROFILE__GRAPH_PROFILE__INIT;

  GP_RESERVE (&arena, &message, graph_trace, 1);
  GP_APPEND (&message, graph_trace, gp_pack_names (&arena, numbering));
  append_message (out, &message.base);
}

/* Returns whether the names are due, as does announce_in_file(). New caps alone
 * make no new config. */
static gboolean
announce_in_message (Pipeline *pipeline, const GpGraph *graph, GByteArray *out)
{
  g_autoptr (GBytes) previous = pipeline->config;

  g_clear_pointer (&pipeline->numbering, gp_numbering_free);
  pipeline->numbering = gp_numbering_new ();
  pipeline->labels =
      gp_labels_new (pipeline->numbering, pipeline->description, graph, NULL);
  pipeline->config = encode_config (pipeline, graph);
  if (previous && g_bytes_equal (previous, pipeline->config))
    return FALSE;
  append_bytes (out, pipeline->config);
  return TRUE;
}

static guint
count_names (const GpNumbering *numbering)
{
  return numbering->node_names->len + numbering->stream_names->len;
}

/* A second config would merge with the first, and double its nodes. */
static gboolean
announce_in_file (GpEncoder *self, Pipeline *pipeline, const GpGraph *graph,
    const GpLabels *previous, GByteArray *out)
{
  guint n_known = self->numbering ? count_names (self->numbering) : 0;

  if (n_known == 0)
    self->numbering = gp_numbering_new ();
  pipeline->labels =
      gp_labels_new (self->numbering, pipeline->description, graph, previous);

  if (n_known == 0) {
    g_autoptr (GBytes) config = encode_config (pipeline, graph);

    append_bytes (out, config);
    self->numbering->max_names = MAX_LISTED_NAMES;
  }
  return count_names (self->numbering) > n_known;
}

/* Returns whether the names are due. */
static gboolean
describe (GpEncoder *self, const GpProfile *profile, GByteArray *out)
{
  Pipeline *pipeline = self->current;

  if (pipeline->description &&
      gp_description_equal (pipeline->description, profile))
    return FALSE;

  GpLabels *previous = pipeline->labels;

  gp_profile_free (pipeline->description);
  pipeline->description = gp_description_copy (profile);
  pipeline->graph_is_due = TRUE;

  g_autoptr (GpGraph) graph = gp_graph_new (pipeline->description);
  gboolean names_are_due = self->encoding == GP_ENCODING_FILE
      ? announce_in_file (self, pipeline, graph, previous, out)
      : announce_in_message (pipeline, graph, out);

  g_clear_pointer (&previous, gp_labels_free);
  return names_are_due;
}

void
gp_encoder_begin (GpEncoder *self, const GpProfile *profile, GByteArray *out)
{
  Pipeline *pipeline = g_hash_table_lookup (self->pipelines, profile->pipeline);

  if (!pipeline) {
    pipeline = g_new0 (Pipeline, 1);
    g_hash_table_insert (
        self->pipelines, g_strdup (profile->pipeline), pipeline);
  }
  self->current = pipeline;
  pipeline->trace_left_out = 0;

  gboolean names_are_due = describe (self, profile, out);
  GpTraceNames names = { self->numbering ? self->numbering
                                         : pipeline->numbering,
    pipeline->labels, names_are_due };

  if (profile->trace) {
    if (!pipeline->trace_writer)
      pipeline->trace_writer = gp_trace_writer_new ();
    pipeline->trace_left_out =
        gp_trace_writer_write (pipeline->trace_writer, profile, &names, out);
  } else if (names_are_due) {
    append_names (out, names.numbering);
  }
}

/* By content, so that a decoder that has missed a message, or has outlived an
 * encoder, does not take one graph for another. */
static guint64
identify_graph (const Graphprofile__Graph *graph)
{
  g_autoptr (GBytes) bytes = message_to_bytes (&graph->base);

  return (guint64) g_bytes_get_size (bytes) << 32 | g_bytes_hash (bytes);
}

static void
append_calculators (GByteArray *out, const Pipeline *pipeline,
    const GpProfile *profile, guint first)
{
  g_auto (GpArena) arena = { 0 };
  Graphprofile__GraphProfile message = GRAPHPROFILE__GRAPH_PROFILE__INIT;

  GP_RESERVE (&arena, &message, calculator_profiles, BATCH_SIZE);
  for (guint i = first; i < MIN (first + BATCH_SIZE, profile->elements->len);
       i++) {
    const GpElement *described = gp_profile_element (pipeline->description, i);

    if (gp_element_is_listed (described))
      GP_APPEND (&message, calculator_profiles,
          gp_pack_calculator (&arena, gp_profile_element (profile, i),
              gp_labels_get (pipeline->labels, described)));
  }
  append_message (out, &message.base);
}

static void
append_elements (
    GByteArray *out, const GpProfile *profile, guint first, gboolean with_names)
{
  g_auto (GpArena) arena = { 0 };
  Graphprofile__PipelineProfile message = GRAPHPROFILE__PIPELINE_PROFILE__INIT;

  GP_RESERVE (&arena, &message, elements, BATCH_SIZE);
  for (guint i = first; i < MIN (first + BATCH_SIZE, profile->elements->len);
       i++)
    GP_APPEND (&message, elements,
        gp_pack_element (&arena, gp_profile_element (profile, i), with_names));
  append_message (out, &message.base);
}

static void
append_head (GByteArray *out, Pipeline *pipeline, const GpProfile *profile)
{
  g_auto (GpArena) arena = { 0 };
  GpProfile counted = *profile;

  counted.trace_dropped += pipeline->trace_left_out;

  Graphprofile__PipelineProfile *message = gp_pack_head (&arena, &counted);

  if (pipeline->graph_is_due) {
    message->graph =
        gp_pack_graph (&arena, pipeline->description, pipeline->labels);
    pipeline->graph_id = identify_graph (message->graph);
    pipeline->graph_is_due = FALSE;
  }
  GP_SET (message, graph_id, pipeline->graph_id);
  append_message (out, &message->base);
}

/* Returns where the contents start, for close_record(). */
static guint
open_record (GByteArray *out, GpField field)
{
  guint8 header[GP_MAX_VARINT_BYTES] = { 0 };

  return g_byte_array_append (
      out, header, gp_open_message (header, field) - header)
      ->len;
}

static void
close_record (GByteArray *out, guint start)
{
  guint end = out->len;

  g_byte_array_set_size (out, end + GP_MAX_VARINT_BYTES);
  g_byte_array_set_size (
      out, gp_close_message (out->data + start, out->data + end) - out->data);
}

void
gp_encoder_finish (GpEncoder *self, const GpProfile *profile,
    const GpVerdictText *verdict, GByteArray *out)
{
  Pipeline *pipeline = self->current;
  gboolean with_names =
      self->encoding == GP_ENCODING_MESSAGES && !pipeline->graph_is_due;
  g_auto (GpArena) arena = { 0 };

  for (guint i = 0; i < profile->elements->len; i += BATCH_SIZE)
    append_calculators (out, pipeline, profile, i);

  guint start = open_record (out, GP_FIELD_GST);

  append_head (out, pipeline, profile);
  for (guint i = 0; i < profile->elements->len; i += BATCH_SIZE)
    append_elements (out, profile, i, with_names);
  append_message (out, &gp_pack_tail (&arena, profile, verdict)->base);
  close_record (out, start);

  if (profile->final) {
    g_hash_table_remove (self->pipelines, profile->pipeline);
    self->current = NULL;
  }
}

GBytes *
gp_encoder_encode (
    GpEncoder *self, const GpProfile *profile, const GpVerdictText *verdict)
{
  GByteArray *out = g_byte_array_new ();

  gp_encoder_begin (self, profile, out);
  gp_encoder_finish (self, profile, verdict, out);
  return g_byte_array_free_to_bytes (out);
}

static gint32
find_id (const GpEncoder *self,
    const GpLabel *(*find) (const GpLabels *, guint32), guint32 id,
    gint32 unknown)
{
  const GpLabel *label =
      self->current ? find (self->current->labels, id) : NULL;

  if (!label) {
    GHashTableIter iter;
    gpointer pipeline;

    g_hash_table_iter_init (&iter, self->pipelines);
    while (!label && g_hash_table_iter_next (&iter, NULL, &pipeline))
      label = find (((Pipeline *) pipeline)->labels, id);
  }
  return label && label->name ? (gint32) label->id : unknown;
}

gint32
gp_encoder_node_id (const GpEncoder *self, guint32 element_id)
{
  return find_id (self, gp_labels_find_element, element_id, -1);
}

gint32
gp_encoder_stream_id (const GpEncoder *self, guint32 pad_id)
{
  return find_id (self, gp_labels_find_pad, pad_id, 0);
}
