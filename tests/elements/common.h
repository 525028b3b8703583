/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The parts that all test elements are made of. */

#pragma once

#include "record.h"

GType gt_source_get_type (void);
GType gt_filter_get_type (void);
GType gt_device_get_type (void);
GType gt_batcher_get_type (void);
GType gt_sink_get_type (void);

/* A property that is a plain guint in the instance; 0 turns it off. */
typedef struct {
  const gchar *name;
  const gchar *blurb;
  gsize offset;
  guint initial;
} GtOption;

/* @options ends with an entry that has no name. */
void gt_class_describe (GstElementClass *klass, const gchar *classification,
    const gchar *description, const GtOption *options);
void gt_class_add_pad (GstElementClass *klass, const gchar *name,
    GstPadDirection direction, GstPadPresence presence);
GstPad *gt_pad_new (gpointer element, const gchar *template, const gchar *name);

GtLedger *gt_ledger_attach (gpointer element);

/* A stretch of an element's own work on one thread. */
typedef struct {
  guint64 wall_ns;
  guint64 cpu_ns;
} GtStretch;

GtStretch gt_stretch_begin (void);
void gt_stretch_end (GtStretch stretch, GtLedger *ledger);
/* For a stretch in which all time off the CPU was waiting. */
void gt_stretch_end_waiting (GtStretch stretch, GtLedger *ledger);

void gt_spend (guint sleep_us, guint compute_us);

/* Whether the @count-th buffer, counted from 1, is an @every-th. */
static inline gboolean
gt_is_every (guint64 count, guint every)
{
  return every > 0 && count % every == 0;
}

/* Gives @buffer a stamp of its own, with no parents. */
void gt_buffer_stamp (GstBuffer *buffer);
/* A new buffer made from @inputs, with the timestamps of the first. */
GstBuffer *gt_buffer_derive (GstBuffer *const *inputs, guint n_inputs);
GstBuffer *gt_buffer_strip (GstBuffer *buffer);

/* Holds a thread until the element is flushed or stopped. */
typedef struct {
  GMutex lock;
  GCond changed;
  gboolean released;
} GtHang;

void gt_hang_wait (GtHang *self);
void gt_hang_set_released (GtHang *self, gboolean released);
