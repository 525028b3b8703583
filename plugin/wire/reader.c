/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/reader.h"

#include <math.h>
#include <string.h>

#include "wire/cursor.h"
#include "wire/input.h"

/* A tag and a length. */
#define MAX_HEADER_BYTES 20
#define TEXT_SAMPLE_BYTES 64

typedef struct {
  guint64 tag;
  gsize size;
  /* Of the contents that follow. */
  guint64 length;
} Header;

/* What holds for one file; following may go through several. */
typedef struct {
  gboolean is_ours;
  /* Profiles or, in MediaPipe's files, records; and where the last ended. */
  guint64 n_whole;
  guint64 whole_end;
  /* What is left of a record that nobody wants. */
  guint64 to_skip;
  /* Damage has hidden where the next record starts. */
  gboolean is_lost;
} Position;

struct _GpReader {
  gchar *name;
  GpReaderFlags flags;
  GpInput *input;
  GpDecoder *decoder;
  Position position;
  GpRecord record;
  gboolean ended;
  /* Of the file when it was opened, or -1. */
  gint64 length;

  guint64 n_damaged;
  gchar *warning;
};

/* What came of one step through the file. */
typedef enum {
  STEP_ON,
  STEP_RECORD,
  /* At the end, for now or for good, or with the error set. */
  STEP_STOP,
} Step;

GpReader *
gp_reader_open (const gchar *path, GpReaderFlags flags, GError **error)
{
  GpReader *self = g_new0 (GpReader, 1);

  self->name = strcmp (path, "-") == 0 ? g_strdup ("standard input")
                                       : g_filename_display_name (path);
  self->flags = flags;
  self->decoder = gp_decoder_new ();
  self->input = gp_input_open (path, flags & GP_READER_FOLLOW, error);
  if (!self->input) {
    g_prefix_error (error, "%s: ", self->name);
    gp_reader_free (self);
    return NULL;
  }
  self->length = gp_input_get_length (self->input);
  return self;
}

void
gp_reader_free (GpReader *self)
{
  g_clear_pointer (&self->input, gp_input_free);
  gp_decoder_free (self->decoder);
  gp_profile_free (self->record.profile);
  g_free (self->name);
  g_free (self->warning);
  g_free (self);
}

static Step
fail (GError **error, GpWireError code, const gchar *reason)
{
  g_set_error_literal (error, GP_WIRE_ERROR, code, reason);
  return STEP_STOP;
}

static void
warn (GpReader *self, const gchar *what)
{
  g_autofree gchar *skipped = self->n_damaged == 0
      ? NULL
      : g_strdup_printf (
            "; damaged profiles left out: %" G_GUINT64_FORMAT, self->n_damaged);

  g_free (self->warning);
  self->warning = g_strconcat (self->name, ": ", what, skipped, NULL);
}

static void
warn_of_rest (GpReader *self, const gchar *cause)
{
  g_autofree gchar *what = g_strdup_printf (
      "%s; what follows byte %" G_GUINT64_FORMAT " is left out", cause,
      self->position.whole_end);

  warn (self, what);
}

/* Damage costs the rest of the file, but not what came before it. */
static Step
give_up (GpReader *self, const gchar *cause, GError **error)
{
  if (self->position.n_whole == 0)
    return fail (error, GP_WIRE_ERROR_INVALID,
        self->position.is_ours ? "the first profile is damaged"
                               : "not a GraphProfile file");

  warn_of_rest (self, cause);
  self->position.is_lost = TRUE;
  self->ended = !(self->flags & GP_READER_FOLLOW);
  return STEP_ON;
}

static Step
reach_end (GpReader *self, GError **error)
{
  const Position *position = &self->position;
  gsize unread;

  gp_input_peek (self->input, &unread);
  self->ended = TRUE;

  guint64 length = gp_input_get_offset (self->input) + unread;

  if (length == 0)
    return fail (error, GP_WIRE_ERROR_EMPTY, "the file is empty");
  if (position->n_whole == 0)
    return fail (error, GP_WIRE_ERROR_INVALID,
        position->is_ours ? "no whole profile: the file is truncated or damaged"
                          : "not a GraphProfile file, or truncated before "
                            "the end of its first profile");
  if (length > position->whole_end && !position->is_lost)
    warn_of_rest (self, "the file is truncated inside a profile");
  return STEP_STOP;
}

