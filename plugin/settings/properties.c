/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The settings as GObject properties. Lists are strings, as they are typed. */

#include "settings/table.h"

#define FLAGS (G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS)

static GType
interval_clock_get_type (void)
{
  static const GEnumValue values[] = {
    { GP_INTERVAL_CLOCK_STREAM, "The buffers' timestamps, where they have any",
        "stream" },
    { GP_INTERVAL_CLOCK_WALL, "Wall time", "wall" },
    { 0 },
  };
  static gsize type;

  if (g_once_init_enter (&type))
    g_once_init_leave (
        &type, g_enum_register_static ("GstProfileIntervalClock", values));
  return type;
}

static GParamSpec *
make_param_spec (const GpSetting *setting)
{
  const gchar *name = setting->name;
  const gchar *blurb = setting->blurb;

  switch (setting->kind) {
    case GP_KIND_FLAG:
      return g_param_spec_boolean (
          name, name, blurb, setting->initial != 0, FLAGS);
    case GP_KIND_MILLISECONDS:
    case GP_KIND_COUNT:
      return g_param_spec_uint (name, name, blurb, setting->minimum, G_MAXUINT,
          setting->initial, FLAGS);
    case GP_KIND_MEBIBYTES:
      return g_param_spec_double (name, name, blurb, 0, G_MAXUINT, 0, FLAGS);
    case GP_KIND_CLOCK:
      return g_param_spec_enum (name, name, blurb, interval_clock_get_type (),
          GP_INTERVAL_CLOCK_STREAM, FLAGS);
    default:
      return g_param_spec_string (name, name, blurb, NULL, FLAGS);
  }
}

void
gp_settings_install_properties (GObjectClass *klass, GpSettingId last)
{
  for (GpSettingId id = 1; id <= last; id++)
    g_object_class_install_property (
        klass, id, make_param_spec (&gp_setting_table[id]));
}

/* Unlike a repeated key, a property that is set again replaces its list. */
static void
replace_text (GpSettings *self, GpSettingId id, const gchar *text)
{
  g_autofree gchar *before = gp_settings_get_text (self, id);

  gp_settings_clear (self, id);
  if (text && *text && !gp_settings_set_text (self, id, text) && before)
    gp_settings_set_text (self, id, before);
}

void
gp_settings_set_property (GpSettings *self, GpSettingId id, const GValue *value)
{
  const GpSetting *setting = &gp_setting_table[id];

  switch (setting->kind) {
    case GP_KIND_FLAG:
      GP_SETTING_FIELD (gboolean, self, setting) = g_value_get_boolean (value);
      break;
    case GP_KIND_MILLISECONDS:
    case GP_KIND_COUNT:
      GP_SETTING_FIELD (guint, self, setting) = g_value_get_uint (value);
      break;
    case GP_KIND_MEBIBYTES:
      GP_SETTING_FIELD (gdouble, self, setting) = g_value_get_double (value);
      break;
    case GP_KIND_CLOCK:
      self->interval_clock = g_value_get_enum (value);
      break;
    default:
      replace_text (self, id, g_value_get_string (value));
      break;
  }
  self->given |= 1U << id;
}

void
gp_settings_get_property (const GpSettings *self, GpSettingId id, GValue *value)
{
  const GpSetting *setting = &gp_setting_table[id];

  switch (setting->kind) {
    case GP_KIND_FLAG:
      g_value_set_boolean (value, GP_SETTING_FIELD (gboolean, self, setting));
      break;
    case GP_KIND_MILLISECONDS:
    case GP_KIND_COUNT:
      g_value_set_uint (value, GP_SETTING_FIELD (guint, self, setting));
      break;
    case GP_KIND_MEBIBYTES:
      g_value_set_double (value, GP_SETTING_FIELD (gdouble, self, setting));
      break;
    case GP_KIND_CLOCK:
      g_value_set_enum (value, (gint) self->interval_clock);
      break;
    default:
      g_value_take_string (value, gp_settings_get_text (self, id));
      break;
  }
}
