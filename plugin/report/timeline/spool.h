/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The "trace" format. A report gets its output only after its input, so the
 * traces wait in a temporary file, still encoded. */

#pragma once

#include "report/format.h"

extern const GpFormat gp_trace_format;
