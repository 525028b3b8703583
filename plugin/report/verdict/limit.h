/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds what limits a moving pipeline, by following who waits for whom. */

#pragma once

#include "report/verdict/load.h"

typedef enum {
  GP_LIMIT_NONE,
  /* The element has the most work in the thread that the others wait for. */
  GP_LIMIT_THREAD,
  /* Both sides wait for an element that works out of sight. */
  GP_LIMIT_DEVICE,
  /* The application gives or takes buffers too slowly, through the element. */
  GP_LIMIT_APPLICATION,
  /* An element that hangs behind a leaky queue, while the rest moves. */
  GP_LIMIT_LONG_CALL,
  /* The element is a live source or waits for the clock, and all keep up. */
  GP_LIMIT_PACE,
  /* Threads wait for a core; the element is the one that uses the most. */
  GP_LIMIT_CORES,
} GpLimitKind;

typedef struct {
  GpLimitKind kind;
  const GpStation *station;
  /* The thread that works or waits in it; for cores, the most starved one. */
  const GpThread *thread;
  /* Where buffers are thrown away for it, or NULL. */
  const GpStation *dropper;
} GpLimit;

/* Marks the threads of @load as it visits them, so call it once. */
GpLimit gp_limit_find (GpLoad *load);

/* The thread with the most work other than @except, or NULL. */
const GpThread *gp_load_busiest_thread (
    const GpLoad *load, const GpThread *except);
