/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Tells libFuzzer how to change one field of a profile and keep the lengths
 * around it right. Changed bytes alone seldom get past the decoder. */

#include "graph_profile.pb-c.h"
#include "wire/scribe.h"

gsize LLVMFuzzerMutate (guint8 *data, gsize size, gsize max_size);
gsize LLVMFuzzerCustomMutator (
    guint8 *data, gsize size, gsize max_size, guint seed);

/* By how much one change may lengthen a field, besides repeating it. */
#define MAX_GROWTH 1024

static const gdouble reals[] = { 0, 1e-320, 1e-9, 1, 1e19, 1e100, -1 };
static const gchar *const texts[] = { "", "/", "\"'<&>\\%s\n\x1b", "\xff\xc3",
  "sink", "src", "/p/e1", "/p/e5", "/p/e5/e6", "(gone)" };

#define PICK(rand, array) \
  ((array)[g_rand_int_range (rand, 0, G_N_ELEMENTS (array))])

static guint64
change_number (GRand *rand, guint64 value)
{
  guint64 bit = (guint64) 1 << g_rand_int_range (rand, 0, 64);
  const guint64 choices[] = { 0, value + 1, bit, bit - 1, G_MAXUINT64,
    value ^ (1u << g_rand_int_range (rand, 0, 16)) };

  return PICK (rand, choices);
}

static guint8 *
put_raw (guint8 *at, gconstpointer data, gsize size)
{
  return (guint8 *) memcpy (at, data, size) + size;
}

/* Moves @cursor past a field picked at random, and returns where that starts.
 * Submessages count for more, since they have more to change. */
static const guint8 *
pick_field (GRand *rand, GpCursor *cursor)
{
  GpCursor walker = *cursor;
  const guint8 *picked = NULL;
  gint32 total = 0;

  for (const guint8 *at = walker.at; gp_cursor_next (&walker); at = walker.at) {
    gint32 weight = (gint32) (walker.at - at) + 16;

    total += weight;
    if (g_rand_int_range (rand, 0, total) < weight) {
      picked = at;
      *cursor = walker;
    }
  }
  return picked;
}

/* These write the changed field or message to @out, and return its end. */
static guint8 *change_message (GRand *rand,
    const ProtobufCMessageDescriptor *type, GpCursor cursor, guint8 *out);

static guint8 *
change_field (GRand *rand, const ProtobufCFieldDescriptor *field,
    const GpCursor *cursor, guint8 *out)
{
  if (cursor->tag == GP_VARINT_TAG (field->id))
    return gp_put_number (out, field->id, change_number (rand, cursor->value));
  if (field->type == PROTOBUF_C_TYPE_DOUBLE)
    return put_raw (
        gp_put_varint (out, cursor->tag), &PICK (rand, reals), sizeof *reals);
  if (field->type != PROTOBUF_C_TYPE_MESSAGE ||
      cursor->tag != GP_BYTES_TAG (field->id)) {
    const gchar *text = PICK (rand, texts);

    return gp_put_bytes (out, field->id, text, strlen (text));
  }

  guint8 *start = gp_open_message (out, field->id);

  return gp_close_message (start,
      change_message (
          rand, field->descriptor, gp_cursor_enter (cursor), start));
}

static guint8 *
change_message (GRand *rand, const ProtobufCMessageDescriptor *type,
    GpCursor cursor, guint8 *out)
{
  const guint8 *first = cursor.at;
  const guint8 *picked = pick_field (rand, &cursor);

  if (!picked)
    return out;

  const ProtobufCFieldDescriptor *field =
      protobuf_c_message_descriptor_get_field (type, cursor.tag >> 3);
  gint32 choice = g_rand_int_range (rand, 0, 16);

  /* The field is left out, repeated or changed. */
  out = put_raw (out, first, picked - first);
  if (choice == 1)
    out = put_raw (
        put_raw (out, picked, cursor.at - picked), picked, cursor.at - picked);
  else if (choice > 1 && field)
    out = change_field (rand, field, &cursor, out);
  return put_raw (out, cursor.at, cursor.end - cursor.at);
}

gsize
LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize max_size, guint seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

  if (g_rand_int_range (rand, 0, 8) == 0)
    return LLVMFuzzerMutate (data, size, max_size);

  guint8 *changed = g_malloc (2 * size + MAX_GROWTH);
  const guint8 *end =
      change_message (rand, &graphprofile__graph_profile__descriptor,
          gp_cursor_over (data, size), changed);

  size = MIN ((gsize) (end - changed), max_size);
  memcpy (data, changed, size);
  g_free (changed);
  return size;
}
