/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/html/history.h"

#include <math.h>

/* The more elements and spans there are, the fewer slots each gets. */
#define MAX_SLOTS 480
#define MIN_SLOTS 16
#define SLOT_BUDGET 48000
#define MAX_SUBJECTS (SLOT_BUDGET / MIN_SLOTS)

const GpFigure gp_figures[GP_N_FIGURES] = {
  { "Frames a second", "fps", "fps" },
  { "Load", "time_percent", "busy_percent" },
  { "Latency", "latency_mean", "latency_mean", "latency_count" },
  { "End-to-end latency", "input_latency_mean", NULL, "input_latency_count",
      GP_ELEMENT_SINK },
  { "Queue level", "queue_mean" },
};

/* An element or a span. */
typedef struct {
  GArray *points[GP_N_FIGURES];
} Subject;

/* Looked up once, since a long run has millions of readings. */
typedef struct {
  const GpColumn *value;
  const GpColumn *weight;
} Reading;

struct _GpHistory {
  /* A pipeline's name to its GpCourse. */
  GHashTable *courses;
  guint n_subjects;
  Reading of_element[GP_N_FIGURES];
  Reading of_span[GP_N_FIGURES];
};

static void
subject_free (gpointer data)
{
  g_autofree Subject *self = data;

  for (guint i = 0; i < GP_N_FIGURES; i++)
    g_clear_pointer (&self->points[i], g_array_unref);
}

static void
course_free (gpointer data)
{
  g_autofree GpCourse *self = data;

  g_array_unref (self->slots);
  g_hash_table_unref (self->elements);
  g_hash_table_unref (self->spans);
}

static GHashTable *
new_table (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
}

static Reading
find_reading (const GpColumnSet *set, const gchar *value, const gchar *weight)
{
  return (Reading){ value ? gp_column_find (set, value) : NULL,
    weight ? gp_column_find (set, weight) : NULL };
}

GpHistory *
gp_history_new (void)
{
  GpHistory *self = g_new0 (GpHistory, 1);

  self->courses = new_table (course_free);
  for (guint i = 0; i < GP_N_FIGURES; i++) {
    const GpFigure *figure = &gp_figures[i];

    self->of_element[i] =
        find_reading (&gp_element_columns, figure->of_element, figure->weight);
    self->of_span[i] =
        find_reading (&gp_span_columns, figure->of_span, figure->weight);
  }
  return self;
}

void
gp_history_free (GpHistory *self)
{
  g_hash_table_unref (self->courses);
  g_free (self);
}

static GpCourse *
ensure_course (GpHistory *self, const gchar *pipeline)
{
  GpCourse *course = g_hash_table_lookup (self->courses, pipeline);

  if (!course) {
    course = g_new0 (GpCourse, 1);
    course->slots = g_array_new (FALSE, TRUE, sizeof (GpSlot));
    course->profiles_per_slot = 1;
    course->elements = new_table (subject_free);
    course->spans = new_table (subject_free);
    g_hash_table_insert (self->courses, g_strdup (pipeline), course);
  }
  return course;
}

static void
join_points (GpPoint *self, const GpPoint *other)
{
  if (other->weight == 0)
    return;

  if (self->weight == 0 || other->min < self->min)
    self->min = other->min;
  if (self->weight == 0 || other->max > self->max)
    self->max = other->max;
  self->total += other->total;
  self->weight += other->weight;
}

static void
halve_points (GArray *points)
{
  for (guint i = 0; i < points->len; i += 2) {
    GpPoint joined = g_array_index (points, GpPoint, i);

    if (i + 1 < points->len)
      join_points (&joined, &g_array_index (points, GpPoint, i + 1));
    g_array_index (points, GpPoint, i / 2) = joined;
  }
  g_array_set_size (points, (points->len + 1) / 2);
}

static void
halve_subject (gpointer key, gpointer value, gpointer user_data)
{
  Subject *subject = value;

  for (guint i = 0; i < GP_N_FIGURES; i++) {
    if (subject->points[i])
      halve_points (subject->points[i]);
  }
}

/* There must be an even number of slots. */
static void
halve_course (GpCourse *self)
{
  GpSlot *slots = &g_array_index (self->slots, GpSlot, 0);

  for (guint i = 0; i < self->slots->len; i += 2)
    slots[i / 2] = (GpSlot){ slots[i].start_time_us,
      slots[i].duration_us + slots[i + 1].duration_us,
      slots[i].stalled || slots[i + 1].stalled };
  g_array_set_size (self->slots, self->slots->len / 2);
  g_hash_table_foreach (self->elements, halve_subject, NULL);
  g_hash_table_foreach (self->spans, halve_subject, NULL);
  self->profiles_per_slot = MIN (self->profiles_per_slot, G_MAXINT / 2) * 2;
}

static void
begin_slot (const GpHistory *self, GpCourse *course, gint64 start_time_us)
{
  GpSlot slot = { start_time_us };
  guint most = MIN (SLOT_BUDGET / MAX (self->n_subjects, 1), MAX_SLOTS);

  if (course->slots->len >= most && course->slots->len % 2 == 0)
    halve_course (course);
  g_array_append_val (course->slots, slot);
}

