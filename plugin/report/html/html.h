/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "report/format.h"

/* One page that needs no network, no server and no other file. */
extern const GpFormat gp_html_format;
