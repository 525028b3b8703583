/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Makes and frees a profile and its parts. */

#include "profile/parts.h"

void
gp_string_clear (gchar **slot)
{
  g_clear_pointer (slot, g_ref_string_release);
}

void
gp_string_set (gchar **slot, gchar *value)
{
  if (*slot == value)
    return;

  gp_string_clear (slot);
  if (value)
    *slot = g_ref_string_acquire (value);
}

static GArray *
parts_new (guint part_size, GDestroyNotify clear)
{
  GArray *parts = g_array_new (FALSE, TRUE, part_size);

  g_array_set_clear_func (parts, clear);
  return parts;
}

static gpointer
parts_append (GArray *parts)
{
  gsize offset = (gsize) parts->len * g_array_get_element_size (parts);

  return g_array_set_size (parts, parts->len + 1)->data + offset;
}

static GPtrArray *
paths_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) g_ref_string_release);
}

static void
clear_pad (gpointer data)
{
  GpPad *pad = data;

  gp_string_clear (&pad->name);
  gp_string_clear (&pad->caps);
  gp_string_clear (&pad->next_element);
  gp_string_clear (&pad->next_pad);
}

static void
clear_origin (gpointer data)
{
  GpOrigin *origin = data;

  gp_string_clear (&origin->source);
  gp_distribution_clear (&origin->latency);
}

static void
clear_span_end (gpointer data)
{
  GpSpanEnd *end = data;

  gp_string_clear (&end->name);
  gp_distribution_clear (&end->latency);
}

static void
clear_stuck_thread (gpointer data)
{
  GpStuckThread *thread = data;

  gp_string_clear (&thread->driver);
  gp_string_clear (&thread->element);
  gp_string_clear (&thread->pad);
}

GpElement *
gp_profile_add_element (GpProfile *self)
{
  GpElement *element = g_new0 (GpElement, 1);

  element->pads = parts_new (sizeof (GpPad), clear_pad);
  g_ptr_array_add (self->elements, element);
  return element;
}

GpPad *
gp_element_add_pad (GpElement *self)
{
  return parts_append (self->pads);
}

GpOrigin *
gp_element_add_origin (GpElement *self)
{
  if (!self->origins)
    self->origins = parts_new (sizeof (GpOrigin), clear_origin);
  return parts_append (self->origins);
}

void
gp_element_free (GpElement *self)
{
  gp_string_clear (&self->name);
  gp_string_clear (&self->factory);
  gp_string_clear (&self->path);
  gp_string_clear (&self->parent);
  g_array_unref (self->pads);
  gp_distribution_clear (&self->time);
  gp_distribution_clear (&self->latency);
  gp_distribution_clear (&self->input_latency);
  g_free (self->queue);
  g_clear_pointer (&self->origins, g_array_unref);
  g_free (self);
}

GpSpan *
gp_profile_add_span (GpProfile *self)
{
  GpSpan *span = g_new0 (GpSpan, 1);

  span->to = paths_new ();
  span->ends = parts_new (sizeof (GpSpanEnd), clear_span_end);
  span->origins = parts_new (sizeof (GpOrigin), clear_origin);
  g_ptr_array_add (self->spans, span);
  return span;
}

GpSpanEnd *
gp_span_add_end (GpSpan *self)
{
  return parts_append (self->ends);
}

GpOrigin *
gp_span_add_origin (GpSpan *self)
{
  return parts_append (self->origins);
}

void
gp_span_free (GpSpan *self)
{
  gp_string_clear (&self->name);
  gp_string_clear (&self->from);
  g_ptr_array_unref (self->to);
  gp_distribution_clear (&self->latency);
  g_array_unref (self->ends);
  g_array_unref (self->origins);
  g_free (self);
}

GpStall *
gp_profile_add_stall (GpProfile *self)
{
  g_clear_pointer (&self->stall, gp_stall_free);
  self->stall = g_new0 (GpStall, 1);
  self->stall->threads = parts_new (sizeof (GpStuckThread), clear_stuck_thread);
  self->stall->waiting_sinks = paths_new ();
  return self->stall;
}

GpStuckThread *
gp_stall_add_thread (GpStall *self)
{
  return parts_append (self->threads);
}

void
gp_stall_free (GpStall *self)
{
  g_array_unref (self->threads);
  g_ptr_array_unref (self->waiting_sinks);
  g_free (self);
}

GpProfile *
gp_profile_new (const gchar *pipeline)
{
  GpProfile *self = g_new0 (GpProfile, 1);

  self->pipeline = pipeline ? g_ref_string_new (pipeline) : NULL;
  self->elements =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gp_element_free);
  self->spans = g_ptr_array_new_with_free_func ((GDestroyNotify) gp_span_free);
  return self;
}

void
gp_profile_free (GpProfile *self)
{
  if (!self)
    return;

  gp_string_clear (&self->pipeline);
  gp_string_clear (&self->emitter);
  g_clear_pointer (&self->stall, gp_stall_free);
  g_ptr_array_unref (self->elements);
  g_ptr_array_unref (self->spans);
  g_clear_pointer (&self->trace, g_ptr_array_unref);
  g_free (self);
}
