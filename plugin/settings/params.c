/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Parameters are not read as a GstStructure, which gives up on all of them at
 * one unquoted space, "~" or bare flag, and takes "a+b" for a set of flags. */

#include "settings/params.h"

#include <string.h>

#include "base/notice.h"
#include "settings/table.h"

#define BLANKS " \t\r\n"
#define MAX_PARAMS_LENGTH 65536

typedef struct {
  const gchar *open;
  const gchar *close;
} Quotes;

/* The curly ones come from word processors and web pages. */
static const Quotes all_quotes[] = {
  { "\"", "\"" },
  { "'", "'" },
  { "“", "”" },
  { "‘", "’" },
};

static const gchar *
skip_blanks (const gchar *at)
{
  return at + strspn (at, BLANKS);
}

/* Not g_str_has_prefix(), which measures the whole string. */
static gboolean
starts_with (const gchar *at, const gchar *prefix)
{
  return strncmp (at, prefix, strlen (prefix)) == 0;
}

static const Quotes *
quotes_at (const gchar *at)
{
  for (guint i = 0; i < G_N_ELEMENTS (all_quotes); i++) {
    if (starts_with (at, all_quotes[i].open))
      return &all_quotes[i];
  }
  return NULL;
}

/* @at is at the opening quote. Only straight double quotes know escapes. */
static const gchar *
find_closing_quote (const gchar *at, const Quotes *quotes)
{
  for (at += strlen (quotes->open); *at; at++) {
    if (starts_with (at, quotes->close))
      return at;
    if (*quotes->open == '"' && at[0] == '\\' && at[1])
      at++;
  }
  return NULL;
}

/* Skips blanks and a GstStructure's type, as in "interval=(int)500". */
static const gchar *
skip_to_value (const gchar *at)
{
  static const gchar *const casts[] = { "(string)", "(str)", "(s)", "(int)",
    "(i)", "(uint)", "(u)", "(gint)", "(guint)", "(int64)", "(uint64)",
    "(gint64)", "(guint64)", "(boolean)", "(gboolean)", "(bool)", "(b)",
    "(double)", "(d)", "(float)", "(f)" };

  at = skip_blanks (at);
  for (guint i = 0; i < G_N_ELEMENTS (casts); i++) {
    if (starts_with (at, casts[i]))
      return skip_blanks (at + strlen (casts[i]));
  }
  return at;
}

/* Returns the ")" that closes @params, or NULL. Unlike GStreamer it minds
 * quotes and inner parentheses. */
static const gchar *
find_params_end (const gchar *params)
{
  guint depth = 0;

  for (const gchar *at = params; *at; at++) {
    if (*at == '=') {
      const gchar *value = skip_to_value (at + 1);
      const Quotes *quotes = quotes_at (value);
      const gchar *close = quotes ? find_closing_quote (value, quotes) : NULL;

      at = close ? close : at;
    } else if (*at == '(') {
      depth++;
    } else if (*at == ')' && depth-- == 0) {
      return at;
    }
  }
  return NULL;
}

/* GStreamer cuts parameters at any ";" and, before 1.22.5, at the first ")",
 * quoted or not. What it cut off is still in the environment. */
static gchar *
restore_cut (const gchar *params)
{
  const gchar *tracers = g_getenv ("GST_TRACERS");
  g_autofree gchar *prefix = g_strconcat (GP_TRACER_NAME "(", params, NULL);
  gsize length = strlen (params);

  for (const gchar *at = tracers; at && (at = strstr (at, prefix)); at++) {
    const gchar *start = at + strlen (GP_TRACER_NAME "(");
    const gchar *end = find_params_end (start);

    if (end && end >= start + length && strchr (");", start[length]))
      return g_strndup (start, end - start);
  }
  return g_strdup (params);
}

static gchar *
read_key (const gchar **at)
{
  gsize length = strcspn (*at, BLANKS "=,;");
  gchar *key = g_strndup (*at, length);

  *at = skip_blanks (*at + length);
  return key;
}

static gboolean
is_assignment (const gchar *at)
{
  g_autofree gchar *key = read_key (&at);

  return *at == '=' && gp_setting_find (key) != 0;
}

/* A value runs to the next comma, or to the next setting where someone has
 * put a space or a ";" before that instead. */
static gchar *
read_unquoted (const gchar **at)
{
  GString *value = g_string_new (NULL);
  const gchar *next = *at;

  while (*next && *next != ',') {
    gsize gap = strspn (next, BLANKS ";");

    if (gap > 0 && (strchr (",", next[gap]) || is_assignment (next + gap)))
      break;
    if (next[0] == '\\' && next[1] && strchr (" ,", next[1]))
      next++;
    g_string_append_len (value, next, (gssize) MAX (gap, 1));
    next += MAX (gap, 1);
  }
  *at = next;
  return g_strstrip (g_string_free (value, FALSE));
}

/* Reads a GstStructure's "{ a, b }" or "< a, b >", if that is what is there. */
static gchar *
read_bracketed (const gchar **at)
{
  const gchar *start = *at;
  const gchar *end =
      *start == '{' || *start == '<' ? strpbrk (start, "}>") : NULL;

  if (!end)
    return NULL;
  *at = end + 1;
  return g_strdelimit (g_strndup (start + 1, end - start - 1), "\"'", ' ');
}

