# SPDX-License-Identifier: LGPL-2.1-or-later
"""What the page holds, and how it is made. test_browser.py looks at it."""

import json
import os
import re
import unittest

from inputs import TestCase, source


class HtmlTest(TestCase):
    def data(self, *arguments):
        page = self.report('--format=html', *arguments).stdout
        return json.loads(re.search('"application/json">(.*)</script>',
                                    page)[1])

    def report_with_only(self, folder):
        return self.report('--format=html', self.file,
                           env={**os.environ, 'PATH': str(folder)})

    def test_is_made_without_graphviz(self):
        result = self.report_with_only(self.folder)
        self.assertIn("Graphviz's dot is not installed", result.stderr)
        self.assertIn('detector is the bottleneck', result.stdout)
        self.assertNotIn('<svg', result.stdout)

    def test_is_made_when_graphviz_fails(self):
        dot = self.folder / 'dot'
        dot.write_text('#!/bin/sh\necho "<svg>half"\nexit 3\n')
        dot.chmod(0o755)
        result = self.report_with_only(self.folder)
        self.assertIn('Graphviz failed', result.stderr)
        self.assertNotIn('<svg', result.stdout)

    def test_huge_graph_is_not_laid_out(self):
        huge = self.sample('huge', '--filters=1000', '--count=1')
        self.assertIn('at most 1000 elements', self.data(huge)['noGraph'])

    def test_long_run_has_few_slots_that_cover_it(self):
        [pipeline] = self.data(self.sample('long', '--count=5000'))['pipelines']
        self.assertLessEqual(len(pipeline['slots']), 480)
        self.assertEqual(sum(slot['duration'] for slot in pipeline['slots']),
                         5000e6)

    def test_range_keeps_its_place_in_time(self):
        [pipeline] = self.data('--from=1', self.file)['pipelines']
        self.assertEqual((pipeline['skipped'], len(pipeline['slots'])),
                         (1e6, 2))

    def slowest_path(self, pipeline):
        path = self.data(self.launch(pipeline))['pipelines'][0]['path']
        return [path['source'], *(step['name'] for step in path['steps']),
                path['sink']]

    def test_slowest_path_takes_the_slow_branch(self):
        self.assertEqual(self.slowest_path(
            f'{source(2)} ! tee name=t '
            't. ! queue name=a ! fakesink async=false '
            't. ! queue name=b ! identity name=slow sleep-time=300000 ! '
            'fakesink name=late async=false'),
            ['videotestsrc0', 'capsfilter0', 't', 'b', 'slow', 'late'])

    def test_slowest_path_keeps_to_its_stream(self):
        self.assertEqual(self.slowest_path(
            'multiqueue name=m '
            'fakesrc name=one num-buffers=2 ! m.sink_0 '
            'fakesrc name=two num-buffers=2 ! m.sink_1 '
            'm.src_0 ! fakesink async=false '
            'm.src_1 ! identity name=slow sleep-time=300000 ! '
            'fakesink name=late async=false'),
            ['two', 'm', 'slow', 'late'])


if __name__ == '__main__':
    unittest.main()
