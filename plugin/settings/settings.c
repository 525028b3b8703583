/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "settings/settings.h"

#include "settings/table.h"

GpSettings *
gp_settings_new (void)
{
  GpSettings *self = g_new0 (GpSettings, 1);

  for (GpSettingId id = 1; id <= GP_SETTING_LAST; id++) {
    const GpSetting *setting = &gp_setting_table[id];

    if (setting->initial != 0)
      GP_SETTING_FIELD (guint, self, setting) = setting->initial;
  }
  return self;
}

GpSettings *
gp_settings_copy (const GpSettings *self)
{
  GpSettings *copy = g_new (GpSettings, 1);

  *copy = *self;
  for (GpSettingId id = 1; id <= GP_SETTING_LAST; id++) {
    const GpSetting *setting = &gp_setting_table[id];

    if (gp_setting_is_string (setting))
      GP_SETTING_FIELD (gchar *, copy, setting) =
          g_strdup (GP_SETTING_FIELD (gchar *, self, setting));
    else if (gp_setting_is_list (setting))
      GP_SETTING_FIELD (GStrv, copy, setting) =
          g_strdupv (GP_SETTING_FIELD (GStrv, self, setting));
  }
  return copy;
}

void
gp_settings_clear (GpSettings *self, GpSettingId id)
{
  const GpSetting *setting = &gp_setting_table[id];

  if (gp_setting_is_string (setting))
    g_clear_pointer (&GP_SETTING_FIELD (gchar *, self, setting), g_free);
  else if (gp_setting_is_list (setting))
    g_clear_pointer (&GP_SETTING_FIELD (GStrv, self, setting), g_strfreev);
}

void
gp_settings_free (GpSettings *self)
{
  for (GpSettingId id = 1; id <= GP_SETTING_LAST; id++)
    gp_settings_clear (self, id);
  g_free (self);
}
