/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The field numbers of GraphTrace and its parts, as in the schema. Traces are
 * coded by hand: protobuf-c allocates for each record, which costs more than
 * the pad crossing that it describes, and cannot read a message in pieces. */

#pragma once

#include "wire/record.h"

enum {
  GP_TRACE_FIELD_BASE_TIME = 1,
  GP_TRACE_FIELD_BASE_TIMESTAMP = 2,
  GP_TRACE_FIELD_NODE_NAME = 3,
  GP_TRACE_FIELD_STREAM_NAME = 4,
  GP_TRACE_FIELD_RECORD = 5,
};

enum {
  GP_RECORD_FIELD_NODE = 1,
  GP_RECORD_FIELD_INPUT_TIMESTAMP = 2,
  GP_RECORD_FIELD_TYPE = 3,
  GP_RECORD_FIELD_START = 4,
  GP_RECORD_FIELD_FINISH = 5,
  GP_RECORD_FIELD_INPUT = 6,
  GP_RECORD_FIELD_OUTPUT = 7,
  GP_RECORD_FIELD_THREAD = 8,
};

enum {
  GP_PACKET_FIELD_FINISH = 2,
  GP_PACKET_FIELD_TIMESTAMP = 3,
  GP_PACKET_FIELD_STREAM = 4,
  GP_PACKET_FIELD_DATA = 6,
};

enum {
  GP_SLICE_FIELD_OFFSET = 1,
  GP_SLICE_FIELD_DURATION = 2,
  GP_SLICE_FIELD_OWN = 3,
  GP_SLICE_FIELD_EARLIER_INPUTS = 4,
};

enum {
  GP_TIMELINE_FIELD_PIPELINE = 1,
  GP_TIMELINE_FIELD_LEVEL = 2,
  GP_TIMELINE_FIELD_SPAN_FRAME = 3,
};

enum {
  GP_LEVEL_FIELD_NODE = 1,
  GP_LEVEL_FIELD_TIME = 2,
  GP_LEVEL_FIELD_BUFFERS = 3,
};

enum {
  GP_FRAME_FIELD_NAME = 1,
  GP_FRAME_FIELD_START = 2,
  GP_FRAME_FIELD_DURATION = 3,
};

/* The values of EventType that mean something to us. */
enum {
  GP_EVENT_OPEN = 1,
  GP_EVENT_PROCESS = 2,
  GP_EVENT_CLOSE = 3,
  GP_EVENT_CPU_TASK_USER = 9,
  GP_EVENT_PACKET_QUEUED = 15,
};
