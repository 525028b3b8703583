# SPDX-License-Identifier: LGPL-2.1-or-later
"""The meter, through GObject introspection."""

import unittest

import gi

gi.require_version("Gst", "1.0")
gi.require_version("GstGraphProfile", "1.0")
from gi.repository import GLib, Gst, GstGraphProfile  # noqa: E402

IN_ORDER = GstGraphProfile.METER_IN_ORDER


class Meter(unittest.TestCase):
    def test_mean_of_two_channels(self):
        meter = GstGraphProfile.Meter.new(["boxes", "scores"], 4)
        meter.add_start(IN_ORDER, 1000, 0)
        meter.add_end("scores", IN_ORDER, 4000)
        self.assertEqual(meter.get_mean(False), Gst.CLOCK_TIME_NONE)
        meter.add_end("boxes", IN_ORDER, 3000)
        self.assertEqual(meter.get_mean(True), 3000)

    def test_a_mistake_raises(self):
        meter = GstGraphProfile.Meter.new(None, 1)
        meter.add_start(7, 1000, 0)
        with self.assertRaises(GLib.Error) as caught:
            meter.add_end(None, 7, 999)
        self.assertEqual(caught.exception.code, GstGraphProfile.Error.TOO_EARLY)


if __name__ == "__main__":
    unittest.main()
