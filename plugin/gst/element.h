/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

#define GST_TYPE_PROFILE_ELEMENT (gst_profile_element_get_type ())
G_DECLARE_FINAL_TYPE (
    GstProfileElement, gst_profile_element, GST, PROFILE_ELEMENT, GstElement)
