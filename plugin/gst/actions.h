/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

/* Gives the tracer's or the element's class its action signals:
 *
 *   void capture-profile (object)
 *     Emits a profile now, to all destinations. The bus message follows from
 *     another thread.
 *
 *   gchar *dump-graph (object)
 *     Returns the annotated graph of the run so far as Graphviz text, or NULL
 *     if no pipeline is running. */
void gp_actions_install (
    GObjectClass *klass, GCallback capture_profile, GCallback dump_graph);
