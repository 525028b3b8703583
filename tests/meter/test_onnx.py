# SPDX-License-Identifier: LGPL-2.1-or-later
"""The ONNX example, profiled as a user would."""

import json
import os
import pathlib
import statistics
import subprocess
import tempfile
import unittest

COMMAND = os.environ["GST_PROFILE_COMMAND"]
FRAMES = 100
SIDE = 224


class OnnxExample(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def launch(self, pipeline):
        return subprocess.run(
            [COMMAND, "run", "--file=run.binarypb", "--inference=net", "--",
             "gst-launch-1.0", *pipeline.split()],
            cwd=self.folder, capture_output=True, text=True, timeout=100)

    def spans_of(self, pipeline):
        result = self.launch(pipeline)
        self.assertEqual(result.returncode, 0, result.stderr)
        report = subprocess.check_output(
            [COMMAND, "report", "--format=json", self.folder / "run.binarypb"])
        return {s["name"]: s for s in json.loads(report)["pipelines"][0]["spans"]}

    def test_meter_agrees_with_the_runtime(self):
        for in_flight in (1, 3):
            with self.subTest(in_flight=in_flight):
                spans = self.spans_of(
                    f"videotestsrc num-buffers={FRAMES} ! onnxedges name=net "
                    f"in-flight={in_flight} profile-prefix=ort{in_flight} ! fakesink")
                (log,) = self.folder.glob(f"ort{in_flight}*.json")
                runs = [event["dur"] for event in json.loads(log.read_text())
                        if event["name"] == "model_run"]
                truth, device = statistics.mean(runs), spans["net:device"]
                print(f"meter {device['latency_mean']:.0f} us, runtime {truth:.0f} us")

                self.assertEqual(len(runs), FRAMES)
                self.assertEqual(device["latency_count"], FRAMES)
                self.assertAlmostEqual(device["latency_mean"] / truth, 1, delta=0.05)
                self.assertEqual(device["in_flight_max"] > 1, in_flight > 1)
                self.assertEqual(spans["net"]["latency_count"], FRAMES)
                self.assertGreater(spans["net"]["latency_mean"], device["latency_mean"])

    def test_model_finds_edges(self):
        row = bytes(3 * SIDE // 2) + b"\xff" * (3 * SIDE // 2)
        (self.folder / "in.rgb").write_bytes(row * SIDE)
        self.spans_of(
            f"filesrc location=in.rgb ! rawvideoparse format=rgb width={SIDE} "
            f"height={SIDE} ! onnxedges name=net ! filesink location=out.rgb")

        picture = (self.folder / "out.rgb").read_bytes()
        middle_row = picture[len(picture) // 2:][:len(row):3]
        bright = [x for x in range(8, SIDE - 8) if middle_row[x] > 20]
        self.assertEqual(bright, list(range(SIDE // 2 - 2, SIDE // 2 + 2)))

    def test_unknown_provider_is_an_error(self):
        result = self.launch("videotestsrc ! onnxedges provider=abacus ! fakesink")
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("ONNX Runtime", result.stderr)


if __name__ == "__main__":
    unittest.main()
