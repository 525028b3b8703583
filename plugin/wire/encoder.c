/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/encoder.h"

#include "wire/description.h"
#include "wire/pack-mediapipe.h"
#include "wire/pack.h"
#include "wire/record.h"
#include "wire/trace-writer.h"

/* How far the lists of names grow in a file, after its first graph. */
#define MAX_LISTED_NAMES 4096

/* What the output has been told of one pipeline. */
typedef struct {
  GpProfile *description;
  GpLabels *labels;
  guint64 graph_id;
  /* The latest config, encoded, and its ids; only for GP_ENCODING_MESSAGES. */
  GBytes *config;
  GpNumbering *numbering;
  /* NULL until a profile has a trace. */
  GpTraceWriter *trace_writer;
} Pipeline;

struct _GpEncoder {
  GpEncoding encoding;
  /* Name to Pipeline. */
  GHashTable *pipelines;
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
append_bytes (GByteArray *out, GBytes *bytes)
{
  g_byte_array_append (
      out, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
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
  pipeline->config =
      gp_pack_config (pipeline->description->pipeline, graph, pipeline->labels);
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
    g_autoptr (GBytes) config = gp_pack_config (
        pipeline->description->pipeline, graph, pipeline->labels);

    append_bytes (out, config);
    self->numbering->max_names = MAX_LISTED_NAMES;
  }
  return count_names (self->numbering) > n_known;
}

/* Returns whether the names are due. */
static gboolean
describe (GpEncoder *self, Pipeline *pipeline, const GpProfile *profile,
    GByteArray *out)
{
  GpLabels *previous = pipeline->labels;

  gp_profile_free (pipeline->description);
  pipeline->description = gp_description_copy (profile);

  g_autoptr (GpGraph) graph = gp_graph_new (pipeline->description);
  gboolean names_are_due = self->encoding == GP_ENCODING_FILE
      ? announce_in_file (self, pipeline, graph, previous, out)
      : announce_in_message (pipeline, graph, out);

  g_clear_pointer (&previous, gp_labels_free);
  return names_are_due;
}

static Pipeline *
find_pipeline (GpEncoder *self, const gchar *name)
{
  Pipeline *pipeline = g_hash_table_lookup (self->pipelines, name);

  if (!pipeline) {
    pipeline = g_new0 (Pipeline, 1);
    g_hash_table_insert (self->pipelines, g_strdup (name), pipeline);
  }
  return pipeline;
}

/* Returns how many events could not be written. */
static guint64
append_trace (Pipeline *pipeline, const GpProfile *profile,
    const GpTraceNames *names, GByteArray *out)
{
  if (!profile->trace)
    return 0;
  if (!pipeline->trace_writer)
    pipeline->trace_writer = gp_trace_writer_new ();
  return gp_trace_writer_write (pipeline->trace_writer, profile, names, out);
}

static void
pack_calculators (
    GpScribe *out, const Pipeline *pipeline, const GpProfile *profile)
{
  for (guint i = 0; i < profile->elements->len; i++) {
    const GpElement *described = gp_profile_element (pipeline->description, i);

    if (gp_element_is_listed (described))
      gp_pack_calculator (out, gp_profile_element (profile, i),
          gp_labels_get (pipeline->labels, described)->name);
  }
}

GBytes *
gp_encoder_encode (
    GpEncoder *self, const GpProfile *profile, const GpVerdictText *verdict)
{
  Pipeline *pipeline = find_pipeline (self, profile->pipeline);
  GByteArray *bytes = g_byte_array_new ();
  gboolean has_changed = !pipeline->description ||
      !gp_description_equal (pipeline->description, profile);
  gboolean names_are_due =
      has_changed && describe (self, pipeline, profile, bytes);
  GpTraceNames names = { self->numbering ? self->numbering
                                         : pipeline->numbering,
    pipeline->labels, names_are_due };
  guint64 trace_left_out = append_trace (pipeline, profile, &names, bytes);
  GpScribe out = { bytes, bytes->len };

  if (names_are_due && !profile->trace)
    gp_pack_names (&out, names.numbering);
  pack_calculators (&out, pipeline, profile);

  gsize start = gp_scribe_open (&out, GP_FIELD_GST);

  gp_pack_head (&out, profile, trace_left_out);
  if (has_changed)
    pipeline->graph_id =
        gp_pack_graph (&out, pipeline->description, pipeline->labels);
  gp_pack_figures (&out, profile, pipeline->graph_id,
      self->encoding == GP_ENCODING_MESSAGES && !has_changed);
  if (verdict)
    gp_pack_verdict (&out, verdict);
  gp_scribe_close (&out, start);

  if (profile->final)
    g_hash_table_remove (self->pipelines, profile->pipeline);

  /* The array has up to four times the room, and a message may be kept long. */
  return g_bytes_new_take (
      g_realloc (g_byte_array_free (bytes, FALSE), out.used), out.used);
}
