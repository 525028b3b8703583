/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The profiler's records of a pipeline, its elements (nodes) and their pads
 * (ports). Each hangs on its object as qdata, holds no reference to it, and
 * lives on for as long as a thread may use it.
 *
 * Locks, in the order in which they may be taken: a measurement's take_lock,
 * its lock, a node's lock. Under the last two no GStreamer object is locked or
 * unreffed, since that runs hooks. */

#pragma once

#include "measure/inputs.h"
#include "measure/measurement.h"
#include "measure/pauses.h"
#include "measure/traits.h"
#include "profile/histogram.h"

#define GP_HOT static inline __attribute__ ((always_inline))

typedef struct _GpNode GpNode;
typedef struct _GpPort GpPort;
typedef struct _GpSpans GpSpans;

typedef enum {
  GP_PORT_REAL,
  /* A ghost pad or its inner side: buffers only pass through. */
  GP_PORT_GHOST,
  /* The application's own pad, the profiler's, or no pad at all. */
  GP_PORT_OUTSIDE,
} GpPortRole;

/* Time in an element. What is not off the CPU is on it. */
typedef struct {
  guint64 wall_ns;
  guint64 off_cpu_ns;
} GpWork;

/* The level of a queue, or of one stream in it. */
typedef struct {
  GpAmount amount;
  /* How many streams are full. */
  guint full;
} GpFill;

typedef struct {
  GpFill now;
  /* On the running clock; 0 while the level is of no interest. */
  guint64 since_ns;
  GpQueue figures;
  /* Odd while the queue's thread is in a push. Kept only for a leaky one. */
  _Atomic guint64 push_edges;
  /* When its properties were last read from a hook. */
  _Atomic guint64 sampled_ns;
} GpLevel;

/* What reached a sink from one source. */
typedef struct {
  guint32 source;
  guint64 frames;
  /* GpNode.sink_arrivals, as it was at the latest. */
  guint64 last_arrival;
  GpHistogram latency;
} GpArrivals;

/* What a muxer is writing. */
typedef struct {
  /* The pad (GpPort.id) whose latest input it is, the bytes to come, and when
   * the last left. */
  guint32 pad;
  guint32 left;
  guint64 pushed_ns;
  /* The time on the outputs: the pad that it is from, and since when. */
  guint32 timing_pad;
  gint64 running_ns;
  guint64 since_ns;
} GpWriting;

/* The value of GpPort.fresh that equals no pad. */
#define GP_PORT_STALE ((GstPad *) 1)

struct _GpPort {
  /* The pad, while all that is noted of it here is up to date. */
  _Atomic (GstPad *) fresh;
  /* A reference; NULL for a pad that is in no element of a pipeline. */
  GpNode *node;
  GpPortRole role;
  guint32 id;
  /* What the pad adds to running times. */
  _Atomic gint64 offset_ns;

  /* For telling where threads stand in a stall, and written without a lock. */
  _Atomic guint32 thread;
  /* When the call that is going on through this pad began, or 0. */
  _Atomic guint64 entered_ns;

  /* The rest is guarded by the node's lock. */
  /* When the latest buffer passed; 0 after a flush. */
  guint64 last_ns;
  GpFlow flow;
  GpWork work;
  /* GpTap: the spans that start or end here, or NULL. */
  GArray *taps;

  union {
    /* A source pad's. */
    struct {
      GpTiming timing;
      /* The one sink pad that its outputs can come from, if there is one. */
      GpPort *feeder;
      /* The input of the feeder's after the last that came out here. */
      guint64 cursor;
      guint64 packets;
      guint16 output_bit;
    };
    /* A sink pad's. */
    struct {
      GpInputs inputs;
      /* Calls from before the first output, which have no sample yet. */
      guint owed_samples;
      GpWork owed;
      /* This stream's part of a queue's level, its running times, and the
       * input before which none counts in it. */
      GpFill fill;
      gint64 queued_from_ns;
      gint64 queued_to_ns;
      guint64 first_queued;
    };
  };

  /* Only the waits are kept here; the work is in @work. */
  GpThreadTime waits;
  GpPadFlags flags;
  /* Nothing more is expected: EOS or the end of a segment has passed. */
  gboolean finished;
  /* The description. Strings are GRefStrings; @caps_text is made when needed.
   */
  GstCaps *caps;
  /* Only compared. */
  gconstpointer described_peer;
  gchar *caps_text;
  gchar *next_element;
  gchar *next_pad;
  GpPadFlags reported_flags;
  guint32 reported_thread;

  /* These do not change. The inner side of a ghost pad is not reported, nor is
   * one that is in no bin. */
  gchar *name;
  /* One more than the number that ends its name, or 0. */
  guint16 lane;
  gboolean is_source;
  gboolean inner;
  gboolean auxiliary;

  atomic_bool gone;
  /* The latest scan of the graph that it was there for. */
  _Atomic guint64 seen_in_scan;
  gatomicrefcount refs;
};

struct _GpNode {
  GpLock lock;
  guint32 id;
  /* A reference. */
  GpMeasurement *measurement;
  GpTraits traits;

