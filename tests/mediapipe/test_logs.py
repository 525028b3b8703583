# SPDX-License-Identifier: LGPL-2.1-or-later
"""The report on logs that are made here."""

import collections
import csv
import os
import statistics
import subprocess
import unittest

import logs
from command import ReportTest, of_phase
from logs import Call

COLUMNS = '''calculator completed counter dropped fps frequency
    input_latency_mean input_latency_stddev input_latency_total processing_rate
    thread_count time_mean time_percent time_stddev time_total'''.split()


class Model:
    """The figures of docs/mediapipe.md, worked out the slow and plain way."""

    def __init__(self):
        self.calls = collections.defaultdict(list)
        self.times = collections.defaultdict(list)
        self.latencies = collections.defaultdict(list)

    def add_file(self, names, calls):
        calls = [call for call in calls if call.event == logs.PROCESS]
        producers = {packet: call for call in calls for packet in call.outputs}
        halves = {(call.node, call.thread, call.timestamp): call.start
                  for call in calls
                  if call.start is not None and call.finish is None}

        def earliest(call, seen):
            own = call.start if call.start is not None else call.finish or 0
            if call.node in seen:
                return own
            seen.add(call.node)
            return min([own] + [earliest(producers[packet], seen)
                                for packet in call.inputs
                                if packet in producers])

        for call in calls:
            name = dict(enumerate(names)).get(call.node)
            start, latency = call.start, 0
            self.calls[name].append(call)
            if start is None:
                start = halves.get((call.node, call.thread, call.timestamp))
            else:
                latency = start - earliest(call, set())
            if None not in (start, call.finish):
                self.times[name].append(call.finish - start)
                self.latencies[name].append(latency)

    def row(self, name):
        def ratio(above, below):
            return above / below if below else 0

        def spread(prefix, values):
            return {f'{prefix}_total': sum(values),
                    f'{prefix}_mean': ratio(sum(values), len(values)),
                    f'{prefix}_stddev':
                        statistics.stdev(values) if len(values) > 1 else 0}

        everything = sum(self.calls.values(), [])
        length = (max(call.finish or 0 for call in everything) -
                  min(call.start for call in everything
                      if call.start is not None))
        times = self.times[name]
        started = sum(call.start is not None for call in self.calls[name])
        row = spread('time', times) | spread('input_latency',
                                             self.latencies[name])
        return row | {
            'completed': len(times), 'counter': started,
            'dropped': started - len(times),
            'fps': ratio(1e6, row['time_mean'] + row['input_latency_mean']),
            'frequency': ratio(1e6 * len(times), length),
            'processing_rate': ratio(1e6, row['time_mean']),
            'thread_count': len({call.thread for call in self.calls[name]}),
            'time_percent': ratio(100 * sum(times),
                                  sum(map(sum, self.times.values())))}


class Figures(ReportTest):
    def test_random_logs_agree_with_the_model(self):
        for seed in range(0, 40, 2):
            model, paths = Model(), []
            for names, calls in map(logs.random_log, (seed, seed + 1)):
                model.add_file(names, calls)
                paths.append(self.save(logs.trace(calls[:10], names) +
                                       logs.trace(calls[10:])))
            rows = self.elements(*paths)
            self.assertEqual(list(rows), sorted(filter(None, model.calls)))
            for name, row in rows.items():
                for column, value in model.row(name).items():
                    self.assertAlmostEqual(
                        row[column], value, delta=1e-6 + abs(value) * 1e-9,
                        msg=f'seed {seed}, {name}, {column}')

    def test_layout(self):
        path = self.save(logs.chain_log(2, 3))
        self.assertEqual(self.lines(path)[0], COLUMNS)
        self.assertEqual(self.report('--cols=input*mean,counter', path),
                         'calculator input_latency_mean counter \n'
                         'Node0      0.00               3       \n'
                         'Node1      110.00             3       \n')
        self.assertEqual(
            self.report('--compact', '--cols=time_total', path),
            'calculator time_total \nNode0 300 \nNode1 300 \n')

    def test_a_start_with_two_finishes_makes_dropped_negative(self):
        calls = [Call(0, 0, 1), Call(0, 0, None, 2), Call(0, 0, None, 3)]
        path = self.save(logs.trace(calls, ['A']))
        self.assertEqual(self.lines('--cols=dropped', path)[1], ['A', '-1'])

    def test_bad_patterns_leave_the_good_ones(self):
        lines = self.lines(
            '--cols=a[b],fps,latency_p99', self.save(logs.chain_log(1, 1)),
            status=2, says="Column 'a[b]' is invalid.\n"
                           "Column 'latency_p99' did not match any columns.\n")
        self.assertEqual(lines, [['calculator', 'fps'], ['Node0', '10000.00']])

    def test_no_figure_is_nan_or_infinite(self):
        for call in (Call(0, 0, 5, 5), Call(0, 0, 5), Call(0, 0, None, 5),
                     Call(0, 0, -2**63, 2**63 - 1)):
            path = self.save(logs.trace([call], ['A']))
            for form in 'table', 'csv', 'json', 'dot':
                self.assertNotRegex(self.report('--format', form, path),
                                    r'(?i)\b(nan|inf)\b')

    def test_a_long_chain_needs_no_deep_recursion(self):
        rows = self.elements(self.save(logs.chain_log(2000, 1)))
        self.assertEqual(rows['Node1999']['input_latency_mean'], 1999 * 110)


