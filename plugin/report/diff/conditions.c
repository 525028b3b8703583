/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/diff/conditions.h"

#include <math.h>

static guint64
starved_ns_of (const GpConditions *self, guint32 thread)
{
  const GpPad *driver =
      g_hash_table_lookup (self->drivers, GUINT_TO_POINTER (thread));

  return driver ? driver->time.starved_ns : 0;
}

gboolean
gp_element_is_mixer (const GpElement *element)
{
  guint inputs = 0;

  for (guint i = 0; i < element->pads->len; i++)
    inputs += !(gp_element_pad (element, i)->flags & GP_PAD_SOURCE);
  return inputs > 1 && !element->queue && !(element->flags & GP_ELEMENT_BIN);
}

/* No hook sees a codec's worker threads. They are taken to wait, for each
 * second on the CPU, as long as the streaming threads do. Waiting cannot have
 * cost more than the time for which the process left the cores to others. */
static void
estimate_starvation (GpConditions *self, const GpProfile *profile)
{
  gdouble cpu_ns = 0, starved_ns = 0, longest_ns = 0;
  gdouble process_ns = (gdouble) profile->process_cpu_ns;
  gdouble running_ns = (gdouble) profile->running_ns;

  for (guint i = 0; i < profile->elements->len; i++) {
    GpThreadTime time =
        gp_element_thread_time (gp_profile_element (profile, i));

    cpu_ns += (gdouble) time.cpu_ns;
    starved_ns += (gdouble) time.starved_ns;
    longest_ns = fmax (longest_ns, (gdouble) time.starved_ns);
  }

  gdouble unseen_ns = fmax ((process_ns - cpu_ns) * starved_ns / cpu_ns, 0);
  gdouble left_ns = running_ns - process_ns / MAX (profile->cores, 1);

  self->unseen_starved_ns = fmax (fmin (unseen_ns, left_ns), 0);
  self->starved_share =
      fmax (fmin (longest_ns + unseen_ns, left_ns) / running_ns, 0);
}

GpConditions *
gp_conditions_new (const GpProfile *profile)
{
  GpConditions *self = g_new0 (GpConditions, 1);

  self->drivers = g_hash_table_new (NULL, NULL);
  self->cpu_share = fmin (
      (gdouble) profile->process_cpu_ns / (gdouble) profile->running_ns, 1);
  estimate_starvation (self, profile);
  for (guint i = 0; i < profile->elements->len; i++) {
    const GpElement *element = gp_profile_element (profile, i);

    self->live |= (element->flags & GP_ELEMENT_LIVE) != 0;
    self->queued |= element->queue != NULL;
    self->mixed |= gp_element_is_mixer (element);
    for (guint j = 0; j < element->pads->len; j++) {
      GpPad *pad = gp_element_pad (element, j);

      if (pad->time.starved_ns > starved_ns_of (self, pad->thread))
        g_hash_table_insert (
            self->drivers, GUINT_TO_POINTER (pad->thread), pad);
    }
  }
  return self;
}

void
gp_conditions_free (GpConditions *self)
{
  g_hash_table_unref (self->drivers);
  g_free (self);
}

gdouble
gp_conditions_starved_ns (const GpConditions *self, const GpElement *element)
{
  guint64 longest_ns = 0;

  for (guint i = 0; i < element->pads->len; i++)
    longest_ns = MAX (
        longest_ns, starved_ns_of (self, gp_element_pad (element, i)->thread));
  return (gdouble) longest_ns + self->unseen_starved_ns;
}
