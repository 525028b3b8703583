# SPDX-License-Identifier: LGPL-2.1-or-later
"""The page, as Chromium shows it."""

import os
import unittest

from browser import Browser
from inputs import NAMES, TestCase, source
from samples import ELEMENTS

ROWS = '#elements tbody td:first-child'


class BrowserTest(TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)
        cls.each = cls.browser.each

    def open(self, *arguments, **options):
        page = self.folder / 'run.html'
        page.write_text(
            self.report('--format=html', *arguments, **options).stdout, 'utf-8')
        self.browser.open(page)
        self.assertEqual(self.browser.complaints(), [])
        self.assertEqual(self.browser.requests(), [page.as_uri()])
        return page

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def sort_by(self, column):
        position = self.each('#elements th').index(column) + 1
        self.browser.click(f'#elements th:nth-child({position})')
        return self.each(ROWS)

    def test_has_every_part(self):
        self.open(self.file)
        self.assertEqual(self.each('#kind'), ['bottleneck'])
        self.assertIn('detector is the bottleneck', self.each('#evidence')[0])
        self.assertEqual(len(self.each('#viewport .node')), 4)
        self.assertEqual(self.each(ROWS), ELEMENTS)
        self.assertEqual(self.each('.cause td:first-child'), ['detector'])
        self.assertEqual(self.each('#spans td:first-child'), ['detector'])
        self.assertEqual(self.each('#path .steps span')[:4],
                         ['buffer', '80.0 ms', '67%', 'detector'])
        self.assertEqual(self.each('#history h3'), [
            'Frames a second', 'Load', 'Latency', 'End-to-end latency',
            'Queue level'])
        self.assertIn('screen, end to end', self.each('#distributions h3'))

    def test_histogram_counts_every_sample(self):
        self.open(self.file)
        self.assertEqual(
            self.each('#distributions .card:first-child .bar',
                      'parseInt(node.textContent)'), [60, 15])

    def test_sorts_by_number_with_the_absent_last(self):
        self.open(self.sample('more', '--filters=1'))
        self.assertEqual(self.sort_by('latency_mean'), [
            'buffer', 'detector', 'filter0', 'camera', 'screen'])
        self.assertEqual(self.sort_by('latency_mean'), [
            'filter0', 'detector', 'buffer', 'camera', 'screen'])
        self.assertEqual(self.sort_by('latency_mean')[0], 'camera')
        self.assertEqual(self.sort_by('calculator')[0], 'buffer')

    def test_filters_rows_and_chooses_columns(self):
        self.open('--cols=fps', self.file)
        self.assertEqual(self.each('#elements th'), ['calculator', 'fps'])
        self.browser.click('#elements label input')
        self.assertIn('latency_p99', self.each('#elements th'))
        self.browser.click('#elements input[type=search]')
        self.browser.call('Input.insertText', text='QUEUE')
        self.assertEqual(self.each(ROWS), ['buffer'])

    def test_charts_the_ticked_rows_and_reads_them_out(self):
        self.open(self.file)
        self.browser.click('#elements tbody input')
        self.assertEqual(self.each('.legend li'), ['camera30.00'])
        self.browser.point_at('#history .card > svg')
        self.assertEqual(self.each('.legend li'), ['camera30'])

    def test_lists_many_sources_on_request(self):
        inputs = ' fakesrc num-buffers=3 ! f.' * 6
        self.open(self.launch(f'funnel name=f ! fakesink {inputs}'))
        self.assertEqual(self.each('.part td:first-child')[3:], ['3 more'])
        self.browser.click('.part button')
        self.assertEqual(sorted(self.each('.part td:first-child')),
                         [f'from fakesrc{number}' for number in range(6)])

    def test_zooms(self):
        self.open(self.file)
        width = 'node.getBoundingClientRect().width'
        [fitted] = self.each('#viewport svg', width)
        self.browser.click('#zoom-in')
        self.assertGreater(self.each('#viewport svg', width)[0], 1.3 * fitted)
        self.browser.click('#zoom-fit')
        self.assertEqual(self.each('#viewport svg', width), [fitted])

    def test_switches_between_pipelines(self):
        self.open(self.file,
                  self.sample('other', '--pipeline=other', '--detector=second'))
        self.assertEqual(self.each('h1'), ['pipeline0'])
        self.browser.click('nav button:last-child')
        self.assertEqual(self.each('h1'), ['other'])
        self.assertIn('second', self.each(ROWS))
        self.assertIn('second', self.each('#viewport text'))

    def test_renders_without_graphviz(self):
        self.open(self.file, env={**os.environ, 'PATH': str(self.folder)})
        self.assertIn('not installed', self.each('#no-graph')[0])
        self.assertEqual(self.each(ROWS), ELEMENTS)
        self.assertEqual(len(self.each('#history .card')), 5)

    def test_shows_the_summary_without_scripts(self):
        self.browser.call('Emulation.setScriptExecutionDisabled', value=True)
        self.addCleanup(self.browser.call,
                        'Emulation.setScriptExecutionDisabled', value=False)
        self.open(self.file)
        self.assertEqual(self.each('pre')[0].strip(),
                         self.report(self.file).stdout.strip())
        self.assertEqual(len(self.each('#pictures .node')), 4)

    def test_names_stay_text(self):
        self.open(self.file)
        markup = '[node.tagName, ...node.getAttributeNames()].join()'
        innocent = set(self.each('*', markup))
        for name, shown in NAMES.items():
            with self.subTest(shown):
                self.open(self.named(name))
                self.assertEqual(self.each('h1'), [shown])
                self.assertEqual(self.each(ROWS)[2], shown)
                self.assertIn(shown, self.each('#viewport text'))
                self.assertIn(shown, self.each('.legend span'))
                self.assertLessEqual(set(self.each('*', markup)), innocent)

    def test_day_long_run_is_a_small_page(self):
        page = self.open(self.sample('day', '--count=86400'))
        self.assertLess(page.stat().st_size, 300_000)
        self.assertLess(len(self.each('*', '0')), 2000)
        self.assertIn('20 h', self.each('#history text'))

    def test_real_pipeline(self):
        self.open(self.launch(f'{source(10)} ! jpegenc ! decodebin ! queue ! '
                              'fakesink sync=true', '--interval=50'))
        self.assertIn('jpegdec0', self.each(ROWS))
        self.assertIn('Queue level', self.each('#history h3'))


if __name__ == '__main__':
    unittest.main()
