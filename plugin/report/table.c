/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report/table.h"

#include "base/notice.h"
#include "report/grid.h"

#include <string.h>

/* Besides commas, people part lists by spaces, and by "+" as in settings; and
 * they leave quotes in. */
#define PATTERN_SEPARATORS ",;+ \t\r\n\"'"
#define PATTERN_CHARACTERS G_CSET_a_2_z G_CSET_DIGITS "_*?"
/* One name from a file must not pad every row to its own length. */
#define MAX_PADDED_WIDTH 200
#define FIRST_HEADING "calculator"

static gint
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(const GpColumn *const *) a)->name,
      (*(const GpColumn *const *) b)->name);
}

void
gp_table_add_column (GpTable *self, const GpColumn *column)
{
  if (!g_ptr_array_find (self->columns, column, NULL))
    g_ptr_array_add (self->columns, (gpointer) column);
}

/* Returns what is wrong with the pattern, or NULL. */
static const gchar *
select_matching (GpTable *self, const gchar *typed)
{
  const GpColumnSet *set = self->set;
  g_autofree gchar *pattern =
      g_strdelimit (g_ascii_strdown (typed, -1), "-", '_');
  g_autoptr (GPtrArray) matches = g_ptr_array_new ();

  if (pattern[strspn (pattern, PATTERN_CHARACTERS)])
    return "is invalid";

  for (guint i = 0; i < set->count; i++) {
    if (g_pattern_match_simple (pattern, set->columns[i].name))
      g_ptr_array_add (matches, (gpointer) &set->columns[i]);
  }
  g_ptr_array_sort (matches, compare_names);

  for (guint i = 0; i < matches->len; i++)
    gp_table_add_column (self, g_ptr_array_index (matches, i));
  if (matches->len == 0 && !g_pattern_match_simple (pattern, FIRST_HEADING))
    return "did not match any columns";
  return NULL;
}

GPtrArray *
gp_patterns_split (const gchar *patterns)
{
  g_auto (GStrv) parts =
      g_strsplit_set (patterns ? patterns : "", PATTERN_SEPARATORS, -1);
  GPtrArray *list = g_ptr_array_new_with_free_func (g_free);

  for (GStrv part = parts; *part; part++) {
    if (**part)
      g_ptr_array_add (list, g_strdup (*part));
  }
  return list;
}

static void
select_columns (GpTable *self, const gchar *pattern, GString *complaints)
{
  const gchar *fault = select_matching (self, pattern);

  if (fault && complaints) {
    g_autofree gchar *quoted = gp_printable (pattern);

    g_string_append_printf (complaints, "Column '%s' %s.\n", quoted, fault);
  }
}

GpTable *
gp_table_new (
    const GpColumnSet *set, const gchar *patterns, GString *complaints)
{
  g_autoptr (GPtrArray) list = gp_patterns_split (patterns);
  GpTable *self = g_new (GpTable, 1);

  *self = (GpTable){ set, g_ptr_array_new (), gp_rows_new () };
  for (guint i = 0; i < (list->len ? 1 : set->count); i++)
    g_ptr_array_add (self->columns, (gpointer) &set->columns[i]);
  for (guint i = 0; i < list->len; i++)
    select_columns (self, g_ptr_array_index (list, i), complaints);
  return self;
}

void
gp_table_free (GpTable *self)
{
  g_ptr_array_unref (self->columns);
  g_array_unref (self->rows);
  g_free (self);
}

static GpValue
value_at (const GpTable *self, guint line, guint column)
{
  const GpColumn *chosen = g_ptr_array_index (self->columns, column);

  if (line == 0)
    return gp_value_text (column == 0 ? FIRST_HEADING : chosen->name);
  return gp_column_get (chosen, &g_array_index (self->rows, GpRow, line - 1));
}

