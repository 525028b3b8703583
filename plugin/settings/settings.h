/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The settings, from one table that serves the tracer's parameters, the
 * element's properties and the flags of "gst-profile-1.0 run".
 *
 * A GpSettings has no lock: whoever shares one between threads guards it. */

#pragma once

#include <glib-object.h>

/* These are also the ids of the properties. */
typedef enum {
  GP_SETTING_INTERVAL = 1,
  GP_SETTING_POST_MESSAGES,
  GP_SETTING_SUMMARY,
  GP_SETTING_FILE,
  GP_SETTING_FILE_MAX_SIZE,
  GP_SETTING_FILE_COUNT,
  GP_SETTING_DOT_DIR,
  GP_SETTING_TRACE,
  GP_SETTING_INCLUDE,
  GP_SETTING_EXCLUDE,
  GP_SETTING_INFERENCE,
  GP_SETTING_SPAN,
  GP_SETTING_STALL_TIMEOUT,
  GP_SETTING_METRICS,
  GP_SETTING_ENABLED,
  /* The tracer has those up to here; only the element has the rest. */
  GP_SETTING_LAST_SHARED = GP_SETTING_ENABLED,
  GP_SETTING_INTERVAL_CLOCK,
  GP_SETTING_SPAN_START,
  GP_SETTING_SPAN_END,
  GP_SETTING_LAST = GP_SETTING_SPAN_END,
} GpSettingId;

typedef enum {
  GP_INTERVAL_CLOCK_STREAM,
  GP_INTERVAL_CLOCK_WALL,
} GpIntervalClock;

/* Strings and lists are NULL when not set, and never empty. */
typedef struct {
  /* At least 1. */
  guint interval_ms;
  gboolean post_messages;
  gboolean summary;
  /* Paths have "~" expanded and are absolute, so that they hold when the
   * program changes directory. */
  gchar *file;
  gchar *dot_dir;
  /* 0 is no limit. */
  gdouble file_max_size_mib;
  guint file_count;
  gboolean trace;
  GStrv include;
  GStrv exclude;
  GStrv inference;
  /* Each is a well-formed "NAME:FROM>TO+TO"; see gp_span_setting_parse(). */
  GStrv spans;
  /* 0 turns the watch for stalls off. */
  guint stall_timeout_ms;
  /* A well-formed "HOST:PORT". */
  gchar *metrics;
  gboolean enabled;
  GpIntervalClock interval_clock;
  gchar *span_start;
  gchar *span_end;

  /* Bit N is set once the user has given the setting with id N. */
  guint32 given;
} GpSettings;

/* Returns the defaults. */
GpSettings *gp_settings_new (void);
GpSettings *gp_settings_copy (const GpSettings *self);
void gp_settings_free (GpSettings *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpSettings, gp_settings_free)

static inline gboolean
gp_settings_is_given (const GpSettings *self, GpSettingId id)
{
  return (self->given >> id) & 1;
}

/* Applies a tracer's "params" string, which may be NULL. Each key or value
 * that is wrong gets one notice, and the rest still applies. */
void gp_settings_parse (GpSettings *self, const gchar *params);

/* Installs the settings up to @last as properties, with their ids. */
void gp_settings_install_properties (GObjectClass *klass, GpSettingId last);

/* A bad value gets one notice and changes nothing. */
void gp_settings_set_property (
    GpSettings *self, GpSettingId id, const GValue *value);
void gp_settings_get_property (
    const GpSettings *self, GpSettingId id, GValue *value);

typedef struct {
  gchar *name;
  gchar *from;
  GStrv to;
} GpSpanSetting;

/* Returns NULL unless @text has the form "NAME:FROM>TO+TO". */
GpSpanSetting *gp_span_setting_parse (const gchar *text);
void gp_span_setting_free (GpSpanSetting *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpSpanSetting, gp_span_setting_free)
