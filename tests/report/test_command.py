# SPDX-License-Identifier: LGPL-2.1-or-later
"""gst-profile-1.0 report, as a user sees it."""

import csv
import io
import json
import math
import os
import pathlib
import pty
import re
import statistics
import subprocess
import time
import unicodedata
import unittest

from samples import COMMAND, ELEMENTS, TestCase

DOCS = pathlib.Path(__file__).parents[2] / 'docs'
DETECTIONS = ([100000] * 5 + [25000] * 20) * 3
STATISTICS = ('count total mean min max stddev var mean_sd p50 p95 p99'
              .split())


def width(line):
    return sum(2 if unicodedata.east_asian_width(character) in 'WF' else 1
               for character in line)


def by_name(rows):
    return {row['calculator']: row for row in rows}


class ReportTest(TestCase):
    def pipelines(self, *arguments):
        output = self.report('--format=json', *arguments).stdout
        return json.loads(output)['pipelines']

    def elements(self, *arguments):
        [pipeline] = self.pipelines(*arguments)
        return by_name(pipeline['elements'])

    def csv(self, *arguments):
        output = self.report('--format=csv', *arguments).stdout
        return list(csv.DictReader(io.StringIO(output)))

    def words(self, *arguments, status=0):
        output = self.report(*arguments, status=status).stdout
        return [line.split() for line in output.splitlines()]

    def assert_has(self, row, **expected):
        for column, figure in expected.items():
            self.assertTrue(math.isclose(row[column], figure, rel_tol=1e-9),
                            f'{column} is {row[column]}, not {figure}')


class Figures(ReportTest):
    def test_statistics(self):
        detector = self.elements(self.file)['detector']
        deviation = statistics.stdev(DETECTIONS)
        self.assert_has(
            detector, time_count=75, time_total=3e6, time_mean=40000,
            time_min=25000, time_max=100000, time_stddev=deviation,
            time_var=deviation ** 2, time_mean_sd=deviation / math.sqrt(75),
            time_percent=100, cpu_mean=4000, cpu_percent=10, counter=75,
            completed=75, fps=25, fps_min=25, bitrate=200000,
            latency_count=74, unmatched=1)
        self.assertAlmostEqual(detector['time_p50'], 25000, delta=500)
        self.assertAlmostEqual(detector['time_p95'], 100000, delta=2000)
        for figure in 'time', 'latency', 'input_latency':
            for statistic in STATISTICS:
                self.assertIn(f'{figure}_{statistic}', detector)

    def test_queue(self):
        self.assert_has(
            self.elements(self.file)['buffer'], counter=90, completed=75,
            dropped=15, latency_mean=80000, queue_mean=1.75, queue_min=1,
            queue_max=2, queue_limit=2, queue_full_percent=75,
            queue_empty_percent=0, queue_bytes_mean=1750,
            queue_time_mean=70000, queue_time_limit=1e6)

    def test_pads_sources_spans_and_verdict(self):
        [pipeline] = self.pipelines(self.file)
        screen = pipeline['elements'][-1]
        [pad], [source], [span] = (screen['pads'], screen['sources'],
                                   pipeline['spans'])
        self.assertEqual(pad['caps'], 'video/x-raw, width=(int)64')
        self.assert_has(pad, buffers=75, bytes=75000, fps=25)
        self.assertEqual(source['source'], 'camera')
        self.assert_has(source, input_latency_mean=120000, fps=25)
        self.assert_has(span, latency_mean=40000, fps=25, incomplete=0,
                        in_flight_mean=1, in_flight_max=1, lifetime=3e6,
                        busy_percent=100, slow_percent=20)
        self.assert_has(span['ends'][0], latency_mean=40000)
        self.assertEqual(pipeline['verdict']['kind'], 'bottleneck')
        self.assertEqual(pipeline['verdict']['element'], 'detector')

    def test_what_is_not_known_is_absent(self):
        elements = self.elements(self.sample('one', '--count=1'))
        self.assertNotIn('latency_mean', elements['screen'])
        self.assertNotIn('time_total', elements['camera'])
        self.assertNotIn('queue_mean', elements['detector'])
        self.assertNotIn('queue_bytes_limit', elements['buffer'])
        self.assertNotIn('fps_stddev', elements['buffer'])

    def test_csv_agrees_with_json(self):
        elements = self.elements(self.file)
        rows = self.csv(self.file)
        self.assertEqual([row['calculator'] for row in rows], ELEMENTS)
        for row in rows:
            self.assertEqual(row.pop('pipeline'), 'pipeline0')
            element = elements[row['calculator']]
            for column, cell in row.items():
                if isinstance(element.get(column, ''), str):
                    self.assertEqual(cell, element.get(column, ''))
                else:
                    self.assert_has(element, **{column: float(cell)})

    def test_default_table(self):
        result = self.report(self.file)
        self.assertEqual(result.stderr, '')
        self.assertRegex(result.stdout, r'\A.*bottleneck.*detector')
        for line in (r'calculator .*dropped .*unmatched',
                     r'buffer +25.00 +90 +75 +15 .* 80.0 ms .* 1.8/2',
                     r'detector +25.00 .* 40.0 ms +100% +10% .* 1',
                     r'screen +camera +75 +120 ms .*',
                     r'span .* busy +data rate +lifetime',
                     r'detector: .*two peaks: 80% at 25.\d ms, 20% at .*'):
            self.assertRegex(result.stdout, f'(?m)^{line}$')


