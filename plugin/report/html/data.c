/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Figures are worked out and spelt here, as for every other view. The scripts
 * only arrange them. */

#include "report/html/data.h"

#include "base/notice.h"
#include "report/html/history.h"
#include "report/html/slowest-path.h"
#include "report/verdict/verdict.h"

#include <json-glib/json-glib.h>
#include <math.h>

#define MAX_BARS 40

static const gchar *const first_element_columns[] = { "calculator", "factory",
  "fps", "counter", "completed", "dropped", "time_mean", "time_percent",
  "cpu_percent", "blocked_percent", "latency_mean", "latency_p95",
  "input_latency_mean", "queue_mean", "queue_limit", NULL };
static const gchar *const first_span_columns[] = { "name", "fps", "rate_unit",
  "frames", "incomplete", "latency_mean", "fast_peak", "slow_peak",
  "latency_p95", "latency_max", "in_flight_mean", "in_flight_max",
  "busy_percent", "gap_mean", NULL };

static JsonObject *
add_object (JsonArray *array)
{
  JsonObject *object = json_object_new ();

  json_array_add_object_element (array, object);
  return object;
}

static JsonObject *
set_object (JsonObject *object, const gchar *key)
{
  JsonObject *member = json_object_new ();

  json_object_set_object_member (object, key, member);
  return member;
}

static JsonArray *
set_array (JsonObject *parent, const gchar *key)
{
  JsonArray *array = json_array_new ();

  json_object_set_array_member (parent, key, array);
  return array;
}

static void
set_text (JsonObject *object, const gchar *key, const gchar *text)
{
  g_autofree gchar *printable = gp_printable (text);

  json_object_set_string_member (object, key, printable);
}

/* Lists of numbers travel as little-endian floats in base64, which is a quarter
 * the size of JSON's numbers and can hold NAN. */
static void
put_float (GByteArray *floats, gdouble number)
{
  union {
    gfloat number;
    guint32 bits;
  } value = { (gfloat) number };

  value.bits = GUINT32_TO_LE (value.bits);
  g_byte_array_append (floats, (const guint8 *) &value, sizeof value);
}

static void
set_floats (JsonObject *object, const gchar *key, const GByteArray *floats)
{
  g_autofree gchar *text = g_base64_encode (floats->data, floats->len);

  json_object_set_string_member (object, key, text);
}

static void
set_cells (JsonObject *object, const GpRow *row)
{
  JsonArray *texts = set_array (object, "texts");
  g_autoptr (GByteArray) numbers = g_byte_array_new ();

  for (guint i = 0; i < row->set->count; i++) {
    const GpColumn *column = &row->set->columns[i];
    g_auto (GpValue) value = gp_column_get (column, row);
    g_autofree gchar *text = value.type == GP_VALUE_TEXT
        ? gp_printable (value.text)
        : g_strdup (gp_value_readable (&value, column->unit).text);

    json_array_add_string_element (texts, text);
    put_float (numbers, gp_value_number (&value));
  }
  set_floats (object, "numbers", numbers);
}

/* Three numbers a bar: from and to, in microseconds, and the count. */
static void
set_histogram (JsonObject *object, const GpDistribution *distribution)
{
  if (distribution->n_buckets == 0)
    return;

  g_autoptr (GByteArray) bars = g_byte_array_new ();
  const GpBucket *bucket = distribution->buckets;
  const GpBucket *end = bucket + distribution->n_buckets;
  guint step = (guint) (end[-1].bucket - bucket->bucket) / MAX_BARS + 1;

  for (guint from = bucket->bucket; bucket < end; from += step) {
    gdouble count = 0;

    for (; bucket < end && bucket->bucket < from + step; bucket++)
      count += (gdouble) bucket->count;
    put_float (bars, (gdouble) gp_bucket_start (from) / 1000);
    put_float (bars,
        (gdouble) gp_bucket_start (MIN (from + step, GP_N_BUCKETS)) / 1000);
    put_float (bars, count);
  }
  set_floats (object, "histogram", bars);
}

