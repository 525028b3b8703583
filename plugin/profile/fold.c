/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Keeps a profile small while branches come and go. */

#include <string.h>

#include "profile/graph.h"
#include "profile/parts.h"

/* Of the rows for elements that are gone, most stay with those that worked the
 * most. The others each take all elements of one factory. */
#define MAX_GONE_ROWS 256
#define MAX_FOLDED_ROWS 64
/* For the pads, the origins and the ends of one element or span, and spans. */
#define MAX_GONE_PARTS 64

#define GONE_NAME "(gone)"

typedef struct {
  GpProfile *profile;
  /* The paths of all elements, once they are folded; made when needed. */
  GHashTable *paths;
} Folding;

static gchar *
take_string (gchar *text)
{
  gchar *string = g_ref_string_new (text);

  g_free (text);
  return string;
}

/* Returns the pad that stands for all that were like @pad. */
static GpPad *
folded_pad (GpElement *element, const GpPad *pad)
{
  GpPadFlags direction = pad->flags & GP_PAD_SOURCE;
  const gchar *name = direction ? "src " GONE_NAME : "sink " GONE_NAME;
  GpPad *folded = gp_element_find_pad (element, name);

  if (!folded) {
    folded = gp_element_add_pad (element);
    folded->id = pad->id;
    folded->name = g_ref_string_new (name);
    folded->flags = direction | GP_PAD_GONE;
  }
  return folded;
}

/* Hidden elements fold apart, so that they stay out of the views. */
static GpElement *
folded_row (GpProfile *self, GHashTable *rows, const GpElement *element)
{
  GpElementFlags hidden = element->flags & GP_ELEMENT_HIDDEN;
  const gchar *factory = hidden ? "hidden" : element->factory;
  g_autofree gchar *key = g_strdup_printf ("%s " GONE_NAME, factory);

  /* Two rows are kept free, for "hidden" and "other". */
  if (!hidden && !g_hash_table_contains (rows, key) &&
      g_hash_table_size (rows) >= MAX_FOLDED_ROWS - 2) {
    factory = "other";
    g_free (key);
    key = g_strdup ("other " GONE_NAME);
  }

  GpElement *row = g_hash_table_lookup (rows, key);

  if (row)
    return row;
  row = gp_profile_add_element (self);
  row->id = element->id;
  row->name = g_ref_string_new (key);
  row->factory = g_ref_string_new (factory);
  row->path = take_string (g_strdup_printf ("/%s/%s", self->pipeline, key));
  row->flags = element->flags | GP_ELEMENT_FOLDED;
  g_hash_table_insert (rows, row->name, row);
  return row;
}

static void
fold_element (GpProfile *self, GHashTable *rows, const GpElement *element)
{
  /* All that a bin counts, its children count too. */
  if (element->flags & GP_ELEMENT_BIN)
    return;

  GpElement *row = folded_row (self, rows, element);

  gp_element_add (row, element);
  for (guint i = 0; i < element->pads->len; i++) {
    const GpPad *pad = gp_element_pad (element, i);

    gp_pad_add (folded_pad (row, pad), pad);
  }
}

typedef struct {
  GpElement *element;
  gdouble work_ns;
} Candidate;

/* A bin ranks with its busiest child, and just before it. */
static gint
compare_candidates (gconstpointer a, gconstpointer b)
{
  const Candidate *left = a;
  const Candidate *right = b;

  if (left->work_ns != right->work_ns)
    return left->work_ns > right->work_ns ? -1 : 1;
  return strcmp (left->element->path, right->element->path);
}

/* Takes the elements that are gone out of @self, the busiest first. */
static GArray *
take_gone (GpProfile *self)
{
  g_autoptr (GpGraph) graph = gp_graph_new (self);
  g_autoptr (GHashTable) candidates = g_hash_table_new (NULL, NULL);
  gsize length = 0;
  g_autofree gpointer *elements = g_ptr_array_steal (self->elements, &length);
  /* Sized for all, so that pointers into it hold. */
  GArray *gone = g_array_sized_new (FALSE, FALSE, sizeof (Candidate), length);

  for (gsize i = 0; i < length; i++) {
    Candidate candidate = { elements[i] };

    if (!(candidate.element->flags & GP_ELEMENT_GONE)) {
      g_ptr_array_add (self->elements, candidate.element);
      continue;
    }
    g_array_append_val (gone, candidate);
    g_hash_table_insert (candidates, candidate.element,
        &g_array_index (gone, Candidate, gone->len - 1));
  }

  for (guint i = 0; i < gone->len; i++) {
    const GpElement *element = g_array_index (gone, Candidate, i).element;
    gdouble work_ns = element->time.total_ns;
    Candidate *candidate;

    while ((candidate = g_hash_table_lookup (candidates, element))) {
      candidate->work_ns = MAX (candidate->work_ns, work_ns);
      element = gp_graph_parent (graph, element);
    }
  }
  g_array_sort (gone, compare_candidates);
  return gone;
}

