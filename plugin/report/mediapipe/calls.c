/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/mediapipe/calls.h"

#include "report/mediapipe/packets.h"
#include "wire/trace-reader.h"

typedef struct {
  gint32 id;
  /* Stream ids to their counts of packets. */
  GHashTable *inputs;
  GHashTable *outputs;
  /* While settling: its calculator, and the last call, counted from 1, from
   * which the walk upstream came by. */
  GpCalculator *calculator;
  guint32 visitor;
} Node;

typedef struct {
  /* Its start, or else its finish. */
  gint64 time_us;
  union {
    /* With both times. */
    gint64 duration_us;
    /* With only a finish, to find the start by. */
    gint64 input_timestamp;
  };
  Node *node;
  gint32 thread;
  /* Its inputs end where the next call's begin. */
  guint32 first_input : 30;
  guint32 has_start : 1;
  guint32 has_finish : 1;
} Call;

typedef struct {
  gint64 timestamp;
  gint32 stream;
  /* Filled in when settling. */
  guint32 producer;
} Input;

struct _GpCalls {
  GpLogTotals *totals;
  gint64 base_time_us;
  /* By id. */
  GHashTable *node_names;
  GHashTable *stream_names;
  GHashTable *nodes;
  GArray *calls;
  GArray *inputs;
  GpPacketIndex *producers;
  /* Calls that have only a start. */
  GpPacketIndex *starts;
};

#define MAX_INPUTS ((1U << 30) - 1)

static void
node_free (gpointer data)
{
  Node *node = data;

  g_hash_table_unref (node->inputs);
  g_hash_table_unref (node->outputs);
  g_free (node);
}

GpCalls *
gp_calls_new (GpLogTotals *totals)
{
  GpCalls *self = g_new0 (GpCalls, 1);

  self->totals = totals;
  self->node_names = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->stream_names = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->nodes = g_hash_table_new_full (NULL, NULL, NULL, node_free);
  self->calls = g_array_new (FALSE, FALSE, sizeof (Call));
  self->inputs = g_array_new (FALSE, FALSE, sizeof (Input));
  self->producers = gp_packet_index_new ();
  self->starts = gp_packet_index_new ();
  return self;
}

void
gp_calls_free (GpCalls *self)
{
  g_hash_table_unref (self->node_names);
  g_hash_table_unref (self->stream_names);
  g_hash_table_unref (self->nodes);
  g_array_unref (self->calls);
  g_array_unref (self->inputs);
  gp_packet_index_free (self->producers);
  gp_packet_index_free (self->starts);
  g_free (self);
}

static void
on_node_name (guint node, const gchar *name, gpointer user_data)
{
  GpCalls *self = user_data;

  g_hash_table_insert (
      self->node_names, GUINT_TO_POINTER (node), g_strdup (name));
}

static void
on_stream_name (guint stream, const gchar *name, gpointer user_data)
{
  GpCalls *self = user_data;

  g_hash_table_insert (
      self->stream_names, GUINT_TO_POINTER (stream), g_strdup (name));
}

static void
on_header (const GpTraceHeader *header, gpointer user_data)
{
  ((GpCalls *) user_data)->base_time_us = header->base_time_us;
}

static Node *
node_of (GpCalls *self, gint32 id)
{
  Node *node = g_hash_table_lookup (self->nodes, GINT_TO_POINTER (id));

  if (!node) {
    node = g_new0 (Node, 1);
    node->id = id;
    node->inputs = g_hash_table_new_full (NULL, NULL, NULL, g_free);
    node->outputs = g_hash_table_new_full (NULL, NULL, NULL, g_free);
    g_hash_table_insert (self->nodes, GINT_TO_POINTER (id), node);
  }
  return node;
}

static void
count_packet (GHashTable *streams, gint32 stream)
{
  gsize *count = g_hash_table_lookup (streams, GINT_TO_POINTER (stream));

  if (!count) {
    count = g_new0 (gsize, 1);
    g_hash_table_insert (streams, GINT_TO_POINTER (stream), count);
  }
  ++*count;
}

static gint64
channel_of (const Call *call)
{
  return (gint64) ((guint64) call->node->id << 32 | (guint32) call->thread);
}

static void
add_packets (GpCalls *self, const GpTraceRecord *record, Node *node)
{
  for (guint i = 0; i < record->n_inputs && self->inputs->len < MAX_INPUTS;
       i++) {
    Input input = { record->inputs[i].timestamp, record->inputs[i].stream };

    g_array_append_val (self->inputs, input);
    count_packet (node->inputs, input.stream);
  }
  for (guint i = 0; i < record->n_outputs; i++) {
    const GpTracePacket *output = &record->outputs[i];

    gp_packet_index_add (
        self->producers, output->stream, output->timestamp, self->calls->len);
    count_packet (node->outputs, output->stream);
  }
}

static void
widen_totals (GpCalls *self, const GpTraceRecord *record)
{
  GpLogTotals *totals = self->totals;
  gint64 start_us = gp_wrapping_add (self->base_time_us, record->start_us);
  gint64 finish_us = gp_wrapping_add (self->base_time_us, record->finish_us);

  if (record->has_start)
    totals->first_start_us = MIN (totals->first_start_us, start_us);
  if (record->has_finish)
    totals->last_finish_us = MAX (totals->last_finish_us, finish_us);
}

