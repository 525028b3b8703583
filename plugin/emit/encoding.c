/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "emit/encoding.h"

GBytes *
gp_encode_with_verdict (
    GpEncoder *encoder, const GpProfile *profile, const GpVerdict *verdict)
{
  GpVerdictText text = {
    .kind = gp_verdict_kind_name (verdict->kind),
    .element = verdict->element ? verdict->element->name : NULL,
    .text = verdict->text,
  };

  return gp_encoder_encode (encoder, profile, &text);
}
