# SPDX-License-Identifier: LGPL-2.1-or-later
"""Runs gst-profile-1.0 report for a test."""

import json
import os
import pathlib
import subprocess
import tempfile
import unittest


class ReportTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def save(self, data):
        path = self.folder / f'{len(list(self.folder.iterdir()))}.binarypb'
        path.write_bytes(data)
        return path

    def report(self, *arguments, status=0, says=None):
        """Returns stdout. Nothing may come on stderr unless @says does."""
        result = subprocess.run(
            [os.environ['GST_PROFILE_COMMAND'], 'report', *arguments],
            capture_output=True, encoding='utf-8', timeout=100)
        self.assertEqual(result.returncode, status, result.stderr)
        if says is None:
            self.assertEqual(result.stderr, '')
        else:
            self.assertIn(says, result.stderr)
        return result.stdout

    def lines(self, *arguments, **expected):
        return [line.split()
                for line in self.report(*arguments, **expected).splitlines()]

    def pipeline(self, *arguments, **expected):
        text = self.report('--format=json', *arguments, **expected)
        pipeline, = json.loads(text)['pipelines']
        return pipeline

    def elements(self, *arguments, **expected):
        return {element['calculator']: element for element
                in self.pipeline(*arguments, **expected)['elements']}

    def events(self, *arguments, **expected):
        text = self.report('--format=trace', *arguments, **expected)
        return json.loads(text)['traceEvents']


def of_phase(events, phase, name=None):
    return [event for event in events
            if event['ph'] == phase and name in (None, event['name'])]
