/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Remembers something about each of the latest packets, in bounded memory. */

#pragma once

#include "report/timeline/chrome.h"

typedef struct {
  gint64 timestamp;
  guint track;
  /* A stream or a node. */
  gint32 channel;
} GpRecentKey;

typedef struct {
  GpRecentKey key;
  GpChromePoint point;
  /* The user's; 0 in a new entry. */
  guint state;
} GpRecentEntry;

typedef struct _GpRecent GpRecent;

/* Sees each entry as it is forgotten. */
typedef void (*GpRecentForget) (const GpRecentEntry *entry, gpointer user_data);

/* @forget may be NULL. */
GpRecent *gp_recent_new (GpRecentForget forget, gpointer user_data);
/* Does not call @forget. */
void gp_recent_free (GpRecent *self);

/* Finds or adds the entry, which is valid until the next call. */
GpRecentEntry *gp_recent_get (GpRecent *self, const GpRecentKey *key);
void gp_recent_forget_all (GpRecent *self);
