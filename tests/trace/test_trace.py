# SPDX-License-Identifier: LGPL-2.1-or-later
"""trace=true on real pipelines, and the timelines made from it."""

import collections
import os
import subprocess
import unittest

from command import of_phase
from runs import PIPELINES, TraceTest, packets, process_records, traces_of

OUTPUTS = 7


def nanoseconds(microseconds):
    return round(microseconds * 1000)


class Records(TraceTest):
    def check_figures(self, path):
        traced = self.elements(self.as_mediapipe_reads(path))
        profiles = len(traces_of(path))
        for name, row in self.elements(path).items():
            self.assertEqual(traced[name]['completed'], row['time_count'], name)
            self.assertEqual(traced[name]['dropped'], 0, name)
            self.assertAlmostEqual(traced[name]['time_total'],
                                   row['time_total'], delta=profiles, msg=name)

    def check_records(self, path):
        traces = traces_of(path)
        names = max((trace[3] for trace in traces), key=len)
        made = collections.Counter()
        self.assertEqual(len({(*trace[1], *trace[2]) for trace in traces}), 1)
        self.assertTrue(traces[0][3])
        for trace in traces:
            self.assertEqual(trace[4][0], b'')
        for record in process_records(path):
            (node,), (start,), (finish,) = record[1], record[4], record[5]
            self.assertLess(node, len(names))
            self.assertLessEqual(start, finish)
            self.assertEqual((len(record[2]), len(record[8])), (1, 1))
            made.update(packets(record, OUTPUTS))
        self.assertEqual(max(made.values()), 1)
        for stream, _ in made:
            self.assertIn(stream, range(1, len(traces[-1][4])))

    def check_nesting(self, events):
        open_ends = collections.defaultdict(list)
        for each in sorted(of_phase(events, 'X'),
                           key=lambda each: (each['ts'], -each['dur'])):
            start = nanoseconds(each['ts'])
            end = start + nanoseconds(each['dur'])
            ends = open_ends[each['tid']]
            while ends and ends[-1] <= start:
                ends.pop()
            self.assertLessEqual(end, min(ends, default=end), each)
            ends.append(end)

    def test_each_kind_of_pipeline(self):
        for kind, pipeline in PIPELINES.items():
            with self.subTest(kind):
                path = self.record(pipeline)
                self.assertNotIn('trace_dropped', self.pipeline(path))
                self.check_figures(path)
                self.check_records(path)
                self.check_nesting(self.events(path))

    def test_latency_is_followed_through_a_queue(self):
        """MediaPipe's starts with the source's call, and ours at its push."""
        path = self.record(PIPELINES['queue'])
        ours = self.elements(path)['sink']
        traced = self.elements(self.as_mediapipe_reads(path))['sink']
        events = self.events(path)
        made, arrived = (sum(call['ts'] for call in of_phase(events, 'X', name))
                         for name in ('src', 'sink'))
        rounding = ours['counter']
        self.assertAlmostEqual(traced['input_latency_total'], arrived - made,
                               delta=rounding)
        self.assertGreater(traced['input_latency_total'],
                           ours['input_latency_total'] - rounding)

    def test_an_excluded_element_has_no_records(self):
        path = self.record(PIPELINES['queue'], 'exclude=a')
        self.assertEqual(list(self.elements(self.as_mediapipe_reads(path))),
                         ['b', 'q', 'sink', 'src'])
        self.assertNotIn('trace_dropped', self.pipeline(path))

    def test_each_rotated_file_has_names(self):
        path = self.record('fakesrc num-buffers=300 ! identity name=a'
                           ' sleep-time=500 ! fakesink',
                           'interval=10,file-max-size=0.01')
        parts = list(self.folder.glob(f'{path.stem}*'))
        self.assertGreater(len(parts), 1)
        self.assertEqual(
            len(of_phase(self.events(*parts), 'X', 'a')), 300)
        for part in parts:
            self.assertIn(b'a', traces_of(part)[0][3])

    def test_only_the_emitter_that_asks_gets_a_trace(self):
        plain, traced = self.save(b''), self.save(b'')
        self.launch(f'fakesrc name=src num-buffers=9 ! profileelement '
                    f'trace=true file={traced} ! fakesink name=sink',
                    f'graphprofile(file={plain})')
        self.assertEqual(process_records(plain), [])
        self.assertEqual(len(of_phase(self.events(traced), 'X', 'sink')), 9)

    def test_the_profile_pad_carries_the_trace(self):
        path = self.save(b'')
        self.launch('fakesrc name=src num-buffers=9 ! profileelement name=p'
                    f' trace=true ! fakesink p.profile ! filesink'
                    f' location={path}')
        self.assertEqual(len(of_phase(self.events(path), 'X', 'src')), 9)

    def test_a_fast_pipeline_emits_profiles_early(self):
        path = self.record('fakesrc num-buffers=4000 ! identity sleep-time=100'
                           + ' ! identity' * 20 + ' ! fakesink',
                           'interval=100000')
        self.assertGreater(len(traces_of(path)), 1)
        self.check_figures(path)

    def test_a_stuck_file_costs_events_and_not_the_pipeline(self):
        fifo = self.folder / 'fifo'
        os.mkfifo(fifo)
        with open(os.open(fifo, os.O_RDWR), 'rb'):
            said = self.launch(
                'fakesrc num-buffers=60000' + ' ! identity' * 9 + ' ! fakesink',
                f'graphprofile(trace=true,file={fifo},post-messages=false)')
        self.assertRegex(said, 'trace has gaps|trace lacks')


