/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/mediapipe/log.h"

#include <string.h>

#include "report/mediapipe/calls.h"
#include "report/mediapipe/drawing.h"
#include "wire/cursor.h"

enum {
  CONFIG_FIELD_NODE = 1
};

enum {
  NODE_FIELD_NAME = 1,
  NODE_FIELD_CALCULATOR = 2,
  NODE_FIELD_INPUT = 3,
  NODE_FIELD_OUTPUT = 4,
};

struct _GpMediapipeLog {
  GpLogTotals totals;
  /* GpCalculator * by name. */
  GTree *calculators;
  /* Of the file being read, or NULL. */
  GpCalls *calls;
  gboolean damaged;
};

static gint
compare_names (gconstpointer a, gconstpointer b, gpointer unused)
{
  return strcmp (a, b);
}

GpMediapipeLog *
gp_mediapipe_log_new (void)
{
  GpMediapipeLog *self = g_new0 (GpMediapipeLog, 1);

  self->totals.first_start_us = G_MAXINT64;
  self->totals.last_finish_us = G_MININT64;
  self->calculators = g_tree_new_full (
      compare_names, NULL, NULL, (GDestroyNotify) gp_calculator_free);
  return self;
}

void
gp_mediapipe_log_free (GpMediapipeLog *self)
{
  g_clear_pointer (&self->calls, gp_calls_free);
  g_tree_unref (self->calculators);
  g_free (self);
}

static GpCalculator *
find_calculator (const gchar *name, gpointer user_data)
{
  GpMediapipeLog *self = user_data;
  GpCalculator *calculator = g_tree_lookup (self->calculators, name);

  if (!calculator) {
    calculator = gp_calculator_new (name, &self->totals);
    g_tree_insert (self->calculators, calculator->name, calculator);
  }
  return calculator;
}

/* The config has "name", "TAG:name" or "TAG:index:name". */
static void
declare_stream (GHashTable *streams, const GpCursor *field)
{
  g_autofree gchar *entry = gp_cursor_text (field);
  const gchar *colon = strrchr (entry, ':');

  gp_calculator_count_packets (streams, colon ? colon + 1 : entry, 0);
}

static gboolean
add_node (GpMediapipeLog *self, GpCursor cursor)
{
  g_autofree gchar *name = gp_cursor_find_text (cursor, NODE_FIELD_NAME);
  g_autofree gchar *type = gp_cursor_find_text (cursor, NODE_FIELD_CALCULATOR);
  const gchar *key = name && *name ? name : type;
  GpCalculator *calculator = find_calculator (key ? key : "", self);

  if (!calculator->type)
    calculator->type = g_steal_pointer (&type);

  while (gp_cursor_next (&cursor)) {
    if (cursor.tag == GP_BYTES_TAG (NODE_FIELD_INPUT))
      declare_stream (calculator->inputs, &cursor);
    else if (cursor.tag == GP_BYTES_TAG (NODE_FIELD_OUTPUT))
      declare_stream (calculator->outputs, &cursor);
  }
  return !cursor.damaged;
}

static gboolean
add_config (GpMediapipeLog *self, const guint8 *data, gsize size)
{
  GpCursor cursor = gp_cursor_over (data, size);

  while (gp_cursor_next (&cursor)) {
    if (cursor.tag == GP_BYTES_TAG (CONFIG_FIELD_NODE))
      cursor.damaged = !add_node (self, gp_cursor_enter (&cursor));
  }
  return !cursor.damaged;
}

void
gp_mediapipe_log_add (GpMediapipeLog *self, const GpRecord *record)
{
  if (!self->calls)
    self->calls = gp_calls_new (&self->totals);

  if (record->field == GP_FIELD_GRAPH_TRACE)
    self->damaged |=
        !gp_calls_add_trace (self->calls, record->data, record->size);
  else if (record->field == GP_FIELD_CONFIG)
    self->damaged |= !add_config (self, record->data, record->size);
}

const gchar *
gp_mediapipe_log_end_file (GpMediapipeLog *self)
{
  if (!self->calls)
    return NULL;

  GpCallCounts counts = gp_calls_settle (self->calls, find_calculator, self);
  gboolean damaged = self->damaged;

  g_clear_pointer (&self->calls, gp_calls_free);
  self->damaged = FALSE;
  if (damaged)
    return "the file is damaged, and some of it is left out";
  if (counts.all == 0)
    return "this MediaPipe log has no PROCESS events; its profiler_config "
           "needs trace_enabled";
  if (counts.unnamed == counts.all)
    return "this MediaPipe log does not name its calculators";
  return NULL;
}

static gboolean
collect_named (gpointer name, gpointer calculator, gpointer list)
{
  if (*(const gchar *) name)
    g_ptr_array_add (list, calculator);
  return FALSE;
}

static GPtrArray *
list_named (const GpMediapipeLog *self)
{
  GPtrArray *list = g_ptr_array_new ();

  g_tree_foreach (self->calculators, collect_named, list);
  return list;
}

GpTable *
gp_mediapipe_log_get_table (
    const GpMediapipeLog *self, const gchar *patterns, GString *complaints)
{
  g_autoptr (GPtrArray) named = list_named (self);
  GpTable *table = gp_table_new (&gp_calculator_columns, patterns, complaints);

  for (guint i = 0; i < named->len; i++) {
    const GpCalculator *calculator = g_ptr_array_index (named, i);
    GpRow row = { &gp_calculator_columns, calculator->name, calculator, self };

    if (g_hash_table_size (calculator->threads) > 0)
      gp_rows_add (table->rows, row, NULL);
  }
  return table;
}

GpProfile *
gp_mediapipe_log_to_profile (const GpMediapipeLog *self)
{
  g_autoptr (GPtrArray) named = list_named (self);

  return gp_calculators_to_profile (named, &self->totals);
}