/* Three numbers a slot: mean, lowest and highest. */
static void
set_series (JsonObject *object, const GpCourse *course, const GpRow *row)
{
  JsonObject *series = set_object (object, "series");

  for (guint figure = 0; course && figure < GP_N_FIGURES; figure++) {
    const GArray *points = gp_course_points (course, row, figure);
    g_autoptr (GByteArray) floats = g_byte_array_new ();

    for (guint i = 0; points && i < points->len; i++) {
      const GpPoint *point = &g_array_index (points, GpPoint, i);

      put_float (floats, point->total / point->weight);
      put_float (floats, point->min);
      put_float (floats, point->max);
    }
    if (points)
      set_floats (series, gp_figures[figure].of_element, floats);
  }
}

static JsonObject *
add_row (JsonArray *array, const GpRow *row, const GpCourse *course)
{
  JsonObject *object = add_object (array);

  set_cells (object, row);
  set_series (object, course, row);
  return object;
}

/* A part's row has only some of the columns of its whole, so its cells go by
 * name. */
static void
add_parts (JsonArray *parts, const gchar *relation, const GArray *rows)
{
  for (guint i = 0; i < rows->len; i++) {
    const GpRow *row = &g_array_index (rows, GpRow, i);
    JsonObject *object = add_object (parts);
    g_autofree gchar *name = g_strjoin (" ", relation, row->name, NULL);

    for (guint j = 1; j < row->set->count; j++) {
      const GpColumn *column = &row->set->columns[j];

      if (column->type != GP_VALUE_TEXT)
        set_text (
            object, column->name, gp_row_readable (row, column->name).text);
    }
    set_text (object, "name", name);
  }
}

static void
set_elements (JsonObject *object, const GpGraph *graph, const GArray *rows,
    const GpCourse *course)
{
  JsonArray *array = set_array (object, "elements");

  for (guint i = 0; i < rows->len; i++) {
    const GpRow *row = &g_array_index (rows, GpRow, i);
    const GpElement *element = row->item;
    gboolean is_sink = (element->flags & GP_ELEMENT_SINK) != 0;
    JsonObject *member = add_row (array, row, course);
    g_autoptr (GArray) sources = gp_sink_origin_rows (graph, element);

    json_object_set_boolean_member (member, "sink", is_sink);
    set_histogram (
        member, is_sink ? &element->input_latency : &element->latency);
    if (sources->len > 1)
      add_parts (set_array (member, "parts"), "from", sources);
  }
}

static void
set_spans (JsonObject *object, const GpGraph *graph, const GArray *rows,
    const GpCourse *course)
{
  JsonArray *array = set_array (object, "spans");

  for (guint i = 0; i < rows->len; i++) {
    const GpRow *row = &g_array_index (rows, GpRow, i);
    const GpSpan *span = row->item;
    JsonObject *member = add_row (array, row, course);
    JsonArray *parts = set_array (member, "parts");
    g_autoptr (GArray) ends = gp_span_end_rows (span);
    g_autoptr (GArray) sources = gp_span_origin_rows (graph, span);

    set_histogram (member, &span->latency);
    if (ends->len > 1)
      add_parts (parts, "to", ends);
    if (sources->len > 1 || span->batches)
      add_parts (parts, "from", sources);
  }
}

static void
set_latency (JsonObject *object, gdouble latency_ns)
{
  json_object_set_double_member (object, "latency", latency_ns / 1000);
  set_text (object, "text", gp_readable_ns (latency_ns).text);
}

static void
set_path (JsonObject *object, const GpGraph *graph, const GArray *rows)
{
  g_autoptr (GpPath) path = gp_path_new_slowest (graph, rows);

  if (!path || path->steps->len == 0)
    return;

  JsonObject *member = set_object (object, "path");
  JsonArray *steps = set_array (member, "steps");

  if (gp_element_is_listed (path->source))
    set_text (member, "source", gp_graph_name (graph, path->source));
  set_text (member, "sink", gp_graph_name (graph, path->sink));
  set_latency (member, path->latency_ns);
  for (guint i = 0; i < path->steps->len; i++) {
    const GpStep *step = &g_array_index (path->steps, GpStep, i);
    JsonObject *entry = add_object (steps);

    set_text (entry, "name", gp_graph_name (graph, step->element));
    set_latency (entry, step->latency_ns);
  }
}

