/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Text laid out for a terminal. Widths are in terminal cells, and whatever
 * text goes in is made printable. The functions that end in "within" take a
 * width in place of GP_TERMINAL_WIDTH. */

#pragma once

#include <glib.h>

#define GP_TERMINAL_WIDTH 120

/* @text must be printable already. */
guint gp_text_width (const gchar *text);

/* Returns @text, printable, with "..." for its middle if it is wider than
 * @width: names differ at their ends. */
gchar *gp_text_fit (const gchar *text, guint width);

/* Appends @text in lines of at most GP_TERMINAL_WIDTH, those after the first
 * indented by @indent. */
void gp_text_wrap (GString *out, const gchar *text, guint indent);
void gp_text_wrap_within (
    GString *out, const gchar *text, guint indent, guint width);

/* Rows of cells under their headings, at most GP_TERMINAL_WIDTH wide. */
typedef struct _GpGrid GpGrid;

/* The first @n_names columns hold names: they are aligned left, and shortened
 * to make the grid fit. The others are aligned right, and are left out if no
 * row has more than "-" in them. @headings ends with NULL. */
GpGrid *gp_grid_new (const gchar *const *headings, guint n_names);
void gp_grid_free (GpGrid *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpGrid, gp_grid_free)

/* Fills the next cell, row by row. */
void gp_grid_add (GpGrid *self, const gchar *text);
gboolean gp_grid_is_empty (const GpGrid *self);
void gp_grid_write (const GpGrid *self, GString *out);

/* The last columns give way before a name is cut below @name_width. */
void gp_grid_write_within (
    const GpGrid *self, GString *out, guint width, guint name_width);
