/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/decoder.h"

#include "wire/cursor.h"
#include "wire/unpack.h"

#define FIELD_FORMAT_VERSION 1

typedef struct {
  guint64 id;
  GpProfile *description;
} KnownGraph;

struct _GpDecoder {
  /* Pipeline and emitter to KnownGraph, until their final profile. */
  GHashTable *graphs;
};

static void
known_graph_free (gpointer data)
{
  KnownGraph *self = data;

  gp_profile_free (self->description);
  g_free (self);
}

GpDecoder *
gp_decoder_new (void)
{
  GpDecoder *self = g_new (GpDecoder, 1);

  self->graphs =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, known_graph_free);
  return self;
}

void
gp_decoder_free (GpDecoder *self)
{
  g_hash_table_unref (self->graphs);
  g_free (self);
}

static GpProfile *
fail (GError **error, const gchar *reason)
{
  g_set_error_literal (error, GP_WIRE_ERROR, GP_WIRE_ERROR_INVALID, reason);
  return NULL;
}

static GpProfile *
decode_message (GpDecoder *self, const Graphprofile__PipelineProfile *message,
    GError **error)
{
  g_autofree gchar *key =
      g_strconcat (message->pipeline, "\n", message->emitter, NULL);
  const KnownGraph *known = g_hash_table_lookup (self->graphs, key);
  gboolean is_known =
      !message->graph && known && known->id == message->graph_id;
  g_autoptr (GpProfile) own = is_known ? NULL : gp_unpack_description (message);

  if (!is_known && !own)
    return fail (error, "a profile needs a graph from one that is missing");

  GpProfile *profile =
      gp_unpack_profile (message, is_known ? known->description : own);

  if (message->final) {
    g_hash_table_remove (self->graphs, key);
  } else if (message->graph) {
    KnownGraph *graph = g_new (KnownGraph, 1);

    *graph = (KnownGraph){ message->graph_id, g_steal_pointer (&own) };
    g_hash_table_insert (self->graphs, g_steal_pointer (&key), graph);
  }
  return profile ? profile : fail (error, "a profile has impossible figures");
}

GpProfile *
gp_decoder_decode_record (
    GpDecoder *self, const guint8 *data, gsize size, GError **error)
{
  g_auto (GpArena) arena = { 0 };
  guint64 version;

  if (!gp_record_check_version (
          data, size, FIELD_FORMAT_VERSION, &version, error))
    return NULL;

  const Graphprofile__PipelineProfile *message = gp_arena_unpack (
      &arena, &graphprofile__pipeline_profile__descriptor, data, size);

  if (!message || version == 0 || !message->pipeline)
    return fail (error, "a profile is damaged");
  return decode_message (self, message, error);
}

GpProfile *
gp_decoder_decode (
    GpDecoder *self, const guint8 *data, gsize size, GError **error)
{
  GpCursor cursor = gp_cursor_over (data, size);

  while (gp_cursor_next (&cursor)) {
    if (cursor.tag == GP_BYTES_TAG (GP_FIELD_GST))
      return gp_decoder_decode_record (
          self, gp_cursor_enter (&cursor).at, cursor.value, error);
  }
  return fail (error, "not a whole GraphProfile message of " PACKAGE);
}
