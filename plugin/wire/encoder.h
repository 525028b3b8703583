/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Turns profiles into GraphProfile messages.
 *
 * An encoder serves one output and remembers what that has been told: it leaves
 * out a graph that has not changed. So every message that it makes must be
 * delivered, in order; after losing one, or for the next file, make a new
 * encoder. It tells pipelines apart by name, and forgets one after its final
 * profile. It belongs to one thread at a time. */

#pragma once

#include "profile/profile.h"

typedef struct _GpEncoder GpEncoder;

typedef enum {
  /* Each message is read by itself. All name their elements. Changed elements
   * or links come as a new config, with the ids counted afresh. */
  GP_ENCODING_MESSAGES,
  /* The messages are joined, as in a file or from the profile pad. There is one
   * config, and ids are never reused. Pipelines may share it. */
  GP_ENCODING_FILE,
} GpEncoding;

/* Stored for other programs; our own views work it out from the figures. */
typedef struct {
  const gchar *kind;
  /* May be NULL. */
  const gchar *element;
  const gchar *text;
} GpVerdictText;

GpEncoder *gp_encoder_new (GpEncoding encoding);
void gp_encoder_free (GpEncoder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpEncoder, gp_encoder_free)

/* Returns one whole message. @verdict may be NULL. */
GBytes *gp_encoder_encode (
    GpEncoder *self, const GpProfile *profile, const GpVerdictText *verdict);
