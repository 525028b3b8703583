/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Moves the figures of records into a profile. The measurement's lock is held,
 * and not the node's. */

#pragma once

#include "measure/records.h"

/* With @final, what is still undecided is settled. */
void gp_harvest_node_locked (GpNode *node, gboolean final, GpProfile *profile);

void gp_harvest_gone_node_locked (GpNode *node, GpProfile *profile);

/* Adds a row for the port's element that has only this pad in it. */
void gp_harvest_gone_port_locked (GpPort *port, GpProfile *profile);
