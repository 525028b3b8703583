/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/diff/output.h"

#include <math.h>

#include "report/columns-private.h"
#include "report/table.h"

/* A line's item is a GpChange, and its owner the GpRowPair that holds it. */

static const GpChange *
change_of (gconstpointer row)
{
  return ((const GpRow *) row)->item;
}

static const GpRowPair *
pair_of (gconstpointer row)
{
  return ((const GpRow *) row)->owner;
}

static GpValue
get_kind (gconstpointer row)
{
  return gp_value_text (
      gp_row_pair_latest (pair_of (row))->set == &gp_span_columns ? "span"
                                                                  : "element");
}

static GpValue
get_figure (gconstpointer row)
{
  GpFigure figure = (GpFigure) (change_of (row) - pair_of (row)->changes);

  return gp_value_text (
      gp_figure_column (figure, gp_row_pair_latest (pair_of (row)))->name);
}

static GpValue
get_old (gconstpointer row)
{
  return gp_value_real (change_of (row)->old_value);
}

static GpValue
get_new (gconstpointer row)
{
  return gp_value_real (change_of (row)->new_value);
}

static GpValue
get_percent (gconstpointer row)
{
  return gp_value_real (gp_change_percent (change_of (row)));
}

static GpValue
get_noise (gconstpointer row)
{
  return gp_value_real (change_of (row)->noise);
}

static GpValue
get_outcome (gconstpointer row)
{
  static const gchar *const names[] = {
    [GP_OUTCOME_UNKNOWN] = NULL,
    [GP_OUTCOME_UNJUDGED] = "backlog",
    [GP_OUTCOME_NOISE] = "noise",
    [GP_OUTCOME_BETTER] = "better",
    [GP_OUTCOME_WORSE] = "worse",
    [GP_OUTCOME_REGRESSION] = "regression",
  };

  return gp_value_text (names[change_of (row)->outcome]);
}

static const GpColumn columns[] = {
  GP_TEXT ("calculator", GP_MAIN, "the element or span", gp_get_name),
  GP_TEXT ("kind", GP_MAIN, "element or span", get_kind),
  GP_TEXT ("figure", GP_MAIN, "the column that is compared", get_figure),
  GP_REAL ("old", GP_UNIT_NONE, GP_MAIN, "its old value", get_old),
  GP_REAL ("new", GP_UNIT_NONE, GP_MAIN, "its new value", get_new),
  GP_REAL ("change_percent", GP_UNIT_PERCENT, GP_MAIN,
      "the difference as a share of the old value", get_percent),
  GP_REAL ("noise", GP_UNIT_NONE, GP_MAIN,
      "the largest difference that is taken for noise", get_noise),
  GP_TEXT ("outcome", GP_MAIN, "the judgement", get_outcome),
  GP_PIPELINE_COLUMN,
};

static const GpColumnSet change_columns = { columns, G_N_ELEMENTS (columns) };

static void
add_lines (GArray *lines, const gchar *pipeline, const GArray *pairs)
{
  for (guint i = 0; i < pairs->len; i++) {
    const GpRowPair *pair = &g_array_index (pairs, GpRowPair, i);

    for (GpFigure figure = 0; figure < GP_N_FIGURES; figure++) {
      const GpChange *change = &pair->changes[figure];

      if (!isnan (change->old_value) || !isnan (change->new_value))
        gp_rows_add (lines,
            (GpRow){ &change_columns, NULL, change, pair, pipeline },
            gp_row_pair_latest (pair)->name);
    }
  }
}

GString *
gp_comparison_to_csv (const GpComparison *self)
{
  g_autoptr (GpTable) table = gp_table_new (&change_columns, NULL, NULL);

  for (guint i = 0; i < self->pipelines->len; i++) {
    const GpPipelinePair *pair =
        &g_array_index (self->pipelines, GpPipelinePair, i);

    add_lines (table->rows, gp_pipeline_pair_name (pair), pair->elements);
    add_lines (table->rows, gp_pipeline_pair_name (pair), pair->spans);
  }
  return gp_table_to_csv (table);
}
