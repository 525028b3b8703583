/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The queue in front of one destination: a bus, a file, a folder of graphs or
 * a pad. Sending never waits. Profiles are delivered in order, on a worker, and
 * those that pile up are merged, so memory is bounded and no count is lost.
 * Every call is safe from any thread. */

#pragma once

#include "emit/parcel.h"

/* These are called with no lock held, and may block. One thread calls them at a
 * time, unless the outlet is drained. */
typedef struct {
  /* Optional. Called on each wake and after each delivery. While it returns
   * FALSE, profiles wait and merge. */
  gboolean (*prepare) (gpointer target);
  void (*deliver) (gpointer target, GpParcel *parcel, guint64 sequence);
  /* Optional; see gp_outlet_close(). */
  void (*close) (gpointer target);
  GDestroyNotify free;
  /* Only the latest profile of each pipeline matters. */
  gboolean latest_only;
  /* A final profile is joined with those that still wait, since it will be
   * drained by a thread of the pipeline's. For outlets of one pipeline. */
  gboolean final_takes_backlog;
} GpOutletClass;

typedef struct _GpOutlet GpOutlet;

/* Takes @target over. @name is for notices. */
GpOutlet *gp_outlet_new (
    const GpOutletClass *klass, gpointer target, const gchar *name);
GpOutlet *gp_outlet_ref (GpOutlet *self);
void gp_outlet_unref (GpOutlet *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpOutlet, gp_outlet_unref)

/* Queues @parcel, without waking a worker. It takes its number from @sequence,
 * which advances unless it is merged: so no destination sees a gap. */
void gp_outlet_put (GpOutlet *self, GpParcel *parcel, guint64 *sequence);

/* Has a worker deliver what is queued. */
void gp_outlet_wake (GpOutlet *self);

/* Takes no more profiles, and tells the destination once it has been offered
 * the last. */
void gp_outlet_close (GpOutlet *self);

/* Undoes gp_outlet_close(), and wakes the outlet. */
void gp_outlet_open (GpOutlet *self);

/* Waits until the destination has been offered all that is queued. Gives up,
 * with one notice, once it has been busy for a second. */
void gp_outlet_flush (GpOutlet *self);

/* Delivers what is queued on this thread, prepared or not. A delivery that
 * another thread has begun comes first, but that thread may be waiting for this
 * one: it is overtaken after a second, or after five if @is_worth_waiting. */
void gp_outlet_drain (
    GpOutlet *self, gboolean (*is_worth_waiting) (gpointer), gpointer data);
