/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/emitter.h"

#include "emit/dot-folder.h"
#include "emit/file.h"

struct _GpEmitter {
  GWeakRef element;
  GpSchedule schedule;

  /* Guards the next two. */
  GMutex lock;
  GpSettings *settings;
  GpOutlet *pad_outlet;

  /* Guards the rest. It is apart because opening may resolve a name. */
  GMutex open_lock;
  GpSettings *opened_with;
  GpDestinations destinations;
};

static GQuark
emitter_quark (void)
{
  return g_quark_from_static_string ("gp-emitter");
}

GpEmitter *
gp_emitter_of (GstElement *element)
{
  return g_object_get_qdata (G_OBJECT (element), emitter_quark ());
}

GpEmitter *
gp_emitter_new (GstElement *element)
{
  GpSettings *settings = gp_settings_new ();
  GpEmitter *self = g_atomic_rc_box_new0 (GpEmitter);

  if (element)
    g_object_set_qdata (G_OBJECT (element), emitter_quark (), self);
  else
    settings->interval_clock = GP_INTERVAL_CLOCK_WALL;
  g_weak_ref_init (&self->element, element);
  g_mutex_init (&self->lock);
  g_mutex_init (&self->open_lock);
  gp_schedule_configure (&self->schedule, settings);
  self->settings = settings;
  self->opened_with = gp_settings_new ();
  return self;
}

GpEmitter *
gp_emitter_ref (GpEmitter *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
emitter_clear (gpointer data)
{
  GpEmitter *self = data;

  gp_destinations_clear (&self->destinations);
  gp_settings_free (self->opened_with);
  g_clear_pointer (&self->pad_outlet, gp_outlet_unref);
  gp_settings_free (self->settings);
  g_mutex_clear (&self->open_lock);
  g_mutex_clear (&self->lock);
  g_weak_ref_clear (&self->element);
}

void
gp_emitter_unref (GpEmitter *self)
{
  g_atomic_rc_box_release_full (self, emitter_clear);
}

GstElement *
gp_emitter_get_element (GpEmitter *self)
{
  return g_weak_ref_get (&self->element);
}

GpSchedule *
gp_emitter_get_schedule (GpEmitter *self)
{
  return &self->schedule;
}

void
gp_emitter_parse (GpEmitter *self, const gchar *params)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  gp_settings_parse (self->settings, params);
}

void
gp_emitter_set (GpEmitter *self, GpSettingId id, const GValue *value)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  gp_settings_set_property (self->settings, id, value);
  gp_schedule_configure (&self->schedule, self->settings);
  if (id != GP_SETTING_SPAN_START && id != GP_SETTING_SPAN_END)
    return;

  gboolean only_ends = self->settings->span_end && !self->settings->span_start;

  if (!gp_settings_is_given (self->settings, GP_SETTING_POST_MESSAGES))
    self->settings->post_messages = !only_ends;
  if (!gp_settings_is_given (self->settings, GP_SETTING_SUMMARY))
    self->settings->summary = !only_ends;
}

void
gp_emitter_get (GpEmitter *self, GpSettingId id, GValue *value)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  gp_settings_get_property (self->settings, id, value);
}

GpSettings *
gp_emitter_copy_settings (GpEmitter *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return gp_settings_copy (self->settings);
}

static GpOutlet *
ref_if_any (GpOutlet *outlet)
{
  return outlet ? gp_outlet_ref (outlet) : NULL;
}

void
gp_emitter_set_pad_outlet (GpEmitter *self, GpOutlet *outlet)
{
  g_mutex_lock (&self->lock);
  g_autoptr (GpOutlet) earlier = self->pad_outlet;
  self->pad_outlet = ref_if_any (outlet);
  g_mutex_unlock (&self->lock);
}

GpOutlet *
gp_emitter_get_pad_outlet (GpEmitter *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return ref_if_any (self->pad_outlet);
}

static void
reopen_locked (GpEmitter *self, const GpSettings *settings)
{
  GpDestinations *open = &self->destinations;

  if (g_strcmp0 (settings->file, self->opened_with->file) != 0) {
    g_clear_pointer (&open->file, gp_outlet_unref);
    if (settings->file)
      open->file = gp_file_outlet_new (settings);
  }
  if (g_strcmp0 (settings->dot_dir, self->opened_with->dot_dir) != 0) {
    g_clear_pointer (&open->dot_folder, gp_outlet_unref);
    if (settings->dot_dir)
      open->dot_folder = gp_dot_folder_outlet_new (settings->dot_dir);
  }
  if (g_strcmp0 (settings->metrics, self->opened_with->metrics) != 0) {
    g_clear_pointer (&open->metrics, gp_metrics_release);
    if (settings->metrics)
      open->metrics = gp_metrics_acquire (settings->metrics);
  }
  gp_settings_free (self->opened_with);
  self->opened_with = gp_settings_copy (settings);
}

GpDestinations
gp_emitter_open (GpEmitter *self, const GpSettings *settings)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->open_lock);
  const GpDestinations *open = &self->destinations;

  reopen_locked (self, settings);
  /* The file is claimed now, not an interval later. */
  if (open->file)
    gp_outlet_open (open->file);
  return (GpDestinations){
    .file = ref_if_any (open->file),
    .dot_folder = ref_if_any (open->dot_folder),
    .metrics = open->metrics ? gp_metrics_acquire (settings->metrics) : NULL,
  };
}

void
gp_destinations_clear (GpDestinations *self)
{
  g_clear_pointer (&self->file, gp_outlet_unref);
  g_clear_pointer (&self->dot_folder, gp_outlet_unref);
  g_clear_pointer (&self->metrics, gp_metrics_release);
}
