/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>
#include <time.h>

static inline guint64
gp_clock_read_ns (clockid_t clock)
{
  struct timespec now = { 0 };

  clock_gettime (clock, &now);
  return (guint64) now.tv_sec * 1000000000 + (guint64) now.tv_nsec;
}

/* The time base of everything measured, and of gst_util_get_timestamp(). */
static inline guint64
gp_now_ns (void)
{
  return gp_clock_read_ns (CLOCK_MONOTONIC);
}