static gchar *
spell_number (const GpValue *value, const gchar *real_format)
{
  gchar digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (value->type == GP_VALUE_COUNT)
    return g_strdup_printf ("%" G_GUINT64_FORMAT, value->count);
  return g_strdup (g_ascii_formatd (digits, sizeof digits,
      ABS (value->real) < 1e20 ? real_format : "%.12g", value->real));
}

gchar *
gp_table_cell (const GpTable *self, guint line, guint column)
{
  g_auto (GpValue) value = value_at (self, line, column);

  if (value.type == GP_VALUE_ABSENT)
    return g_strdup ("-");
  if (value.type == GP_VALUE_TEXT)
    return g_strdup (value.text);

  const GpColumn *chosen = g_ptr_array_index (self->columns, column);
  return spell_number (
      &value, chosen->type == GP_VALUE_COUNT ? "%.0f" : "%.2f");
}

/* In a compact table nothing but a space parts the cells. */
static gchar *
printable_cell (const GpTable *self, guint line, guint column, gboolean compact)
{
  g_autofree gchar *cell = gp_table_cell (self, line, column);
  g_autofree gchar *printable = gp_printable (*cell ? cell : "-");

  if (!compact || !strchr (printable, ' '))
    return g_steal_pointer (&printable);

  g_auto (GStrv) words = g_strsplit (printable, " ", -1);
  return g_strjoinv ("\\x20", words);
}

GString *
gp_table_to_text (const GpTable *self, gboolean compact)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  guint *widths = g_new0 (guint, self->columns->len);
  GString *out = g_string_new (NULL);

  for (guint line = 0; line <= self->rows->len; line++) {
    for (guint i = 0; i < self->columns->len; i++) {
      gchar *cell = printable_cell (self, line, i, compact);
      guint width = compact ? 0 : gp_text_width (cell);

      widths[i] = MAX (widths[i], MIN (width, MAX_PADDED_WIDTH));
      g_ptr_array_add (cells, cell);
    }
  }

  for (guint i = 0, column = 0; i < cells->len; i++) {
    const gchar *cell = g_ptr_array_index (cells, i);
    guint width = gp_text_width (cell);

    g_string_append (out, cell);
    do
      g_string_append_c (out, ' ');
    while (width++ < widths[column]);

    if (++column == self->columns->len) {
      g_string_append_c (out, '\n');
      column = 0;
    }
  }
  g_free (widths);
  return out;
}

/* A spreadsheet runs a cell that starts like a formula, even in quotes, unless
 * an apostrophe comes first. Some part cells at a semicolon as well. */
static void
append_csv_text (GString *out, const gchar *text)
{
  g_autofree gchar *printable = gp_printable (text);
  gboolean quoted = strpbrk (printable, ",;\"") != NULL;
  gchar first = printable[strspn (printable, " ")];

  if (quoted)
    g_string_append_c (out, '"');
  if (first && strchr ("=+-@", first))
    g_string_append_c (out, '\'');
  for (const gchar *at = printable; *at; at++) {
    if (*at == '"')
      g_string_append_c (out, '"');
    g_string_append_c (out, *at);
  }
  if (quoted)
    g_string_append_c (out, '"');
}

static void
append_csv_cell (GString *out, const GpValue *value)
{
  if (value->type == GP_VALUE_TEXT) {
    append_csv_text (out, value->text);
  } else if (value->type != GP_VALUE_ABSENT) {
    g_autofree gchar *number = spell_number (value, "%.12g");

    g_string_append (out, number);
  }
}

GString *
gp_table_to_csv (const GpTable *self)
{
  GString *out = g_string_new (NULL);

  for (guint line = 0; line <= self->rows->len; line++) {
    for (guint i = 0; i < self->columns->len; i++) {
      g_auto (GpValue) value = value_at (self, line, i);

      append_csv_cell (out, &value);
      g_string_append_c (out, i + 1 < self->columns->len ? ',' : '\n');
    }
  }
  return out;
}
