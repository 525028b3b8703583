# SPDX-License-Identifier: LGPL-2.1-or-later
"""The graph, as Graphviz itself reads and draws it."""

import functools
import json
import subprocess
import unittest
from xml.etree import ElementTree

from inputs import NAMES, TestCase, source

SVG = '{http://www.w3.org/2000/svg}'
TOOLTIP = '{http://www.w3.org/1999/xlink}title'


def texts(group):
    return [text.text.replace('\xa0', ' ').strip()
            for text in group.iter(SVG + 'text') if text.text.strip()]


class Picture:
    def __init__(self, graph):
        self.root = ElementTree.fromstring(self.run(graph, 'svg'))
        self.graph = graph
        self.groups = {group.findtext(SVG + 'title'): group
                       for group in self.root.iter(SVG + 'g')}

    @functools.cached_property
    def layout(self):
        return json.loads(self.run(self.graph, 'json0'), strict=False)

    @staticmethod
    def run(graph, output):
        result = subprocess.run(['dot', f'-T{output}'], input=graph,
                                capture_output=True, encoding='utf-8')
        assert (result.returncode, result.stderr) == (0, ''), result.stderr
        return result.stdout

    def all(self, kind):
        return [group for group in self.root.iter(SVG + 'g')
                if kind in group.get('class', '').split()]

    def name_of(self, identifier):
        words = texts(self.groups[identifier])
        return words[words[0] in ('BOTTLENECK', 'STALLED')]

    def node(self, name):
        [node] = [node for node in self.all('node')
                  if self.name_of(node.findtext(SVG + 'title')) == name]
        return node

    def links(self):
        names = [part['name'] for part in self.layout['objects']]
        return {(self.name_of(names[edge['tail']]),
                 self.name_of(names[edge['head']]))
                for edge in self.layout['edges']
                if edge.get('style') != 'invis'}

    def inside(self, title):
        """The names of the nodes in the cluster that has this title."""
        parts = self.layout['objects']
        [cluster] = [part for part in parts if 'nodes' in part and
                     texts(self.groups[part['name']])[:1] == [title]]
        return {self.name_of(parts[index]['name'])
                for index in cluster['nodes']}


class DotTest(TestCase):
    def draw(self, *arguments):
        return Picture(self.report('--format=dot', *arguments).stdout)

    def test_shows_the_figures_and_the_verdict(self):
        picture = self.draw(self.file)
        self.assertEqual(picture.layout['rankdir'], 'LR')
        self.assertEqual(picture.links(), {
            ('camera', 'buffer'), ('buffer', 'detector'),
            ('detector', 'screen')})
        self.assertIn('detector is the bottleneck',
                      ' '.join(texts(picture.root)))
        self.assertIn('queue fill', texts(picture.root))
        self.assertIn('fps 25.00 latency 80.0 ms',
                      ' '.join(texts(picture.node('buffer'))))
        self.assertIn('queue 1.8 1 – 2',
                      ' '.join(texts(picture.node('buffer'))))
        self.assertEqual(texts(picture.all('edge')[0])[:2],
                         ['30.00 fps', 'video/x-raw'])

    def test_marks_only_the_bottleneck(self):
        picture = self.draw(self.file)
        marked = [node for node in picture.all('node')
                  if 'BOTTLENECK' in texts(node)]
        self.assertEqual(marked, [picture.node('detector')])

    def test_threads_change_at_a_queue(self):
        picture = self.draw(self.file)
        self.assertEqual(texts(picture.node('buffer'))[-4:],
                         ['sink', 'T1', 'src', 'T2'])
        first, second, third = [edge.find(f'.//{SVG}path').get('stroke')
                                for edge in picture.all('edge')]
        self.assertNotEqual(first, second)
        self.assertEqual(second, third)

    def test_tooltip_has_the_spread(self):
        tip = self.draw(self.file).node('buffer').find(f'.//{SVG}a')
        self.assertRegex(tip.get(TOOLTIP),
                         r'queue: mean 1\.8, min 1, max 2, sd \S+, '
                         r'variance \S+, mean_sd \S+')

    def test_span_surrounds_its_element(self):
        picture = self.draw(self.file)
        self.assertEqual(picture.inside('span detector'), {'detector'})

    def test_pipelines_stay_apart(self):
        other = self.sample('other', '--pipeline=other', '--detector=second')
        picture = self.draw(self.file, other)
        self.assertEqual(picture.inside('other'),
                         {'camera', 'buffer', 'second', 'screen'})
        self.assertEqual(len(picture.all('edge')), 6)

    def test_names_stay_text(self):
        picture = self.draw(*(self.named(name, f'file{number}')
                              for number, name in enumerate(NAMES)))
        self.assertEqual(len(picture.all('node')), 4 * len(NAMES))
        for shown in NAMES.values():
            with self.subTest(shown):
                tip = picture.node(shown).find(f'.//{SVG}a').get(TOOLTIP)
                self.assertEqual(tip.splitlines()[0], shown)
                self.assertEqual(picture.inside(f'span {shown}'), {shown})

    def test_long_chain_is_set_in_lines(self):
        picture = self.draw(self.sample('long', '--filters=36'))
        _, _, width, height = map(float, picture.root.get('viewBox').split())
        self.assertLess(width, 4 * height)
        self.assertEqual(len(picture.links()), 39 + 3)
        self.assertLessEqual({('filter6', 'to'), ('from', 'filter7')},
                             picture.links())
        self.assertIn(['to', 'filter7', 'sink'],
                      map(texts, picture.all('node')))

    def test_very_long_name_is_cut(self):
        picture = self.draw(self.named('<' * 50000))
        self.assertEqual(len(picture.all('node')), 4)

    def test_bins_and_ends_of_a_real_pipeline(self):
        picture = self.draw(self.launch(
            f'{source(5)} ! jpegenc ! decodebin name=decoder ! '
            'appsink name=out wait-on-eos=false sync=false'))
        # Later GStreamers plug a parser too.
        self.assertEqual(picture.inside('decoder') - {'jpegparse0'},
                         {'sink', 'typefind', 'jpegdec0', 'src_0'})
        self.assertLessEqual({('jpegenc0', 'sink'), ('sink', 'typefind'),
                              ('jpegdec0', 'src_0'), ('src_0', 'out'),
                              ('out', 'to the')}, picture.links())
        self.assertTrue(any('64×48' in texts(edge)
                            for edge in picture.all('edge')))

    def test_unlinked_pad_gets_an_end(self):
        picture = self.draw(self.launch(
            f'{source(2)} ! fakesink async=false identity name=spare'))
        self.assertLessEqual({('unlinked', 'spare'), ('spare', 'unlinked')},
                             picture.links())

    def test_links_pass_through_excluded_elements(self):
        picture = self.draw(self.launch(
            f'{source(5)} ! identity name=secret ! fakesink',
            '--exclude=secret+capsfilter*'))
        self.assertEqual(picture.links(), {('videotestsrc0', 'fakesink0')})

    def test_span_across_elements_is_joined_to_its_ends(self):
        picture = self.draw(self.launch(
            f'{source(5)} ! identity name=a ! queue ! identity name=b ! '
            'fakesink', '--span=work:a>b'))
        self.assertLessEqual({('a', 'span work'), ('span work', 'b')},
                             picture.links())


if __name__ == '__main__':
    unittest.main()
