/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The meter pairs starts and ends itself and hands the result to a tracker, so
 * that what it answers never depends on whether a profiler takes from that. */

#include <gst/graphprofile/meter.h>

#include "base/clock.h"
#include "span/attachment.h"

#define DEFAULT_CHANNEL "output"
#define DEFAULT_NAME "device"
#define MAX_CAPACITY 65536

typedef struct {
  /* The caller's or, for a frame that is paired in order, its turn. */
  guint64 key;
  GHashTable *table;
  GList link;
  guint64 tracker_frame;
  GstClockTime start;
  GstClockTime latest_end;
  /* One bit a channel. */
  guint64 awaited;
} Frame;

/**
 * GstGraphProfileMeter:
 *
 * Measures latencies that pads cannot see, such as the time that frames spend
 * on an accelerator. A frame has one start and one end on each of the meter's
 * channels; it is whole with the last of them.
 *
 * Times are nanoseconds on any one clock, the device's included, and may be
 * added after the event. All functions are thread-safe.
 *
 * |[<!-- language="C" -->
 * meter = gst_graph_profile_meter_new (NULL, 16, NULL);
 * gst_graph_profile_meter_attach (meter, element, NULL, NULL);
 *
 * gst_graph_profile_meter_add_start (meter, pts, start_time, size);
 * gst_graph_profile_meter_add_end (meter, NULL, pts, end_time, NULL);
 * ]|
 *
 * Since: 0.1
 */
struct _GstGraphProfileMeter {
  GObject parent;

  GStrv channels;
  guint n_channels;
  guint capacity;
  GpAttachment *attachment;
  /* Owned by the attachment. */
  GpTracker *tracker;

  /* Guards all below. */
  GMutex lock;
  /* Frame, oldest first. Each is also in one of the two tables, by its key. */
  GQueue in_flight;
  GHashTable *by_key;
  GHashTable *by_turn;
  guint64 next_start_turn;
  guint64 next_end_turn[GP_TRACKER_MAX_CHANNELS];
  guint64 whole_frames;
  gdouble total_latency_ns;
};

G_DEFINE_TYPE (GstGraphProfileMeter, gst_graph_profile_meter, G_TYPE_OBJECT)

static void
gst_graph_profile_meter_init (GstGraphProfileMeter *self)
{
  g_mutex_init (&self->lock);
  self->by_key =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free);
  self->by_turn =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free);
}

static void
gst_graph_profile_meter_finalize (GObject *object)
{
  GstGraphProfileMeter *self = GST_GRAPH_PROFILE_METER (object);

  g_clear_pointer (&self->attachment, gp_attachment_unref);
  g_hash_table_unref (self->by_key);
  g_hash_table_unref (self->by_turn);
  g_strfreev (self->channels);
  g_mutex_clear (&self->lock);

  G_OBJECT_CLASS (gst_graph_profile_meter_parent_class)->finalize (object);
}

static void
gst_graph_profile_meter_class_init (GstGraphProfileMeterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gst_graph_profile_meter_finalize;
}

/* Bindings can make a meter without gst_graph_profile_meter_new(). */
static gboolean
is_usable (GstGraphProfileMeter *self)
{
  return GST_IS_GRAPH_PROFILE_METER (self) && self->tracker != NULL;
}

G_GNUC_PRINTF (3, 4)
static gboolean
refuse (GError **error, GstGraphProfileError code, const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (error)
    g_propagate_error (error,
        g_error_new_valist (GST_GRAPH_PROFILE_ERROR, code, format, arguments));
  va_end (arguments);
  return FALSE;
}

static gboolean
set_up (GstGraphProfileMeter *self, GError **error)
{
  if (self->capacity < 1 || self->capacity > MAX_CAPACITY)
    return refuse (error, GST_GRAPH_PROFILE_ERROR_USAGE,
        "A meter's capacity is 1 to %d frames, not %u", MAX_CAPACITY,
        self->capacity);
  if (self->n_channels > GP_TRACKER_MAX_CHANNELS)
    return refuse (error, GST_GRAPH_PROFILE_ERROR_USAGE,
        "A meter has at most %d channels, not %u", GP_TRACKER_MAX_CHANNELS,
        self->n_channels);

  self->tracker = gp_tracker_new (self->capacity);
  self->attachment = gp_attachment_new (self->tracker);
  gp_tracker_expect_single_ends (self->tracker);
  for (guint i = 0; i < self->n_channels; i++) {
    if (gp_tracker_open_channel (self->tracker, self->channels[i]) != (gint) i)
      return refuse (error, GST_GRAPH_PROFILE_ERROR_USAGE,
          "The channel \"%s\" is named twice", self->channels[i]);
  }
  return TRUE;
}

/**
 * gst_graph_profile_meter_new:
 * @channels: (array zero-terminated=1) (nullable): the names of up to 64
 *   outputs, or %NULL for a single one
 * @capacity: the most frames in flight, up to 65536; with one more, the oldest
 *   counts as incomplete
 * @error: where to store an error
 *
 * Returns: (transfer full): a new meter, or %NULL on error
 *
 * Since: 0.1
 */
