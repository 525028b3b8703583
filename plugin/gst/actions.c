/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gst/actions.h"

void
gp_actions_install (
    GObjectClass *klass, GCallback capture_profile, GCallback dump_graph)
{
  GType type = G_TYPE_FROM_CLASS (klass);
  GSignalFlags flags = G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION;

  g_signal_new_class_handler ("capture-profile", type, flags, capture_profile,
      NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new_class_handler ("dump-graph", type, flags, dump_graph, NULL, NULL,
      NULL, G_TYPE_STRING, 0);
}
