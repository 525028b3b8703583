#!/usr/bin/python3
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Runs a pipeline and prints each profile that arrives on its bus.

    ./watch-bus.py videotestsrc num-buffers=90 ! profileelement ! fakesink

With GST_TRACERS=graphprofile, the pipeline needs no profileelement. Reading
the arrays needs gst-python (in Debian, python3-gst-1.0).
"""

import sys

import gi

gi.require_version("Gst", "1.0")
from gi.repository import GLib, Gst  # noqa: E402

DEFAULT_PIPELINE = (
    "videotestsrc is-live=true num-buffers=90 ! queue ! videoconvert ! "
    "profileelement summary=false ! fakesink"
)
# Times are in microseconds.
FIGURES = ("fps", "time_mean", "latency_mean", "queue_mean")


def print_rows(profile: Gst.Structure, array: str, name_field: str) -> None:
    for row in profile.get_value(array):
        # A figure that is not known has no field.
        known = [f"{f}={row.get_value(f):.1f}" for f in FIGURES if row.has_field(f)]
        print(f"  {row.get_name()} {row.get_value(name_field)}:", *known)


def print_profile(profile: Gst.Structure) -> None:
    verdict = profile.get_value("verdict")
    final = " (final)" if profile.get_value("final") else ""
    print(
        f"{profile.get_value('pipeline')}, profile {profile.get_value('sequence')}"
        f"{final}: {verdict.get_value('text')}"
    )
    print_rows(profile, "elements", "calculator")
    print_rows(profile, "spans", "name")


def watch(pipeline: Gst.Element) -> str | None:
    """Plays the pipeline to its end, and returns its error if it had one."""
    loop = GLib.MainLoop()
    error = None

    def on_message(bus: Gst.Bus, message: Gst.Message) -> None:
        nonlocal error
        if message.has_name("GraphProfile"):
            print_profile(message.get_structure())
        elif message.type == Gst.MessageType.ERROR:
            error = message.parse_error()[0].message
            loop.quit()
        elif message.type == Gst.MessageType.EOS:
            loop.quit()

    bus = pipeline.get_bus()
    bus.add_signal_watch()
    bus.connect("message", on_message)
    pipeline.set_state(Gst.State.PLAYING)
    try:
        loop.run()
    finally:
        pipeline.set_state(Gst.State.NULL)
    return error


def main() -> str | None:
    Gst.init(None)
    try:
        description = " ".join(sys.argv[1:]) or DEFAULT_PIPELINE
        return watch(
            Gst.parse_launch_full(description, None, Gst.ParseFlags.FATAL_ERRORS)
        )
    except GLib.Error as error:
        return error.message


if __name__ == "__main__":
    sys.exit(main())
