/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* Returns how many bytes were written: fewer than @size on an error, which is
 * then in errno. A closed pipe or a size limit raises no signal. */
gsize gp_write_fully (int fd, gconstpointer data, gsize size);
