/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "report/verdict/verdict.h"
#include "wire/encoder.h"

/* Returns the next message of @encoder: @profile, with its @verdict. */
GBytes *gp_encode_with_verdict (
    GpEncoder *encoder, const GpProfile *profile, const GpVerdict *verdict);