class Choices(ReportTest):
    def test_columns_come_in_the_order_of_their_patterns(self):
        self.assertEqual(
            self.words('--cols=time_m??,fps,time_m*n', self.file)[0],
            ['calculator', 'time_max', 'time_min', 'fps', 'time_mean'])

    def test_columns_as_typed(self):
        for typed in (['--cols', 'fps, time_mean'], ['--cols=FPS,Time-Mean,'],
                      ['--cols=fps', '--cols=time_mean'],
                      ['--cols="fps","time_mean"'],
                      ['--cols=calculator,fps+time_mean']):
            self.assertEqual(self.words(*typed, self.file)[3],
                             ['detector', '25.00', '40000.00'])

    def test_bad_patterns_leave_the_good_ones(self):
        result = self.report('--compact', '--cols=dropped,a[b],koopa*',
                             self.file, status=2)
        self.assertEqual(result.stderr, "Column 'a[b]' is invalid.\n"
                         "Column 'koopa*' did not match any columns.\n")
        self.assertEqual(result.stdout.splitlines()[:3],
                         ['calculator dropped ', 'camera - ', 'buffer 15 '])

    def test_a_heading_leads_to_its_column(self):
        result = self.report('--cols=fps,load', self.file, status=2)
        self.assertIn("'load' is the column 'time_percent'", result.stderr)

    def test_a_spans_column_gives_spans(self):
        self.assertEqual(self.words('--cols=fps,busy_percent', self.file),
                         [['calculator', 'fps', 'busy_percent'],
                          ['detector', '25.00', '100.00']])

    def test_columns_of_two_kinds_are_explained(self):
        result = self.report('--cols=time_mean,gap_mean', self.file, status=2)
        self.assertIn("'gap_mean' is for spans", result.stderr)

    def test_choices_can_be_switched_off(self):
        default = self.report(self.file).stdout
        for typed in '--compact=False', '--nocompact', '--cols=':
            self.assertEqual(self.report(typed, self.file).stdout, default)

    def test_every_listed_column_is_reached_and_documented(self):
        page = (DOCS / 'columns.md').read_text()
        for section in self.report('--list-columns').stdout.split('\n\n'):
            rows, *lines = section.splitlines()
            names = [line.split()[0] for line in lines]
            self.assertLessEqual(max(map(len, lines)), 120)
            self.assertEqual(
                self.words(rows, '--cols=' + ','.join(names), self.file)[0],
                ['calculator', *names[1:]])
            self.assertIn(f'`{rows}`', page)
            for name in names:
                family = re.sub(f'_({"|".join(STATISTICS)}|limit)$', '_*', name)
                self.assertTrue(f'`{name}`' in page or f'`{family}`' in page,
                                name)

    def test_time_range(self):
        detector = self.elements('--from=1', self.file)['detector']
        self.assert_has(detector, counter=50, unmatched=0, fps=25)
        detector = self.elements('--to', '1000ms', self.file)['detector']
        self.assert_has(detector, counter=25, unmatched=1)

    def test_bad_usage_names_its_cause(self):
        for arguments, cause in ((['--format=xml'], 'csv'),
                                 (['--rows=bins'], 'spans'),
                                 (['--from=soon'], 'soon'),
                                 (['--from=2', '--to=1'], 'must end after'),
                                 (['--from=1h'], 'lasts 3.00 s'),
                                 (['--colour'], '--colour')):
            result = self.report(*arguments, self.file, status=2)
            self.assertEqual(result.stdout, '')
            self.assertRegex(result.stderr, f'\\A.*{cause}.*\n\\Z')
        self.assertIn('no file', self.report(status=2).stderr)


