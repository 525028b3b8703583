/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "measure/hook-table.h"

/* With this many entries GLib makes 64 slots, and two quarks then share one if
 * they are equal modulo this prime. */
#define WANTED_ENTRIES 32
#define MODULUS 61
/* What GLib takes for the hash of the catch-all hook, whose quark is 0. */
#define CATCH_ALL_HASH 2

static void
never_called (void)
{
}

static guint64
slot_bit (guint hash)
{
  return G_GUINT64_CONSTANT (1) << (hash % MODULUS);
}

static guint64
slots_of (const gchar *const *names)
{
  guint64 slots = 0;

  for (; *names != NULL; names++)
    slots |= slot_bit (g_quark_try_string (*names));
  return slots;
}

void
gp_hook_table_widen (GstTracer *tracer, const gchar *const *names)
{
  static const gchar *const busy[] = { "pad-chain-post", "pad-chain-list-post",
    "object-reffed", "object-unreffed", "mini-object-created",
    "mini-object-destroyed", "mini-object-reffed", "mini-object-unreffed",
    NULL };
  guint64 taken =
      slots_of (names) | slots_of (busy) | slot_bit (CATCH_ALL_HASH);
  guint entries = g_strv_length ((gchar **) names);

  for (guint i = 0; entries < WANTED_ENTRIES; i++) {
    g_autofree gchar *name = g_strdup_printf ("graphprofile-spacer-%u", i);
    guint64 slot = slot_bit (g_quark_from_string (name));

    if (!(taken & slot)) {
      gst_tracing_register_hook (tracer, name, never_called);
      taken |= slot;
      entries++;
    }
  }
}
