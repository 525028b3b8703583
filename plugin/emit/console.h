/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the "summary" setting prints on stderr. */

#pragma once

#include "emit/parcel.h"

void gp_console_print_summary (const GpProfile *whole_run);
void gp_console_announce_stall (GpParcel *stalled);
