/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

#define GST_GRAPH_PROFILE_API __attribute__ ((visibility ("default")))
