/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "report/mediapipe/calculator.h"

/* Describes @calculators (GpCalculator *) as a pipeline, so that the views of
 * one can draw them. It has no histograms, and so no percentiles. */
GpProfile *gp_calculators_to_profile (
    const GPtrArray *calculators, const GpLogTotals *totals);
