# SPDX-License-Identifier: LGPL-2.1-or-later
"""For tests that use the command as a user does, each in an empty folder."""

import contextlib
import json
import os
import pathlib
import signal
import subprocess
import tempfile
import time
import unittest

COMMAND = os.environ["GST_PROFILE_COMMAND"]
PATIENCE_S = 60


def launch(pipeline):
    return ["gst-launch-1.0", "-q", *pipeline.split()]


def wait_for(function):
    """Returns the first result of `function` that is true."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := function()):
        if time.monotonic() > deadline:
            raise TimeoutError(function.__name__)
        time.sleep(0.05)
    return result


class TestCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.temporary = folder.name
        self.folder = pathlib.Path(folder.name) / "home"
        self.folder.mkdir()

    def start(self, *argv, env=None, **options):
        """Starts a process group. A variable that is None in `env` is unset."""
        merged = {**os.environ, "TMPDIR": self.temporary, **(env or {})}
        process = subprocess.Popen(
            argv, cwd=self.folder, start_new_session=True, encoding="utf-8",
            env={name: value for name, value in merged.items() if value is not None},
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            **options)
        self.addCleanup(self.kill, process)
        return process

    @staticmethod
    def kill(process):
        with process, contextlib.suppress(ProcessLookupError):
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)

    def finish(self, process, status=0, text=None):
        out, err = process.communicate(text, timeout=PATIENCE_S)
        self.assertEqual(process.returncode, status, out + err)
        return subprocess.CompletedProcess(process.args, status, out, err)

    def call(self, *argv, status=0, **options):
        return self.finish(self.start(*argv, **options), status)

    def record(self, file, pipeline, *settings):
        self.call(COMMAND, "run", f"--file={file}", *settings, "--", *launch(pipeline))

    def elements_in(self, file):
        report = json.loads(self.call(COMMAND, "report", "--format=json", file).stdout)
        return {e["calculator"]: e for p in report["pipelines"] for e in p["elements"]}

    def assert_one_line(self, text, *parts):
        self.assertEqual(text.count("\n"), 1, text)
        for part in parts:
            self.assertIn(part, text)
