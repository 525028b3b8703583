/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/parcel.h"

GpParcel *
gp_parcel_new (GpProfile *profile)
{
  GpParcel *self = g_atomic_rc_box_new0 (GpParcel);

  self->profile = profile;
  g_mutex_init (&self->lock);
  return self;
}

GpParcel *
gp_parcel_ref (GpParcel *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
parcel_clear (gpointer data)
{
  GpParcel *self = data;

  g_clear_pointer (&self->verdict, gp_verdict_free);
  g_mutex_clear (&self->lock);
  gp_profile_free (self->profile);
}

void
gp_parcel_unref (GpParcel *self)
{
  g_atomic_rc_box_release_full (self, parcel_clear);
}

const GpVerdict *
gp_parcel_get_verdict (GpParcel *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!self->verdict)
    self->verdict = gp_verdict_new (self->profile);
  return self->verdict;
}

void
gp_parcel_judge_as_end_of (GpParcel *self, const GpProfile *whole)
{
  if (gp_parcel_get_verdict (self)->kind != GP_VERDICT_UNKNOWN)
    return;

  g_autoptr (GpVerdict) overall = gp_verdict_new (whole);
  GpVerdict *verdict = self->verdict;

  if (overall->kind == GP_VERDICT_UNKNOWN)
    return;
  verdict->kind = overall->kind;
  verdict->element = gp_graph_find (
      verdict->graph, overall->element ? overall->element->path : NULL);
  g_free (verdict->text);
  verdict->text = g_strconcat ("Over the whole run: ", overall->text, NULL);
}

GBytes *
gp_parcel_encode (GpParcel *self, GpEncoder *encoder, guint64 sequence)
{
  const GpVerdict *verdict = gp_parcel_get_verdict (self);
  GpProfile numbered = *self->profile;
  GpVerdictText text = {
    .kind = gp_verdict_kind_name (verdict->kind),
    .element = verdict->element ? verdict->element->name : NULL,
    .text = verdict->text,
  };

  numbered.sequence = sequence;
  return gp_encoder_encode (encoder, &numbered, &text);
}
