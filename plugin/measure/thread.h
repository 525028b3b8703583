/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the profiler keeps for each thread that it sees: a stack of the calls
 * going on, since hooks nest. The stretch of time between two hooks belongs to
 * the call on top. Nothing here is shared, so nothing here is locked. */

#pragma once

#include "measure/links.h"

/* A stretch shorter than this is taken to be all on the CPU. That saves a
 * system call which would otherwise cost more than all the rest. */
#define GP_LONG_STRETCH_NS 20000

typedef enum {
  /* The bottom of the stack: the time between pushes, which belongs to the
   * element that pushes next. */
  GP_FRAME_ROOT,
  GP_FRAME_PUSH,
  GP_FRAME_PULL,
  GP_FRAME_EVENT,
} GpFrameKind;

typedef enum {
  /* It holds passages, in GpThread.held. */
  GP_FRAME_HOLDS = 1 << 0,
  /* Its buffers have not reached the peer yet, and what is in their way. */
  GP_FRAME_UNDELIVERED = 1 << 1,
  GP_FRAME_PROBED = 1 << 2,
  GP_FRAME_BLOCKED_PAD = 1 << 3,
  /* It goes into an element that waits for the clock, into a leaky queue that
   * is nearly full, or into a sink at which a span ends. */
  GP_FRAME_SYNCED = 1 << 4,
  GP_FRAME_MAY_LEAK = 1 << 5,
  GP_FRAME_ENDS_SPAN = 1 << 6,
  /* It comes out of a queue that needs to hear when the push returns. */
  GP_FRAME_FROM_LEAKY_QUEUE = 1 << 7,
  GP_FRAME_FROM_SAMPLED_QUEUE = 1 << 8,
  GP_FRAME_MEASURED_PULL = 1 << 9,
  /* It is traced, and comes straight from the root frame. */
  GP_FRAME_ENDS_TURN = 1 << 10,
} GpFrameFlags;

#define GP_FRAME_FROM_QUEUE \
  (GP_FRAME_FROM_LEAKY_QUEUE | GP_FRAME_FROM_SAMPLED_QUEUE)
#define GP_FRAME_SPECIAL \
  (GP_FRAME_SYNCED | GP_FRAME_MAY_LEAK | GP_FRAME_ENDS_SPAN)

typedef struct {
  GstPad *pad;
  /* The port by which the call went into the element that runs, and that
   * element if the call is measured. The thread's links keep them alive. */
  GpPort *port;
  GpNode *node;
  /* The other end of the link. */
  GpPort *caller;
  guint64 start_ns;
  GpWork work;
  /* The inputs that it brought: their numbers in port->inputs. */
  guint64 first_input;
  guint32 n_inputs;
  guint32 n_outputs;
  guint8 kind;
  /* Its input has come out, and it may use its node's @unbooked_ns. */
  guint8 settled;
  guint16 flags;
  /* What was node->calls_ended when it began. */
  guint32 calls_ended;

  /* Each of these is set only with the flag or setting that needs it. */
  guint first_held;
  GpTracePackets traced_input;
  union {
    struct {
      gint64 running_ns;
      glong sleeps;
      guint64 wait_ns;
    } synced;
    struct {
      guint64 buffers;
      guint64 push_edges;
    } may_leak;
  };
} GpFrame;

typedef struct {
  GpFrame *top;
  /* Of the latest hook. */
  guint64 last_ns;
  GpLinks links;
  GpFrame *last_frame;
  guint32 id;

  GpFrame *frames;
  /* The latest reading of the thread's CPU clock, and when it was made. */
  guint64 cpu_ns;
  guint64 cpu_read_ns;
  /* Whose time the root frame holds: a node's id, or one of GP_ROOT_*. */
  guint32 root_owner;
  /* Whether the thread may have been parked since, as after a flush. */
  gboolean root_interrupted;

  /* Buffers that are on their way through a probe or a ghost pad, or in a sink
   * that ends a span. */
  GpPassage *held;
  guint n_held;
  guint held_room;
  /* Scratch space for a list, within one hook. */
  GstBuffer **buffers;
  GpPassage *passages;
  guint scratch_room;

  GpTraceRing *trace;
  guint32 traced_measurement;
  /* What the trace will say of the root frame's push, when that returns. */
  struct {
    guint64 start_ns;
    guint64 own_ns;
    guint samples;
  } turn;
} GpThread;

#define GP_ROOT_UNKNOWN 0
/* A task has just begun on the thread: it is whoever pushes first. */
#define GP_ROOT_NEW_TASK G_MAXUINT32

