/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The profiler in one process: which pipelines run, and which emitters follow
 * them. Every call is safe from any thread. */

#pragma once

#include "emit/run.h"

/* Registers the hooks, for good. If GStreamer has none, says so once. */
void gp_process_start (void);

/* A tracer's emitter follows every pipeline that starts from now on. */
void gp_process_add_tracer (GpEmitter *emitter);
void gp_process_remove_tracer (GpEmitter *emitter);

/* Returns a reference to the run of the pipeline that @element is in, or NULL
 * if that is not running. */
GpRun *gp_process_find_run (GstElement *element);

/* Finishes all runs, because the process or GStreamer is about to end. */
void gp_process_finish (void);

/* What the tracer and the element both offer, on all the emitter's runs. */
void gp_process_set (GpEmitter *emitter, GpSettingId id, const GValue *value);
void gp_process_capture (GpEmitter *emitter);
/* Returns NULL if the emitter follows no running pipeline. */
gchar *gp_process_dump_graph (GpEmitter *emitter);
