# SPDX-License-Identifier: LGPL-2.1-or-later
"""The plugin in whole processes: how they start, share a path and end."""

import json
import os
import pathlib
import re
import signal
import subprocess
import tempfile
import time
import unittest

PLAYER = os.environ['GST_PROFILE_PLAYER']
COMMAND = os.environ['GST_PROFILE_COMMAND']
# Programs that were not built with a sanitizer cannot load a plugin that was.
SANITIZED = os.environ['GST_PROFILE_SANITIZER'] != 'none'
SYSTEM_PYTHON = '/usr/bin/python3'

COUNTED = 'fakesrc num-buffers=30 ! identity name=unique ! fakesink name=sink'
ENDLESS = 'fakesrc ! identity name=unique sleep-time=1000 ! fakesink name=sink'
PATIENCE_S = 60


class ProcessTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.file = self.folder / 'run.pb'

    def start(self, *command, tracers='graphprofile(file=run.pb)', **more):
        child = subprocess.Popen(
            command, cwd=self.folder, text=True,
            env=dict(os.environ, GST_TRACERS=tracers, **more),
            stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.addCleanup(child.__exit__, None, None, None)
        self.addCleanup(child.kill)
        return child

    def finish(self, child, status=0):
        out, err = child.communicate(timeout=PATIENCE_S)
        self.assertEqual(child.returncode, status, err)
        return out, err

    def await_size(self, size):
        deadline = time.monotonic() + PATIENCE_S
        while not self.file.exists() or self.file.stat().st_size < size:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.005)

    def counted(self, path=None):
        report = subprocess.run(
            [COMMAND, 'report', '--format=json', path or self.file],
            check=True, capture_output=True)
        (pipeline,) = json.loads(report.stdout)['pipelines']
        return next(element['counter'] for element in pipeline['elements']
                    if element['calculator'] == 'sink')

    def assert_summaries(self, err, count):
        self.assertEqual(len(re.findall(r'(?m)^unique ', err)), count, err)


class Endings(ProcessTest):
    def test_a_stop_an_exit_at_eos_and_an_error(self):
        failing = COUNTED.replace('name=unique', 'name=unique error-after=21')
        for ending, pipeline, count in (('stop', COUNTED, 30),
                                        ('wait', COUNTED, 30),
                                        ('wait', failing, 20)):
            with self.subTest(ending=ending, count=count):
                _, err = self.finish(self.start(PLAYER, ending, pipeline))
                self.assert_summaries(err, 1)
                self.assertEqual(self.counted(), count)

    def test_an_exit_in_mid_stream(self):
        with_element = ENDLESS.replace('!', '! profileelement file=run.pb !', 1)
        for pipeline, tracers in ((ENDLESS, 'graphprofile(file=run.pb)'),
                                  (with_element, '')):
            _, err = self.finish(
                self.start(PLAYER, 'exit', pipeline, tracers=tracers))
            self.assert_summaries(err, 1)
            self.assertGreater(self.counted(), 0)
            self.file.unlink()

    def interrupt(self, child, number, status):
        while not child.stdout.readline().startswith(('playing', 'New clock')):
            self.assertIsNone(child.poll())
        child.send_signal(number)
        self.assert_summaries(self.finish(child, status)[1], 1)
        self.assertGreater(self.counted(), 0)

    def test_a_signal_that_nobody_handles_still_kills(self):
        for number in signal.SIGINT, signal.SIGTERM:
            with self.subTest(number):
                self.interrupt(self.start(PLAYER, 'stop', ENDLESS),
                               number, -number)

    @unittest.skipIf(SANITIZED, 'needs a plain build')
    def test_gst_launch_handles_its_own_interrupt(self):
        self.interrupt(self.start('gst-launch-1.0', *ENDLESS.split()),
                       signal.SIGINT, 0)

    @unittest.skipIf(SANITIZED, 'needs a plain build')
    def test_a_keyboard_interrupt_in_python(self):
        prelude = ('import gi, time; gi.require_version("Gst", "1.0");'
                   'from gi.repository import Gst; Gst.init(None);')
        probe = self.start(SYSTEM_PYTHON, '-c', prelude +
                           'assert Gst.ElementFactory.make("profileelement")')
        probe.communicate()
        if probe.returncode != 0:
            self.skipTest('Python has no bindings for this GStreamer')
        script = (f'{prelude} p = Gst.parse_launch("{ENDLESS}");'
                  'p.set_state(Gst.State.PLAYING); p.get_state(10**11);'
                  'print("playing", flush=True)\n'
                  'while True: time.sleep(0.01)')
        self.interrupt(self.start(SYSTEM_PYTHON, '-c', script),
                       signal.SIGINT, -signal.SIGINT)

    def test_sigkill_leaves_the_profiles_so_far(self):
        child = self.start(PLAYER, 'stop', ENDLESS,
                           tracers='graphprofile(file=run.pb,interval=10)')
        child.stdout.readline()
        self.await_size(self.file.stat().st_size + 5000
                        if self.file.exists() else 5000)
        child.kill()
        self.finish(child, -signal.SIGKILL)
        self.assertGreater(self.counted(), 0)