class Formats(ReportTest):
    def setUp(self):
        super().setUp()
        self.camera = self.save(logs.camera_log())

    def test_csv(self):
        rows = list(csv.DictReader(
            self.report('--format=csv', self.camera).splitlines()))
        self.assertEqual(list(rows[0]), COLUMNS)
        self.assertEqual([(row['calculator'], row['counter'], row['time_mean'])
                          for row in rows],
                         [('Camera', '0', '0'), ('Detect', '4', '300'),
                          ('Show', '4', '0')])

    def test_dot_has_the_streams_as_edges(self):
        graph = self.report('--format=dot', self.camera)
        for text in 'Camera', 'Detector', 'Show':
            self.assertIn(text, graph)
        plain = subprocess.run(['dot', '-Tplain'], input=graph, check=True,
                               capture_output=True, encoding='utf-8').stdout
        self.assertEqual(plain.count('\nedge '), 2)

    def test_timeline(self):
        events = self.events(self.camera)
        calls = [(each['ts'], each['dur'])
                 for each in of_phase(events, 'X', 'Detect')]
        self.assertEqual(calls, [(0, 50), (1100, 300), (2100, 300),
                                 (3100, 300), (4100, 300)])
        self.assertEqual(len(of_phase(events, 'X', 'Show')), 4)
        self.assertEqual(len(of_phase(events, 'C', 'Detect frames')), 4)
        self.assertEqual(
            [(start['ts'], round(end['ts'])) for start, end
             in zip(of_phase(events, 's'), of_phase(events, 'f'))],
            [(at, at + 100) for at in range(1000, 5000, 1000)])

    def test_names_stay_text(self):
        name = 'a"b\\c<d>,é'
        path = self.save(logs.trace([Call(0, 0, 1, 2)], [name]))
        self.assertEqual(list(self.elements(path)), [name])
        self.assertEqual(of_phase(self.events(path), 'X')[0]['name'], name)


class Trouble(ReportTest):
    def test_a_torn_log_gives_its_whole_writes(self):
        torn = logs.chain_log(2, 3) + logs.trace(logs.chain(2, 3, 3))[:-5]
        rows = self.elements(self.save(torn), says='truncated')
        self.assertEqual(rows['Node0']['counter'], 3)

    def test_damage_inside_a_write(self):
        bad = logs.field(1, logs.field(5, b'\x32\x7f'))
        rows = self.elements(self.save(logs.chain_log(2, 3) + bad),
                             says='damaged')
        self.assertEqual(rows['Node0']['counter'], 3)

    def test_an_empty_table_is_explained(self):
        untraced = self.save(logs.field(2, logs.field(1, 'Histograms')))
        self.assertEqual(self.lines(untraced, says='trace_enabled'), [COLUMNS])
        self.report('--format=trace', untraced, status=2, says='no call')
        self.report(self.save(logs.trace(logs.chain(2, 2))),
                    says='does not name')

    def test_what_does_not_go_with_a_log_is_refused(self):
        path = self.save(logs.chain_log(2, 2))
        ours = self.save(subprocess.check_output(
            [os.environ['GST_PROFILE_SAMPLE'], '--count=1']))
        self.report('--from=1', path, status=2, says='time range')
        self.report('--rows=spans', path, status=2, says='calculators')
        self.report(path, ours, status=2, says='cannot share a report')
        self.report('--format=trace', ours, status=2, says='trace=true')


if __name__ == '__main__':
    unittest.main()
