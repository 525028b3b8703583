/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The model on ONNX Runtime. */

#pragma once

#include <glib.h>

typedef struct _Session Session;

/* With @profile_prefix, ONNX Runtime's own profiler writes a file whose name
 * starts so when the session is freed. */
Session *session_new (
    const gchar *provider, const gchar *profile_prefix, GError **error);
void session_free (Session *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Session, session_free)

/* Several threads may call this at once. */
gboolean session_run (
    Session *self, gfloat *input, gfloat *output, GError **error);
