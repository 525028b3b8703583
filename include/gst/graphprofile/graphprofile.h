/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The one header that applications include. */

#pragma once

#include <gst/graphprofile/columns.h>
#include <gst/graphprofile/decoder.h>
#include <gst/graphprofile/error.h>
#include <gst/graphprofile/meter.h>
#include <gst/graphprofile/reader.h>
#include <gst/graphprofile/reporter.h>
#include <gst/graphprofile/snapshot.h>
