/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One setting's value, to and from text. Each parse_*() leaves its result
 * alone when it returns FALSE. */

#include <math.h>
#include <string.h>

#include "base/notice.h"
#include "settings/table.h"

#define DEFAULT_HOST "127.0.0.1"

typedef struct {
  /* Its spellings, between spaces. */
  const gchar *names;
  gdouble factor;
} Unit;

static const Unit no_units[] = { { NULL } };

static const Unit time_units[] = {
  { "ms msec millisecond milliseconds", 1 },
  { "s sec secs second seconds", 1000 },
  { "m min mins minute minutes", 60 * 1000 },
  { "h hour hours", 60 * 60 * 1000 },
  { NULL },
};

static const Unit size_units[] = {
  { "k kb kib", 1.0 / 1024 },
  { "m mb mib", 1 },
  { "g gb gib", 1024 },
  { NULL },
};

static const gchar *const expectations[] = {
  [GP_KIND_FLAG] = "true or false",
  [GP_KIND_MILLISECONDS] = "whole milliseconds, such as 500 or 2s",
  [GP_KIND_COUNT] = "a whole number",
  [GP_KIND_MEBIBYTES] = "a size in MiB, such as 100 or 1G",
  [GP_KIND_CLOCK] = "stream or wall",
  [GP_KIND_PATH] = "a path",
  [GP_KIND_NAME] = "a name",
  [GP_KIND_ADDRESS] = "[HOST:]PORT, with a port from 1 to 65535",
  [GP_KIND_GLOBS] = "names or globs joined with +",
  [GP_KIND_SPANS] = "NAME:FROM>TO or NAME:FROM>TO+TO",
};

static void
refuse (const GpSetting *setting, const gchar *text)
{
  gp_notice ("ignoring %s=\"%.200s\": expected %s%s", setting->name, text,
      expectations[setting->kind], setting->minimum ? ", above 0" : "");
}

static gboolean
is_one_of (const gchar *text, const gchar *words)
{
  g_auto (GStrv) list = g_strsplit (words, " ", -1);
  g_autofree gchar *lower = g_ascii_strdown (text, -1);

  return g_strv_contains ((const gchar *const *) list, lower);
}

static gboolean
parse_flag (const gchar *text, gboolean *result)
{
  gboolean on = is_one_of (text, "true t yes y on 1");

  if (!on && !is_one_of (text, "false f no n off 0"))
    return FALSE;
  *result = on;
  return TRUE;
}

gboolean
gp_setting_is_switch_word (const gchar *text)
{
  gboolean on = FALSE;

  return parse_flag (text, &on);
}

static gboolean
parse_clock (const gchar *text, GpIntervalClock *result)
{
  gboolean wall = is_one_of (text, "wall");

  if (!wall && !is_one_of (text, "stream"))
    return FALSE;
  *result = wall ? GP_INTERVAL_CLOCK_WALL : GP_INTERVAL_CLOCK_STREAM;
  return TRUE;
}

static gboolean
parse_amount (const gchar *text, const Unit *units, gdouble *result)
{
  gchar *unit = NULL;
  gdouble amount = g_ascii_strtod (text, &unit);

  if (unit == text)
    return FALSE;
  unit += strspn (unit, " ");
  if (*unit) {
    while (units->names && !is_one_of (unit, units->names))
      units++;
    if (!units->names)
      return FALSE;
    amount *= units->factor;
  }
  if (isnan (amount) || signbit (amount) || amount > G_MAXUINT)
    return FALSE;
  *result = amount;
  return TRUE;
}

/* A fraction is refused: whoever types interval=0.5 means seconds. */
static gboolean
parse_whole (const gchar *text, const Unit *units, guint minimum, guint *result)
{
  gdouble amount = 0;

  if (!parse_amount (text, units, &amount) ||
      fabs (amount - round (amount)) > 1e-6 || round (amount) < minimum)
    return FALSE;
  *result = (guint) round (amount);
  return TRUE;
}

static gboolean
take_string (gchar *string, gchar **result)
{
  g_free (*result);
  *result = string;
  return TRUE;
}

static gchar *
absolute_path (const gchar *path)
{
  if (path[0] == '~' && (path[1] == '/' || path[1] == '\0'))
    return g_build_filename (g_get_home_dir (), path + 1, NULL);
  if (g_path_is_absolute (path))
    return g_strdup (path);

  g_autofree gchar *folder = g_get_current_dir ();
  return g_build_filename (folder, path, NULL);
}

static gboolean
parse_address (const gchar *text, gchar **result)
{
  g_auto (GStrv) parts = NULL;
  guint64 port = 0;

  if (is_one_of (text, "off false no none"))
    return take_string (NULL, result);

  /* It may have been copied from a browser. This yields "", host, port, "". */
  parts = g_regex_split_simple (
      "^(?:http://)?(?:([-\\w.]*|\\[[[:xdigit:]:.]+\\]):)?(\\d+)(?:/|/"
      "metrics)?$",
      text, G_REGEX_RAW, 0);
  if (g_strv_length (parts) < 3 ||
      !g_ascii_string_to_unsigned (parts[2], 10, 1, G_MAXUINT16, &port, NULL))
    return FALSE;
  return take_string (g_strdup_printf ("%s:%u",
                          *parts[1] ? parts[1] : DEFAULT_HOST, (guint) port),
      result);
}

