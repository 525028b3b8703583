/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/port.h"

#include <string.h>

#include "measure/level.h"
#include "measure/node.h"
#include "measure/peek.h"
#include "measure/roster.h"
#include "measure/work.h"
#include "profile/parts.h"

static G_DEFINE_QUARK (GpPort, port);
static G_DEFINE_QUARK (GpAuxiliary, auxiliary);

/* The peer of every unlinked pad. It is always fresh. */
static GpPort no_port = { .role = GP_PORT_OUTSIDE };

void
gp_hooks_mark_auxiliary (GstPad *pad)
{
  g_object_set_qdata (G_OBJECT (pad), auxiliary_quark (), pad);
}

GpPort *
gp_port_ref (GpPort *self)
{
  if (self != &no_port)
    g_atomic_ref_count_inc (&self->refs);
  return self;
}

void
gp_port_unref (GpPort *self)
{
  if (self == &no_port || !g_atomic_ref_count_dec (&self->refs))
    return;

  if (self->role == GP_PORT_REAL && !self->is_source)
    gp_inputs_clear (&self->inputs);
  g_clear_pointer (&self->taps, g_array_unref);
  gst_clear_caps (&self->caps);
  gp_string_clear (&self->caps_text);
  gp_string_clear (&self->next_element);
  gp_string_clear (&self->next_pad);
  gp_string_clear (&self->name);
  g_clear_pointer (&self->node, gp_node_unref);
  g_free (self);
}

static GpHabits
habits_of (GpTraits traits)
{
  if (traits & GP_TRAIT_QUEUE)
    return GP_HABIT_IN_ORDER | GP_HABIT_DROPS;
  if (traits & (GP_TRAIT_COMPOSITES | GP_TRAIT_RETIMES))
    return GP_HABIT_DROPS | GP_HABIT_HOLDS;
  if (traits & (GP_TRAIT_NEVER_HOLDS | GP_TRAIT_RESTAMPS))
    return GP_HABIT_DROPS;
  if (traits & GP_TRAIT_CHANGES_TEMPO ||
      (traits & GP_TRAIT_PACKS && !(traits & GP_TRAIT_UNPACKS)))
    return GP_HABIT_KEEPS_ALL;
  if (traits & (GP_TRAIT_MIXES | GP_TRAIT_MUXES | GP_TRAIT_PARSES))
    return GP_HABIT_KEEPS_ALL | GP_HABIT_HOLDS;
  return 0;
}

static guint16
lane_of (const gchar *name)
{
  const gchar *separator = strrchr (name, '_');
  guint64 number;

  return separator != NULL &&
          g_ascii_string_to_unsigned (
              separator + 1, 10, 0, G_MAXUINT16 - 1, &number, NULL)
      ? (guint16) (number + 1)
      : 0;
}

static GpPort *
port_new (GpNode *node, GstPad *pad)
{
  GpPort *self = g_new0 (GpPort, 1);
  const gchar *name = GST_OBJECT_NAME (pad);

  g_atomic_ref_count_init (&self->refs);
  gp_port_make_stale (self);
  self->id = gp_next_id ();
  self->name = g_ref_string_new (name ? name : "");
  self->lane = lane_of (self->name);
  self->is_source = GST_PAD_IS_SRC (pad);
  self->flags = self->is_source ? GP_PAD_SOURCE : 0;
  self->auxiliary =
      g_object_get_qdata (G_OBJECT (pad), auxiliary_quark ()) != NULL;
  self->role = GP_PORT_OUTSIDE;
  if (GST_IS_PROXY_PAD (pad)) {
    /* A bin may send buffers into a ghost pad before it adds that. */
    self->role = GP_PORT_GHOST;
    self->inner = !GST_IS_GHOST_PAD (pad) || node == NULL;
  } else if (node != NULL && !self->auxiliary) {
    self->role = GP_PORT_REAL;
    if (!self->is_source)
      gp_inputs_init (&self->inputs, habits_of (node->traits));
  }

  if (node != NULL) {
    self->node = gp_node_ref (node);
    gp_store (&self->seen_in_scan, gp_load (&node->measurement->scans));
  }
  return self;
}

void
gp_port_retire (GpPort *self)
{
  if (atomic_exchange (&self->gone, TRUE))
    return;
  gp_port_make_stale (self);
  if (self->node != NULL)
    gp_roster_remove_port (self->node->measurement, self);
}

void
gp_port_let_go_locked (GpPort *self)
{
  gst_clear_caps (&self->caps);
  if (self->is_source)
    self->feeder = NULL;
}

static void
release_with_pad (gpointer data)
{
  g_autoptr (GpPort) self = data;

  gp_port_retire (self);
}

static gpointer
ref_if_set (gpointer port, gpointer unused)
{
  return port != NULL ? gp_port_ref (port) : NULL;
}

/* Returns a reference, or NULL. */
static GpPort *
find_port (GstPad *pad)
{
  return g_object_dup_qdata (G_OBJECT (pad), port_quark (), ref_if_set, NULL);
}

