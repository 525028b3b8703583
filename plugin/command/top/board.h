/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What is known so far of the pipelines in a file that is being written. */

#pragma once

#include "wire/reader.h"

typedef struct {
  GpProfile *latest;
  GpProfile *whole_run;
} GpWatched;

typedef struct {
  GpReader *reader;
  /* GpWatched *, in the order first seen. Of those that have ended, only the
   * newest are kept. */
  GPtrArray *pipelines;
  /* Profiles read. */
  guint64 count;
  /* The last read reached the end of what has been written. */
  gboolean caught_up;
} GpBoard;

GpBoard *gp_board_open (const gchar *path, GError **error);
void gp_board_free (GpBoard *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpBoard, gp_board_free)

/* Reads what is new, but only for a moment, so that keys are still answered on
 * the way through a long file. */
gboolean gp_board_read (GpBoard *self, GError **error);

/* There are pipelines, and all of them have ended. */
gboolean gp_board_is_finished (const GpBoard *self);
