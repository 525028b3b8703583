/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A small convolutional network that finds edges. Its input and its output are
 * pictures: three planes of MODEL_SIDE x MODEL_SIDE floats, 0 to 1. */

#pragma once

#include <glib.h>

#define MODEL_SIDE 224
#define MODEL_PLANES 3
#define MODEL_INPUT "picture"
#define MODEL_OUTPUT "edges"

/* Returns the model as the bytes of an .onnx file. */
GByteArray *model_make (void);
