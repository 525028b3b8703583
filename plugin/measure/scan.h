/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Brings the records up to date with the pipeline as it is now. Hooks on data
 * alone do not show idle elements, changed links or what has been taken out. */

#pragma once

#include "measure/records.h"

/* Takes object locks and reads properties, so it is for no streaming thread. */
void gp_scan (GpMeasurement *measurement);