void
gp_port_on_pad_removed (
    GObject *tracer, guint64 ts, GstElement *element, GstPad *pad)
{
  g_autoptr (GpPort) self = GST_PAD_IS_SINK (pad) ? find_port (pad) : NULL;

  if (self != NULL)
    gp_port_retire (self);
}

/* Returns NULL if another thread was first. */
static GpPort *
replace (GstPad *pad, GpPort *old, GpNode *node)
{
  g_autoptr (GpPort) self = port_new (node, pad);
  GDestroyNotify unused;

  gp_port_ref (self);
  if (!g_object_replace_qdata (G_OBJECT (pad), port_quark (), old, self,
          release_with_pad, &unused)) {
    gp_port_unref (self);
    return NULL;
  }

  if (old != NULL)
    release_with_pad (old);
  if (node != NULL)
    gp_roster_add_port (node->measurement, self);
  return g_steal_pointer (&self);
}

GpPort *
gp_port_in (GpNode *node, GstPad *pad)
{
  GpPort *self = NULL;

  /* The ghost pads of a top-level bin are the application's way in and out. */
  if (node && node->traits & GP_TRAIT_BIN && node->parent_address == NULL)
    node = NULL;

  while (self == NULL) {
    g_autoptr (GpPort) old = find_port (pad);

    self = old != NULL && old->node == node && !gp_load (&old->gone)
        ? g_steal_pointer (&old)
        : replace (pad, old, node);
  }
  return self;
}

GpPort *
gp_port_of (GstPad *pad)
{
  if (pad == NULL)
    return &no_port;

  g_autoptr (GstElement) element = gp_peek_element (pad);
  g_autoptr (GpNode) node = element ? gp_node_of (element) : NULL;

  return gp_port_in (node, pad);
}

/* The pad as users know it: for the inner side of a ghost pad, the ghost. */
static GstPad *
find_next_pad (GstPad *pad, GstPad *peer)
{
  if (GST_PAD_IS_SINK (pad))
    return GST_IS_GHOST_PAD (pad)
        ? gst_ghost_pad_get_target (GST_GHOST_PAD_CAST (pad))
        : NULL;
  if (peer != NULL && GST_IS_PROXY_PAD (peer) && !GST_IS_GHOST_PAD (peer))
    return GST_PAD_CAST (gp_peek_parent (peer));
  return peer ? g_object_ref (peer) : NULL;
}

static GpPadFlags
find_link_flags (GstPad *pad, GstPad *peer)
{
  g_autoptr (GpPort) other = gp_port_of (peer);
  GpPadFlags flags = 0;

  if (peer != NULL)
    flags |= other->node ? GP_PAD_LINKED : GP_PAD_LINKED | GP_PAD_EXTERNAL;
  if (GST_PAD_MODE (pad) == GST_PAD_MODE_PULL)
    flags |= GP_PAD_PULL_MODE;
  return flags;
}

static gboolean
set_string (gchar **slot, gchar *value)
{
  if (*slot == value)
    return FALSE;
  gp_string_set (slot, value);
  return TRUE;
}

void
gp_port_describe (GpPort *self, GstPad *pad)
{
  const GpPadFlags link_flags =
      GP_PAD_LINKED | GP_PAD_EXTERNAL | GP_PAD_PULL_MODE;
  GpNode *node = self->node;

  if (node == NULL || self->inner ||
      !gp_measurement_is_active (node->measurement))
    return;

  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstCaps *old_caps = NULL;
  g_autoptr (GstPad) peer = gp_peek_peer (pad);
  g_autoptr (GstPad) next_pad = find_next_pad (pad, peer);
  g_autoptr (GpPort) next = gp_port_of (next_pad);
  GpPadFlags flags = find_link_flags (pad, peer);
  gboolean changed = FALSE;

  gp_lock (&node->lock);
  if (caps != NULL && caps != self->caps && !gp_port_is_gone (self)) {
    old_caps = self->caps;
    self->caps = gst_caps_ref (caps);
    gp_string_clear (&self->caps_text);
    changed = TRUE;
  }
  changed |=
      set_string (&self->next_element, next->node ? next->node->path : NULL);
  changed |= set_string (&self->next_pad, next->node ? next->name : NULL);
  self->flags = (self->flags & ~link_flags) | flags;
  self->described_peer = peer;
  gp_unlock (&node->lock);

  gst_clear_caps (&old_caps);
  if (changed)
    gp_measurement_graph_changed (node->measurement);
}

void
gp_port_reset_locked (GpPort *self)
{
  gp_port_make_stale (self);
  self->last_ns = 0;
  self->finished = FALSE;
  self->flags &= ~GP_PAD_EOS;
  if (self->role != GP_PORT_REAL || self->is_source)
    return;

  gp_work_settle_locked (self);
  /* Downstream may pull through an element before that has started. */
  if (!(self->flags & GP_PAD_PULL_MODE))
    gp_inputs_abandon (&self->inputs);
  gp_level_empty_locked (self);
}
