/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "library/private.h"
#include "report/report.h"

struct _GstGraphProfileReporter {
  GObject parent;

  GpReport *report;
  /* For bus messages. */
  GstGraphProfileDecoder *decoder;
  /* A pipeline's name to the snapshot of its latest message that counted. */
  GHashTable *latest;
};
