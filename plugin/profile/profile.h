/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A GraphProfile in memory: what one pipeline did over some time.
 *
 * Measuring makes these, the wire format carries them without loss, and every
 * view is a function of one. An interval and a whole run have the same shape,
 * since profiles merge. Fields are sums unless a comment says otherwise.
 *
 * All strings are GRefStrings, so that the description of the graph is cheap
 * to repeat in every profile. Elements refer to each other by path. A profile
 * belongs to one thread at a time. */

#pragma once

#include "profile/statistics.h"

/* Buffers passing one point. The rate is flow_buffers / flow_ns: the time runs
 * from one buffer to the next and leaves out start-up, pauses and seeks. */
typedef struct {
  guint64 buffers;
  guint64 bytes;
  guint64 flow_buffers;
  guint64 flow_bytes;
  guint64 flow_ns;
} GpFlow;

/* Where a thread's time went while it was in one element. For a sink pad that
 * is in the calls made through it; for a source pad, between the pushes of a
 * thread that starts in the element. The pads that share a thread account for
 * all of its time between them. A stretch counts in the profile it ends in. */
typedef struct {
  /* Own work, on or off the CPU, and the part of that on the CPU. */
  guint64 work_ns;
  guint64 cpu_ns;
  /* Waiting for room, or for the other inputs of a mixer or muxer. */
  guint64 blocked_ns;
  /* Waiting for the clock or for a live source's next buffer. */
  guint64 paced_ns;
  /* Waiting for input or, in an asynchronous element, for a result. */
  guint64 idle_ns;
  /* On the pad where a thread starts: how long the whole thread was ready to
   * run but had no core. It overlaps the times above. */
  guint64 starved_ns;
} GpThreadTime;

typedef enum {
  GP_PAD_SOURCE = 1 << 0,
  /* Its thread starts here: a source's, a queue's or a puller's pad. */
  GP_PAD_DRIVER = 1 << 1,
  GP_PAD_PULL_MODE = 1 << 2,
  /* Linked to a pad of the application's, one with no element. */
  GP_PAD_EXTERNAL = 1 << 3,
  GP_PAD_LINKED = 1 << 4,
  GP_PAD_EOS = 1 << 5,
  /* Has left its element. Merging sets it on a pad that is listed no more. */
  GP_PAD_GONE = 1 << 6,
} GpPadFlags;

typedef struct {
  /* The description; the latest holds. */
  guint32 id;
  gchar *name;
  GpPadFlags flags;
  /* NULL until negotiated. */
  gchar *caps;
  /* The next pad downstream, or NULL: a source pad's peer, the ghost pad that
   * it is the target of, or a ghost sink pad's target. */
  gchar *next_element;
  gchar *next_pad;
  /* The thread last seen here, numbered from 1 in the process; 0 for none. */
  guint32 thread;

  GpFlow flow;
  GpThreadTime time;
} GpPad;

/* The evidence that paired an output with an input, strongest first. */
typedef enum {
  GP_MATCH_BUFFER,
  GP_MATCH_TIMESTAMP,
  GP_MATCH_COVERED,
  GP_MATCH_NEAREST,
  GP_MATCH_CALL,
  GP_MATCH_ORDER,
  GP_MATCH_NONE,
  GP_N_MATCHES,
} GpMatch;

typedef struct {
  GpMoments buffers;
  GpMoments bytes;
  GpMoments time_ns;
  /* Shares of buffers.weight. */
  guint64 full_ns;
  guint64 empty_ns;
  /* The latest hold. A limit of 0 is no limit. */
  guint64 limit_buffers;
  guint64 limit_bytes;
  guint64 limit_time_ns;
  guint64 last_buffers;
  gboolean last_full;
} GpQueue;

/* What came from one source: to a sink, with its end-to-end latency, or to a
 * span, with an empty distribution. */
typedef struct {
  gchar *source;
  guint64 frames;
  GpDistribution latency;
} GpOrigin;

