/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Random graphs in which every pairing can be told from the outside: a buffer
 * keeps its timestamp or its address, or nothing is dropped or reordered. */

#include "scenarios.h"

#define MAX_FORKS 2

typedef struct {
  GRand *random;
  GString *launch;
  guint forks;
} Builder;

/* What holds for the buffers at one point of the graph. */
typedef struct {
  gboolean timed;
  /* Their timestamps rise, with no gaps, so they can be cut and joined. */
  gboolean regular;
} Stream;

static guint
pick (Builder *self, guint from, guint to)
{
  return (guint) g_rand_int_range (
      self->random, (gint32) from, (gint32) to + 1);
}

static gboolean
one_in (Builder *self, guint count)
{
  return pick (self, 1, count) == 1;
}

static void
set (Builder *self, const gchar *property, guint from, guint to)
{
  g_string_append_printf (
      self->launch, " %s=%u", property, pick (self, from, to));
}

static Stream
add_source (Builder *self, gboolean timed)
{
  g_string_append (self->launch, " truthsrc period=3000");
  set (self, "frames", 12, 24);
  set (self, "pooled", 0, 1);
  set (self, "live", 0, 1);
  set (self, "sleep", 0, 2000);
  set (self, "untimed", !timed, !timed);
  return (Stream){ timed, timed };
}

static void
add_filter (Builder *self, Stream *stream)
{
  gboolean drops = one_in (self, 4);

  g_string_append (self->launch, " ! truthfilter");
  set (self, one_in (self, 3) ? "compute" : "sleep", 0, 800);
  if (one_in (self, 4))
    set (self, "after", 200, 600);
  if (one_in (self, 3))
    set (self, "hold", 1, 3);
  if (stream->timed || !drops)
    set (self, "copy", 0, 1);
  if (drops)
    set (self, "drop-every", 3, 6);
  else if (stream->regular && one_in (self, 3))
    set (self, one_in (self, 2) ? "split" : "join", 2, 3);
  stream->regular &= !drops;
}

static void
add_device (Builder *self, Stream *stream)
{
  gboolean drops = one_in (self, 4);
  gboolean reorders = one_in (self, 4);

  g_string_append (self->launch, " ! truthdevice");
  set (self, "delay", 0, 8000);
  set (self, "service", 0, 2000);
  set (self, "capacity", 3, 8);
  set (self, "batch", 1 + reorders, 3);
  set (self, "reorder", reorders, reorders);
  if (drops)
    set (self, "drop-every", 3, 6);
  if (stream->timed || !(drops || reorders))
    set (self, "copy", 0, 1);
  stream->regular &= !drops && !reorders;
}

static void
add_queue (Builder *self, Stream *stream)
{
  gboolean leaks = one_in (self, 3);

  g_string_append (self->launch, " ! queue");
  set (self, "max-size-buffers", 1, 6);
  set (self, "leaky", leaks, 2 * leaks);
  stream->regular &= !leaks;
}

static void
add_stages (Builder *self, Stream *stream)
{
  static void (*const adders[]) (
      Builder *, Stream *) = { add_filter, add_filter, add_device, add_queue };

  for (guint count = pick (self, 1, 3); count > 0; count--)
    adders[pick (self, 0, G_N_ELEMENTS (adders) - 1)](self, stream);
}

static void
add_branch (Builder *self, Stream stream)
{
  add_stages (self, &stream);
  if (self->forks == MAX_FORKS || !one_in (self, 3)) {
    /* Without preroll, no branch can hold up another for good. */
    g_string_append (self->launch, " ! truthsink async=false");
    set (self, "sleep", 0, 1500);
    return;
  }

  guint fork = self->forks++;
  g_string_append_printf (self->launch, " ! tee name=fork%u", fork);
  add_branch (self, stream);
  g_string_append_printf (self->launch, " fork%u.", fork);
  add_branch (self, stream);
}

gchar *
gt_random_launch (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  Builder builder = { random, g_string_new (NULL) };
  gboolean timed = !one_in (&builder, 4);
  Stream stream = add_source (&builder, timed);

  if (one_in (&builder, 4)) {
    add_stages (&builder, &stream);
    g_string_append (builder.launch, " ! batcher.");
    stream = add_source (&builder, timed);
    add_stages (&builder, &stream);
    g_string_append (builder.launch, " ! batcher. truthbatcher name=batcher");
    /* A batch has the timestamp of either input. */
    stream = (Stream){ FALSE, FALSE };
    g_string_append (builder.launch, " ! truthfilter strip=1");
  }
  add_branch (&builder, stream);
  return g_string_free (builder.launch, FALSE);
}