static void
fold_elements (GpProfile *self)
{
  g_autoptr (GArray) gone = take_gone (self);
  g_autoptr (GHashTable) rows = g_hash_table_new (g_str_hash, g_str_equal);
  guint kept = 0;

  /* Rows from an earlier folding keep their factories. */
  for (guint i = 0; i < gone->len; i++) {
    GpElement *element = g_array_index (gone, Candidate, i).element;

    if (element->flags & GP_ELEMENT_FOLDED)
      fold_element (self, rows, element);
  }

  for (guint i = 0; i < gone->len; i++) {
    GpElement *element = g_array_index (gone, Candidate, i).element;

    if (element->flags & GP_ELEMENT_FOLDED) {
      gp_element_free (element);
    } else if (kept++ < MAX_GONE_ROWS - MAX_FOLDED_ROWS) {
      g_ptr_array_add (self->elements, element);
    } else {
      fold_element (self, rows, element);
      gp_element_free (element);
    }
  }
}

static gboolean
is_missing (Folding *self, const gchar *path)
{
  if (!self->paths) {
    self->paths = g_hash_table_new (g_str_hash, g_str_equal);
    for (guint i = 0; i < self->profile->elements->len; i++)
      g_hash_table_add (
          self->paths, gp_profile_element (self->profile, i)->path);
  }
  return path && !g_hash_table_contains (self->paths, path);
}

/* The first MAX_GONE_PARTS of each kind stay as they are, here and below. Going
 * from the end keeps each removal cheap. */
static void
fold_pads (GpElement *element)
{
  for (guint i = element->pads->len; i > MAX_GONE_PARTS; i--) {
    GpPad pad = *gp_element_pad (element, i - 1);

    if (!(pad.flags & GP_PAD_GONE) || g_str_has_suffix (pad.name, GONE_NAME))
      continue;
    gp_pad_add (folded_pad (element, &pad), &pad);
    g_array_remove_index (element->pads, i - 1);
  }
}

static void
fold_origins (Folding *self, GArray *origins)
{
  GpOrigin folded = { 0 };
  guint length = origins ? origins->len : 0;

  for (guint i = length; i > MAX_GONE_PARTS; i--) {
    const GpOrigin *origin = &g_array_index (origins, GpOrigin, i - 1);

    if (is_missing (self, origin->source)) {
      gp_origin_add (&folded, origin);
      g_array_remove_index (origins, i - 1);
    }
  }
  if (origins && origins->len < length) {
    folded.source = g_ref_string_new (GONE_NAME);
    g_array_append_val (origins, folded);
  }
}

/* An end does not say whether it is gone, but no span has this many at once. */
static void
fold_ends (GpSpan *span)
{
  const guint last = 2 * MAX_GONE_PARTS;

  if (span->ends->len <= last + 1)
    return;

  GpSpanEnd *ends = &g_array_index (span->ends, GpSpanEnd, 0);

  for (guint i = last + 1; i < span->ends->len; i++)
    gp_distribution_merge (&ends[last].latency, &ends[i].latency);
  gp_string_clear (&ends[last].name);
  ends[last].name = g_ref_string_new ("(other)");
  g_array_set_size (span->ends, last + 1);
}

static void
fold_spans (Folding *self)
{
  GPtrArray *spans = self->profile->spans;
  GpSpan *folded = NULL;

  for (guint i = spans->len; i > MAX_GONE_PARTS; i--) {
    const GpSpan *span = g_ptr_array_index (spans, i - 1);

    if (!is_missing (self, span->from) && strcmp (span->name, GONE_NAME) != 0)
      continue;
    if (!folded) {
      folded = gp_profile_add_span (self->profile);
      folded->name = g_ref_string_new (GONE_NAME);
    }
    gp_span_add (folded, span);
    g_ptr_array_remove_index (spans, i - 1);
  }

  for (guint i = 0; i < spans->len; i++) {
    GpSpan *span = g_ptr_array_index (spans, i);

    fold_origins (self, span->origins);
    fold_ends (span);
  }
}

void
gp_profile_fold_gone (GpProfile *self)
{
  Folding folding = { self };
  guint n_gone = 0;

  for (guint i = 0; i < self->elements->len; i++)
    n_gone += (gp_profile_element (self, i)->flags & GP_ELEMENT_GONE) != 0;
  if (n_gone > MAX_GONE_ROWS)
    fold_elements (self);

  for (guint i = 0; i < self->elements->len; i++) {
    fold_pads (gp_profile_element (self, i));
    fold_origins (&folding, gp_profile_element (self, i)->origins);
  }
  fold_spans (&folding);
  g_clear_pointer (&folding.paths, g_hash_table_unref);
}
