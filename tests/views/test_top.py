# SPDX-License-Identifier: LGPL-2.1-or-later
"""gst-profile-1.0 top: PipedTest as a pipe gets it, ScreenTest in tmux."""

import fcntl
import json
import os
import shlex
import subprocess
import time
import unittest

from inputs import NAMES, TestCase, source
from samples import COMMAND, ELEMENTS


def rows(frame):
    """The first words of the lines in the table of elements."""
    _, _, table = frame.partition('calculator')
    lines = table.split('\n\n')[0].splitlines()[1:]
    return [line.split()[0] for line in lines if 'q quit' not in line]


class TopTest(TestCase):
    def unfinished(self, *options, name='live'):
        return self.sample(name, '--unfinished', *options)

    def grow(self, path, count):
        """Appends to a file from unfinished(), up to so many profiles."""
        longer = self.unfinished(f'--count={count}', name='longer')
        with open(path, 'ab') as file:
            file.write(longer.read_bytes()[file.tell():])


class PipedTest(TopTest):
    def top(self, *arguments, status=0, **options):
        result = subprocess.run([COMMAND, 'top', *arguments], timeout=60,
                                capture_output=True, encoding='utf-8',
                                **options)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def test_finished_file_gives_one_frame_of_the_whole_run(self):
        frame = self.top(self.file).stdout
        self.assertEqual(frame.count('ended after 3.00 s'), 1)
        self.assertIn('bottleneck: detector', frame)
        self.assertEqual(rows(frame), ELEMENTS)
        self.assertNotIn('\x1b', frame)

    def test_sorts_by_heading_or_column(self):
        for options, first in [(['--sort=latency'], 'buffer'),
                               (['--sort=latency', '-r'], 'detector'),
                               (['--sort=input_latency_max'], 'screen')]:
            frame = self.top('-n1', *options, self.file).stdout
            self.assertEqual(rows(frame)[0], first)

    def test_follows_growth_and_rotation(self):
        path = self.unfinished('--count=1')
        with subprocess.Popen([COMMAND, 'top', path], encoding='utf-8',
                              stdout=subprocess.PIPE) as top:
            titles = (line for line in top.stdout if 'showing' in line)
            try:
                self.assertIn('at 1.00 s', next(titles))
                self.grow(path, 2)
                self.assertIn('at 2.00 s', next(titles))
                self.sample('next', '--first=2', '--count=1').rename(path)
                self.assertIn('ended after 3.00 s', next(titles))
                self.assertEqual(top.wait(60), 0)
            finally:
                top.kill()

    def test_ends_once_nothing_writes_the_file(self):
        path = self.unfinished()
        os.utime(path, (0, 0))
        with open(path) as writer:
            fcntl.flock(writer, fcntl.LOCK_EX)
            with self.assertRaises(subprocess.TimeoutExpired):
                subprocess.run([COMMAND, 'top', path], timeout=2,
                               stdout=subprocess.DEVNULL)
        self.assertIn('has no end', self.top(path).stderr)

        path.write_bytes(b'')
        os.utime(path, (0, 0))
        self.assertIn('has no profile', self.top(path, status=2).stderr)

    def test_reads_standard_input(self):
        with subprocess.Popen(['cat', self.unfinished()],
                              stdout=subprocess.PIPE) as cat:
            self.assertIn('at 3.00 s', self.top('-', stdin=cat.stdout).stdout)

    def test_says_what_is_wrong(self):
        text = self.folder / 'text'
        text.write_text('These are not the profiles of any pipeline.\n')
        for arguments, cause in [([], 'one file'),
                                 (['--sort=lod', self.file], "'lod'"),
                                 ([text], str(text)),
                                 ([self.folder / 'none'], 'No such file')]:
            self.assertIn(cause, self.top(*arguments, status=2).stderr)

    def test_names_stay_text(self):
        for name, shown in NAMES.items():
            frame = self.top('-n1', self.named(name)).stdout
            self.assertIn(f'{shown}: ended', frame)
            self.assertTrue(frame.replace('\n', '').isprintable(), frame)


class ScreenTest(TopTest):
    def tmux(self, *arguments):
        return subprocess.run(
            ['tmux', '-u', '-S', self.folder / 'tmux', '-f', '/dev/null',
             *arguments], check=True, stdout=subprocess.PIPE,
            encoding='utf-8').stdout

    def start(self, path, beside='true'):
        top = shlex.join([COMMAND, 'top', str(path)])
        self.tmux('new-session', '-d', '-x', '100', '-y', '24', 'sh', '-c',
                  f'{beside} & {top}; echo "status $?"; read line')
        self.addCleanup(self.tmux, 'kill-server')

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition(screen := self.tmux('capture-pane', '-p')):
            self.assertLess(time.monotonic(), deadline, screen)
            time.sleep(0.05)
        return screen

    def until_shown(self, text):
        return self.until(lambda screen: text in screen)

    def test_follows_a_file_and_quits(self):
        path = self.unfinished('--count=1')
        self.start(path)
        self.until_shown('at 1.00 s, showing the last 1.00 s')
        self.grow(path, 2)
        self.until_shown('at 2.00 s')
        self.tmux('send-keys', 'w')
        self.until_shown('showing the whole run')
        self.tmux('send-keys', 'q')
        self.assertNotIn('calculator', self.until_shown('status 0'))

    def test_sorts(self):
        self.start(self.file)
        self.until(lambda screen: rows(screen) == ELEMENTS)
        self.tmux('send-keys', '>')
        self.until(lambda screen: rows(screen) == sorted(ELEMENTS))
        self.tmux('send-keys', 'r')
        self.until(lambda screen: rows(screen) == sorted(ELEMENTS)[::-1])
        self.tmux('send-keys', 'Right', 'Right')
        self.until_shown('by load reversed')

    def test_scrolls_under_its_headings(self):
        self.start(self.sample('many', '--filters=100'))
        self.until_shown('more lines')
        self.tmux('send-keys', 'End')
        self.until(lambda screen: rows(screen)[-2:] == ['filter99', 'screen'])

    def test_survives_resizing(self):
        self.start(self.file)
        report = json.loads(self.report('--format=json', self.file).stdout)
        verdict = report['pipelines'][0]['verdict']['text']
        wide = self.until_shown('ended | q quit')
        self.tmux('resize-window', '-x', '30', '-y', '40')
        self.until(lambda screen: rows(screen) == ELEMENTS and
                   verdict in ' '.join(screen.split()))
        self.tmux('resize-window', '-x', '1', '-y', '1')
        self.until(lambda screen: screen.strip() == 'e')
        self.tmux('resize-window', '-x', '100', '-y', '24')
        self.until(lambda screen: screen == wide)

    def test_names_stay_text(self):
        path = self.unfinished('--count=0')
        self.start(path)
        self.until_shown('waiting for the first profile')
        for name, shown in NAMES.items():
            self.named(name).rename(path)
            self.until_shown(f'{shown}: ended')

    def test_watches_a_real_pipeline(self):
        path = self.folder / 'real'
        path.touch()
        self.start(path, beside=shlex.join([
            COMMAND, 'run', f'--file={path}', '--interval=100', '--no-summary',
            '--', 'gst-launch-1.0', '-q',
            *f'{source(30)} ! queue ! fakesink sync=true'.split()]))
        self.until(lambda screen: 'ended after' in screen and
                   'queue0' in rows(screen))


if __name__ == '__main__':
    unittest.main()
