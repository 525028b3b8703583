/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "common.h"

/* Adds a queue and a sink, with names made of @number, to the running tee "t",
 * and takes them away again once a buffer has reached the sink. */
void cycle_branch (TestWatch *watch, guint number);
