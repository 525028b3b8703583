/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How the tracer tells "gst-profile-1.0 run" how far it got, so that a run
 * without a profile can be explained. The command names an empty file in the
 * environment, since a descriptor would not survive most scripts. */

#pragma once

#include <glib.h>

#define GP_LAUNCHER_VARIABLE "GST_GRAPHPROFILE_PROGRESS"

/* Reaching a step makes the file at least that many bytes long. */
typedef enum {
  GP_LAUNCH_NOTHING,
  GP_LAUNCH_TRACER_LOADED,
  GP_LAUNCH_PIPELINE_STARTED,
} GpLaunchStep;

/* Does nothing unless the process was started by the command. Any thread. */
void gp_launcher_report (GpLaunchStep step);
