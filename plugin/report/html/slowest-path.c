/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/html/slowest-path.h"

#include <math.h>

static gdouble
age_on_arrival (const GpElement *element)
{
  return gp_distribution_mean (&element->input_latency);
}

static void
consider (GpPath *self, const GpElement *sink, const GpElement *source,
    gdouble latency_ns)
{
  if (latency_ns > self->latency_ns)
    *self = (GpPath){ source, sink, latency_ns };
}

/* The source stays NULL where the profile does not name it. */
static GpPath
find_ends (const GpGraph *graph, const GArray *rows)
{
  GpPath path = { .latency_ns = -1 };

  for (guint i = 0; i < rows->len; i++) {
    const GpElement *sink = g_array_index (rows, GpRow, i).item;
    guint n_origins = sink->origins ? sink->origins->len : 0;

    if (!(sink->flags & GP_ELEMENT_SINK))
      continue;
    if (n_origins == 0)
      consider (&path, sink, NULL, age_on_arrival (sink));
    for (guint j = 0; j < n_origins; j++) {
      const GpOrigin *origin = &g_array_index (sink->origins, GpOrigin, j);

      consider (&path, sink, gp_graph_find (graph, origin->source),
          gp_distribution_mean (&origin->latency));
    }
  }
  return path;
}

/* The set of @source and all that its data reaches. */
static GHashTable *
reach_from (const GpGraph *graph, const GpElement *source)
{
  GHashTable *reached = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  g_ptr_array_add (found, (gpointer) source);
  for (guint i = 0; i < found->len; i++) {
    const GpElement *element = g_ptr_array_index (found, i);

    if (!element || !g_hash_table_add (reached, (gpointer) element))
      continue;
    for (guint j = 0; j < element->pads->len; j++)
      g_ptr_array_add (found,
          (gpointer) gp_graph_downstream (graph, gp_element_pad (element, j))
              .element);
  }
  return reached;
}

/* The feeder of @from whose buffers are oldest, of those in @allowed if that is
 * not empty. */
static GpEndpoint
step_upstream (const GpGraph *graph, GpEndpoint from, GHashTable *allowed)
{
  const GpPad *twin =
      from.pad ? gp_element_twin_pad (from.element, from.pad) : NULL;
  GpEndpoint oldest = { 0 };
  gdouble oldest_ns = -1;

  if (twin)
    return gp_graph_upstream (graph, twin);

  for (guint i = 0; i < from.element->pads->len; i++) {
    GpEndpoint feeder =
        gp_graph_upstream (graph, gp_element_pad (from.element, i));

    if (!feeder.element ||
        (g_hash_table_size (allowed) > 0 &&
            !g_hash_table_contains (allowed, feeder.element)))
      continue;

    gdouble age_ns = fmax (age_on_arrival (feeder.element), 0) +
        fmax (gp_distribution_mean (&feeder.element->latency), 0);

    if (age_ns > oldest_ns) {
      oldest = feeder;
      oldest_ns = age_ns;
    }
  }
  return oldest;
}

/* The elements (GpElement *) from the sink back to the source. */
static GPtrArray *
walk_back (const GpGraph *graph, const GpPath *path)
{
  g_autoptr (GHashTable) allowed = reach_from (graph, path->source);
  g_autoptr (GHashTable) passed = g_hash_table_new (NULL, NULL);
  GPtrArray *route = g_ptr_array_new ();

  for (GpEndpoint at = { path->sink };
       at.element && g_hash_table_add (passed, (gpointer) at.pad);
       at = step_upstream (graph, at, allowed))
    g_ptr_array_add (route, (gpointer) at.element);
  return route;
}

static guint
count_pads (const GpElement *element, GpPadFlags direction)
{
  guint count = 0;

  for (guint i = 0; i < element->pads->len; i++)
    count += (gp_element_pad (element, i)->flags & GP_PAD_SOURCE) == direction;
  return count;
}

/* The latency of an element with several outputs mixes all its streams. The
 * age at which the @next element gets this one tells its share. */
static gdouble
latency_on_path (
    const GpElement *element, const GpElement *next, gdouble before_ns)
{
  if (count_pads (element, GP_PAD_SOURCE) > 1 && count_pads (next, 0) == 1 &&
      next->input_latency.count)
    return fmax (
        age_on_arrival (next) - before_ns, (gdouble) element->latency.min_ns);
  return gp_distribution_mean (&element->latency);
}

GpPath *
gp_path_new_slowest (const GpGraph *graph, const GArray *rows)
{
  GpPath ends = find_ends (graph, rows);

  if (!ends.sink)
    return NULL;

  g_autoptr (GPtrArray) route = walk_back (graph, &ends);
  GpPath *self = g_new (GpPath, 1);
  gdouble before_ns = 0;

  *self = ends;
  self->steps = g_array_new (FALSE, FALSE, sizeof (GpStep));
  if (!self->source)
    self->source = g_ptr_array_index (route, route->len - 1);

  for (guint i = route->len - 1; i > 0; i--) {
    const GpElement *element = g_ptr_array_index (route, i);
    GpStep step = { element,
      latency_on_path (element, g_ptr_array_index (route, i - 1), before_ns) };

    if (isnan (step.latency_ns))
      continue;
    before_ns += step.latency_ns;
    if (gp_element_is_listed (element))
      g_array_append_val (self->steps, step);
  }
  return self;
}

void
gp_path_free (GpPath *self)
{
  g_array_unref (self->steps);
  g_free (self);
}
