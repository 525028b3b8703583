/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "settings/table.h"

#include <string.h>

#define FIELD(name) G_STRUCT_OFFSET (GpSettings, name)

/* Longer than the name of any setting. */
#define MAX_KEY_LENGTH 32

const GpSetting gp_setting_table[GP_SETTING_LAST + 1] = {
  [GP_SETTING_INTERVAL] = { "interval", GP_KIND_MILLISECONDS,
      FIELD (interval_ms), "MS", "Milliseconds between profiles",
      .initial = 1000, .minimum = 1 },
  [GP_SETTING_POST_MESSAGES] = { "post-messages", GP_KIND_FLAG,
      FIELD (post_messages), "BOOL", "Post each profile on the bus",
      .initial = TRUE },
  [GP_SETTING_SUMMARY] = { "summary", GP_KIND_FLAG, FIELD (summary), "BOOL",
      "Print the table and the verdict on stderr when the pipeline stops",
      .initial = TRUE },
  [GP_SETTING_FILE] = { "file", GP_KIND_PATH, FIELD (file), "PATH",
      "Write the profiles to this file" },
  [GP_SETTING_FILE_MAX_SIZE] = { "file-max-size", GP_KIND_MEBIBYTES,
      FIELD (file_max_size_mib), "MIB",
      "Start a new file at this many MiB (0 = no limit)" },
  [GP_SETTING_FILE_COUNT] = { "file-count", GP_KIND_COUNT, FIELD (file_count),
      "N", "Keep at most this many files (0 = no limit)" },
  [GP_SETTING_DOT_DIR] = { "dot-dir", GP_KIND_PATH, FIELD (dot_dir), "PATH",
      "Keep an annotated graph of each pipeline in this folder" },
  [GP_SETTING_TRACE] = { "trace", GP_KIND_FLAG, FIELD (trace), "BOOL",
      "Also record each buffer, for a timeline" },
  [GP_SETTING_INCLUDE] = { "include", GP_KIND_GLOBS, FIELD (include),
      "GLOB+GLOB", "Report only the elements with these names" },
  [GP_SETTING_EXCLUDE] = { "exclude", GP_KIND_GLOBS, FIELD (exclude),
      "GLOB+GLOB", "Leave out the elements with these names" },
  [GP_SETTING_INFERENCE] = { "inference", GP_KIND_GLOBS, FIELD (inference),
      "GLOB+GLOB",
      "Also measure the elements or bins with these names as spans" },
  [GP_SETTING_SPAN] = { "span", GP_KIND_SPANS, FIELD (spans), "NAME:FROM>TO+TO",
      "Measure from one element to others; several are joined with \";\"" },
  [GP_SETTING_STALL_TIMEOUT] = { "stall-timeout", GP_KIND_MILLISECONDS,
      FIELD (stall_timeout_ms), "MS",
      "Milliseconds without movement that count as a stall (0 = never)",
      .initial = 3000 },
  [GP_SETTING_METRICS] = { "metrics", GP_KIND_ADDRESS, FIELD (metrics),
      "[HOST:]PORT",
      "Serve Prometheus metrics; the host defaults to 127.0.0.1" },
  [GP_SETTING_ENABLED] = { "enabled", GP_KIND_FLAG, FIELD (enabled), "BOOL",
      "Whether to profile; switch it off to pause and on to resume",
      .initial = TRUE },
  [GP_SETTING_INTERVAL_CLOCK] = { "interval-clock", GP_KIND_CLOCK,
      FIELD (interval_clock), "stream|wall",
      "The time on which the interval is counted" },
  [GP_SETTING_SPAN_START] = { "span-start", GP_KIND_NAME, FIELD (span_start),
      "NAME", "The span with this name starts here" },
  [GP_SETTING_SPAN_END] = { "span-end", GP_KIND_NAME, FIELD (span_end), "NAME",
      "The span with this name ends here" },
};

static gchar *
normalize_key (const gchar *key)
{
  return g_strdelimit (g_ascii_strdown (key + strspn (key, "-"), -1), "_", '-');
}

GpSettingId
gp_setting_find (const gchar *key)
{
  g_autofree gchar *name = normalize_key (key);

  for (GpSettingId id = 1; id <= GP_SETTING_LAST; id++) {
    if (g_str_equal (name, gp_setting_table[id].name))
      return id;
  }
  return 0;
}

/* Levenshtein's, over the first MAX_KEY_LENGTH bytes of @key. */
static guint
edit_distance (const gchar *key, const gchar *name)
{
  guint length = strnlen (key, MAX_KEY_LENGTH);
  guint row[MAX_KEY_LENGTH + 1];

  for (guint i = 0; i <= MAX_KEY_LENGTH; i++)
    row[i] = i;
  for (; *name; name++) {
    guint diagonal = row[0]++;

    for (guint i = 1; i <= length; i++) {
      guint replaced = diagonal + (key[i - 1] != *name);

      diagonal = row[i];
      row[i] = MIN (replaced, MIN (row[i], row[i - 1]) + 1);
    }
  }
  return row[length];
}

const gchar *
gp_setting_suggest (const gchar *key)
{
  g_autofree gchar *typed = normalize_key (key);
  const gchar *nearest = NULL;
  guint least = G_MAXUINT;

  if (strlen (typed) < 3)
    return NULL;

  for (GpSettingId id = 1; id <= GP_SETTING_LAST; id++) {
    const gchar *name = gp_setting_table[id].name;
    guint distance = edit_distance (typed, name);
    gboolean alike = distance <= 2 || strstr (name, typed) != NULL ||
        strstr (typed, name) != NULL;

    if (alike && distance < least) {
      least = distance;
      nearest = name;
    }
  }
  return nearest;
}
