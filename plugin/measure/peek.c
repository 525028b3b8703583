/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/peek.h"

#define LOCK_ATTEMPTS 2000

/* A lock that stays taken is held for something other than changing @field,
 * which takes a few instructions. */
static gpointer
ref_field (GstObject *owner, gpointer *field)
{
  gboolean locked = FALSE;

  for (guint i = 0; i < LOCK_ATTEMPTS && !locked; i++)
    locked = GST_OBJECT_TRYLOCK (owner);

  gpointer object = g_atomic_pointer_get (field);
  if (object != NULL)
    g_object_ref (object);
  if (locked)
    GST_OBJECT_UNLOCK (owner);
  return object;
}

GstObject *
gp_peek_parent (gpointer object)
{
  return ref_field (object, (gpointer *) &GST_OBJECT_PARENT (object));
}

GstPad *
gp_peek_peer (GstPad *pad)
{
  return ref_field (GST_OBJECT_CAST (pad), (gpointer *) &GST_PAD_PEER (pad));
}

GstElement *
gp_peek_element (GstPad *pad)
{
  g_autoptr (GstObject) parent = gp_peek_parent (pad);

  if (parent != NULL && GST_IS_PAD (parent))
    return gp_peek_element (GST_PAD_CAST (parent));
  return parent != NULL && GST_IS_ELEMENT (parent)
      ? GST_ELEMENT_CAST (g_steal_pointer (&parent))
      : NULL;
}

GstElement *
gp_peek_root (GstElement *element)
{
  g_autoptr (GstObject) parent = gp_peek_parent (element);

  return parent != NULL && GST_IS_ELEMENT (parent)
      ? gp_peek_root (GST_ELEMENT_CAST (parent))
      : g_object_ref (element);
}
