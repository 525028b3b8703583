/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the "summary" setting prints on stderr. */

#pragma once

#include "profile/profile.h"

void gp_console_print_summary (const GpProfile *whole_run);
void gp_console_announce_stall (const GpProfile *stalled);
