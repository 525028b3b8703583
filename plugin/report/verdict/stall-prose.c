/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/value.h"
#include "report/verdict/prose.h"

/* A list is cut after this many entries. */
#define MAX_LISTED 12

static const gchar *
plural (guint64 count)
{
  return count == 1 ? "" : "s";
}

static void
describe_hung (GpProse *prose, const GpCause *cause)
{
  const gchar *name = gp_prose_name (prose, cause->culprit);
  GpElementFlags flags = cause->culprit->flags;
  GpReadable inside = gp_readable_ns ((gdouble) cause->thread->inside_ns);

  gp_prose_say (prose, "%s hangs: a call into it has not returned for %s.",
      name, inside.text);
  if ((flags & GP_ELEMENT_APPLICATION) && (flags & GP_ELEMENT_SINK))
    gp_prose_say (prose, "Check that the application takes its buffers.");
  else if (flags & GP_ELEMENT_SYNCED)
    gp_prose_say (prose,
        "It may be waiting for a timestamp far in the future; try sync=false.");
  else
    gp_prose_say (prose, "A backtrace of that thread will show where.");
}

static void
describe_fork (GpProse *prose, const GpCause *cause)
{
  const gchar *name = gp_prose_name (prose, cause->culprit);
  const gchar *fork = gp_prose_name (prose, cause->fork);
  const gchar *sink = gp_prose_name (prose, cause->sink);
  const GpElement *hoarder = cause->hoarder;

  if (!cause->culprit->queue) {
    gp_prose_say (prose,
        "%s holds the only thread of %s while it waits for %s, so the branch "
        "to %s gets nothing. Put a queue at the start of each branch of %s.",
        name, fork,
        cause->culprit->flags & GP_ELEMENT_SINK ? "the other sinks to preroll"
                                                : "its other inputs",
        sink, fork);
    return;
  }

  gp_prose_say (prose,
      "%s is full and holds the thread of %s, so the branch to %s gets no "
      "more.",
      name, fork, sink);
  if (hoarder)
    gp_prose_say (prose,
        "%s on that branch holds %" G_GUINT64_FORMAT " buffer%s and needs more "
        "before it gives any. Make %s longer (its max-size-buffers, -bytes and "
        "-time), or cut that look-ahead (an encoder's tune=zerolatency).",
        gp_prose_name (prose, hoarder), hoarder->in_flight,
        plural (hoarder->in_flight), name);
  else
    gp_prose_say (prose,
        "Make %s longer, or set async=false on a sink that may get no data.",
        name);
}

static void
describe_withheld (GpProse *prose, const GpCause *cause)
{
  gp_prose_say (prose, "%s has its input, but gives nothing.",
      gp_prose_name (prose, cause->culprit));
  gp_prose_say (prose,
      cause->culprit->queue
          ? "Check that its min-threshold is below its max-size."
          : "Its own thread, or the device behind it, does not answer.");
}

static void
describe_silent (GpProse *prose, const GpCause *cause)
{
  gp_prose_say (prose, "The source %s gives nothing.",
      gp_prose_name (prose, cause->culprit));
  gp_prose_say (prose,
      cause->culprit->flags & GP_ELEMENT_APPLICATION
          ? "Check that the application pushes buffers, or ends the stream."
          : "Check the device, file or sender behind it.");
}

static void
describe_cause (GpProse *prose, const GpCause *cause)
{
  switch (cause->kind) {
    case GP_BLOCKAGE_UNKNOWN:
      break;
    case GP_BLOCKAGE_UNLINKED:
      gp_prose_say (prose,
          "An input of %s is not linked, so %s gets nothing. Check that the "
          "stream that it waits for exists.",
          gp_prose_name (prose, cause->culprit),
          cause->sink == cause->culprit ? "it"
                                        : gp_prose_name (prose, cause->sink));
      break;
    case GP_BLOCKAGE_SILENT:
      describe_silent (prose, cause);
      break;
    case GP_BLOCKAGE_WITHHELD:
      describe_withheld (prose, cause);
      break;
    case GP_BLOCKAGE_FORK:
      describe_fork (prose, cause);
      break;
    case GP_BLOCKAGE_HUNG:
      describe_hung (prose, cause);
      break;
  }
}

static void
end_list (GpProse *prose, guint count)
{
  if (count > MAX_LISTED)
    g_string_append_printf (prose->text, " and %u more", count - MAX_LISTED);
  if (count > 0)
    g_string_append_c (prose->text, '.');
}

static void
list_thread (GpProse *prose, const GpPosition *position, guint place)
{
  GpReadable inside = gp_readable_ns ((gdouble) position->thread->inside_ns);
  const gchar *element = gp_prose_name (prose, position->element);

  if (place == 0)
    gp_prose_say (prose, "Threads:");
  else
    g_string_append_c (prose->text, ',');

  if (!position->thread->pad)
    gp_prose_say (prose, "idle in %s for %s", element, inside.text);
  else if (position->driver)
    gp_prose_say (prose, "from %s inside %s for %s",
        gp_prose_name (prose, position->driver), element, inside.text);
  else
    gp_prose_say (prose, "inside %s for %s", element, inside.text);
}

/* Those that are held come first, in case the list is cut. */
static void
list_threads (GpProse *prose, const GArray *positions)
{
  guint listed = 0;

  for (gint held = 1; held >= 0; held--) {
    for (guint i = 0; i < positions->len && listed < MAX_LISTED; i++) {
      const GpPosition *position = &g_array_index (positions, GpPosition, i);

      if ((position->thread->pad != NULL) == held)
        list_thread (prose, position, listed++);
    }
  }
  end_list (prose, positions->len);
}

static void
list_queues (GpProse *prose, gboolean full)
{
  GPtrArray *elements = prose->profile->elements;
  guint count = 0;

  for (guint i = 0; i < elements->len; i++) {
    const GpElement *element = g_ptr_array_index (elements, i);
    const GpQueue *queue = element->queue;

    if (!queue || (element->flags & (GP_ELEMENT_AUXILIARY | GP_ELEMENT_GONE)) ||
        !(full ? queue->last_full : queue->last_buffers == 0))
      continue;
    if (count == 0)
      gp_prose_say (prose, "%s: %s", full ? "Full" : "Empty",
          gp_prose_name (prose, element));
    else if (count < MAX_LISTED)
      g_string_append_printf (
          prose->text, ", %s", gp_prose_name (prose, element));
    count++;
  }
  end_list (prose, count);
}

void
gp_blockage_describe (GpProse *prose, const GpBlockage *blockage)
{
  const GpStall *stall = prose->profile->stall;

  gp_prose_say (prose, "Nothing has moved for %s%s.",
      gp_readable_ns ((gdouble) stall->still_ns).text,
      stall->prerolling ? ", in preroll" : "");
  describe_cause (prose, &blockage->cause);
  list_threads (prose, blockage->positions);
  list_queues (prose, TRUE);
  list_queues (prose, FALSE);
}
