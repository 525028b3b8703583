/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Made-up profiles with every field in use, and a way to compare profiles. */

#pragma once

#include "profile/query.h"
#include "wire/encoder.h"

/* A chain of the elements numbered from @first on, with a span. What an element
 * is (a bin, a queue, hidden) follows from its number; its figures come from
 * @rand, and are whole numbers small enough to add up exactly. */
GpProfile *sample_profile (
    GRand *rand, const gchar *pipeline, guint first, guint count);

void sample_add_stall (GRand *rand, GpProfile *profile);

/* Encodes @profile onto the end of @file. */
void sample_append (
    GByteArray *file, GpEncoder *encoder, const GpProfile *profile);

/* All that @profile holds but its ids, as text. */
gchar *sample_dump (const GpProfile *profile);

#define assert_same_profile(a, b) \
  G_STMT_START \
  { \
    g_autofree gchar *dump_a = sample_dump (a); \
    g_autofree gchar *dump_b = sample_dump (b); \
    g_assert_cmpstr (dump_a, ==, dump_b); \
  } \
  G_STMT_END
