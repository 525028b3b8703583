/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wire/description.h"

#include "profile/parts.h"
#include "profile/query.h"

/* The flags that decide what MediaPipe's fields call a node and a stream. */
#define ELEMENT_FLAGS (GP_ELEMENT_BIN | GP_ELEMENT_HIDDEN)
#define PAD_FLAGS GP_PAD_SOURCE

static void
copy_pad (GpPad *self, const GpPad *from)
{
  self->id = from->id;
  self->flags = from->flags & PAD_FLAGS;
  gp_string_set (&self->name, from->name);
  gp_string_set (&self->caps, from->caps);
  gp_string_set (&self->next_element, from->next_element);
  gp_string_set (&self->next_pad, from->next_pad);
}

static void
copy_element (GpElement *self, const GpElement *from)
{
  self->id = from->id;
  self->flags = from->flags & ELEMENT_FLAGS;
  gp_string_set (&self->name, from->name);
  gp_string_set (&self->factory, from->factory);
  gp_string_set (&self->path, from->path);
  gp_string_set (&self->parent, from->parent);
  g_array_set_size (self->pads, from->pads->len);
  for (guint i = 0; i < from->pads->len; i++)
    copy_pad (gp_element_pad (self, i), gp_element_pad (from, i));
}

GpProfile *
gp_description_copy (const GpProfile *profile)
{
  GpProfile *copy = gp_profile_new (NULL);

  gp_string_set (&copy->pipeline, profile->pipeline);
  gp_string_set (&copy->emitter, profile->emitter);
  for (guint i = 0; i < profile->elements->len; i++)
    copy_element (
        gp_profile_add_element (copy), gp_profile_element (profile, i));
  return copy;
}

static gboolean
same_text (const gchar *a, const gchar *b)
{
  return a == b || g_strcmp0 (a, b) == 0;
}

static gboolean
same_pad (const GpPad *a, const GpPad *b)
{
  return a->id == b->id && ((a->flags ^ b->flags) & PAD_FLAGS) == 0 &&
      same_text (a->name, b->name) && same_text (a->caps, b->caps) &&
      same_text (a->next_element, b->next_element) &&
      same_text (a->next_pad, b->next_pad);
}

static gboolean
same_element (const GpElement *a, const GpElement *b)
{
  gboolean same = a->id == b->id &&
      ((a->flags ^ b->flags) & ELEMENT_FLAGS) == 0 &&
      same_text (a->name, b->name) && same_text (a->factory, b->factory) &&
      same_text (a->path, b->path) && same_text (a->parent, b->parent) &&
      a->pads->len == b->pads->len;

  for (guint i = 0; same && i < a->pads->len; i++)
    same = same_pad (gp_element_pad (a, i), gp_element_pad (b, i));
  return same;
}

gboolean
gp_description_equal (const GpProfile *a, const GpProfile *b)
{
  gboolean same = same_text (a->emitter, b->emitter) &&
      a->elements->len == b->elements->len;

  for (guint i = 0; same && i < a->elements->len; i++)
    same = same_element (gp_profile_element (a, i), gp_profile_element (b, i));
  return same;
}