GstGraphProfileMeter *
gst_graph_profile_meter_new (
    const gchar *const *channels, guint capacity, GError **error)
{
  static const gchar *const single[] = { DEFAULT_CHANNEL, NULL };
  g_autoptr (GstGraphProfileMeter) self =
      g_object_new (GST_TYPE_GRAPH_PROFILE_METER, NULL);

  self->channels =
      g_strdupv ((GStrv) (channels && *channels ? channels : single));
  self->n_channels = g_strv_length (self->channels);
  self->capacity = capacity;
  return set_up (self, error) ? g_steal_pointer (&self) : NULL;
}

/**
 * gst_graph_profile_meter_attach:
 * @self: a meter
 * @element: the element, bin or pipeline whose work it measures
 * @name: (nullable): what it measures, or %NULL for "device"
 * @error: where to store an error
 *
 * Makes the meter appear in profiles as the span "ELEMENT:NAME", in place of
 * an earlier meter of that name. Neither keeps the other alive, and what was
 * measured is still reported once the meter is gone.
 *
 * Returns: %FALSE if the meter has been attached before
 *
 * Since: 0.1
 */
gboolean
gst_graph_profile_meter_attach (GstGraphProfileMeter *self, GstElement *element,
    const gchar *name, GError **error)
{
  g_return_val_if_fail (is_usable (self), FALSE);
  g_return_val_if_fail (GST_IS_ELEMENT (element), FALSE);

  if (!gp_attachment_attach (
          self->attachment, element, name ? name : DEFAULT_NAME))
    return refuse (error, GST_GRAPH_PROFILE_ERROR_USAGE,
        "The meter is attached to an element already");
  return TRUE;
}

static void
forget_locked (GstGraphProfileMeter *self, Frame *frame)
{
  g_queue_unlink (&self->in_flight, &frame->link);
  g_hash_table_remove (frame->table, &frame->key);
}

static void
give_up_locked (GstGraphProfileMeter *self, Frame *frame)
{
  gp_tracker_give_up (self->tracker, frame->tracker_frame);
  forget_locked (self, frame);
}

/**
 * gst_graph_profile_meter_add_start:
 * @self: a meter
 * @key: any number that tells the frames in flight apart, such as a timestamp
 *   or a request's index, or %GST_GRAPH_PROFILE_METER_IN_ORDER
 * @time: when the frame started, or %GST_CLOCK_TIME_NONE for now, on the clock
 *   of gst_util_get_timestamp()
 * @bytes: its size, or 0
 *
 * Adds a frame. If one with that key is still in flight, that one counts as
 * incomplete.
 *
 * Since: 0.1
 */
void
gst_graph_profile_meter_add_start (
    GstGraphProfileMeter *self, guint64 key, GstClockTime time, guint64 bytes)
{
  gboolean in_order = key == GST_GRAPH_PROFILE_METER_IN_ORDER;
  Frame *frame, *earlier;

  g_return_if_fail (is_usable (self));

  frame = g_new (Frame, 1);
  frame->table = in_order ? self->by_turn : self->by_key;
  frame->link = (GList){ .data = frame };
  frame->awaited = G_MAXUINT64 >> (64 - self->n_channels);

  g_mutex_lock (&self->lock);
  frame->key = in_order ? self->next_start_turn++ : key;
  earlier = g_hash_table_lookup (frame->table, &frame->key);
  if (earlier)
    give_up_locked (self, earlier);
  else if (self->in_flight.length == self->capacity)
    give_up_locked (self, self->in_flight.head->data);

  /* Read under the lock, so that the starts of several threads are in order. */
  frame->start = GST_CLOCK_TIME_IS_VALID (time) ? time : gp_now_ns ();
  frame->latest_end = frame->start;
  frame->tracker_frame = gp_tracker_start (self->tracker, frame->start, bytes);
  g_queue_push_tail_link (&self->in_flight, &frame->link);
  g_hash_table_insert (frame->table, &frame->key, frame);
  g_mutex_unlock (&self->lock);
}

static gint
find_channel (GstGraphProfileMeter *self, const gchar *name)
{
  if (!name)
    return self->n_channels == 1 ? 0 : -1;
  for (guint i = 0; i < self->n_channels; i++) {
    if (g_str_equal (self->channels[i], name))
      return (gint) i;
  }
  return -1;
}

static gboolean
end_locked (GstGraphProfileMeter *self, Frame *frame, guint channel,
    GstClockTime time, GError **error)
{
  guint64 bit = G_GUINT64_CONSTANT (1) << channel;

  if (!frame || !(frame->awaited & bit))
    return refuse (error, GST_GRAPH_PROFILE_ERROR_NO_START,
        "No such frame waits for its end on the channel \"%s\"",
        self->channels[channel]);
  if (time < frame->start)
    return refuse (error, GST_GRAPH_PROFILE_ERROR_TOO_EARLY,
        "The end at %" G_GUINT64_FORMAT
        " ns is before the frame's start at %" G_GUINT64_FORMAT " ns",
        time, frame->start);

  gp_tracker_end (self->tracker, frame->tracker_frame, channel, time);
  frame->latest_end = MAX (frame->latest_end, time);
  frame->awaited &= ~bit;
  if (frame->awaited == 0) {
    self->whole_frames++;
    self->total_latency_ns += (gdouble) (frame->latest_end - frame->start);
    forget_locked (self, frame);
  }
  return TRUE;
}

