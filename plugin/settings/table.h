/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The table of settings, and each setting as text. */

#pragma once

#include "settings/settings.h"

typedef enum {
  GP_KIND_FLAG,
  GP_KIND_MILLISECONDS,
  GP_KIND_COUNT,
  GP_KIND_MEBIBYTES,
  GP_KIND_CLOCK,
  GP_KIND_PATH,
  GP_KIND_NAME,
  GP_KIND_ADDRESS,
  GP_KIND_GLOBS,
  GP_KIND_SPANS,
} GpSettingKind;

typedef struct {
  const gchar *name;
  GpSettingKind kind;
  /* Of its field in GpSettings. */
  gsize offset;
  /* What stands for the value in help, as in "interval=MS". */
  const gchar *placeholder;
  const gchar *blurb;
  /* For flags and whole numbers. */
  guint initial;
  guint minimum;
} GpSetting;

/* Indexed by GpSettingId. */
extern const GpSetting gp_setting_table[GP_SETTING_LAST + 1];

#define GP_SETTING_FIELD(type, settings, setting) \
  G_STRUCT_MEMBER (type, settings, (setting)->offset)

static inline gboolean
gp_setting_is_list (const GpSetting *setting)
{
  return setting->kind == GP_KIND_GLOBS || setting->kind == GP_KIND_SPANS;
}

static inline gboolean
gp_setting_is_string (const GpSetting *setting)
{
  return setting->kind == GP_KIND_PATH || setting->kind == GP_KIND_NAME ||
      setting->kind == GP_KIND_ADDRESS;
}

/* Returns the id of the setting called @key, or 0. Case does not matter, and
 * "_" stands for "-". */
GpSettingId gp_setting_find (const gchar *key);

/* Returns the name of the setting that @key is probably a slip for, or NULL. */
const gchar *gp_setting_suggest (const gchar *key);

/* Whether @text is "true", "off" or another value of a flag. */
gboolean gp_setting_is_switch_word (const gchar *text);

/* Sets a setting from a value as people type it; a list grows by it. A bad
 * value gets one notice, and FALSE is returned if nothing of it applied. */
gboolean gp_settings_set_text (
    GpSettings *self, GpSettingId id, const gchar *text);

/* Returns what gp_settings_set_text() would read back, or NULL if not set. */
gchar *gp_settings_get_text (const GpSettings *self, GpSettingId id);

/* Empties a string or a list; leaves any other setting as it is. */
void gp_settings_clear (GpSettings *self, GpSettingId id);
