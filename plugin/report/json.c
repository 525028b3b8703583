/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/json.h"

#include "report/verdict/verdict.h"

#include <json-glib/json-glib.h>
#include <string.h>

typedef struct {
  const GpTable *chosen;
  const GpGraph *graph;
} Context;

/* Adds to the object of a row the arrays of its parts. */
typedef void (*AddParts) (
    JsonObject *object, const Context *context, const GpRow *row);

/* Takes @value. */
static void
set_value (JsonObject *object, const gchar *key, GpValue value)
{
  if (value.type == GP_VALUE_TEXT) {
    g_autofree gchar *valid = g_utf8_make_valid (value.text, -1);

    json_object_set_string_member (object, key, valid);
  } else if (value.type == GP_VALUE_COUNT && value.count <= G_MAXINT64) {
    json_object_set_int_member (object, key, (gint64) value.count);
  } else if (value.type != GP_VALUE_ABSENT) {
    json_object_set_double_member (object, key, gp_value_number (&value));
  }
  gp_value_clear (&value);
}

static JsonObject *
row_object (const GpTable *chosen, const GpRow *row)
{
  gboolean is_chosen = chosen && row->set == chosen->set;
  guint count = is_chosen ? chosen->columns->len : row->set->count;
  JsonObject *object = json_object_new ();

  for (guint i = 0; i < count; i++) {
    const GpColumn *column = is_chosen ? g_ptr_array_index (chosen->columns, i)
                                       : &row->set->columns[i];

    set_value (object, column->name, gp_column_get (column, row));
  }
  return object;
}

/* Takes @rows. */
static void
set_rows (JsonObject *object, const gchar *key, const Context *context,
    GArray *rows, AddParts add_parts)
{
  JsonArray *array = json_array_sized_new (rows->len);

  for (guint i = 0; i < rows->len; i++) {
    const GpRow *row = &g_array_index (rows, GpRow, i);
    JsonObject *member = row_object (context->chosen, row);

    if (add_parts)
      add_parts (member, context, row);
    json_array_add_object_element (array, member);
  }
  json_object_set_array_member (object, key, array);
  g_array_unref (rows);
}

static void
add_element_parts (JsonObject *object, const Context *context, const GpRow *row)
{
  const GpElement *element = row->item;

  set_rows (object, "pads", context, gp_pad_rows (element), NULL);
  if (element->flags & GP_ELEMENT_SINK)
    set_rows (object, "sources", context,
        gp_sink_origin_rows (context->graph, element), NULL);
}

static void
add_span_parts (JsonObject *object, const Context *context, const GpRow *row)
{
  set_rows (object, "ends", context, gp_span_end_rows (row->item), NULL);
  set_rows (object, "sources", context,
      gp_span_origin_rows (context->graph, row->item), NULL);
}

static JsonObject *
verdict_object (const GpVerdict *verdict)
{
  JsonObject *object = json_object_new ();

  set_value (
      object, "kind", gp_value_text (gp_verdict_kind_name (verdict->kind)));
  if (verdict->element)
    set_value (object, "element",
        gp_value_text (gp_graph_name (verdict->graph, verdict->element)));
  set_value (object, "text", gp_value_text (verdict->text));
  return object;
}

static JsonObject *
pipeline_object (const GpProfile *profile, const GpTable *chosen)
{
  g_autoptr (GpVerdict) verdict = gp_verdict_new (profile);
  const GpGraph *graph = verdict->graph;
  Context context = { chosen, graph };
  JsonObject *object = json_object_new ();

  set_value (object, "name", gp_value_text (profile->pipeline));
  json_object_set_object_member (object, "verdict", verdict_object (verdict));
  json_object_set_int_member (object, "start_time", profile->start_time_us);
  json_object_set_int_member (object, "end_time", profile->end_time_us);
  set_value (object, "duration", gp_value_count (profile->running_ns / 1000));
  if (profile->trace_dropped)
    set_value (
        object, "trace_dropped", gp_value_count (profile->trace_dropped));
  set_rows (object, "elements", &context, gp_element_rows_in (profile, graph),
      add_element_parts);
  set_rows (object, "spans", &context, gp_span_rows (profile), add_span_parts);
  return object;
}

/* json-glib leaves U+001F as it is, which is not JSON, and the C1 controls,
 * which terminals act on. They can only be inside strings. */
static GString *
escape_controls (const gchar *json)
{
  GString *out = g_string_new (NULL);

  for (const gchar *at = json; *at;) {
    gsize plain = strcspn (at, "\x1f\xc2");

    g_string_append_len (out, at, (gssize) plain);
    at += plain;
    if (!*at)
      break;

    gunichar character = g_utf8_get_char (at);

    if (g_unichar_iscntrl (character))
      g_string_append_printf (out, "\\u%04x", character);
    else
      g_string_append_unichar (out, character);
    at = g_utf8_next_char (at);
  }
  return out;
}

/* Takes @pipelines. */
static GString *
generate (JsonArray *pipelines, gboolean compact)
{
  g_autoptr (JsonObject) document = json_object_new ();
  g_autoptr (JsonNode) root = json_node_alloc ();

  json_object_set_array_member (document, "pipelines", pipelines);

  g_autofree gchar *json =
      json_to_string (json_node_init_object (root, document), !compact);
  return g_string_append_c (escape_controls (json), '\n');
}

GString *
gp_json_from_profiles (
    const GPtrArray *profiles, const GpTable *chosen, gboolean compact)
{
  JsonArray *pipelines = json_array_new ();

  for (guint i = 0; i < profiles->len; i++)
    json_array_add_object_element (
        pipelines, pipeline_object (g_ptr_array_index (profiles, i), chosen));
  return generate (pipelines, compact);
}

GString *
gp_json_from_table (const gchar *name, const GpTable *table, gboolean compact)
{
  Context context = { table };
  JsonArray *pipelines = json_array_new ();
  JsonObject *object = json_object_new ();

  set_value (object, "name", gp_value_text (name));
  set_rows (object, "elements", &context, g_array_ref (table->rows), NULL);
  set_rows (object, "spans", &context, gp_rows_new (), NULL);
  json_array_add_object_element (pipelines, object);
  return generate (pipelines, compact);
}

GVariant *
gp_json_profile_to_variant (const GpProfile *profile)
{
  g_autoptr (JsonObject) object = pipeline_object (profile, NULL);
  g_autoptr (JsonNode) root =
      json_node_init_object (json_node_alloc (), object);

  return g_variant_ref_sink (json_gvariant_deserialize (root, NULL, NULL));
}
