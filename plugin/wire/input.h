/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A window onto a file or a pipe, which may still be growing. It takes memory
 * for the bytes that have come, never for those that are merely asked for. */

#pragma once

#include <glib.h>

typedef struct _GpInput GpInput;

typedef enum {
  GP_INPUT_READY,
  /* There is no more, at least for now. */
  GP_INPUT_SHORT,
  /* The file that is being followed has begun anew, and so has the window. */
  GP_INPUT_RESTARTED,
  GP_INPUT_FAILED,
} GpInputResult;

/* "-" is standard input. With @follow nothing ever waits. Errors do not name
 * the file. */
GpInput *gp_input_open (const gchar *path, gboolean follow, GError **error);
void gp_input_free (GpInput *self);

/* Tries to make the window at least @size bytes long. It may move. */
GpInputResult gp_input_fill (GpInput *self, gsize size, GError **error);

const guint8 *gp_input_peek (const GpInput *self, gsize *size);

/* Drops @size bytes, at most the whole window, from its front. */
void gp_input_consume (GpInput *self, gsize size);

/* Where the window starts. */
guint64 gp_input_get_offset (const GpInput *self);

/* The length of the file now, or -1 for a pipe. */
gint64 gp_input_get_length (const GpInput *self);

/* Whether nothing can come beyond the window. */
gboolean gp_input_has_ended (const GpInput *self);

/* Whether it is a file that nobody seems to be writing. */
gboolean gp_input_is_abandoned (const GpInput *self);
