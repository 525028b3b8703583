/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/timeline/recent.h"

/* At least this many are remembered: more than one drain of the recorder holds,
 * since its threads' records may be that far out of order. */
#define GENERATION_ENTRIES (1 << 17)

typedef struct {
  GpRecentEntry *entries;
  /* A set of pointers into @entries, which is filled from its start. */
  GHashTable *index;
} Generation;

struct _GpRecent {
  GpRecentForget forget;
  gpointer user_data;
  Generation young;
  Generation old;
};

static guint
key_hash (gconstpointer data)
{
  const GpRecentKey *key = data;
  guint64 where = (guint64) key->track << 32 | (guint32) key->channel;

  return (guint) key->timestamp + (guint) (where * 0x9e3779b97f4a7c15U >> 32);
}

static gboolean
key_equal (gconstpointer a, gconstpointer b)
{
  const GpRecentKey *first = a;
  const GpRecentKey *second = b;

  return first->timestamp == second->timestamp &&
      first->track == second->track && first->channel == second->channel;
}

static Generation
generation_new (void)
{
  return (Generation){ g_new (GpRecentEntry, GENERATION_ENTRIES),
    g_hash_table_new (key_hash, key_equal) };
}

static void
generation_clear (Generation *generation)
{
  g_hash_table_unref (generation->index);
  g_free (generation->entries);
}

GpRecent *
gp_recent_new (GpRecentForget forget, gpointer user_data)
{
  GpRecent *self = g_new (GpRecent, 1);

  *self = (GpRecent){ forget, user_data, generation_new (), generation_new () };
  return self;
}

void
gp_recent_free (GpRecent *self)
{
  generation_clear (&self->young);
  generation_clear (&self->old);
  g_free (self);
}

static void
age (GpRecent *self)
{
  Generation oldest = self->old;

  for (guint i = 0; self->forget && i < g_hash_table_size (oldest.index); i++)
    self->forget (&oldest.entries[i], self->user_data);
  g_hash_table_remove_all (oldest.index);
  self->old = self->young;
  self->young = oldest;
}

GpRecentEntry *
gp_recent_get (GpRecent *self, const GpRecentKey *key)
{
  GpRecentEntry *entry = g_hash_table_lookup (self->young.index, key);

  if (!entry)
    entry = g_hash_table_lookup (self->old.index, key);
  if (entry)
    return entry;

  if (g_hash_table_size (self->young.index) == GENERATION_ENTRIES)
    age (self);
  entry = &self->young.entries[g_hash_table_size (self->young.index)];
  *entry = (GpRecentEntry){ *key };
  g_hash_table_add (self->young.index, entry);
  return entry;
}

void
gp_recent_forget_all (GpRecent *self)
{
  age (self);
  age (self);
}
