/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Memory for the protobuf-c structs of one message, freed all at once. A zeroed
 * struct is an empty arena. */

#pragma once

#include <glib.h>

#include "graph_profile.pb-c.h"

typedef struct {
  GSList *blocks;
  guint8 *next;
  gsize room;
  /* What gp_arena_unpack() may still take. */
  gsize allowance;
} GpArena;

void gp_arena_clear (GpArena *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GpArena, gp_arena_clear)

gpointer gp_arena_alloc (GpArena *self, gsize size);
gpointer gp_arena_message (
    GpArena *self, const ProtobufCMessageDescriptor *descriptor);

/* Returns NULL if @data is damaged, or would take far more memory than any real
 * message of its size. */
gpointer gp_arena_unpack (GpArena *self,
    const ProtobufCMessageDescriptor *descriptor, const guint8 *data,
    gsize size);

/* An empty message of a type such as span__end. */
#define GP_NEW_MESSAGE(arena, type) \
  gp_arena_message (arena, &graphprofile__##type##__descriptor)

/* Makes room for @count values in a repeated field, for GP_APPEND(). */
#define GP_RESERVE(arena, message, field, count) \
  ((message)->field = \
          gp_arena_alloc (arena, (count) * sizeof *(message)->field))

#define GP_APPEND(message, field, value) \
  ((message)->field[(message)->n_##field++] = (value))

/* Sets an optional number, which is left out when it is 0. */
#define GP_SET(message, field, value) \
  ((message)->has_##field = ((message)->field = (value)) != 0)
