# SPDX-License-Identifier: LGPL-2.1-or-later
"""The public library, through GObject introspection."""

import json
import unittest

import gi

from samples import ELEMENTS, TestCase

gi.require_version('Gst', '1.0')
gi.require_version('GstGraphProfile', '1.0')
from gi.repository import GLib, Gst, GstGraphProfile  # noqa: E402


def read_all(path):
    return list(iter(GstGraphProfile.Reader.new(str(path)).next, None))


class Files(TestCase):
    def reporter(self):
        reporter = GstGraphProfile.Reporter.new()
        reporter.add_file(str(self.file))
        return reporter

    def assert_fails(self, code, function, *arguments):
        with self.assertRaises(GLib.Error) as caught:
            function(*arguments)
        self.assertTrue(
            caught.exception.matches(GstGraphProfile.error_quark(), code),
            caught.exception)

    def test_reader_gives_each_interval(self):
        first, _, last = snapshots = read_all(self.file)
        self.assertEqual([(each.get_sequence(), each.is_final())
                          for each in snapshots],
                         [(0, False), (1, False), (2, True)])
        self.assertEqual(last.get_end_time() - first.get_start_time(), 3e6)
        self.assertEqual(first.get_pipeline(), 'pipeline0')
        self.assertEqual(first.get_emitter(), 'graphprofile')
        self.assertEqual(first.list_elements(), ELEMENTS)
        self.assertEqual(first.list_spans(), ['detector'])
        self.assertEqual(first.get_verdict()[1:], ('bottleneck', 'detector'))
        self.assertEqual(last.get_element_figure('buffer', 'dropped'),
                         (True, 5))
        self.assertEqual(last.get_span_figure('detector', 'latency_mean'),
                         (True, 40000))
        for unknown in (('screen', 'latency_mean'), ('screen', 'colour'),
                        ('nobody', 'fps')):
            self.assertFalse(last.get_element_figure(*unknown)[0])

    def test_totals_are_the_json_report(self):
        [total] = self.reporter().get_totals()
        report = json.loads(self.report('--format=json', self.file).stdout)
        self.assertEqual([total.to_variant().unpack()], report['pipelines'])

    def test_headers_and_rows(self):
        reporter = self.reporter()
        self.assert_fails(GstGraphProfile.Error.USAGE, reporter.set_columns,
                          'dropped,koopa,fps')
        self.assertEqual(reporter.get_headers(),
                         ['calculator', 'dropped', 'fps'])
        self.assertEqual(reporter.get_rows()[:2],
                         [['camera', '-', '30.00'], ['buffer', '15', '25.00']])

    def test_snapshots_report_as_the_command_does(self):
        for name in set(GstGraphProfile.list_formats()) - {'trace'}:
            reporter = GstGraphProfile.Reporter.new()
            reporter.set_format(name)
            reporter.set_range(Gst.SECOND, Gst.CLOCK_TIME_NONE)
            for snapshot in read_all(self.file):
                reporter.add_snapshot(snapshot)
            self.assertEqual(
                reporter.to_string(),
                self.report('--format', name, '--from=1', self.file).stdout)

    def test_torn_file_warns(self):
        self.file.write_bytes(self.file.read_bytes()[:-10])
        reporter = GstGraphProfile.Reporter.new()
        warnings = []
        reporter.connect('warning', lambda _, text: warnings.append(text))
        reporter.add_file(str(self.file))
        reader = GstGraphProfile.Reader.new(str(self.file))
        self.assertEqual(len(list(iter(reader.next, None))), 2)
        self.assertEqual(warnings, [reader.get_warning()])

    def test_errors_are_in_the_public_domain(self):
        errors = GstGraphProfile.Error
        self.file.write_bytes(b'')
        self.assert_fails(errors.EMPTY, read_all, self.file)
        self.assert_fails(errors.EMPTY, self.reporter)
        self.assert_fails(errors.EMPTY, GstGraphProfile.Reporter().to_string)
        self.assert_fails(errors.INVALID,
                          GstGraphProfile.Decoder().decode_bytes,
                          GLib.Bytes.new(b'no profile'))

    def test_columns_are_described(self):
        self.assertIn('time_mean', GstGraphProfile.list_columns('elements'))
        self.assertEqual(
            GstGraphProfile.describe_column('spans', 'busy_percent')[:2],
            (True, '%'))


class Bus(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        Gst.init(None)

    def messages(self, middle):
        pipeline = Gst.parse_launch(
            f'fakesrc num-buffers=50 ! {middle} ! fakesink name=sink')
        pipeline.set_name('player')
        pipeline.set_state(Gst.State.PLAYING)
        messages = []
        while not messages or messages[-1].type != Gst.MessageType.EOS:
            messages.append(pipeline.get_bus().timed_pop(60 * Gst.SECOND))
        pipeline.set_state(Gst.State.NULL)
        return messages

    def test_decoded_messages_count_each_buffer(self):
        decoder = GstGraphProfile.Decoder.new()
        snapshots = [decoder.decode_message(message) for message
                     in self.messages('profileelement summary=false')
                     if GstGraphProfile.is_message(message)]
        self.assertTrue(snapshots[-1].is_final())
        self.assertEqual(sum(each.get_element_figure('sink', 'counter')[1]
                             for each in snapshots), 50)

    def test_reporter_counts_each_run_once(self):
        reporter = GstGraphProfile.Reporter.new()
        for _ in range(2):
            for message in self.messages('profileelement summary=false ! '
                                         'profileelement summary=false'):
                reporter.add_message(message)
        [total] = reporter.get_totals()
        self.assertEqual(total.get_element_figure('sink', 'counter')[1], 100)


if __name__ == '__main__':
    unittest.main()
