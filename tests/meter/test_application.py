# SPDX-License-Identifier: LGPL-2.1-or-later
"""An application's meter, as the plugin reports it."""

import json
import os
import subprocess
import tempfile
import unittest

COMMAND = os.environ["GST_PROFILE_COMMAND"]
APPLICATION = os.environ["METER_EXAMPLE"]


class Application(unittest.TestCase):
    def test_meter_appears_as_a_span(self):
        with tempfile.TemporaryDirectory() as folder:
            file = f"{folder}/run.binarypb"
            output = subprocess.check_output(
                [COMMAND, "run", "--interval=10", "--file", file, "--", APPLICATION])
            report = subprocess.check_output([COMMAND, "report", "--format=json", file])

        (span,) = json.loads(report)["pipelines"][0]["spans"]
        self.assertEqual(
            (span["name"], span["timed_by"], span["frames"], span["incomplete"]),
            ("camera:upload", "meter", 20, 0))
        own_mean_ns = int(output.split()[-2])
        self.assertAlmostEqual(span["latency_mean"], own_mean_ns / 1000, delta=1)


if __name__ == "__main__":
    unittest.main()
