# SPDX-License-Identifier: LGPL-2.1-or-later
"""Usage: test_watch_bus.py EXAMPLE-COMMAND..."""

import os
import re
import sys
import unittest

from as_user import TestCase

EXAMPLE = [os.path.abspath(part) for part in sys.argv[1:]]
SOURCE = "fakesrc num-buffers=20 ! queue name=waiting ! identity name=work"


class WatchBus(TestCase):
    def assert_figures(self, text):
        headings = re.findall(r"^pipeline0, profile \d+( \(final\))?: \S", text, re.M)
        self.assertEqual(headings, [""] * (len(headings) - 1) + [" (final)"])
        self.assertRegex(text, r"element waiting:.* queue_mean=\d")
        self.assertNotRegex(text, r"element work:.* queue_mean")
        for row, field in (("element", "time_mean"), ("span", "latency_mean")):
            times = re.findall(rf"{row} work:.* {field}=([\d.]+)", text)
            self.assertGreaterEqual(max(map(float, times)), 3000)

    def test_with_the_element(self):
        self.assert_figures(self.call(
            *EXAMPLE, f"{SOURCE} sleep-time=3000 ! profileelement inference=work "
            "interval=20 ! fakesink").stdout)

    def test_with_the_tracer(self):
        result = self.call(
            *EXAMPLE, f"{SOURCE} sleep-time=3000 ! fakesink",
            env={"GST_TRACERS": "graphprofile(interval=20,inference=work,no-summary)"})
        self.assert_figures(result.stdout)
        self.assertEqual(result.stderr, "")

    def test_the_final_profile_comes_before_an_error(self):
        result = self.call(
            *EXAMPLE, f"{SOURCE} error-after=5 ! profileelement ! fakesink", status=1)
        self.assertIn("(final)", result.stdout)
        self.assertIn("Failed after iterations", result.stderr)

    def test_a_bad_description(self):
        result = self.call(*EXAMPLE, "nosuchthing ! fakesink", status=1)
        self.assert_one_line(result.stderr, "nosuchthing")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
