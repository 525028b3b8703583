/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Timestamps nearly always rise along a stream and are looked up in that order,
 * so a sorted array with a cursor is smaller than a hash table and stays in the
 * cache. */

#include "report/mediapipe/packets.h"

typedef struct {
  gint64 timestamp;
  guint32 call;
} Packet;

typedef struct {
  /* First, since it is the key. */
  gint64 id;
  GArray *packets;
  gboolean unsorted;
  /* How many packets were not after the last one looked up. */
  guint cursor;
} Channel;

struct _GpPacketIndex {
  GHashTable *channels;
};

/* g_int64_hash() of older GLibs drops the upper half. */
static guint
channel_hash (gconstpointer key)
{
  return (*(const guint64 *) key * 0x9e3779b97f4a7c15U) >> 32;
}

static void
channel_free (gpointer data)
{
  Channel *channel = data;

  g_array_unref (channel->packets);
  g_free (channel);
}

GpPacketIndex *
gp_packet_index_new (void)
{
  GpPacketIndex *self = g_new0 (GpPacketIndex, 1);

  self->channels =
      g_hash_table_new_full (channel_hash, g_int64_equal, channel_free, NULL);
  return self;
}

void
gp_packet_index_free (GpPacketIndex *self)
{
  g_hash_table_unref (self->channels);
  g_free (self);
}

static gint64
timestamp_at (const Channel *channel, guint position)
{
  return g_array_index (channel->packets, Packet, position).timestamp;
}

void
gp_packet_index_add (
    GpPacketIndex *self, gint64 channel_id, gint64 timestamp, guint32 call)
{
  Channel *channel = g_hash_table_lookup (self->channels, &channel_id);
  Packet packet = { timestamp, call };

  if (!channel) {
    channel = g_new0 (Channel, 1);
    channel->id = channel_id;
    channel->packets = g_array_new (FALSE, FALSE, sizeof (Packet));
    g_hash_table_add (self->channels, channel);
  } else if (timestamp < timestamp_at (channel, channel->packets->len - 1)) {
    channel->unsorted = TRUE;
  }
  g_array_append_val (channel->packets, packet);
}

static gint
compare_packets (gconstpointer a, gconstpointer b)
{
  gint64 first = ((const Packet *) a)->timestamp;
  gint64 second = ((const Packet *) b)->timestamp;

  return (first > second) - (first < second);
}

/* Counts the packets that are not after @timestamp. */
static guint
count_up_to (const Channel *channel, gint64 timestamp)
{
  guint low = 0;
  guint high = channel->packets->len;

  if (channel->cursor > 0 &&
      timestamp_at (channel, channel->cursor - 1) <= timestamp)
    low = channel->cursor;
  if (low + 1 < high && timestamp_at (channel, low + 1) > timestamp)
    high = low + 1;

  while (low < high) {
    guint middle = low + (high - low) / 2;

    if (timestamp_at (channel, middle) <= timestamp)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

guint32
gp_packet_index_find (GpPacketIndex *self, gint64 channel_id, gint64 timestamp)
{
  Channel *channel = g_hash_table_lookup (self->channels, &channel_id);

  if (!channel)
    return GP_NO_CALL;
  if (channel->unsorted) {
    /* The sort is stable, which keeps the last of equals last. */
    g_array_sort (channel->packets, compare_packets);
    channel->unsorted = FALSE;
  }

  channel->cursor = count_up_to (channel, timestamp);
  if (channel->cursor == 0 ||
      timestamp_at (channel, channel->cursor - 1) != timestamp)
    return GP_NO_CALL;
  return g_array_index (channel->packets, Packet, channel->cursor - 1).call;
}