static void
set_slots (JsonObject *object, const GpCourse *course)
{
  JsonArray *array = set_array (object, "slots");

  if (!course)
    return;

  json_object_set_double_member (object, "skipped", course->skipped_us);
  json_object_set_int_member (object, "perSlot", course->profiles_per_slot);
  for (guint i = 0; i < course->slots->len; i++) {
    const GpSlot *slot = &g_array_index (course->slots, GpSlot, i);
    JsonObject *member = add_object (array);

    json_object_set_int_member (member, "start", slot->start_time_us);
    json_object_set_double_member (member, "duration", slot->duration_us);
    json_object_set_boolean_member (member, "stalled", slot->stalled);
  }
}

static void
set_verdict (JsonObject *object, const GpVerdict *verdict)
{
  JsonObject *member = set_object (object, "verdict");

  set_text (member, "kind", gp_verdict_kind_name (verdict->kind));
  set_text (member, "text", verdict->text);
  if (verdict->element && gp_verdict_blames (verdict, verdict->element))
    set_text (
        member, "cause", gp_graph_name (verdict->graph, verdict->element));
}

static JsonObject *
add_pipeline (
    JsonArray *array, const GpProfile *profile, const GpCourse *course)
{
  JsonObject *object = add_object (array);
  g_autoptr (GpVerdict) verdict = gp_verdict_new (profile);
  const GpGraph *graph = verdict->graph;
  g_autoptr (GArray) elements = gp_element_rows_in (profile, graph);
  g_autoptr (GArray) spans = gp_span_rows (profile);

  set_text (object, "name", profile->pipeline);
  set_text (
      object, "duration", gp_readable_ns ((gdouble) profile->running_ns).text);
  json_object_set_int_member (object, "start", profile->start_time_us);
  set_verdict (object, verdict);
  set_slots (object, course);
  set_elements (object, graph, elements, course);
  set_spans (object, graph, spans, course);
  set_path (object, graph, elements);
  return object;
}

/* A MediaPipe log has its own columns here too. */
static void
replace_elements (JsonObject *pipeline, const GpTable *calculators)
{
  JsonArray *array = set_array (pipeline, "elements");

  for (guint i = 0; i < calculators->rows->len; i++)
    add_row (array, &g_array_index (calculators->rows, GpRow, i), NULL);
}

static void
add_columns (JsonArray *array, const GpColumnSet *set,
    const gchar *const *first, const GpTable *chosen)
{
  for (guint i = 0; i < set->count; i++) {
    const GpColumn *column = &set->columns[i];
    JsonObject *object = add_object (array);

    set_text (object, "name", column->name);
    set_text (object, "meaning", column->meaning);
    json_object_set_boolean_member (
        object, "text", column->type == GP_VALUE_TEXT);
    json_object_set_boolean_member (object, "first",
        chosen && chosen->set == set
            ? g_ptr_array_find (chosen->columns, column, NULL)
            : g_strv_contains (first, column->name));
  }
}

static void
add_figures (JsonArray *array)
{
  for (guint i = 0; i < GP_N_FIGURES; i++) {
    JsonObject *object = add_object (array);
    const GpColumn *column =
        gp_column_find (&gp_element_columns, gp_figures[i].of_element);

    set_text (object, "title", gp_figures[i].title);
    set_text (object, "column", column->name);
    set_text (object, "unit", gp_unit_name (column->unit));
  }
}

gchar *
gp_page_data (const GpReport *report, const gchar *no_graph)
{
  g_autoptr (JsonObject) document = json_object_new ();
  g_autoptr (JsonNode) root =
      json_node_init_object (json_node_alloc (), document);
  g_autoptr (GpTable) chosen = report->selection.patterns || report->mediapipe
      ? gp_report_get_table (report, NULL)
      : NULL;
  JsonArray *pipelines = set_array (document, "pipelines");

  for (guint i = 0; i < report->totals->len; i++) {
    const GpProfile *profile = g_ptr_array_index (report->totals, i);
    JsonObject *pipeline = add_pipeline (
        pipelines, profile, gp_history_find (report->state, profile->pipeline));

    if (report->mediapipe)
      replace_elements (pipeline, chosen);
  }
  add_columns (set_array (document, "elementColumns"),
      report->mediapipe ? chosen->set : &gp_element_columns,
      first_element_columns, chosen);
  add_columns (set_array (document, "spanColumns"), &gp_span_columns,
      first_span_columns, chosen);
  add_figures (set_array (document, "figures"));
  if (no_graph)
    set_text (document, "noGraph", no_graph);
  return json_to_string (root, FALSE);
}
