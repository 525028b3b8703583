# SPDX-License-Identifier: LGPL-2.1-or-later
"""Reads the schema and our files with Google's protobuf rather than our code.

Usage: schema.py PROTOC SCHEMA WRITE-SAMPLE
"""

import pathlib
import subprocess
import sys
import tempfile
import unittest

from google.protobuf import descriptor_pb2, message_factory

PROTOC, SCHEMA, WRITE_SAMPLE = sys.argv[1:4]
Field = descriptor_pb2.FieldDescriptorProto

# MediaPipe's fields, from calculator_profile.proto and calculator.proto, as
# number, name and type; * is repeated. Of the config we have only a part.
MEDIAPIPE = {
    "GraphProfile": """1 graph_trace GraphTrace*
        2 calculator_profiles CalculatorProfile*
        3 config CalculatorGraphConfig""",
    "CalculatorProfile": """1 name string 2 open_runtime int64
        3 close_runtime int64 4 process_runtime TimeHistogram
        5 process_input_latency TimeHistogram
        6 process_output_latency TimeHistogram
        7 input_stream_profiles StreamProfile*""",
    "TimeHistogram": """1 total int64 2 interval_size_usec int64
        3 num_intervals int64 4 count int64*""",
    "StreamProfile": "1 name string 2 back_edge bool 3 latency TimeHistogram",
    "GraphTrace": """1 base_time int64 2 base_timestamp int64
        3 calculator_name string* 4 stream_name string*
        5 calculator_trace CalculatorTrace*""",
    "GraphTrace.CalculatorTrace": """1 node_id int32 2 input_timestamp int64
        3 event_type EventType 4 start_time int64 5 finish_time int64
        6 input_trace StreamTrace* 7 output_trace StreamTrace*
        8 thread_id int32""",
    "GraphTrace.StreamTrace": """1 start_time int64 2 finish_time int64
        3 packet_timestamp int64 4 stream_id int32 5 packet_id int64
        6 event_data int64""",
    "CalculatorGraphConfig": """1 node Node* 8 num_threads int32
        10 input_stream string* 11 max_queue_size int32
        15 output_stream string* 19 package string 20 type string""",
    "CalculatorGraphConfig.Node": """1 name string 2 calculator string
        3 input_stream string* 4 output_stream string*
        13 input_stream_info InputStreamInfo* 14 executor string""",
    "InputStreamInfo": "1 tag_index string 2 back_edge bool",
}
EVENT_TYPES = """UNKNOWN OPEN PROCESS CLOSE NOT_READY READY_FOR_PROCESS
    READY_FOR_CLOSE THROTTLED UNTHROTTLED CPU_TASK_USER CPU_TASK_SYSTEM
    GPU_TASK DSP_TASK TPU_TASK GPU_CALIBRATION PACKET_QUEUED GPU_TASK_INVOKE
    TPU_TASK_INVOKE CPU_TASK_INVOKE GPU_TASK_INVOKE_ADVANCED
    TPU_TASK_INVOKE_ASYNC""".split()


def protoc(option, **arguments):
    schema = pathlib.Path(SCHEMA)
    return subprocess.run(
        [PROTOC, f"-I{schema.parent}", option, schema.name],
        stdout=subprocess.PIPE, check=True, **arguments).stdout


def load_profile_class():
    with tempfile.NamedTemporaryFile() as out:
        protoc(f"-o{out.name}")
        files = descriptor_pb2.FileDescriptorSet.FromString(out.read()).file
    return message_factory.GetMessages(files)["graphprofile.GraphProfile"]


GraphProfile = load_profile_class()
POOL = GraphProfile.DESCRIPTOR.file.pool


def message_type(name):
    return POOL.FindMessageTypeByName(f"graphprofile.{name}")


def describe(field):
    named = field.message_type or field.enum_type
    kind = named.name if named else Field.Type.Name(field.type)[5:].lower()
    star = "*" if field.label == Field.LABEL_REPEATED else ""
    return [str(field.number), field.name, kind + star]


class Schema(unittest.TestCase):
    def test_below_2000_it_is_mediapipes(self):
        for name, expected in MEDIAPIPE.items():
            fields = sorted(message_type(name).fields, key=lambda f: f.number)
            words = [word for field in fields if field.number != 2000
                     for word in describe(field)]
            self.assertEqual(words, expected.split(), name)

    def test_event_types_and_defaults(self):
        events = message_type("GraphTrace").enum_types_by_name["EventType"]
        self.assertEqual([(v.number, v.name) for v in events.values],
                         list(enumerate(EVENT_TYPES)))
        histogram = message_type("TimeHistogram").fields_by_name
        self.assertEqual(histogram["interval_size_usec"].default_value, 10**6)
        self.assertEqual(histogram["num_intervals"].default_value, 1)
        self.assertFalse(histogram["count"].GetOptions().packed)


class File(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.data = subprocess.check_output(WRITE_SAMPLE)
        cls.whole = GraphProfile.FromString(cls.data)

    def test_it_is_one_message_with_one_config(self):
        self.assertEqual([node.name for node in self.whole.config.node],
                         ["e1", "e2", "e4", "e6"])
        self.assertEqual(
            [list(trace.calculator_name) for trace in self.whole.graph_trace],
            [["e1", "e2", "e4", "e6"], ["e1", "e2", "e4", "e6", "e7"]])
        self.assertEqual(len(self.whole.calculator_profiles), 4 + 4 + 5)

    def test_field_2000_has_the_version_and_comes_last(self):
        self.assertEqual(self.whole.gst.format_version, 1)
        self.assertTrue(self.data.endswith(
            self.whole.gst.verdict.SerializeToString()))

    def test_protoc_decodes_it_with_no_unknown_field(self):
        text = protoc("--decode=graphprofile.GraphProfile", input=self.data)
        self.assertIn(b'text: "e4 is slow"', text)
        self.assertNotRegex(text, rb"(?m)^ *\d+[: ]")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
