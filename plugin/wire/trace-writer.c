/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/trace-writer.h"

#include "wire/trace-call.h"
#include "wire/trace-fields.h"

/* Outputs that one thread's open calls may have between them. */
#define MAX_OPEN_OUTPUTS 65536
/* Beyond this, threads that have gone quiet are taken to have ended. */
#define MAX_QUIET_THREADS 1024
/* A bound on a message of three numbers, with its tag and length. */
#define SMALL_MESSAGE_BYTES 64

typedef struct {
  /* GpTraceEvent *: the outputs of calls that have not ended, oldest first.
   * They lie in the profile being written, or else in @kept. */
  const GpTraceEvent **outputs;
  guint n_outputs;
  guint capacity;
  GpTraceEvent *kept;
  /* Of the calls since the last turn. */
  guint64 first_call_ns;
  gboolean active;
} Thread;

struct _GpTraceWriter {
  /* Thread * by id. */
  GHashTable *threads;

  /* The rest holds while a profile is being written. */
  guint64 epoch_ns;
  GpTraceIds ids;
  GpScribe records;
  GpScribe timeline;
  guint64 left_out;
};

static void
thread_free (gpointer data)
{
  Thread *thread = data;

  g_free (thread->outputs);
  g_free (thread->kept);
  g_free (thread);
}

GpTraceWriter *
gp_trace_writer_new (void)
{
  GpTraceWriter *self = g_new0 (GpTraceWriter, 1);

  self->threads = g_hash_table_new_full (NULL, NULL, NULL, thread_free);
  return self;
}

void
gp_trace_writer_free (GpTraceWriter *self)
{
  g_hash_table_unref (self->threads);
  g_free (self);
}

static Thread *
find_thread (GpTraceWriter *self, guint32 id)
{
  Thread *thread = g_hash_table_lookup (self->threads, GUINT_TO_POINTER (id));

  if (!thread) {
    thread = g_new0 (Thread, 1);
    thread->first_call_ns = G_MAXUINT64;
    g_hash_table_insert (self->threads, GUINT_TO_POINTER (id), thread);
  }
  thread->active = TRUE;
  return thread;
}

/* The call in which tracing was switched on began before the epoch. */
static inline guint64
since_epoch (const GpTraceWriter *self, guint64 time_ns)
{
  return MAX (time_ns, self->epoch_ns) - self->epoch_ns;
}

/* Returns NULL for an element that has no node. One that is hidden is no loss,
 * unlike one that left the pipeline before its last events were taken. */
static inline GpTraceId *
find_node (GpTraceWriter *self, const GpTraceEvent *event)
{
  GpTraceId *node = gp_trace_ids_find (&self->ids, event->element);

  self->left_out += node->key == 0;
  return node->named ? node : NULL;
}

static inline void
add_output (GpTraceWriter *self, Thread *thread, const GpTraceEvent *event)
{
  if (G_UNLIKELY (thread->n_outputs == MAX_OPEN_OUTPUTS)) {
    self->left_out += thread->n_outputs;
    thread->n_outputs = 0;
  }
  if (G_UNLIKELY (thread->n_outputs == thread->capacity)) {
    thread->capacity = MAX (16, 2 * thread->capacity);
    thread->outputs =
        g_renew (const GpTraceEvent *, thread->outputs, thread->capacity);
  }
  thread->outputs[thread->n_outputs] = event;
  thread->n_outputs += event->output.packets.count > 0;
}

/* The output that made the call has the time of its start. */
static inline gboolean
is_inside (const GpTraceEvent *output, const GpTraceEvent *call)
{
  return output->start_ns > call->start_ns ||
      (output->start_ns == call->start_ns && output->element == call->element);
}

/* Those of other elements were pushed outside any call, as at an event. */
static inline void
take_outputs (Thread *thread, GpTraceCall *call)
{
  const GpTraceEvent *event = call->event;
  guint end = thread->n_outputs;

  while (thread->n_outputs > 0 &&
      is_inside (thread->outputs[thread->n_outputs - 1], event))
    thread->n_outputs--;

  for (guint i = thread->n_outputs; i < end; i++) {
    if (thread->outputs[i]->element == event->element)
      thread->outputs[thread->n_outputs + call->n_outputs++] =
          thread->outputs[i];
  }
  if (call->n_outputs > 0)
    call->outputs = thread->outputs + thread->n_outputs;
}

/* A turn begins with its wait for input or for the clock. That is left out, but
 * no call made in the turn may stick out of it. */
static guint64
find_start_of_work (const Thread *thread, const GpTraceCall *turn)
{
  const GpTraceEvent *event = turn->event;
  guint64 pushed_ns =
      turn->n_outputs > 0 ? turn->outputs[0]->start_ns : event->call.end_ns;
  guint64 start_ns = pushed_ns - MIN (event->call.own_ns, pushed_ns);

  return MAX (event->start_ns, MIN (start_ns, thread->first_call_ns));
}

static inline void
write_call (GpTraceWriter *self, Thread *thread, const GpTraceEvent *event)
{
  GpTraceCall call = { event, find_node (self, event) };
  guint64 start_ns = event->start_ns;

  take_outputs (thread, &call);
  if (event->kind == GP_TRACE_TURN) {
    start_ns = find_start_of_work (thread, &call);
    thread->first_call_ns = G_MAXUINT64;
  } else {
    thread->first_call_ns = MIN (thread->first_call_ns, start_ns);
  }

  call.start_ns = since_epoch (self, start_ns);
  call.end_ns = since_epoch (self, MAX (event->call.end_ns, start_ns));
  if (call.node)
    gp_trace_call_write (&call, &self->ids, &self->records);
}

