/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The CPU time to encode a profile, and to read and add up a day of them. Each
 * figure is also a ratio to MD5 over the same bytes, in the same run. */

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "sample.h"
#include "wire/reader.h"

#define ELEMENTS_A_ROUND 10000
#define N_ROUNDS 7
#define DAY_ELEMENTS 12
#define N_VARIANTS 60

static gdouble
cpu_seconds (void)
{
  return (gdouble) clock () / CLOCKS_PER_SEC;
}

static gdouble
md5_seconds_a_byte (void)
{
  const gsize size = 1 << 20;
  g_autofree guint8 *data = g_malloc0 (size);
  gdouble best = G_MAXDOUBLE;

  for (guint round = 0; round < N_ROUNDS; round++) {
    gdouble start = cpu_seconds ();

    g_free (g_compute_checksum_for_data (G_CHECKSUM_MD5, data, size));
    best = MIN (best, cpu_seconds () - start);
  }
  return best / (gdouble) size;
}

/* With @is_first each profile goes to a new output, and so has the graph. */
static void
time_encoding (guint n_elements, GpEncoding encoding, gboolean is_first)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GpProfile) profile = sample_profile (rand, "p", 0, n_elements);
  g_autoptr (GpEncoder) encoder = gp_encoder_new (encoding);
  guint repeats = ELEMENTS_A_ROUND / n_elements;
  gdouble best = G_MAXDOUBLE;
  gsize size = 0;

  for (guint round = 0; round < N_ROUNDS; round++) {
    gdouble start = cpu_seconds ();

    for (guint i = 0; i < repeats; i++) {
      g_autoptr (GpEncoder) fresh = is_first ? gp_encoder_new (encoding) : NULL;
      g_autoptr (GBytes) bytes =
          gp_encoder_encode (fresh ? fresh : encoder, profile, NULL);

      size = g_bytes_get_size (bytes);
    }
    best = MIN (best, (cpu_seconds () - start) / repeats);
  }
  g_print ("encode %4u elements, %-5s %-4s %7.3f ms %7zu bytes %5.1fx MD5\n",
      n_elements, is_first ? "first" : "later",
      encoding == GP_ENCODING_FILE ? "file" : "bus", best * 1e3, size,
      best / (md5_seconds_a_byte () * (gdouble) size));
}

static gsize
write_run (const gchar *path, guint n_profiles)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GpEncoder) encoder = gp_encoder_new (GP_ENCODING_FILE);
  g_autoptr (GByteArray) minute = g_byte_array_new ();
  FILE *out = fopen (path, "wb");
  gsize size = 0;

  for (guint i = 0; i < N_VARIANTS; i++) {
    g_autoptr (GpProfile) profile = sample_profile (rand, "p", 0, DAY_ELEMENTS);

    sample_append (minute, encoder, profile);
  }
  for (guint i = 0; i < n_profiles; i += N_VARIANTS)
    size += fwrite (minute->data, 1, minute->len, out);
  fclose (out);
  return size;
}

static void
time_reading (const gchar *path, guint n_profiles)
{
  gsize size = write_run (path, n_profiles);
  gdouble start = cpu_seconds ();
  g_autoptr (GpReader) reader = gp_reader_open (path, 0, NULL);
  g_autoptr (GpProfile) total = gp_profile_new ("p");
  const GpRecord *record;
  guint n_read = 0;
  struct rusage usage;

  for (; (record = gp_reader_next (reader, NULL)); n_read++)
    gp_profile_merge (total, record->profile);

  gdouble seconds = cpu_seconds () - start;

  g_assert_cmpuint (n_read, ==, n_profiles);
  getrusage (RUSAGE_SELF, &usage);
  g_print ("read %5u profiles of %d elements %6.2f s %4zu MB %5.1fx MD5, "
           "peak %ld MiB\n",
      n_profiles, DAY_ELEMENTS, seconds, size / 1000000,
      seconds / (md5_seconds_a_byte () * (gdouble) size),
      usage.ru_maxrss >> 10);
}

int
main (void)
{
  static const guint sizes[] = { 10, 100, 2000 };
  g_autofree gchar *path = NULL;

  close (g_file_open_tmp ("wire-XXXXXX", &path, NULL));
  time_reading (path, 3600);
  time_reading (path, 86400);
  g_remove (path);

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++) {
    time_encoding (sizes[i], GP_ENCODING_FILE, TRUE);
    time_encoding (sizes[i], GP_ENCODING_FILE, FALSE);
    time_encoding (sizes[i], GP_ENCODING_MESSAGES, FALSE);
  }
  return 0;
}