class Files(ReportTest):
    def test_files_merge_by_pipeline_and_element(self):
        other = self.sample('other', '--pipeline=other')
        rows = self.csv('--cols=counter', f'--logfiles={self.file}, {other}',
                        self.sample('again'))
        self.assertEqual(
            [list(row.values()) for row in rows
             if row['calculator'] == 'screen'],
            [['screen', '150', 'pipeline0'], ['screen', '75', 'other']])

    def test_rotated_files_in_any_order_are_one_run(self):
        files = [self.sample(str(first), f'--first={first}', '--unfinished')
                 for first in (6, 0, 3)]
        self.assert_has(self.elements('--from=2', *files)['screen'],
                        counter=7 * 25)

    def test_odd_paths_and_standard_input(self):
        expected = self.report(self.file).stdout
        odd = self.sample('caf\u00e9, take 2')
        plain = dict(os.environ, LC_ALL='C')
        self.assertEqual(self.report(odd, env=plain).stdout, expected)
        self.assertEqual(self.report('--logfiles', odd).stdout, expected)
        home = dict(os.environ, HOME=str(self.folder))
        self.assertEqual(
            self.report('--logfiles=~/run.binarypb', env=home).stdout, expected)
        with open(self.file) as stream:
            self.assertEqual(self.report('-', stdin=stream).stdout, expected)

    def test_torn_file_gives_its_whole_profiles(self):
        self.file.write_bytes(self.file.read_bytes()[:-10])
        result = self.report('--format=csv', '--cols=counter', self.file)
        self.assertIn('screen,50\n', result.stdout)
        self.assertRegex(result.stderr, r'\A.*warning: .*run.binarypb.*\n\Z')

    def test_bad_input_names_its_cause(self):
        (self.folder / 'a').write_text('')
        (self.folder / 'b').write_text('Setting pipeline to PAUSED ...\n')
        (self.folder / 'c').mkdir()
        for name, cause in (('a', 'empty'), ('b', 'text'),
                            ('c', 'folder|directory'), ('d', 'No such file')):
            result = self.report(self.folder / name, status=2)
            self.assertEqual(result.stdout, '')
            self.assertIn(str(self.folder / name), result.stderr)
            self.assertRegex(result.stderr, cause)

    def test_one_bad_file_leaves_the_others(self):
        result = self.report(self.folder / 'missing', self.file, status=2)
        self.assertEqual(result.stdout, self.report(self.file).stdout)

    def test_full_disk_is_an_error(self):
        with open('/dev/full', 'w') as full:
            result = self.report(self.file, stdout=full, status=2)
        self.assertIn('No space left', result.stderr)

    def test_long_read_shows_progress_on_a_terminal(self):
        pipe = self.folder / 'pipe'
        os.mkfifo(pipe)
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        with subprocess.Popen([COMMAND, 'report', pipe], stderr=theirs,
                              stdout=subprocess.PIPE) as process:
            with open(pipe, 'wb') as out:
                time.sleep(0.3)
                out.write(self.file.read_bytes())
            self.assertNotIn(b'Reading', process.communicate(timeout=60)[0])
        os.write(theirs, b'$')
        shown = b''
        while not shown.endswith(b'$'):
            shown += os.read(ours, 1000)
        self.assertRegex(shown, rb'Reading .*pipe.*\r\x1b\[K\$')


class Names(ReportTest):
    NAMES = ['a (b) "c" <d>, e', '=1+1', '@x', '\x1b[2J\x07\x9b', 'two\nlines',
             '\u691c\u51fa' * 70, '\u202eabc', '%s%n', '\\"', 'x' * 500,
             ''.join(map(chr, range(1, 32)))]

    def named(self, name):
        return self.sample('named', '--pipeline', name, '--detector', name)

    def test_json_keeps_every_name(self):
        for name in self.NAMES:
            [pipeline] = self.pipelines(self.named(name))
            self.assertEqual(pipeline['name'], name)
            self.assertEqual(pipeline['elements'][2]['calculator'], name)
            self.assertEqual(pipeline['spans'][0]['name'], name)

    def test_csv_has_no_formula_and_no_extra_cell(self):
        for name in self.NAMES:
            rows = self.csv(self.named(name))
            self.assertEqual([row['counter'] for row in rows],
                             ['0', '90', '75', '75'])
            self.assertNotIn(rows[2]['calculator'][0], '=+-@')
            if name.isprintable():
                self.assertEqual(rows[2]['calculator'].lstrip("'"), name)

    def test_tables_are_safe_and_fit(self):
        for name in self.NAMES:
            path = self.named(name)
            for line in self.report(path).stdout.split('\n'):
                self.assertTrue(line.isprintable(), repr(line))
                self.assertLessEqual(width(line), 120)
            rows = self.words('--compact', '--cols=fps', path)
            self.assertEqual([len(row) for row in rows], [2] * 5)

    def test_bytes_that_are_not_utf8(self):
        self.assertIn('caf\ufffd', self.elements(self.named(b'caf\xe9')))


if __name__ == '__main__':
    unittest.main()
