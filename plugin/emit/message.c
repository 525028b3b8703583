/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/message.h"

#include "report/columns.h"

/* The main columns of a set, with their names looked up once a message rather
 * than once a row. */
typedef struct {
  const GpColumn *column;
  GQuark name;
} Field;

static GArray *
main_fields (const GpColumnSet *set)
{
  GArray *fields = g_array_new (FALSE, FALSE, sizeof (Field));

  for (guint i = 0; i < set->count; i++) {
    const GpColumn *column = &set->columns[i];

    if (column->main) {
      Field field = { column, g_quark_from_static_string (column->name) };

      g_array_append_val (fields, field);
    }
  }
  return fields;
}

/* A structure refuses text that is not UTF-8, and names can be anything. */
static void
init_text (GValue *value, const gchar *text)
{
  g_value_take_string (g_value_init (value, G_TYPE_STRING),
      g_str_is_ascii (text) ? g_strdup (text) : g_utf8_make_valid (text, -1));
}

static void
set_text (GstStructure *structure, const gchar *field, const gchar *text)
{
  GValue value = G_VALUE_INIT;

  init_text (&value, text);
  gst_structure_take_value (structure, field, &value);
}

static void
set_figure (GstStructure *structure, const Field *field, const GpRow *row)
{
  g_auto (GpValue) figure = gp_column_get (field->column, row);
  GValue value = G_VALUE_INIT;

  switch (figure.type) {
    case GP_VALUE_ABSENT:
      return;
    case GP_VALUE_TEXT:
      init_text (&value, figure.text);
      break;
    case GP_VALUE_COUNT:
      g_value_set_uint64 (g_value_init (&value, G_TYPE_UINT64), figure.count);
      break;
    case GP_VALUE_REAL:
      g_value_set_double (g_value_init (&value, G_TYPE_DOUBLE), figure.real);
      break;
  }
  gst_structure_id_take_value (structure, field->name, &value);
}

static void
take_structure (GValue *value, GstStructure *structure)
{
  g_value_take_boxed (g_value_init (value, GST_TYPE_STRUCTURE), structure);
}

static void
set_rows (GstStructure *structure, const gchar *field, const gchar *row_name,
    const GpColumnSet *set, const GArray *rows)
{
  g_autoptr (GArray) fields = main_fields (set);
  GValue array = G_VALUE_INIT;

  gst_value_array_init (&array, rows->len);
  for (guint i = 0; i < rows->len; i++) {
    GstStructure *figures = gst_structure_new_empty (row_name);
    GValue item = G_VALUE_INIT;

    for (guint j = 0; j < fields->len; j++)
      set_figure (figures, &g_array_index (fields, Field, j),
          &g_array_index (rows, GpRow, i));
    take_structure (&item, figures);
    gst_value_array_append_and_take_value (&array, &item);
  }
  gst_structure_take_value (structure, field, &array);
}

static void
set_verdict (GstStructure *structure, const GpVerdict *verdict)
{
  GstStructure *fields = gst_structure_new_empty ("verdict");
  GValue value = G_VALUE_INIT;

  set_text (fields, "kind", gp_verdict_kind_name (verdict->kind));
  if (verdict->element)
    set_text (
        fields, "element", gp_graph_name (verdict->graph, verdict->element));
  set_text (fields, "text", verdict->text);
  take_structure (&value, fields);
  gst_structure_take_value (structure, "verdict", &value);
}

GstStructure *
gp_message_structure_new (GpParcel *parcel, guint64 sequence, GBytes *encoded)
{
  const GpProfile *profile = parcel->profile;
  GstStructure *structure = gst_structure_new_empty ("GraphProfile");
  const GpVerdict *verdict = gp_parcel_get_verdict (parcel);
  g_autoptr (GArray) elements = gp_element_rows_in (profile, verdict->graph);
  g_autoptr (GArray) spans = gp_span_rows (profile);

  set_text (structure, "pipeline", profile->pipeline);
  set_text (structure, "emitter", profile->emitter);
  gst_structure_set (structure, "sequence", G_TYPE_UINT64, sequence, "final",
      G_TYPE_BOOLEAN, profile->final, NULL);
  set_verdict (structure, verdict);
  set_rows (structure, "elements", "element", &gp_element_columns, elements);
  set_rows (structure, "spans", "span", &gp_span_columns, spans);
  gst_structure_set (structure, "profile", G_TYPE_BYTES, encoded, NULL);
  return structure;
}
