/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/timeline/chrome.h"

#include <json-glib/json-glib.h>
#include <string.h>

#include "base/notice.h"

#define BUFFER_BYTES (64 << 10)
#define MAX_DIGITS 20

struct _GpChrome {
  FILE *out;
  gboolean begun;
  guint64 last_id;
  gsize used;
  gchar buffer[BUFFER_BYTES];
};

GpChrome *
gp_chrome_new (FILE *out)
{
  GpChrome *self = g_new0 (GpChrome, 1);

  self->out = out;
  return self;
}

void
gp_chrome_free (GpChrome *self)
{
  g_free (self);
}

static void
put_slowly (GpChrome *self, const gchar *text, gsize length)
{
  (void) fwrite (self->buffer, 1, self->used, self->out);
  (void) fwrite (text, 1, length, self->out);
  self->used = 0;
}

static inline void
put_bytes (GpChrome *self, const gchar *text, gsize length)
{
  if (G_UNLIKELY (length > BUFFER_BYTES - self->used)) {
    put_slowly (self, text, length);
    return;
  }
  memcpy (self->buffer + self->used, text, length);
  self->used += length;
}

static inline void
put (GpChrome *self, const gchar *text)
{
  put_bytes (self, text, strlen (text));
}

static void
put_digits (GpChrome *self, guint64 number, gsize at_least)
{
  gchar digits[MAX_DIGITS];
  gsize count = 0;

  for (; number > 0 || count < at_least; number /= 10)
    digits[MAX_DIGITS - ++count] = (gchar) ('0' + number % 10);
  put_bytes (self, digits + MAX_DIGITS - count, count);
}

static inline void
put_number (GpChrome *self, const gchar *before, guint64 number)
{
  put (self, before);
  put_digits (self, number, 1);
}

static inline void
put_microseconds (GpChrome *self, const gchar *before, guint64 time_ns)
{
  put_number (self, before, time_ns / 1000);
  put (self, ".");
  put_digits (self, time_ns % 1000, 3);
}

/* Leaves the event open for more members. */
static void
begin_event (GpChrome *self, const gchar *phase, const gchar *category,
    const gchar *quoted_name, const GpChromePoint *at)
{
  put (self, self->begun ? ",\n" : "{\"traceEvents\":[\n");
  self->begun = TRUE;

  put (self, "{\"ph\":\"");
  put (self, phase);
  put (self, "\",\"cat\":\"");
  put (self, category);
  put (self, "\",\"name\":");
  put (self, quoted_name);
  put_number (self, ",\"pid\":", at->pid);
  put_number (self, ",\"tid\":", at->tid);
  put_microseconds (self, ",\"ts\":", at->time_ns);
}

gboolean
gp_chrome_finish (GpChrome *self)
{
  static const gchar end[] = "\n],\"displayTimeUnit\":\"ns\"}\n";

  if (self->begun)
    put_slowly (self, end, strlen (end));
  return self->begun;
}

gchar *
gp_chrome_quote (const gchar *text)
{
  g_autofree gchar *printable = gp_printable (text);
  g_autoptr (JsonNode) node =
      json_node_init_string (json_node_alloc (), printable);

  return json_to_string (node, FALSE);
}

static void
put_metadata (GpChrome *self, const gchar *quoted_kind, const GpChromePoint *at,
    const gchar *name)
{
  g_autofree gchar *quoted_name = gp_chrome_quote (name);

  begin_event (self, "M", "__metadata", quoted_kind, at);
  put (self, ",\"args\":{\"name\":");
  put (self, quoted_name);
  put (self, "}}");
}

void
gp_chrome_name_process (GpChrome *self, guint pid, const gchar *name)
{
  put_metadata (self, "\"process_name\"", &(GpChromePoint){ pid, pid }, name);
}

void
gp_chrome_name_thread (GpChrome *self, guint pid, guint tid, const gchar *name)
{
  put_metadata (self, "\"thread_name\"", &(GpChromePoint){ pid, tid }, name);
}

void
gp_chrome_slice (GpChrome *self, const GpChromeSlice *slice)
{
  guint64 packet = slice->packet;

  begin_event (self, "X", slice->category, slice->quoted_name, &slice->start);
  put_microseconds (self, ",\"dur\":", slice->duration_ns);
  put (self, ",\"args\":{\"packet\":");
  put_number (
      self, slice->packet < 0 ? "-" : "", slice->packet < 0 ? -packet : packet);
  if (slice->has_own_time)
    put_microseconds (self, ",\"own_us\":", slice->own_ns);
  put (self, "}}");
}

/* The id is what makes a pair of two events. */
static void
end_with_id (GpChrome *self)
{
  put_number (self, ",\"id\":", self->last_id);
  put (self, "}");
}

void
gp_chrome_arrow (
    GpChrome *self, const GpChromePoint *from, const GpChromePoint *to)
{
  self->last_id++;
  begin_event (self, "s", "flow", "\"buffer\"", from);
  end_with_id (self);
  begin_event (self, "f", "flow", "\"buffer\"", to);
  put (self, ",\"bp\":\"e\"");
  end_with_id (self);
}

void
gp_chrome_counter (GpChrome *self, const GpChromePoint *at,
    const gchar *quoted_name, guint64 buffers)
{
  begin_event (self, "C", "level", quoted_name, at);
  put_number (self, ",\"args\":{\"buffers\":", buffers);
  put (self, "}}");
}

void
gp_chrome_async_slice (GpChrome *self, const GpChromePoint *start,
    guint64 duration_ns, const gchar *quoted_name)
{
  GpChromePoint end = { start->pid, start->tid, start->time_ns + duration_ns };

  self->last_id++;
  begin_event (self, "b", "span", quoted_name, start);
  end_with_id (self);
  begin_event (self, "e", "span", quoted_name, &end);
  end_with_id (self);
}