static gdouble
duration_us (const GpProfile *profile)
{
  return fmax (
      (gdouble) profile->end_time_us - (gdouble) profile->start_time_us, 0);
}

/* NULL once there are too many. */
static Subject *
ensure_subject (GpHistory *self, GHashTable *subjects, const gchar *key)
{
  Subject *subject = g_hash_table_lookup (subjects, key);

  if (!subject && self->n_subjects < MAX_SUBJECTS) {
    subject = g_new0 (Subject, 1);
    g_hash_table_insert (subjects, g_strdup (key), subject);
    self->n_subjects++;
  }
  return subject;
}

static gdouble
read_number (const GpColumn *column, const GpRow *row)
{
  GpValue value = gp_column_get (column, row);

  return gp_value_number (&value);
}

static void
add_reading (
    GArray **points, guint slot, const Reading *reading, const GpRow *row)
{
  const GpProfile *profile = row->owner;
  gdouble value = reading->value ? read_number (reading->value, row) : NAN;

  if (isnan (value))
    return;

  gdouble weight = reading->weight ? read_number (reading->weight, row)
                                   : (gdouble) profile->running_ns;
  GpPoint point = { value * weight, weight, (gfloat) value, (gfloat) value };

  if (!*points)
    *points = g_array_new (FALSE, TRUE, sizeof (GpPoint));
  if ((*points)->len <= slot)
    g_array_set_size (*points, slot + 1);

  GpPoint *sum = &g_array_index (*points, GpPoint, slot);

  /* The last moments of a run are too few for a rate or a share of their
   * own. */
  if (profile->final && !reading->weight && sum->weight > 0)
    point.min = point.max =
        (gfloat) ((sum->total + point.total) / (sum->weight + point.weight));
  join_points (sum, &point);
}

static void
add_element (GpHistory *self, GpCourse *course, const GpRow *row)
{
  const GpElement *element = row->item;
  Subject *subject = gp_element_is_listed (element)
      ? ensure_subject (self, course->elements, element->path)
      : NULL;

  for (guint i = 0; subject && i < GP_N_FIGURES; i++) {
    if ((element->flags & gp_figures[i].flags) == gp_figures[i].flags)
      add_reading (&subject->points[i], course->slots->len - 1,
          &self->of_element[i], row);
  }
}

static void
add_span (GpHistory *self, GpCourse *course, const GpRow *row)
{
  Subject *subject = ensure_subject (self, course->spans, row->name);

  for (guint i = 0; subject && i < GP_N_FIGURES; i++)
    add_reading (
        &subject->points[i], course->slots->len - 1, &self->of_span[i], row);
}

/* A run's last profile covers only what was left of an interval. If that is
 * little, it joins the slot before it. */
static gboolean
is_short_remainder (const GpCourse *course, const GpProfile *profile)
{
  if (!profile->final || course->slots->len == 0)
    return FALSE;

  const GpSlot *last =
      &g_array_index (course->slots, GpSlot, course->slots->len - 1);

  return profile->sequence == course->sequence + 1 &&
      2 * duration_us (profile) < last->duration_us;
}

void
gp_history_add (GpHistory *self, const GpProfile *profile)
{
  GpCourse *course = ensure_course (self, profile->pipeline);

  if (course->profiles_in_last == 0 && !is_short_remainder (course, profile))
    begin_slot (self, course, profile->start_time_us);
  course->sequence = profile->sequence;
  course->profiles_in_last =
      (course->profiles_in_last + 1) % course->profiles_per_slot;

  GpSlot *slot = &g_array_index (course->slots, GpSlot, course->slots->len - 1);

  slot->duration_us += duration_us (profile);
  slot->stalled |= profile->stall != NULL;

  for (guint i = 0; i < profile->elements->len; i++) {
    GpRow row = gp_element_row (profile, gp_profile_element (profile, i));

    add_element (self, course, &row);
  }
  for (guint i = 0; i < profile->spans->len; i++) {
    GpRow row = gp_span_row (profile, g_ptr_array_index (profile->spans, i));

    add_span (self, course, &row);
  }
}

void
gp_history_skip (GpHistory *self, const GpProfile *profile)
{
  GpCourse *course = ensure_course (self, profile->pipeline);

  if (course->slots->len == 0)
    course->skipped_us += duration_us (profile);
}

static void
close_slot (gpointer key, gpointer course, gpointer user_data)
{
  ((GpCourse *) course)->profiles_in_last = 0;
}

void
gp_history_break (GpHistory *self)
{
  g_hash_table_foreach (self->courses, close_slot, NULL);
}

const GpCourse *
gp_history_find (const GpHistory *self, const gchar *pipeline)
{
  return g_hash_table_lookup (self->courses, pipeline);
}

const GArray *
gp_course_points (const GpCourse *self, const GpRow *row, guint figure)
{
  const Subject *subject = row->set == &gp_span_columns
      ? g_hash_table_lookup (self->spans, row->name)
      : g_hash_table_lookup (
            self->elements, ((const GpElement *) row->item)->path);

  return subject ? subject->points[figure] : NULL;
}
