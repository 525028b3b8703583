/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Makes profiles from our own part of a message, field 2000. All that decoder.h
 * promises of a profile is made true here. */

#pragma once

#include "profile/profile.h"
#include "wire/arena.h"

/* The description (description.h) that @message gives by itself: its graph or,
 * failing that, the names beside its figures. NULL if it has neither. */
GpProfile *gp_unpack_description (const Graphprofile__PipelineProfile *message);

/* Returns NULL if the figures are impossible, or do not fit @description. */
GpProfile *gp_unpack_profile (
    const Graphprofile__PipelineProfile *message, const GpProfile *description);