extern __thread GpThread *gp_current_thread;
/* What to add to a hook's time, to get that of gp_now_ns(). */
extern guint64 gp_hook_epoch_ns;

/* Makes the calling thread's record, which lasts until the thread ends. */
GpThread *gp_thread_start (guint64 now_ns);

void gp_thread_charge_off_cpu (GpThread *self, guint64 stretch_ns);
void gp_thread_grow_stack (GpThread *self);

/* Ends a stretch, and gives it to the call on top. */
static inline void
gp_thread_advance (GpThread *self, guint64 now_ns)
{
  guint64 stretch_ns = now_ns - self->last_ns;

  self->last_ns = now_ns;
  self->top->work.wall_ns += stretch_ns;
  if (G_UNLIKELY (stretch_ns > GP_LONG_STRETCH_NS))
    gp_thread_charge_off_cpu (self, stretch_ns);
}

/* Ends a stretch that is nobody's work. */
void gp_thread_skip (GpThread *self, guint64 now_ns);

/* Returns the calling thread's record, advanced to the time of a hook. */
GP_HOT GpThread *
gp_thread_at (guint64 ts)
{
  GpThread *self = gp_current_thread;

  if (G_UNLIKELY (self == NULL))
    return gp_thread_start (ts + gp_hook_epoch_ns);
  gp_thread_advance (self, ts + gp_hook_epoch_ns);
  return self;
}

/* Says that the time between pushes is, from here on, @owner's. */
static inline void
gp_thread_restart_root (GpThread *self, guint32 owner)
{
  self->frames->work = (GpWork){ 0 };
  self->frames->start_ns = self->last_ns;
  self->root_owner = owner;
  self->root_interrupted = FALSE;
}

/* Notes the records of @pad's link. It holds until the next is noted. */
const GpLink *gp_thread_link (
    GpThread *self, GstPad *pad, GpPort *port, GpPort *peer);

GP_HOT GpFrame *
gp_thread_enter (GpThread *self, GpFrameKind kind, const GpLink *link)
{
  if (G_UNLIKELY (self->top == self->last_frame))
    gp_thread_grow_stack (self);

  GpFrame *frame = ++self->top;
  frame->pad = link->pad;
  frame->port = link->peer;
  frame->node = NULL;
  frame->caller = link->port;
  frame->start_ns = self->last_ns;
  frame->work = (GpWork){ 0 };
  frame->n_inputs = 0;
  frame->n_outputs = 0;
  frame->kind = kind;
  frame->settled = FALSE;
  frame->flags = 0;
  return frame;
}

static inline void
gp_thread_enter_unmeasured (
    GpThread *self, GpFrameKind kind, const GpLink *link)
{
  if (self->top->kind == GP_FRAME_ROOT)
    gp_thread_restart_root (self, GP_ROOT_UNKNOWN);
  gp_thread_enter (self, kind, link);
}

/* For a post hook: returns the thread, with the last stretch added to the call
 * on top, or NULL if that call's pre hook was not seen. */
GP_HOT GpThread *
gp_thread_end_call (GpFrameKind kind, const GstPad *pad, guint64 ts)
{
  GpThread *self = gp_current_thread;

  if (G_UNLIKELY (
          self == NULL || self->top->pad != pad || self->top->kind != kind))
    return NULL;
  gp_thread_advance (self, ts + gp_hook_epoch_ns);
  return self;
}

void gp_thread_reserve_scratch (GpThread *self, guint count);

/* Keeps copies of @passages until the call on top is left. */
void gp_thread_hold (GpThread *self, const GpPassage *passages, guint count);
void gp_thread_release_held (GpThread *self);

/* The passages that the call on top holds. */
static inline const GpPassage *
gp_thread_get_held (const GpThread *self, guint *count)
{
  const GpFrame *frame = self->top;

  *count = frame->flags & GP_FRAME_HOLDS ? self->n_held - frame->first_held : 0;
  return *count ? &self->held[frame->first_held] : NULL;
}

static inline void
gp_thread_leave (GpThread *self)
{
  if (G_UNLIKELY (self->top->flags & GP_FRAME_HOLDS))
    gp_thread_release_held (self);
  self->top--;
}

/* How often the calling thread has given up its core of its own accord. */
glong gp_thread_count_sleeps (void);

/* For any thread: for how long thread @id has waited for a core since the last
 * call, or 0 if that is not known. */
guint64 gp_thread_take_starved_ns (guint32 id);
