# SPDX-License-Identifier: LGPL-2.1-or-later
"""Timelines as Perfetto's trace processor understands them.

PERFETTO_UI names the folder of Perfetto's web UI that has engine_bundle.js.
"""

import os
import sys
import unittest

import logs
from perfetto import query
from runs import PIPELINES, TraceTest

SKIPPED = 77

COMPLAINTS = '''select json_array(name, value) from stats
    where value > 0 and severity != 'info' '''
SLICES = '''select json_array(s.name, parent.name, count(*)) from slice s
    join thread_track on s.track_id = thread_track.id
    left join slice parent on s.parent_id = parent.id group by s.name, parent.name'''
THREADS = '''select json_array(count(distinct utid)) from slice
    join thread_track on track_id = thread_track.id'''
ARROWS = '''select json_array(a.name, b.name, count(*)) from flow
    join slice a on slice_out = a.id join slice b on slice_in = b.id
    where a.track_id != b.track_id and
        extract_arg(a.arg_set_id, 'args.packet') =
        extract_arg(b.arg_set_id, 'args.packet') group by a.name, b.name'''
COUNTERS = '''select json_quote(name) from counter_track'''
SPANS = '''select json_array(slice.name, count(*), sum(dur)) from slice
    join process_track on track_id = process_track.id group by slice.name'''


class Perfetto(TraceTest):
    def ask(self, path, *statements):
        complaints, *answers = query(self.report('--format=trace', path),
                                     COMPLAINTS, *statements)
        self.assertEqual(complaints, [])
        return answers

    def test_a_pipeline(self):
        path = self.record(PIPELINES['queue'], 'interval=20,span=both:a>b')
        slices, threads, arrows, counters, spans = self.ask(
            path, SLICES, THREADS, ARROWS, COUNTERS, SPANS)
        span, = self.pipeline(path)['spans']

        self.assertCountEqual(slices, [
            ['src', None, 50], ['a', 'src', 50], ['q', 'a', 50],
            ['q', None, 50], ['b', 'q', 50], ['sink', 'b', 50]])
        self.assertEqual(threads, [[2]])
        self.assertEqual(arrows, [['q', 'q', 50]])
        self.assertEqual(counters, ['q buffers'])
        self.assertEqual(spans[0][:2], ['span both', 50])
        self.assertAlmostEqual(spans[0][2] / 1000, span['latency_total'],
                               delta=0.1)

    def test_a_mediapipe_log(self):
        slices, arrows = self.ask(self.save(logs.camera_log()), SLICES, ARROWS)
        self.assertCountEqual(slices, [['Camera', None, 4], ['Detect', None, 5],
                                       ['Show', None, 4]])
        self.assertEqual(arrows, [['Camera', 'Detect', 4]])


if __name__ == '__main__':
    if 'PERFETTO_UI' not in os.environ:
        sys.exit(SKIPPED)
    unittest.main()
