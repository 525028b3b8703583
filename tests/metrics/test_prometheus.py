# SPDX-License-Identifier: LGPL-2.1-or-later
"""The metrics and the examples, judged by Prometheus and promtool."""

import json
import pathlib
import shutil
import unittest
import urllib.parse

from as_user import wait_for
from endpoint import TestCase, get, of_element

HERE = pathlib.Path(__file__).resolve().parent
EXAMPLES = HERE.parent.parent / "examples" / "prometheus"
ODD_NAME = 'a"b{c},d=日本'


def worker(sleep_us, name="work"):
    return (f"fakesrc ! queue max-size-buffers=2 ! identity name={name} "
            f"sleep-time={sleep_us} ! fakesink name=sink")


class Prometheus(TestCase):
    def start_server(self, first_target, second_target):
        """With the example configuration, at other ports and in more of a hurry."""
        config = (EXAMPLES / "prometheus.yml").read_text()
        config = config.replace(':9464"', f':{first_target}"').replace("5s", "200ms")
        config = config.replace(':9465"', f':{second_target}"')
        (self.folder / "prometheus.yml").write_text(config)
        shutil.copy(EXAMPLES / "alerts.yml", self.folder)
        self.server = self.reserve_port()
        self.start(
            "prometheus", "--config.file=prometheus.yml", "--storage.tsdb.path=data",
            f"--web.listen-address=127.0.0.1:{self.server}", "--log.level=error")

    def query(self, expression):
        """Waits until there is a result, and returns its labels and values."""
        path = "/api/v1/query?" + urllib.parse.urlencode({"query": expression})

        def answered():
            status, text = get(self.server, path)
            return status == 200 and json.loads(text)["data"]["result"]

        return [(row["metric"], float(row["value"][1])) for row in wait_for(answered)]

    def test_a_percentile_across_two_processes(self):
        # A fifth of all frames, or more under load, are the slow process's.
        self.start_server(
            self.serve(worker(25000)), self.serve(worker(100000)))
        work = 'gst_element_time_seconds_{}{{element="work"}}'
        self.query(f"count(increase({work.format('count')}[1m]) > 20) == 2")

        def percentile(share):
            return self.query(
                f"histogram_quantile({share}, "
                f"sum by (le) (rate({work.format('bucket')}[1m])))")[0][1]

        self.assertTrue(0.1 < percentile(0.95) < 0.5, percentile(0.95))
        self.assertTrue(0.025 < percentile(0.25) < 0.1, percentile(0.25))

    def test_alerts_and_odd_names(self):
        self.start_server(
            self.serve("truthsrc ! truthfilter hang-at=5 ! fakesink",
                       "--stall-timeout=200"),
            self.serve("truthsrc live=1 frames=100000 ! queue leaky=downstream "
                       "max-size-buffers=1 ! identity sleep-time=50000 "
                       f"name={ODD_NAME} ! fakesink"))
        self.query('ALERTS{alertname="GstPipelineStalled",alertstate="firing"}')
        self.query('ALERTS{alertname="GstElementDropping",element="queue0"}')
        (labels, _), = self.query("gst_element_bottleneck == 1")
        self.assertEqual(labels["element"], ODD_NAME)

    def test_promtool_accepts_the_metrics(self):
        port = self.serve(worker(2000, ODD_NAME), "--inference=a*")
        self.samples_once(port, of_element("element_buffers_in_total", "sink"), 10)
        text = get(port)[1]
        self.assertIn("gst_span_latency_seconds_bucket{", text)
        result = self.finish(self.start("promtool", "check", "metrics"), text=text)
        self.assertEqual(result.stdout + result.stderr, "")

    def test_promtool_accepts_the_examples(self):
        self.call("promtool", "check", "config", EXAMPLES / "prometheus.yml")
        self.call("promtool", "test", "rules", HERE / "alerts-test.yml")


if __name__ == "__main__":
    unittest.main()