/* Returns the parts of @text that are not blank, trimmed. */
static GStrv
split (const gchar *text, const gchar *separators)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  GStrv parts = g_strsplit_set (valid, separators, -1);
  guint kept = 0;

  for (guint i = 0; parts[i]; i++) {
    if (*g_strstrip (parts[i]))
      parts[kept++] = parts[i];
    else
      g_free (parts[i]);
  }
  parts[kept] = NULL;
  return parts;
}

GpSpanSetting *
gp_span_setting_parse (const gchar *text)
{
  const gchar *colon = strchr (text, ':');
  const gchar *arrow = colon ? strchr (colon, '>') : NULL;

  if (!arrow || strchr (arrow + 1, '>'))
    return NULL;

  /* People draw the arrow as "->" too. */
  const gchar *from_end = arrow[-1] == '-' ? arrow - 1 : arrow;
  GpSpanSetting *self = g_new (GpSpanSetting, 1);

  self->name = g_strndup (text, colon - text);
  self->from = g_strndup (colon + 1, from_end - colon - 1);
  self->to = split (arrow + 1, "+");
  if (*g_strstrip (self->name) && *g_strstrip (self->from) && self->to[0])
    return self;
  gp_span_setting_free (self);
  return NULL;
}

void
gp_span_setting_free (GpSpanSetting *self)
{
  g_free (self->name);
  g_free (self->from);
  g_strfreev (self->to);
  g_free (self);
}

static void
append (GStrv *list, const gchar *item)
{
  guint length = *list ? g_strv_length (*list) : 0;

  *list = g_renew (gchar *, *list, length + 2);
  (*list)[length] = g_strdup (item);
  (*list)[length + 1] = NULL;
}

static gboolean
is_span (const gchar *text)
{
  GpSpanSetting *span = gp_span_setting_parse (text);

  if (!span)
    return FALSE;
  gp_span_setting_free (span);
  return TRUE;
}

static gboolean
extend_list (GpSettings *self, const GpSetting *setting, const gchar *text)
{
  gboolean spans = setting->kind == GP_KIND_SPANS;
  g_auto (GStrv) items = split (text, spans ? ";" : "+,;");
  gboolean extended = FALSE;

  if (!items[0])
    refuse (setting, text);
  for (GStrv item = items; *item; item++) {
    if (spans && !is_span (*item)) {
      refuse (setting, *item);
    } else {
      append (&GP_SETTING_FIELD (GStrv, self, setting), *item);
      extended = TRUE;
    }
  }
  return extended;
}

static gboolean
set_single (GpSettings *self, const GpSetting *setting, const gchar *text)
{
  gpointer field = G_STRUCT_MEMBER_P (self, setting->offset);
  g_autofree gchar *word = g_strstrip (g_utf8_make_valid (text, -1));
  gboolean valid = FALSE;

  switch (setting->kind) {
    case GP_KIND_FLAG:
      valid = parse_flag (word, field);
      break;
    case GP_KIND_MILLISECONDS:
      valid = parse_whole (word, time_units, setting->minimum, field);
      break;
    case GP_KIND_COUNT:
      valid = parse_whole (word, no_units, setting->minimum, field);
      break;
    case GP_KIND_MEBIBYTES:
      valid = parse_amount (word, size_units, field);
      break;
    case GP_KIND_CLOCK:
      valid = parse_clock (word, field);
      break;
    case GP_KIND_PATH:
      valid = *word && take_string (absolute_path (text), field);
      break;
    case GP_KIND_ADDRESS:
      valid = parse_address (word, field);
      break;
    default:
      valid = *word && take_string (g_strdup (word), field);
      break;
  }
  if (!valid)
    refuse (setting, text);
  return valid;
}

gboolean
gp_settings_set_text (GpSettings *self, GpSettingId id, const gchar *text)
{
  const GpSetting *setting = &gp_setting_table[id];
  gboolean applied = gp_setting_is_list (setting)
      ? extend_list (self, setting, text)
      : set_single (self, setting, text);

  if (applied)
    self->given |= 1U << id;
  return applied;
}

gchar *
gp_settings_get_text (const GpSettings *self, GpSettingId id)
{
  const GpSetting *setting = &gp_setting_table[id];
  gpointer field = G_STRUCT_MEMBER_P (self, setting->offset);
  gchar number[G_ASCII_DTOSTR_BUF_SIZE];

  switch (setting->kind) {
    case GP_KIND_FLAG:
      return g_strdup (*(gboolean *) field ? "true" : "false");
    case GP_KIND_MILLISECONDS:
    case GP_KIND_COUNT:
      return g_strdup_printf ("%u", *(guint *) field);
    case GP_KIND_MEBIBYTES:
      return g_strdup (
          g_ascii_dtostr (number, sizeof number, *(gdouble *) field));
    case GP_KIND_CLOCK:
      return g_strdup (
          self->interval_clock == GP_INTERVAL_CLOCK_WALL ? "wall" : "stream");
    case GP_KIND_GLOBS:
      return *(GStrv *) field ? g_strjoinv ("+", *(GStrv *) field) : NULL;
    case GP_KIND_SPANS:
      return *(GStrv *) field ? g_strjoinv (";", *(GStrv *) field) : NULL;
    default:
      return g_strdup (*(gchar **) field);
  }
}