static gboolean
end_in_turn_locked (GstGraphProfileMeter *self, guint channel,
    GstClockTime time, GError **error)
{
  guint64 *turn = &self->next_end_turn[channel];
  Frame *frame = g_hash_table_lookup (self->by_turn, turn);
  /* Its end still uses up its turn, or all later frames would be shifted. */
  gboolean was_given_up = !frame && *turn < self->next_start_turn;
  gboolean ended = end_locked (self, frame, channel, time, error);

  if (ended || was_given_up)
    (*turn)++;
  return ended;
}

/**
 * gst_graph_profile_meter_add_end:
 * @self: a meter
 * @channel: (nullable): the channel's name, or %NULL if there is only one
 * @key: the key that the frame started with
 * @time: when it ended, or %GST_CLOCK_TIME_NONE for now
 * @error: where to store an error
 *
 * Ends a frame on one channel. With %GST_GRAPH_PROFILE_METER_IN_ORDER, a
 * channel's n-th end belongs to the n-th start.
 *
 * Returns: %FALSE, with nothing counted, for an unknown channel, a frame that
 *   is not in flight, or an end before its start
 *
 * Since: 0.1
 */
gboolean
gst_graph_profile_meter_add_end (GstGraphProfileMeter *self,
    const gchar *channel, guint64 key, GstClockTime time, GError **error)
{
  gboolean ended;
  gint number;

  g_return_val_if_fail (is_usable (self), FALSE);

  if (!GST_CLOCK_TIME_IS_VALID (time))
    time = gp_now_ns ();
  number = find_channel (self, channel);
  if (number < 0)
    return refuse (error, GST_GRAPH_PROFILE_ERROR_UNKNOWN_CHANNEL,
        "The meter has no channel \"%s\"", channel ? channel : "");

  g_mutex_lock (&self->lock);
  if (key == GST_GRAPH_PROFILE_METER_IN_ORDER)
    ended = end_in_turn_locked (self, number, time, error);
  else
    ended = end_locked (
        self, g_hash_table_lookup (self->by_key, &key), number, time, error);
  g_mutex_unlock (&self->lock);
  return ended;
}

/* Passes over the oldest turn that a channel still waits for. */
static Frame *
skip_turn_locked (GstGraphProfileMeter *self)
{
  guint64 turn = self->next_start_turn;

  for (guint i = 0; i < self->n_channels; i++)
    turn = MIN (turn, self->next_end_turn[i]);
  if (turn == self->next_start_turn)
    return NULL;
  for (guint i = 0; i < self->n_channels; i++)
    self->next_end_turn[i] = MAX (self->next_end_turn[i], turn + 1);
  return g_hash_table_lookup (self->by_turn, &turn);
}

/**
 * gst_graph_profile_meter_add_loss:
 * @self: a meter
 * @key: the key that the frame started with, or
 *   %GST_GRAPH_PROFILE_METER_IN_ORDER for the oldest frame
 *
 * Says that a frame will never end, after a failure or a flush: it counts as
 * incomplete. Frames that are paired in order need this to stay in step.
 *
 * Since: 0.1
 */
void
gst_graph_profile_meter_add_loss (GstGraphProfileMeter *self, guint64 key)
{
  Frame *frame;

  g_return_if_fail (is_usable (self));

  g_mutex_lock (&self->lock);
  if (key == GST_GRAPH_PROFILE_METER_IN_ORDER)
    frame = skip_turn_locked (self);
  else
    frame = g_hash_table_lookup (self->by_key, &key);
  if (frame)
    give_up_locked (self, frame);
  g_mutex_unlock (&self->lock);
}

/**
 * gst_graph_profile_meter_get_mean:
 * @self: a meter
 * @clear: whether the next mean starts afresh; profiles are not affected
 *
 * Returns: the mean latency of whole frames, from the start to the last end,
 *   or %GST_CLOCK_TIME_NONE while there is none
 *
 * Since: 0.1
 */
GstClockTime
gst_graph_profile_meter_get_mean (GstGraphProfileMeter *self, gboolean clear)
{
  GstClockTime mean = GST_CLOCK_TIME_NONE;

  g_return_val_if_fail (is_usable (self), mean);

  g_mutex_lock (&self->lock);
  if (self->whole_frames > 0)
    mean =
        (GstClockTime) (self->total_latency_ns / (gdouble) self->whole_frames);
  if (clear) {
    self->whole_frames = 0;
    self->total_latency_ns = 0;
  }
  g_mutex_unlock (&self->lock);
  return mean;
}
