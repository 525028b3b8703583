/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Tests from a table. GStreamer is not started here: each test does that in its
 * own process, with settings of its own. */

#pragma once

#include <gst/check/gstcheck.h>

/* Adds a case that runs @test on one row. A test's type differs between
 * versions of the check library, hence the macro. */
#define gt_suite_add(suite, name, test, row) \
  G_STMT_START \
  { \
    TCase *added = tcase_create (name); \
    tcase_add_loop_test (added, test, row, (row) + 1); \
    suite_add_tcase (suite, added); \
  } \
  G_STMT_END

/* Runs the suite @name, or all for NULL, frees @runner, and returns the status
 * to exit with. */
static inline int
gt_run_suite (SRunner *runner, const gchar *name)
{
  srunner_run (runner, name, NULL, CK_NORMAL);

  gboolean passed =
      srunner_ntests_run (runner) > 0 && srunner_ntests_failed (runner) == 0;
  srunner_free (runner);
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
