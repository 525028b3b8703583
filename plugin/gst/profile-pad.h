/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "emit/emitter.h"

/* Returns a floating "profile" pad. While it is active, it is the pad outlet of
 * @emitter. Nothing passes between it and the element's other pads. */
GstPad *gp_profile_pad_new (GstPadTemplate *template, GpEmitter *emitter);
