/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Writes a small file that has every field of ours in it to stdout, for the
 * schema test and as a seed for fuzzing. */

#include <stdio.h>

#include "profile/trace.h"
#include "sample.h"

/* An element takes a buffer in on one thread, and pushes it on another. */
static void
add_trace (GpProfile *profile)
{
  const GpElement *element = gp_profile_element (profile, 0);
  const GpPad *pad = gp_element_pad (element, element->pads->len - 1);
  GpTracePackets in = { pad->id, 1, 0 }, out = { pad->id, 2, 1 };
  guint64 at = gp_trace_epoch ()->now_ns;
  guint32 id = element->id;
  const GpTraceEvent events[] = {
    { GP_TRACE_LEVEL, id, 1, 0, at + 100, .level = { 1 } },
    { GP_TRACE_CALL, id, 1, 0, at + 100, .call = { at + 900, 0, in } },
    { GP_TRACE_OUTPUT, id, 2, 0, at + 5000, .output = { out, in } },
    { GP_TRACE_TURN, id, 2, 2, at, .call = { at + 9000, 3000 } },
    { GP_TRACE_SPAN_FRAME, id, 0, 0, at, .span_frame = { at + 5000, "s" } },
  };
  g_autoptr (GPtrArray) runs =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  for (guint i = 0; i < G_N_ELEMENTS (events); i++)
    g_ptr_array_add (runs, g_bytes_new (&events[i], sizeof events[i]));
  gp_profile_add_trace (profile, runs);
}

int
main (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GpEncoder) encoder = gp_encoder_new (GP_ENCODING_FILE);
  g_autoptr (GByteArray) file = g_byte_array_new ();

  for (guint i = 0; i < 3; i++) {
    g_autoptr (GpProfile) profile = sample_profile (rand, "p", 1, 6 + i / 2);

    profile->final = i == 2;
    if (profile->final) {
      sample_add_stall (rand, profile);
      add_trace (profile);
    }
    sample_append (file, encoder, profile);
  }
  return fwrite (file->data, 1, file->len, stdout) != file->len;
}
