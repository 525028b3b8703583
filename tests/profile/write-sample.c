/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Writes a small file that has every field of ours in it to stdout, for the
 * schema test and as a seed for fuzzing. */

#include <stdio.h>

#include "sample.h"

int
main (void)
{
  const GpVerdictText verdict = { "bottleneck", "e4", "e4 is slow" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GpEncoder) encoder = gp_encoder_new (GP_ENCODING_FILE);
  g_autoptr (GByteArray) file = g_byte_array_new ();

  for (guint i = 0; i < 3; i++) {
    g_autoptr (GpProfile) profile = sample_profile (rand, "p", 1, 6 + i / 2);

    profile->final = i == 2;
    if (profile->final)
      sample_add_stall (rand, profile);
    gp_encoder_begin (encoder, profile, file);
    gp_encoder_finish (encoder, profile, &verdict, file);
  }
  return fwrite (file->data, 1, file->len, stdout) != file->len;
}