static void
write_samples (GpTraceWriter *self, const GpTraceEvent *event)
{
  GpTraceCall call = { event, find_node (self, event),
    since_epoch (self, event->start_ns) };

  if (call.node)
    gp_trace_call_write (&call, &self->ids, &self->records);
}

static void
write_level (GpTraceWriter *self, const GpTraceEvent *event)
{
  const GpTraceId *node = find_node (self, event);

  if (!node)
    return;

  guint8 *at = gp_scribe_reserve (&self->timeline, SMALL_MESSAGE_BYTES);
  guint8 *start = at = gp_open_message (at, GP_TIMELINE_FIELD_LEVEL);

  at = gp_put_number (at, GP_LEVEL_FIELD_NODE, node->id);
  at = gp_put_number (
      at, GP_LEVEL_FIELD_TIME, since_epoch (self, event->start_ns));
  at = gp_put_number (at, GP_LEVEL_FIELD_BUFFERS, event->level.buffers);
  gp_scribe_commit (&self->timeline, gp_close_message (start, at));
}

static void
write_span_frame (GpTraceWriter *self, const GpTraceEvent *event)
{
  gsize length = strlen (event->span_frame.name);
  guint64 start_ns = since_epoch (self, event->start_ns);
  guint8 *at =
      gp_scribe_reserve (&self->timeline, SMALL_MESSAGE_BYTES + length);
  guint8 *start = at = gp_open_message (at, GP_TIMELINE_FIELD_SPAN_FRAME);

  at = gp_put_bytes (at, GP_FRAME_FIELD_NAME, event->span_frame.name, length);
  at = gp_put_number (at, GP_FRAME_FIELD_START, start_ns);
  at = gp_put_number (at, GP_FRAME_FIELD_DURATION,
      since_epoch (self, event->span_frame.end_ns) - start_ns);
  gp_scribe_commit (&self->timeline, gp_close_message (start, at));
}

static void
write_run (GpTraceWriter *self, GBytes *run)
{
  const GpTraceEvent *event = g_bytes_get_data (run, NULL);
  const GpTraceEvent *end = event + g_bytes_get_size (run) / sizeof *event;
  Thread *thread = find_thread (self, event->thread);

  for (; event < end; event++) {
    if (event->kind == GP_TRACE_OUTPUT)
      add_output (self, thread, event);
    else if (event->kind == GP_TRACE_LEVEL)
      write_level (self, event);
    else if (event->kind == GP_TRACE_SPAN_FRAME)
      write_span_frame (self, event);
    else if (event->kind == GP_TRACE_SAMPLES)
      write_samples (self, event);
    else
      write_call (self, thread, event);
  }
}

static void
keep_outputs (Thread *thread)
{
  GpTraceEvent *before = thread->kept;

  thread->kept = g_new (GpTraceEvent, thread->n_outputs);
  for (guint i = 0; i < thread->n_outputs; i++) {
    thread->kept[i] = *thread->outputs[i];
    thread->outputs[i] = &thread->kept[i];
  }
  g_free (before);
}

static void
leave_threads (GpTraceWriter *self)
{
  gboolean crowded = g_hash_table_size (self->threads) > MAX_QUIET_THREADS;
  GHashTableIter iter;
  gpointer value;

  g_hash_table_iter_init (&iter, self->threads);
  while (g_hash_table_iter_next (&iter, NULL, &value)) {
    Thread *thread = value;

    if (thread->active) {
      keep_outputs (thread);
      thread->active = FALSE;
    } else if (crowded) {
      g_hash_table_iter_remove (&iter);
    }
  }
}

static void
write_header (GpScribe *scribe, const GpTraceNames *names)
{
  guint8 *at = gp_scribe_reserve (scribe, SMALL_MESSAGE_BYTES);

  at = gp_put_number (at, GP_TRACE_FIELD_BASE_TIME, gp_trace_epoch ()->unix_us);
  at = gp_put_number (at, GP_TRACE_FIELD_BASE_TIMESTAMP, 0);
  gp_scribe_commit (scribe, at);
  if (names->with_nodes)
    gp_scribe_texts (
        scribe, GP_TRACE_FIELD_NODE_NAME, names->numbering->node_names);
  gp_scribe_texts (
      scribe, GP_TRACE_FIELD_STREAM_NAME, names->numbering->stream_names);
}

guint64
gp_trace_writer_write (GpTraceWriter *self, const GpProfile *profile,
    const GpTraceNames *names, GByteArray *out)
{
  g_autoptr (GByteArray) timeline = g_byte_array_new ();

  self->epoch_ns = gp_trace_epoch ()->now_ns;
  self->ids = gp_trace_ids_make (profile, names->labels);
  self->records = (GpScribe){ out, out->len };
  self->timeline = (GpScribe){ timeline };
  self->left_out = 0;

  gsize start = gp_scribe_open (&self->records, GP_FIELD_GRAPH_TRACE);

  write_header (&self->records, names);
  gp_scribe_text (
      &self->timeline, GP_TIMELINE_FIELD_PIPELINE, profile->pipeline);
  for (guint i = 0; i < profile->trace->len; i++)
    write_run (self, g_ptr_array_index (profile->trace, i));
  gp_scribe_bytes (
      &self->records, GP_FIELD_GST, timeline->data, self->timeline.used);
  gp_scribe_close (&self->records, start);
  g_byte_array_set_size (out, self->records.used);

  leave_threads (self);
  gp_trace_ids_clear (&self->ids);
  return self->left_out;
}
