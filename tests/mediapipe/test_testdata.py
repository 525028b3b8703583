# SPDX-License-Identifier: LGPL-2.1-or-later
"""What print_profile and MediaPipe's reporter test give for MediaPipe's logs.

Usage: test_testdata.py FOLDER. It is skipped if that is the empty string.
"""

import pathlib
import sys
import unittest

from command import ReportTest, of_phase

SKIPPED = 77
FOLDER = sys.argv.pop(1)
OPENCV = [f'{FOLDER}/profile_opencv_{index}.binarypb' for index in (0, 1)]


class Testdata(ReportTest):
    def test_tables_are_the_same_to_the_byte(self):
        for name in 'latency_test', 'opencv_0', 'process_test':
            stem = f'{FOLDER}/profile_{name}'
            self.assertEqual(self.report(f'--logfiles={stem}.binarypb'),
                             pathlib.Path(f'{stem}.expected.txt').read_text())

    def test_one_column(self):
        self.assertEqual(self.lines('--cols=time_mean', OPENCV[0])[0],
                         ['calculator', 'time_mean'])

    def test_order_of_columns(self):
        self.assertEqual(
            self.lines('--cols=*_m??n,*l?t*cy*', OPENCV[0])[0],
            ['calculator', 'input_latency_mean', 'time_mean',
             'input_latency_stddev', 'input_latency_total'])

    def check_last_row(self, paths, figures):
        _, *rows = self.lines('--cols=time_*,*latency*',
                              '--logfiles=' + ','.join(paths))
        self.assertEqual(len(rows), 3)
        self.assertEqual(rows[-1],
                         ['OpenCvWriteTextCalculator', *figures.split()])

    def test_one_log(self):
        self.check_last_row(
            OPENCV[:1], '13823.77 100.00 5541.47 1976799 245.13 464.27 35054')

    def test_two_logs(self):
        self.check_last_row(
            OPENCV, '14707.77 100.00 5630.52 3000385 237.50 389.35 48449')

    def test_invalid_patterns(self):
        lines = self.lines('--cols=time_mean,il[leg]al,^bad', OPENCV[0],
                           status=2, says="Column 'il[leg]al' is invalid.\n"
                                          "Column '^bad' is invalid.\n")
        self.assertEqual(lines[0], ['calculator', 'time_mean'])

    def test_pattern_without_a_match(self):
        self.report('--cols=koopa*', OPENCV[0], status=2,
                    says="Column 'koopa*' did not match any columns.\n")

    def test_timeline_has_the_time_of_the_table(self):
        slices = of_phase(self.events(OPENCV[0]), 'X',
                          'OpenCvWriteTextCalculator')
        self.assertEqual(
            sum(each['dur'] for each in slices if each['cat'] == 'process'),
            1976799)


if __name__ == '__main__':
    if not FOLDER:
        sys.exit(SKIPPED)
    unittest.main()