static void
on_record (const GpTraceRecord *record, gpointer user_data)
{
  GpCalls *self = user_data;

  if (record->type != GP_EVENT_PROCESS)
    return;

  Call call = {
    .time_us = record->has_start ? record->start_us : record->finish_us,
    .input_timestamp = record->input_timestamp,
    .node = node_of (self, record->node),
    .thread = record->thread,
    .first_input = self->inputs->len,
    .has_start = record->has_start,
    .has_finish = record->has_finish,
  };

  if (call.has_start && call.has_finish)
    call.duration_us =
        gp_wrapping_subtract (record->finish_us, record->start_us);
  else if (call.has_start)
    gp_packet_index_add (self->starts, channel_of (&call),
        record->input_timestamp, self->calls->len);

  widen_totals (self, record);
  add_packets (self, record, call.node);
  g_array_append_val (self->calls, call);
}

gboolean
gp_calls_add_trace (GpCalls *self, const guint8 *data, gsize size)
{
  static const GpTraceVisitor visitor = {
    .node_name = on_node_name,
    .stream_name = on_stream_name,
    .header = on_header,
    .record = on_record,
  };

  return gp_trace_read (data, size, &visitor, self);
}

static const Call *
call_at (const GpCalls *self, guint32 index)
{
  return &g_array_index (self->calls, Call, index);
}

/* The inputs of one call that the walk has yet to follow. */
typedef struct {
  guint32 next;
  guint32 end;
} Branch;

static Branch
inputs_of (const GpCalls *self, guint32 index)
{
  return (Branch){ call_at (self, index)->first_input,
    index + 1 < self->calls->len ? call_at (self, index + 1)->first_input
                                 : self->inputs->len };
}

/* Walks upstream depth first, and past each node only once: that ends loops,
 * and is what MediaPipe does. So @stack needs a place for each node. */
static gint64
earliest_upstream_us (const GpCalls *self, guint32 index, Branch *stack)
{
  gint64 earliest_us = call_at (self, index)->time_us;
  Branch branch = inputs_of (self, index);
  guint depth = 0;

  call_at (self, index)->node->visitor = index + 1;
  while (branch.next < branch.end || depth > 0) {
    if (branch.next == branch.end)
      branch = stack[--depth];

    guint32 producer =
        g_array_index (self->inputs, Input, branch.next++).producer;
    if (producer == GP_NO_CALL)
      continue;

    const Call *call = call_at (self, producer);
    earliest_us = MIN (earliest_us, call->time_us);
    if (call->node->visitor == index + 1)
      continue;

    call->node->visitor = index + 1;
    if (branch.next < branch.end)
      stack[depth++] = branch;
    branch = inputs_of (self, producer);
  }
  return earliest_us;
}

static void
complete (GpCalls *self, const Call *call, gint64 time_us, gint64 latency_us)
{
  GpCalculator *calculator = call->node->calculator;

  gp_running_statistic_add (&calculator->time, (gdouble) time_us);
  gp_running_statistic_add (&calculator->input_latency, (gdouble) latency_us);
  self->totals->time_us += (gdouble) time_us;
}

static void
settle_call (GpCalls *self, guint32 index, Branch *stack)
{
  const Call *call = call_at (self, index);
  GpCalculator *calculator = call->node->calculator;

  g_hash_table_add (calculator->threads, GINT_TO_POINTER (call->thread));
  calculator->started += call->has_start;
  if (!call->has_finish)
    return;

  if (call->has_start) {
    complete (self, call, call->duration_us,
        gp_wrapping_subtract (
            call->time_us, earliest_upstream_us (self, index, stack)));
    return;
  }

  /* MediaPipe gives a call that was logged in two halves no latency. */
  guint32 start = gp_packet_index_find (
      self->starts, channel_of (call), call->input_timestamp);
  if (start != GP_NO_CALL)
    complete (self, call,
        gp_wrapping_subtract (call->time_us, call_at (self, start)->time_us),
        0);
}

static void
name_streams (const GpCalls *self, GHashTable *by_id, GHashTable *by_name)
{
  GHashTableIter iter;
  gpointer id, count;

  g_hash_table_iter_init (&iter, by_id);
  while (g_hash_table_iter_next (&iter, &id, &count)) {
    const gchar *name = g_hash_table_lookup (self->stream_names, id);

    if (name)
      gp_calculator_count_packets (by_name, name, *(const gsize *) count);
  }
}

static void
find_calculators (GpCalls *self, GpCalculatorFinder find, gpointer user_data)
{
  GHashTableIter iter;
  gpointer id, value;

  g_hash_table_iter_init (&iter, self->nodes);
  while (g_hash_table_iter_next (&iter, &id, &value)) {
    const gchar *name = g_hash_table_lookup (self->node_names, id);
    Node *node = value;

    node->calculator = find (name ? name : "", user_data);
    name_streams (self, node->inputs, node->calculator->inputs);
    name_streams (self, node->outputs, node->calculator->outputs);
  }
}

GpCallCounts
gp_calls_settle (GpCalls *self, GpCalculatorFinder find, gpointer user_data)
{
  Branch *stack = g_new0 (Branch, g_hash_table_size (self->nodes) + 1);
  GpCallCounts counts = { self->calls->len };

  find_calculators (self, find, user_data);
  for (guint i = 0; i < self->inputs->len; i++) {
    Input *input = &g_array_index (self->inputs, Input, i);

    input->producer =
        gp_packet_index_find (self->producers, input->stream, input->timestamp);
  }
  for (guint i = 0; i < self->calls->len; i++) {
    settle_call (self, i, stack);
    counts.unnamed += call_at (self, i)->node->calculator->name[0] == '\0';
  }
  g_free (stack);
  return counts;
}