typedef enum {
  /* Has ghost pads and children, and no figures but its pads' flow. */
  GP_ELEMENT_BIN = 1 << 0,
  GP_ELEMENT_SOURCE = 1 << 1,
  GP_ELEMENT_SINK = 1 << 2,
  GP_ELEMENT_LIVE = 1 << 3,
  /* Waits for the clock: a sink or another element with sync=true. */
  GP_ELEMENT_SYNCED = 1 << 4,
  /* Pushes its inputs on from a thread of its own. */
  GP_ELEMENT_THREADED = 1 << 5,
  GP_ELEMENT_LEAKY = 1 << 6,
  /* Takes data from the application or hands it over: appsrc, appsink. */
  GP_ELEMENT_APPLICATION = 1 << 7,
  /* May throw buffers away where that cannot be seen. */
  GP_ELEMENT_DROPS_UNKNOWN = 1 << 8,
  /* Carries the profiler's own output, behind a "profile" pad. */
  GP_ELEMENT_AUXILIARY = 1 << 9,
  /* Has left the pipeline. */
  GP_ELEMENT_GONE = 1 << 10,
  /* Stands for several elements that are gone. */
  GP_ELEMENT_FOLDED = 1 << 11,
  /* Left out by include= or exclude=. No view lists it, but the verdict
   * needs to know where its threads' time went. */
  GP_ELEMENT_HIDDEN = 1 << 12,
  /* Has said, in a QoS message, that it dropped a buffer for being late. */
  GP_ELEMENT_DROPS_LATE = 1 << 13,
} GpElementFlags;

typedef struct {
  /* The description; the latest holds. Ids, of pads too, are unique in the
   * process or the file that the profile came from. */
  guint32 id;
  gchar *name;
  /* The type's name, for an element that has no factory. */
  gchar *factory;
  /* "/pipeline0/decodebin0/h264parse0": the key by which elements merge. */
  gchar *path;
  /* The path of its bin, or NULL directly in the pipeline. */
  gchar *parent;
  GpElementFlags flags;

  /* GpPad. Buffers in and out, CPU and blocked time are the sums of these. */
  GArray *pads;
  /* Wall time for which it was in the running pipeline, pauses left out. */
  guint64 running_ns;
  guint64 dropped;
  /* Inputs that the profiler stopped following to bound its memory. */
  guint64 forgotten;
  guint64 matches[GP_N_MATCHES];
  /* Inputs still inside when the profile was taken; the latest holds. */
  guint64 in_flight;
  GpDistribution time;
  /* The part of time.total_ns that was on the CPU. */
  guint64 time_cpu_ns;
  GpDistribution latency;
  GpDistribution input_latency;
  /* One sample an interval. */
  GpMoments fps;
  /* NULL unless it is a queue. */
  GpQueue *queue;
  /* GpOrigin, for a sink; otherwise NULL. */
  GArray *origins;
} GpElement;

typedef struct {
  /* The end's element or pad name, or the meter's channel. */
  gchar *name;
  GpDistribution latency;
} GpSpanEnd;

typedef struct {
  /* The key by which spans merge. */
  gchar *name;
  /* Paths of the element or bin where it starts and of those (gchar *) where
   * it ends. The latest hold. */
  gchar *from;
  GPtrArray *to;
  /* Timed by a meter in the element @from, rather than at pads. */
  gboolean metered;

  /* Frames that finished, with their size at the start. */
  GpFlow flow;
  GpDistribution latency;
  /* GpSpanEnd */
  GArray *ends;
  guint64 incomplete;
  guint64 lifetime_ns;
  guint64 busy_ns;
  /* Idle times between busy periods; they add up to lifetime_ns - busy_ns. */
  guint64 gaps;
  /* The largest holds. The mean is latency.total_ns / lifetime_ns. */
  guint64 in_flight_max;
  /* GpOrigin: the frames that came in, by source. */
  GArray *origins;
  /* Buffers that came in, and those of them that held several frames. */
  guint64 started;
  guint64 batches;
} GpSpan;