class Timeline(TraceTest):
    def test_threads_arrows_and_levels(self):
        events = self.events(self.record(PIPELINES['queue']))
        threads = {each['tid']: each['args']['name']
                   for each in of_phase(events, 'M', 'thread_name')}
        self.assertCountEqual(threads.values(), ['src', 'q'])

        for name, driver in ('a', 'src'), ('b', 'q'), ('sink', 'q'):
            self.assertEqual(
                [(threads[each['tid']], each['args']['packet'])
                 for each in of_phase(events, 'X', name)],
                [(driver, packet) for packet in range(50)])

        arrows = list(zip(of_phase(events, 's'), of_phase(events, 'f')))
        self.assertEqual([(threads[start['tid']], threads[end['tid']])
                          for start, end in arrows], [('src', 'q')] * 50)

        levels = [each['args']['buffers'] for each
                  in sorted(of_phase(events, 'C', 'q'), key=lambda x: x['ts'])]
        self.assertEqual(levels[-1], 0)
        self.assertIn(max(levels), range(1, 5))

    def test_span_frames_have_the_latency_of_the_span(self):
        path = self.record(PIPELINES['device'], 'inference=npu')
        span, = self.pipeline(path)['spans']
        events = self.events(path)
        starts, ends = (of_phase(events, phase, 'span npu') for phase in 'be')
        self.assertEqual(len(starts), 20)
        self.assertAlmostEqual(
            sum(end['ts'] - start['ts'] for start, end in zip(starts, ends)),
            span['latency_total'], delta=0.1)

    def test_a_torn_profile_is_not_shown(self):
        whole = self.record(PIPELINES['chain'], 'interval=100000').read_bytes()
        events = self.events(self.save(whole + whole[:-3]), says='truncated')
        self.assertEqual(len(of_phase(events, 'X', 'a')), 300)

    def test_time_ranges_share_the_calls_between_them(self):
        path = self.record('fakesrc num-buffers=60 ! identity name=a'
                           ' sleep-time=5000 ! fakesink')
        end = of_phase(self.events(path), 'X', 'a')[-1]['ts']
        early, late = (
            [each['args']['packet'] for each in
             of_phase(self.events(f'{option}={end / 2e6}', path), 'X', 'a')]
            for option in ('--to', '--from'))
        self.assertEqual(early + late, list(range(60)))

    def test_standard_input(self):
        path = self.record(PIPELINES['tee'])
        piped = subprocess.check_output(
            [os.environ['GST_PROFILE_COMMAND'], 'report', '--format=trace',
             '-'], input=path.read_bytes())
        self.assertEqual(piped.decode(), self.report('--format=trace', path))


if __name__ == '__main__':
    unittest.main()
