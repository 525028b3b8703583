/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What an element's type and properties say about it, where watching its
 * buffers cannot tell. All such knowledge is behind this header. */

#pragma once

#include <gst/gst.h>

typedef enum {
  GP_TRAIT_BIN = 1 << 0,
  /* Passes each buffer on unchanged and in order, from a thread of its own. */
  GP_TRAIT_QUEUE = 1 << 1,
  /* Pushes from a thread of its own, and makes its inputs wait for that. */
  GP_TRAIT_AGGREGATOR = 1 << 2,
  /* An output shows one frame of each input; the frames between are dropped. */
  GP_TRAIT_COMPOSITES = 1 << 3,
  /* An output has all that its inputs hold for its time. */
  GP_TRAIT_MIXES = 1 << 4,
  /* An output comes from one input, of any of its pads. */
  GP_TRAIT_MUXES = 1 << 5,
  /* Cuts a stream of bytes into frames. */
  GP_TRAIT_PARSES = 1 << 6,
  /* Puts frames into packets or takes them out. */
  GP_TRAIT_PACKS = 1 << 7,
  /* An output is the frame nearest to a time of the element's choosing. */
  GP_TRAIT_RETIMES = 1 << 8,
  /* An input that has not come out when its call returns is dropped. */
  GP_TRAIT_NEVER_HOLDS = 1 << 9,
  /* Takes a buffer in even when it answers that nothing is linked. */
  GP_TRAIT_KEEPS_UNLINKED = 1 << 10,
  GP_TRAIT_APPLICATION = 1 << 11,
  /* Waits on its ring buffer rather than for a buffer's time. */
  GP_TRAIT_AUDIO_SINK = 1 << 12,
  GP_TRAIT_INFERENCE = 1 << 13,
  /* Has a level that only its properties show. */
  GP_TRAIT_SAMPLED_LEVEL = 1 << 14,
  /* The time that it waits for can be worked out exactly. */
  GP_TRAIT_BASE_SINK = 1 << 15,
  /* Has a switch for waiting on the clock. */
  GP_TRAIT_MAY_SYNC = 1 << 16,
  /* Has a switch for giving its outputs by the clock. */
  GP_TRAIT_MAY_BE_LIVE = 1 << 17,
  /* Takes frames out of packets. */
  GP_TRAIT_UNPACKS = 1 << 18,
  /* Its outputs have the container's times, whatever those of its inputs. */
  GP_TRAIT_DEMUXES = 1 << 19,
  /* Passes each buffer on, or a copy of it, with a timestamp of its own. */
  GP_TRAIT_RESTAMPS = 1 << 20,
  /* Plays faster or slower, so its timestamps are not those of its inputs. */
  GP_TRAIT_CHANGES_TEMPO = 1 << 21,
} GpTraits;

#define GP_TRAITS_OF_MIXERS \
  (GP_TRAIT_COMPOSITES | GP_TRAIT_MIXES | GP_TRAIT_MUXES)

/* Takes no lock, so it is safe in any hook. */
GpTraits gp_traits_of (GstElement *element);

typedef enum {
  GP_LEAK_NONE,
  GP_LEAK_NEWEST,
  GP_LEAK_OLDEST,
} GpLeak;

typedef struct {
  guint64 buffers;
  guint64 bytes;
  guint64 time_ns;
} GpAmount;

typedef struct {
  /* Of each stream; 0 is no limit. */
  GpAmount limit;
  GpLeak leak;
  /* A queue that keeps bytes in a file or ring, and cuts new buffers of them.
   */
  gboolean stores_bytes;
  gboolean sync;
  /* A sink that makes upstream wait when the application does not keep up. */
  gboolean blocks;
  gboolean hides_drops;
  /* It gives its outputs by the clock, as a live source does. */
  gboolean live;
  gboolean changes_tempo;
} GpProperties;

/* The rest take the element's own locks. They are safe in the hook of a buffer
 * that enters it or, from a queue or source, leaves it, and not in the hook of
 * an event or message. */
GpProperties gp_properties_read (GstElement *element, GpTraits traits);
GpAmount gp_properties_read_level (GstElement *element);
guint64 gp_properties_read_level_buffers (GstElement *element);

/* How many buffers a source or sink says that it has thrown away. */
guint64 gp_properties_read_drops (GstElement *element, GpTraits traits);

/* By how much the clock is past the time at which @element lets a buffer of
 * @running_ns go: negative if it is yet to come. FALSE if unknown. */
gboolean gp_element_get_lateness (
    GstElement *element, gint64 running_ns, gint64 *lateness_ns);
