# SPDX-License-Identifier: LGPL-2.1-or-later
"""The endpoint of real pipelines."""

import pathlib
import socket
import sys
import unittest

from as_user import COMMAND, launch
from endpoint import TestCase, get, of_element

ENDLESS = "fakesrc ! identity name=work sleep-time=2000 ! fakesink name=sink"
RECEIVED = of_element("element_buffers_in_total", "sink")


def listening_addresses(port):
    rows = (line.split() for table in pathlib.Path("/proc/net").glob("tcp*")
            for line in table.read_text().splitlines())
    return [row[1].split(":")[0] for row in rows
            if row[1].endswith(f":{port:04X}") and row[3] == "0A"]


class Endpoint(TestCase):
    def test_counts_are_exact_and_a_stall_shows(self):
        port = self.serve(
            "truthsrc frames=1000 ! truthfilter name=stuck hang-at=41 ! "
            "fakesink name=sink", "--stall-timeout=200")
        self.samples_once(port, RECEIVED, 40)
        found = self.samples_once(port, of_element("element_stalling", "stuck"), 1)
        self.assertEqual(found[RECEIVED], 40)
        self.assertEqual(found[of_element("element_in_bytes_total", "sink")], 40 * 64)
        self.assertEqual(found[of_element("sink_latency_seconds_count", "sink")], 40)
        self.assertEqual(found['gst_pipeline_stalled{pipeline="pipeline0"}'], 1)

    def test_drops(self):
        port = self.serve(
            "truthsrc live=1 period=2000 frames=100000 ! queue name=q leaky=downstream "
            "max-size-buffers=2 ! identity sleep-time=20000 ! fakesink")
        found = self.samples_once(port, of_element("element_dropped_total", "q"), 20)
        self.assertEqual(found[of_element("queue_limit_buffers", "q")], 2)

    def test_http(self):
        port = self.serve(ENDLESS, "--exclude=work")
        self.samples_once(port, RECEIVED, 1)
        loopback = int.from_bytes(socket.inet_aton("127.0.0.1"), sys.byteorder)
        self.assertEqual(listening_addresses(port), [f"{loopback:08X}"])
        self.assertEqual(get(port, "/other")[0], 404)
        self.assertEqual(get(port, method="POST")[0], 405)
        self.assertNotIn('"work"', get(port)[1])

    def test_a_silent_client_holds_nobody_up(self):
        port = self.serve(ENDLESS)
        so_far = self.samples_once(port, RECEIVED, 1)[RECEIVED]
        with socket.create_connection(("127.0.0.1", port)) as client:
            client.sendall(b"GET /metrics HTTP/1.1\r\n")
            self.samples_once(port, RECEIVED, so_far + 20)

    def test_a_taken_port_gets_one_line(self):
        with socket.create_server(("127.0.0.1", 0)) as holder:
            port = holder.getsockname()[1]
            result = self.call(
                COMMAND, "run", f"--metrics={port}", "--interval=5", "--no-summary",
                "--file=run.binarypb", "--",
                *launch(ENDLESS.replace("fakesrc", "fakesrc num-buffers=20")))
        self.assert_one_line(result.stderr, f"127.0.0.1:{port}", "in use")
        self.assertEqual(self.elements_in("run.binarypb")["sink"]["counter"], 20)


if __name__ == "__main__":
    unittest.main()