/* Reads until the window has @size bytes, for the next step to use. */
static Step
wait_for (GpReader *self, gsize size, GError **error)
{
  switch (gp_input_fill (self->input, size, error)) {
    case GP_INPUT_READY:
      return STEP_ON;
    case GP_INPUT_RESTARTED:
      self->position = (Position){ 0 };
      gp_decoder_free (self->decoder);
      self->decoder = gp_decoder_new ();
      return STEP_ON;
    case GP_INPUT_SHORT:
      return gp_input_has_ended (self->input) ? reach_end (self, error)
                                              : STEP_STOP;
    default:
      return STEP_STOP;
  }
}

/* No profile starts without a control character among its first few bytes. */
static gboolean
is_text (const guint8 *data, gsize size)
{
  for (gsize i = 0; i < MIN (size, TEXT_SAMPLE_BYTES); i++) {
    if (g_ascii_iscntrl (data[i]) && !g_ascii_isspace (data[i]))
      return FALSE;
  }
  return size >= TEXT_SAMPLE_BYTES ||
      g_utf8_validate_len ((const gchar *) data, size, NULL);
}

static gboolean
is_message (const guint8 *data, gsize size)
{
  GpCursor cursor = gp_cursor_over (data, size);

  while (gp_cursor_next (&cursor))
    continue;
  return !cursor.damaged;
}

/* A field that is a plain number is all header. */
static gboolean
parse_header (Header *header, const guint8 *data, gsize size)
{
  GpCursor cursor = gp_cursor_over (data, size);

  *header = (Header){ 0 };
  if (!gp_cursor_read_varint (&cursor, &cursor.tag))
    return FALSE;

  gboolean whole = (cursor.tag & 7) == GP_WIRE_TYPE_BYTES
      ? gp_cursor_read_varint (&cursor, &header->length)
      : gp_cursor_read_value (&cursor);

  header->tag = cursor.tag;
  header->size = cursor.at - data;
  return whole;
}

static gboolean
is_known (const Header *header)
{
  return header->tag == GP_BYTES_TAG (GP_FIELD_GRAPH_TRACE) ||
      header->tag == GP_BYTES_TAG (GP_FIELD_CALCULATOR_PROFILE) ||
      header->tag == GP_BYTES_TAG (GP_FIELD_CONFIG) ||
      header->tag == GP_BYTES_TAG (GP_FIELD_GST);
}

static gboolean
is_wanted (const GpReader *self, GpField field)
{
  return field == GP_FIELD_GST || !self->position.is_ours ||
      ((self->flags & GP_READER_TRACES) &&
          field != GP_FIELD_CALCULATOR_PROFILE);
}

static guint
limit_mib (const Header *header)
{
  return header->tag == GP_BYTES_TAG (GP_FIELD_GRAPH_TRACE) ? GP_MAX_TRACE_MIB
                                                            : GP_MAX_RECORD_MIB;
}

static Step
refuse_size (GpReader *self, const Header *header, GError **error)
{
  gint64 length = gp_input_get_length (self->input);
  g_autofree gchar *reason =
      g_strdup_printf ("a record of %" G_GUINT64_FORMAT
                       " bytes is larger than the limit of %u MiB",
          header->length, limit_mib (header));

  /* One that the file cannot even hold is only damage. */
  if (self->position.n_whole > 0 && length >= 0 &&
      header->length > (guint64) length)
    return give_up (self, reason, error);
  return fail (error, GP_WIRE_ERROR_TOO_LARGE, reason);
}

/* Its frame is sound, so a damaged profile costs only itself. */
static Step
take_profile (GpReader *self, GError **error)
{
  GpRecord *record = &self->record;
  g_autoptr (GError) failure = NULL;

  self->position.is_ours = TRUE;
  record->profile = gp_decoder_decode_record (
      self->decoder, record->data, record->size, &failure);
  if (record->profile)
    return STEP_RECORD;

  if (failure->code == GP_WIRE_ERROR_VERSION)
    return fail (error, GP_WIRE_ERROR_VERSION, failure->message);
  self->n_damaged++;
  warn (self, failure->message);
  return STEP_ON;
}

