/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/arena.h"

#define BLOCK_BYTES ((gsize) 32 << 10)
#define ALIGNMENT 8

/* The structs of a real message are up to 40 times its encoded size. */
#define MAX_GROWTH 128
#define MAX_UNPACKED_BYTES ((gsize) 256 << 20)

void
gp_arena_clear (GpArena *self)
{
  g_slist_free_full (self->blocks, g_free);
  *self = (GpArena){ 0 };
}

gpointer
gp_arena_alloc (GpArena *self, gsize size)
{
  size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (G_UNLIKELY (size >= self->room)) {
    self->room = size + BLOCK_BYTES;
    self->next = g_malloc (self->room);
    self->blocks = g_slist_prepend (self->blocks, self->next);
  }

  self->room -= size;
  self->next += size;
  return self->next - size;
}

gpointer
gp_arena_message (GpArena *self, const ProtobufCMessageDescriptor *descriptor)
{
  gpointer message = gp_arena_alloc (self, descriptor->sizeof_message);

  protobuf_c_message_init (descriptor, message);
  return message;
}

static gpointer
alloc_within_allowance (gpointer data, gsize size)
{
  GpArena *self = data;

  if (size > self->allowance)
    return NULL;
  self->allowance -= size;
  return gp_arena_alloc (self, size);
}

static void
keep_until_cleared (gpointer data, gpointer memory)
{
}

gpointer
gp_arena_unpack (GpArena *self, const ProtobufCMessageDescriptor *descriptor,
    const guint8 *data, gsize size)
{
  ProtobufCAllocator allocator = { alloc_within_allowance, keep_until_cleared,
    self };

  self->allowance =
      BLOCK_BYTES + MIN (size, MAX_UNPACKED_BYTES / MAX_GROWTH) * MAX_GROWTH;
  return protobuf_c_message_unpack (descriptor, &allocator, size, data);
}
