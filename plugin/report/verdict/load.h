/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Where the time of each thread went, and which threads meet at each element.
 * It is read from the pads' thread numbers alone, so it needs no sound links.
 * Shares are fractions of the window: the time for which data flowed. */

#pragma once

#include "profile/profile.h"

typedef struct _GpStation GpStation;

/* One use of a thread's time, and the two elements with the most of it. */
typedef struct {
  gdouble share;
  const GpStation *top;
  gdouble top_share;
  const GpStation *second;
  gdouble second_share;
  /* While adding up: the element whose pads are being added. */
  const GpStation *current;
  gdouble current_share;
} GpUse;

typedef struct {
  GpUse work, blocked, paced, idle;
  gdouble cpu, starved;
  /* The element where it starts, or NULL. */
  const GpStation *driver;

  gboolean visited;
} GpThread;

struct _GpStation {
  const GpElement *element;
  /* The input that waits least here, and the output that waits least for it:
   * those that the others depend on. Either may be NULL. */
  GpThread *feeder;
  GpThread *outlet;
  /* How long the feeder waited here for room. */
  gdouble blocked;
  gdouble work, cpu;
  /* The fraction of its inputs that it threw away. */
  gdouble dropped;
  /* It threw them away for being late, as a sink does, or a decoder that a sink
   * has told to. */
  gboolean drops_late;
  /* Buffers come in faster than they leave, and pile up inside. */
  gboolean backlog_grows;
};

typedef struct {
  const GpProfile *profile;
  gdouble window_ns;
  /* Buffers on the busiest pad. */
  guint64 moved;
  /* A live source that gave data, or else one that has ended, or NULL. */
  const GpStation *live_source;
  /* GpStation and GpThread */
  GArray *stations;
  GArray *threads;
} GpLoad;

/* Drops below this fraction are incidents, not a sign of overload. */
#define GP_NOTABLE_DROPS 0.02

GpLoad *gp_load_new (const GpProfile *profile);
void gp_load_free (GpLoad *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpLoad, gp_load_free)

/* How many cores the whole process kept busy. */
gdouble gp_load_cores_used (const GpLoad *self);

/* The share in which the thread ran at all: less than 1 if it ended early. */
gdouble gp_thread_presence (const GpThread *self);

/* The share in which it worked or wanted to. */
gdouble gp_thread_busy (const GpThread *self);

/* The share in which it worked, neither on a core nor waiting for one. */
gdouble gp_thread_off_cpu (const GpThread *self);

static inline gboolean
gp_station_is (const GpStation *self, GpElementFlags flags)
{
  return (self->element->flags & flags) == flags;
}

/* Neither a bin nor a carrier of the profiler's own output. */
static inline gboolean
gp_element_carries_media (const GpElement *element)
{
  return !(element->flags & (GP_ELEMENT_BIN | GP_ELEMENT_AUXILIARY));
}
