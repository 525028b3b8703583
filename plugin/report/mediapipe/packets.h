/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds a call by a channel, such as a stream, and a packet timestamp. All are
 * added before the first is looked up; of equal keys, the last one holds. */

#pragma once

#include <glib.h>

#define GP_NO_CALL G_MAXUINT32

typedef struct _GpPacketIndex GpPacketIndex;

GpPacketIndex *gp_packet_index_new (void);
void gp_packet_index_free (GpPacketIndex *self);

void gp_packet_index_add (
    GpPacketIndex *self, gint64 channel_id, gint64 timestamp, guint32 call);

/* Returns GP_NO_CALL if there is none. */
guint32 gp_packet_index_find (
    GpPacketIndex *self, gint64 channel_id, gint64 timestamp);
