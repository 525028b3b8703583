/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "report/diff/comparison.h"

/* The answer first, then a table for each pipeline, to be read by people. */
GString *gp_comparison_to_text (const GpComparison *self);

/* A line for each figure that either run has. */
GString *gp_comparison_to_csv (const GpComparison *self);