/* Returns NULL if a quote is not closed, or more text follows it. */
static gchar *
read_quoted (const gchar **at, const Quotes *quotes)
{
  const gchar *start = *at + strlen (quotes->open);
  const gchar *close = find_closing_quote (*at, quotes);

  if (close)
    *at = close + strlen (quotes->close);

  g_autofree gchar *rest = read_unquoted (at);
  if (!close || *rest)
    return NULL;

  g_autofree gchar *value = g_strndup (start, close - start);
  return *quotes->open == '"' ? g_strcompress (value) : g_strdup (value);
}

static gchar *
read_value (const gchar **at, GpSettingId id)
{
  *at = skip_to_value (*at);

  const Quotes *quotes = quotes_at (*at);
  if (quotes)
    return read_quoted (at, quotes);

  gchar *list =
      gp_setting_table[id].kind == GP_KIND_GLOBS ? read_bracketed (at) : NULL;
  return list ? list : read_unquoted (at);
}

static void
refuse_key (const gchar *key, gboolean has_value, GpSettingId previous)
{
  const gchar *nearest = gp_setting_suggest (key);

  if (!has_value && gp_setting_is_list (&gp_setting_table[previous]))
    gp_notice (
        "ignoring unknown setting \"%.200s\"; join the names of %s with +", key,
        gp_setting_table[previous].name);
  else if (nearest)
    gp_notice ("ignoring unknown setting \"%.200s\"; did you mean \"%s\"?", key,
        nearest);
  else
    gp_notice ("ignoring unknown setting \"%.200s\"", key);
}

static void
apply (GpSettings *self, GpSettingId id, const gchar *value)
{
  const GpSetting *setting = &gp_setting_table[id];
  gboolean repeated =
      gp_settings_is_given (self, id) && !gp_setting_is_list (setting);

  if (id > GP_SETTING_LAST_SHARED)
    gp_notice ("ignoring %s: only profileelement has it", setting->name);
  else if (!value)
    gp_notice (
        "ignoring %s: quotes must enclose its whole value", setting->name);
  else if (gp_settings_set_text (self, id, value) && repeated)
    gp_notice (
        "%s is given more than once; using \"%.200s\"", setting->name, value);
}

static GpSettingId
find_flag (const gchar *key)
{
  GpSettingId id = gp_setting_find (key);

  return id && gp_setting_table[id].kind == GP_KIND_FLAG ? id : 0;
}

/* Returns the flag that a key such as "no-summary" switches off, or 0. */
static GpSettingId
find_negated_flag (const gchar *key)
{
  key += strspn (key, "-");
  if (g_ascii_strncasecmp (key, "no", 2) != 0)
    return 0;
  return find_flag (key + 2 + strspn (key + 2, "_"));
}

/* Reads one setting, and returns its id or 0. */
static GpSettingId
parse_one (GpSettings *self, const gchar **at, GpSettingId previous)
{
  g_autofree gchar *key = read_key (at);
  GpSettingId id = gp_setting_find (key);
  GpSettingId negated = find_negated_flag (key);
  gboolean has_value = **at == '=';

  if (!has_value && negated) {
    apply (self, negated, "false");
    return negated;
  }

  /* "interval 500" is as clear as "interval=500". */
  *at += has_value;
  g_autofree gchar *value =
      has_value || !is_assignment (*at) ? read_value (at, id) : g_strdup ("");

  if (!id)
    refuse_key (key, has_value, previous);
  else if (!has_value && find_flag (key) && value && !*value)
    apply (self, id, "true");
  else
    apply (self, id, value);
  return id;
}

void
gp_settings_parse (GpSettings *self, const gchar *params)
{
  g_autofree gchar *whole = restore_cut (params ? params : "");
  const gchar *at = whole;
  GpSettingId previous = 0;

  if (strlen (whole) > MAX_PARAMS_LENGTH) {
    gp_notice ("ignoring the settings: they are longer than %d bytes",
        MAX_PARAMS_LENGTH);
    return;
  }
  while (*(at += strspn (at, BLANKS ",;")))
    previous = parse_one (self, &at, previous);
}

gchar *
gp_settings_take_from_tracers (GpSettings *self, const gchar *tracers)
{
  GString *others = g_string_new (NULL);

  for (const gchar *at = tracers; at && *(at += strspn (at, BLANKS ";"));) {
    const gchar *open = at + strcspn (at, "(;");
    const gchar *close = *open == '(' ? find_params_end (open + 1) : NULL;
    const gchar *end = strchrnul (close ? close : open, ';');
    g_autofree gchar *name = g_strchomp (g_strndup (at, open - at));

    if (!g_str_equal (name, GP_TRACER_NAME)) {
      g_string_append_c (others, ';');
      g_string_append_len (others, at, end - at);
    } else if (*open == '(') {
      g_autofree gchar *params =
          g_strndup (open + 1, (close ? close : end) - open - 1);

      gp_settings_parse (self, params);
    }
    at = end;
  }
  return g_string_free (others, FALSE);
}

static void
append_quoted (GString *params, const gchar *value)
{
  g_string_append_c (params, '"');
  for (; *value; value++) {
    if (strchr ("\"\\;()", *value))
      g_string_append_printf (params, "\\%03o", (guint) *value);
    else
      g_string_append_c (params, *value);
  }
  g_string_append_c (params, '"');
}

gchar *
gp_settings_to_params (const GpSettings *self)
{
  GString *params = g_string_new (NULL);

  for (GpSettingId id = 1; id <= GP_SETTING_LAST_SHARED; id++) {
    g_autofree gchar *value = gp_settings_get_text (self, id);

    if (!value || !gp_settings_is_given (self, id))
      continue;
    g_string_append_printf (
        params, "%s%s=", params->len ? "," : "", gp_setting_table[id].name);
    append_quoted (params, value);
  }
  return g_string_free (params, FALSE);
}