/* Where one thread stood in a stall. */
typedef struct {
  guint32 thread;
  /* Paths of the element where the thread starts, and of the innermost one
   * that it is in: the same, for a thread between its pushes. */
  gchar *driver;
  gchar *element;
  /* The pad by which it came in; NULL between pushes. */
  gchar *pad;
  guint64 inside_ns;
} GpStuckThread;

typedef struct {
  /* How long nothing had moved. */
  guint64 still_ns;
  gboolean prerolling;
  /* GpStuckThread */
  GArray *threads;
  /* Paths (gchar *) of the sinks that still wait for their first buffer. */
  GPtrArray *waiting_sinks;
} GpStall;

typedef struct {
  gchar *pipeline;
  /* The latest hold. */
  gchar *emitter;
  guint64 sequence;
  gboolean final;
  /* Differs between two profiles of a pipeline when a description does. */
  guint64 graph_version;
  guint32 cores;
  /* NULL unless the pipeline stood still when the profile was taken. */
  GpStall *stall;
  /* A likeness of a MediaPipe log, with no threads, waits or CPU times. It is
   * only drawn, never merged or encoded. */
  gboolean foreign;

  /* Unix time; the earliest start and the latest end hold. */
  gint64 start_time_us;
  gint64 end_time_us;
  /* Wall time covered, pauses left out. */
  guint64 running_ns;
  /* Of the whole process, threads that no hook sees included. */
  guint64 process_cpu_ns;
  /* With trace=true, GBytes that each hold GpTraceEvents of one thread, in
   * order; otherwise NULL. They are on loan from a pool that the recording
   * needs back, so a profile that is kept must shed them. Decoding leaves them
   * out. */
  GPtrArray *trace;
  /* Trace events that there was no room for. */
  guint64 trace_dropped;

  /* GpElement *, in no particular order. */
  GPtrArray *elements;
  /* GpSpan * */
  GPtrArray *spans;
} GpProfile;

GpProfile *gp_profile_new (const gchar *pipeline);
GpProfile *gp_profile_copy (const GpProfile *self);
void gp_profile_free (GpProfile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpProfile, gp_profile_free)

/* These append a zeroed part, with its arrays made, for the caller to fill.
 * Strings stored in it are released with it. A pointer into a GArray holds
 * until the next is added. */
GpElement *gp_profile_add_element (GpProfile *self);
GpPad *gp_element_add_pad (GpElement *self);
GpOrigin *gp_element_add_origin (GpElement *self);
GpSpan *gp_profile_add_span (GpProfile *self);
GpSpanEnd *gp_span_add_end (GpSpan *self);
GpOrigin *gp_span_add_origin (GpSpan *self);
GpStall *gp_profile_add_stall (GpProfile *self);
GpStuckThread *gp_stall_add_thread (GpStall *self);

/* Adds @later to @self. A part that @later lacks is kept, and so are the caps
 * and the link that a pad has lost since its buffers went by. */
void gp_profile_merge (GpProfile *self, const GpProfile *later);

/* Adds @runs, which may be NULL, to the trace. */
void gp_profile_add_trace (GpProfile *self, const GPtrArray *runs);

/* Lets go of the trace, and returns how many events it had. */
guint64 gp_profile_shed_trace (GpProfile *self);

static inline guint
gp_profile_count_trace_runs (const GpProfile *self)
{
  return self && self->trace ? self->trace->len : 0;
}

/* Folds the elements that are gone into at most 256 rows, and bounds the pads,
 * origins and spans that they leave behind. No count is lost. */
void gp_profile_fold_gone (GpProfile *self);

/* Gives each element its one fps sample, once an interval is complete. */
void gp_profile_sample_rates (GpProfile *self);
