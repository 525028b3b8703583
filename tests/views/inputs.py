# SPDX-License-Identifier: LGPL-2.1-or-later
"""What the tests of the views look at: real runs, and awkward names."""

import os
import subprocess

import samples
from samples import COMMAND

VIDEO = 'video/x-raw,format=I420,width=64,height=48,framerate=30/1'

# As an application gives it, and as every view must show it.
NAMES = {name: name for name in [
    'a (b) "c" <d>',
    '</script><script>window.harmed=1</script>',
    '<img src=x onerror="window.harmed=1">',
    '"/><a href="javascript:1">',
    '<!--<script>',
    '</svg></pre></noscript></title>',
    '&amp; &lt;b&gt; &#60; & ;',
    '=SUM(A1)',
    '{{script}} $& %s %n',
    r'\N \G \l \\ ends in \ '.strip(),
    ']',
    '検出器 كاشف é',
]}
NAMES['a\x1b[2J\x07\tb\nc'] = r'a\x1b[2J\x07\x09b\x0ac'
NAMES['turned\u202eround'] = r'turned\u202eround'
NAMES['no\uffffcharacter'] = r'no\uffffcharacter'
NAMES[os.fsdecode(b'bad\xffbyte')] = 'bad\ufffdbyte'


def source(frames):
    return f'videotestsrc num-buffers={frames} ! {VIDEO}'


class TestCase(samples.TestCase):
    def launch(self, pipeline, *settings):
        """Profiles a real pipeline, and returns the file."""
        path = self.folder / 'real.binarypb'
        subprocess.run([COMMAND, 'run', f'--file={path}', '--no-summary',
                        *settings, '--', 'gst-launch-1.0', '-q',
                        *pipeline.split()], check=True, timeout=60)
        return path

    def named(self, name, file='named.binarypb'):
        """A file whose pipeline, bottleneck and span all have this name."""
        return self.sample(file, f'--pipeline={name}', f'--detector={name}')
