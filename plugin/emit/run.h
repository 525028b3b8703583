/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One pipeline from when it leaves READY until it is back there. Whatever is
 * taken from its measurement goes to every feed, so that each emitter sees each
 * buffer exactly once. Every call is safe from any thread. */

#pragma once

#include "emit/emitter.h"
#include "measure/measurement.h"

typedef struct _GpRun GpRun;

/* The run keeps itself alive until it is stopped. */
GpRun *gp_run_new (GpMeasurement *measurement, const gchar *name);
GpRun *gp_run_ref (GpRun *self);
void gp_run_unref (GpRun *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpRun, gp_run_unref)

const gchar *gp_run_get_name (GpRun *self);

/* Returns @name, or else the first of "@name#2", "@name#3" that is free. */
gchar *gp_name_make_unique (const gchar *name,
    gboolean (*is_taken) (const gchar *name, gpointer data), gpointer data);

/* Makes @emitter report on the pipeline from now on. */
void gp_run_attach (GpRun *self, GpEmitter *emitter);

/* Applies those of the emitter's settings that can change during a run. */
void gp_run_update (GpRun *self, GpEmitter *emitter);

/* Has the emitters' schedules looked at soon. Safe on a streaming thread. */
void gp_run_wake (GpRun *self);

/* Emits a profile now. */
void gp_run_capture (GpRun *self, GpEmitter *emitter);

/* Soon gives the emitter's "profile" pad its last profile, and closes it. */
void gp_run_end_pad (GpRun *self, GpEmitter *emitter, GpOutlet *pad);

/* Returns all that the emitter has seen so far, or NULL. */
GpProfile *gp_run_copy_whole (GpRun *self, GpEmitter *emitter);

/* The pipeline moves again after its EOS. */
void gp_run_continue (GpRun *self);

/* These post the final profiles before they return. To detach or to stop also
 * waits for the files, and to stop prints the summary. */
void gp_run_end (GpRun *self, gboolean failed);
void gp_run_detach (GpRun *self, GpEmitter *emitter);
void gp_run_stop (GpRun *self);

/* Stops on a worker, and runs none of the application's bus handlers. */
void gp_run_abandon (GpRun *self);