  /* From here to the atomics, guarded by the lock. */
  GpElementFlags flags;
  guint n_inputs;
  guint n_outputs;
  guint32 calls_begun;
  guint32 calls_ended;
  gboolean has_pushed;
  /* One more than the work of a call that has ended without the lock, or 0. */
  _Atomic guint32 unbooked_ns;
  /* The GpFrameFlags that its pushes need. */
  guint16 push_flags;
  /* NULL unless it is a queue; the pointer does not change. */
  GpLevel *level;
  guint64 matches[GP_N_MATCHES];
  GpBatch time_batch;
  GpBatch latency_batch;
  GpBatch input_latency_batch;
  guint64 time_off_cpu_ns;
  /* Work that goes into the sample of the next output. */
  GpWork carried;
  /* GpArrivals *, in a sink. */
  GPtrArray *arrivals;
  guint last_arrivals;
  guint64 sink_arrivals;
  GpLineagePool lineages;
  /* GpPort *, with references. */
  GPtrArray *ports;
  /* GpPort *: the real sink pads that are not gone. */
  GPtrArray *inputs;
  GpProperties properties;
  /* The running time of the latest input, if it waits for the clock. */
  gint64 awaited_ns;
  /* Drops that the element itself has counted. */
  guint64 dropped;
  guint64 longest_latency_ns;
  /* What the element itself last said that it had dropped. */
  guint64 own_drop_count;
  /* On the running clock. */
  guint64 taken_until_ns;
  GpElementFlags reported_flags;

  /* When it last went to PLAYING. */
  _Atomic guint64 playing_since_ns;
  atomic_bool gone;
  _Atomic guint64 seen_in_scan;

  /* The description, which does not change. Strings are GRefStrings. */
  gchar *name;
  gchar *factory;
  gchar *path;
  gchar *parent_path;
  GWeakRef element;
  /* Only compared. */
  gconstpointer element_address;
  gconstpointer parent_address;

  /* Guarded by the lock. */
  GpWriting writing;

  /* Its place in the measurement's list, under that one's lock. */
  guint slot;
  gatomicrefcount refs;

  /* Guarded by the lock. */
  GpHistogram time;
  GpHistogram latency;
  GpHistogram input_latency;
};

/* A buffer that a filter passes on needs no more of the records than this. */
#define GP_PORT_HOT_SIZE offsetof (GpPort, owed_samples)
#define GP_NODE_HOT_SIZE offsetof (GpNode, time_off_cpu_ns)

typedef enum {
  GP_STAGE_NEW,
  GP_STAGE_RUNNING,
  /* It has posted EOS. */
  GP_STAGE_FINISHED,
  GP_STAGE_FAILED,
  /* On its way to READY: the graph is being taken apart, which is not news. */
  GP_STAGE_STOPPING,
  GP_STAGE_STOPPED,
} GpStage;

struct _GpMeasurement {
  atomic_bool enabled;
  /* Set for as long as a run is traced. */
  _Atomic (GpRecorder *) recorder;
  /* Made for the first traced run, under the lock, and kept. */
  _Atomic (GpRecorder *) own_recorder;
  /* The gap between two buffers counts in a rate if it began after this. */
  _Atomic guint64 flowing_since_ns;
  GpPauses pauses;

  guint32 id;
  gboolean is_pipeline;
  _Atomic GpStage stage;
  /* Whether it has gone to PLAYING since it last began to preroll. */
  atomic_bool playing;
  /* When its first sink prerolled, while that waits; otherwise 0. */
  _Atomic guint64 prerolled_ns;
  /* Whether a new segment has begun since EOS. */
  atomic_bool rewound;
  _Atomic guint64 failed_ns;
  /* When there last was a flush, a gap, or a return to measuring. */
  _Atomic guint64 stirred_ns;
  _Atomic guint64 graph_version;
  /* Counts the scans of the graph that have begun. */
  _Atomic guint64 scans;
  GWeakRef pipeline;
  GpSpans *spans;
  gatomicrefcount refs;

  GMutex take_lock;

  GMutex lock;
  /* The rest is guarded by the lock. */
  gchar *name;
  /* Where the last take ended: on the running clock, in Unix time, and on the
   * process's CPU clock. */
  guint64 taken_until_ns;
  gint64 taken_until_us;
  guint64 process_cpu_ns;
  /* GpNode *, with references. */
  GPtrArray *nodes;
  /* While it is set, records that are gone stay where they are. */
  gboolean frozen;
  /* The figures of what has gone since the last take, or NULL. */
  GpProfile *departed;
  /* From a source's id to its path, and the ids there that are gone. */
  GHashTable *source_paths;
  GQueue gone_sources;
};

/* Ids of measurements, nodes, ports and spans; never 0. */
guint32 gp_next_id (void);

static inline GpPort *
gp_node_port (const GpNode *self, guint index)
{
  return g_ptr_array_index (self->ports, index);
}

static inline GpPort *
gp_node_input (const GpNode *self, guint index)
{
  return g_ptr_array_index (self->inputs, index);
}

static inline GpPauses *
gp_node_pauses (const GpNode *self)
{
  return &self->measurement->pauses;
}

static inline void
gp_work_add (GpWork *self, GpWork more)
{
  self->wall_ns += more.wall_ns;
  self->off_cpu_ns += more.off_cpu_ns;
}

static inline void
gp_port_make_stale (GpPort *self)
{
  gp_store (&self->fresh, GP_PORT_STALE);
}

static inline gboolean
gp_measurement_is_active (GpMeasurement *self)
{
  GpStage stage = gp_load (&self->stage);

  return stage >= GP_STAGE_RUNNING && stage <= GP_STAGE_FAILED;
}

static inline void
gp_measurement_graph_changed (GpMeasurement *self)
{
  atomic_fetch_add_explicit (&self->graph_version, 1, memory_order_relaxed);
}