class Neighbours(ProcessTest):
    def test_two_processes_with_one_path(self):
        first = self.start(PLAYER, 'stop', ENDLESS,
                           tracers='graphprofile(file=run.pb,interval=10)')
        first.stdout.readline()
        self.await_size(1)
        second = self.start(PLAYER, 'stop', COUNTED)
        other = self.folder / f'run.{second.pid}.pb'
        self.assertIn(other.name, self.finish(second)[1])
        first.terminate()
        self.finish(first, -signal.SIGTERM)
        self.assertEqual(self.counted(other), 30)
        self.assertGreater(self.counted(), 0)

    def test_beside_the_core_tracers(self):
        _, err = self.finish(self.start(
            PLAYER, 'stop', COUNTED, GST_DEBUG='GST_TRACER:7',
            tracers='latency;graphprofile(file=run.pb);stats'))
        self.assertEqual(self.counted(), 30)
        self.assertEqual(err.count('sink-element=(string)sink,'), 30)

    @unittest.skipIf(SANITIZED, 'needs a plain build')
    def test_the_leaks_tracer_finds_nothing(self):
        pipeline = COUNTED.replace('!', '! profileelement name=p !', 1)
        _, err = self.finish(self.start(
            'gst-launch-1.0', *pipeline.split(),
            tracers='graphprofile;leaks', GST_DEBUG='GST_TRACER:7'))
        self.assert_summaries(err, 1)
        self.assertNotIn(':: object-alive,', err)

    def test_it_costs_nothing_until_asked_for(self):
        child = self.start(PLAYER, 'stop', ENDLESS, tracers='')
        child.stdout.readline()
        self.assertNotIn('libgstgraphprofile',
                         pathlib.Path(f'/proc/{child.pid}/maps').read_text())

    def test_hooks_added_while_another_pipeline_streams(self):
        busy = 'fakesrc ! identity ! queue ! identity ! fakesink'
        later = COUNTED.replace('!', '! profileelement !', 1)
        for _ in range(int(os.environ.get('GST_PROFILE_STARTS', 5))):
            _, err = self.finish(
                self.start(PLAYER, 'stop', busy, later, tracers=''))
            self.assert_summaries(err, 1)


class Parameters(ProcessTest):
    def test_a_bad_one_gives_one_line_and_the_rest_applies(self):
        for bad, named in (('intervall=5', 'intervall'),
                           ('interval=soon', 'soon'),
                           ('interval=', 'interval'),
                           ('span=nonsense', 'nonsense')):
            with self.subTest(bad):
                _, err = self.finish(self.start(
                    PLAYER, 'stop', COUNTED, tracers='graphprofile'
                    f'({bad},, file = run.pb,summary=false)'))
                self.assertEqual(len(err.splitlines()), 1, err)
                self.assertIn(named, err)
                self.assertEqual(self.counted(), 30)
                self.file.unlink()

    def test_the_tracer_named_twice_prints_one_summary(self):
        _, err = self.finish(self.start(
            PLAYER, 'stop', COUNTED, tracers='graphprofile;graphprofile'))
        self.assert_summaries(err, 1)

    @unittest.skipIf(SANITIZED, 'needs a plain build')
    def test_gst_launch_shows_typed_fields(self):
        out, _ = self.finish(
            self.start('gst-launch-1.0', '-m', *COUNTED.split()))
        self.assertRegex(out, r'GraphProfile, .*final=\(boolean\)true')
        self.assertIn('counter=(guint64)30', out.replace('\\', ''))

    @unittest.skipIf(SANITIZED, 'needs a plain build')
    def test_gst_inspect_shows_everything(self):
        out, _ = self.finish(
            self.start('gst-inspect-1.0', 'profileelement', tracers=''))
        for wanted in ('application/x-graph-profile', 'On request',
                       'interval-clock', 'span-start', 'stall-timeout',
                       '"capture-profile"', '"dump-graph"', 'LGPL'):
            self.assertIn(wanted, out)


if __name__ == '__main__':
    unittest.main()
