/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Gives elements and pads the ids and names that they have in one output.
 *
 * MediaPipe numbers its nodes and streams without gaps, so the ids of the
 * process will not do. Here a node is a listed element and a stream is a real
 * source pad; all other elements and pads are numbered from
 * GP_FIRST_OTHER_ID. */

#pragma once

#include "profile/graph.h"

#define GP_FIRST_OTHER_ID (1u << 30)

/* What has been given out, to all the pipelines of an output. */
typedef struct {
  guint32 n_nodes;
  guint32 n_streams;
  guint32 n_others;
  /* By id, for MediaPipe's lists. Those have no way to leave out an id that is
   * gone, so they end after @max_names. */
  GPtrArray *node_names;
  GPtrArray *stream_names;
  guint max_names;
  /* For the names in those lists: the pipeline of each node, and the streams as
   * a set. */
  GHashTable *node_owners;
  GHashTable *taken_streams;
} GpNumbering;

GpNumbering *gp_numbering_new (void);
void gp_numbering_free (GpNumbering *self);

typedef struct {
  guint32 id;
  /* A GRefString for a node or a stream, otherwise NULL. */
  gchar *name;
} GpLabel;

/* The labels of one graph. */
typedef struct _GpLabels GpLabels;

/* Labels the elements of @description, which must outlive the result. What is
 * in @previous, which may be NULL, keeps its label. */
GpLabels *gp_labels_new (GpNumbering *numbering, const GpProfile *description,
    const GpGraph *graph, const GpLabels *previous);
void gp_labels_free (GpLabels *self);

/* For a GpElement or GpPad of the description. */
const GpLabel *gp_labels_get (const GpLabels *self, gconstpointer part);

/* By GpElement.id and GpPad.id; NULL when there is none. */
const GpLabel *gp_labels_find_element (const GpLabels *self, guint32 id);
const GpLabel *gp_labels_find_pad (const GpLabels *self, guint32 id);
