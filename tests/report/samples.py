# SPDX-License-Identifier: LGPL-2.1-or-later
"""Files of known figures; sample.c says which."""

import os
import pathlib
import subprocess
import tempfile
import unittest

COMMAND = os.environ['GST_PROFILE_COMMAND']
SAMPLE = os.environ['GST_PROFILE_SAMPLE']
ELEMENTS = ['camera', 'buffer', 'detector', 'screen']


class TestCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.file = self.sample('run.binarypb')

    def sample(self, name, *options):
        path = self.folder / name
        with open(path, 'wb') as out:
            subprocess.run([SAMPLE, *options], stdout=out, check=True)
        return path

    def report(self, *arguments, status=0, **options):
        options.setdefault('stdout', subprocess.PIPE)
        result = subprocess.run([COMMAND, 'report', *arguments], timeout=60,
                                stderr=subprocess.PIPE, encoding='utf-8',
                                **options)
        self.assertEqual(result.returncode, status, result.stderr)
        return result
