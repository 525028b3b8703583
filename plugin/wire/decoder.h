/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Turns GraphProfile messages back into profiles.
 *
 * A decoder remembers the latest graph of each pipeline and emitter. Without
 * one, a bus message still gives its elements and pads with their names and
 * figures, but no caps or links.
 *
 * The input is not trusted. In a profile that comes out, strings are UTF-8;
 * pipelines, elements, pads, origins, spans and ends have names; bins form a
 * tree; doubles are finite, and buckets in range and in order. A link, an
 * origin or a stall may name an element that is not there, as after folding. */

#pragma once

#include "profile/profile.h"
#include "wire/record.h"

typedef struct _GpDecoder GpDecoder;

GpDecoder *gp_decoder_new (void);
void gp_decoder_free (GpDecoder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GpDecoder, gp_decoder_free)

/* Decodes one whole message, such as a bus message's "profile". Errors are in
 * GP_WIRE_ERROR. */
GpProfile *gp_decoder_decode (
    GpDecoder *self, const guint8 *data, gsize size, GError **error);

/* The same for the contents of its field 2000 alone. */
GpProfile *gp_decoder_decode_record (
    GpDecoder *self, const guint8 *data, gsize size, GError **error);