/* A record that is no profile of ours. */
static Step
take_other (GpReader *self, GError **error)
{
  const GpRecord *record = &self->record;
  guint64 version = 0;

  /* Past the first, damage is for the record's user to find. */
  if (self->position.n_whole == 0 && !is_message (record->data, record->size))
    return give_up (self, "the file is damaged", error);
  if (record->field == GP_FIELD_CONFIG &&
      !gp_record_check_version (
          record->data, record->size, GP_FIELD_GST, &version, error))
    return STEP_STOP;

  self->position.is_ours |= version > 0;
  return is_wanted (self, record->field) ? STEP_RECORD : STEP_ON;
}

static Step
take_record (
    GpReader *self, const Header *header, const guint8 *data, GError **error)
{
  GpRecord *record = &self->record;
  Position *position = &self->position;

  *record = (GpRecord){
    .field = header->tag >> 3,
    .data = data + header->size,
    .size = header->length,
  };
  gp_input_consume (self->input, header->size + header->length);

  Step step = record->field == GP_FIELD_GST ? take_profile (self, error)
                                            : take_other (self, error);

  record->foreign = !position->is_ours;
  if (step != STEP_STOP && (record->field == GP_FIELD_GST || record->foreign)) {
    position->n_whole += step == STEP_RECORD;
    position->whole_end = gp_input_get_offset (self->input);
  }
  return step;
}

static Step
take_step (GpReader *self, GError **error)
{
  Position *position = &self->position;
  gsize size;
  const guint8 *data = gp_input_peek (self->input, &size);
  gboolean at_start = gp_input_get_offset (self->input) == 0;
  Header header;

  if (size == 0)
    return wait_for (self, 1, error);
  if (position->is_lost || position->to_skip > 0) {
    gsize skipped = position->is_lost ? size : MIN (size, position->to_skip);

    gp_input_consume (self->input, skipped);
    position->to_skip -= MIN (skipped, position->to_skip);
    return STEP_ON;
  }
  if (at_start && is_text (data, size))
    return fail (error, GP_WIRE_ERROR_INVALID,
        "this is a text file, not a binary GraphProfile file");

  gboolean whole = parse_header (&header, data, size);

  if (!whole && size < MAX_HEADER_BYTES)
    return wait_for (self, size + 1, error);
  /* A field that a later schema may add is passed over, but is no start. */
  if (!whole || (!is_known (&header) && (at_start || header.tag >> 3 == 0)))
    return give_up (self, "the file is damaged", error);
  if (header.length > (guint64) limit_mib (&header) << 20)
    return refuse_size (self, &header, error);

  if (!is_known (&header) || !is_wanted (self, header.tag >> 3)) {
    position->to_skip = header.size + header.length;
    return STEP_ON;
  }
  if (size < header.size + header.length)
    return wait_for (self, header.size + header.length, error);
  return take_record (self, &header, data, error);
}

GpRecord *
gp_reader_next (GpReader *self, GError **error)
{
  g_autoptr (GError) failure = NULL;
  Step step = STEP_ON;

  g_clear_pointer (&self->record.profile, gp_profile_free);
  while (step == STEP_ON && !self->ended)
    step = take_step (self, &failure);

  if (failure) {
    self->ended = TRUE;
    g_propagate_prefixed_error (
        error, g_steal_pointer (&failure), "%s: ", self->name);
  }
  return step == STEP_RECORD ? &self->record : NULL;
}

const gchar *
gp_reader_get_name (const GpReader *self)
{
  return self->name;
}

const gchar *
gp_reader_get_warning (const GpReader *self)
{
  return self->warning;
}

gboolean
gp_reader_has_ended (const GpReader *self)
{
  return self->ended;
}

gboolean
gp_reader_is_abandoned (const GpReader *self)
{
  return gp_input_is_abandoned (self->input);
}

gdouble
gp_reader_get_progress (const GpReader *self)
{
  if (self->length < 0)
    return NAN;
  return fmin ((gdouble) gp_input_get_offset (self->input) /
          (gdouble) MAX (self->length, 1),
      1);
}
