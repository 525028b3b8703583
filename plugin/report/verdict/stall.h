/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds why a pipeline stands still. */

#pragma once

#include "profile/graph.h"

/* Where several are found, the last in this list is the cause of the others. */
typedef enum {
  GP_BLOCKAGE_UNKNOWN,
  /* The culprit's input is linked to nothing. */
  GP_BLOCKAGE_UNLINKED,
  /* The culprit is a source, and gives nothing. */
  GP_BLOCKAGE_SILENT,
  /* Buffers went into the culprit, and none comes out. */
  GP_BLOCKAGE_WITHHELD,
  /* The culprit holds the thread that another branch of a fork needs. */
  GP_BLOCKAGE_FORK,
  /* A thread went into the culprit and has not come back. */
  GP_BLOCKAGE_HUNG,
} GpBlockageKind;

/* A stuck thread, with its paths looked up; they may lead nowhere. */
typedef struct {
  const GpStuckThread *thread;
  const GpElement *driver;
  const GpElement *element;
} GpPosition;

typedef struct {
  GpBlockageKind kind;
  const GpElement *culprit;
  /* The thread in the culprit, or NULL. */
  const GpStuckThread *thread;
  /* The sink that gets nothing, or NULL. */
  const GpElement *sink;
  /* For a fork: the tee or demuxer, and the element on the starved branch
   * that wants more input before it gives any, or NULL. */
  const GpElement *fork;
  const GpElement *hoarder;
} GpCause;

typedef struct {
  GpCause cause;
  /* GpPosition */
  GArray *positions;
} GpBlockage;

/* @profile must have a stall. */
GpBlockage *gp_blockage_new (const GpProfile *profile, const GpGraph *graph);
void gp_blockage_free (GpBlockage *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpBlockage, gp_blockage_free)
