# SPDX-License-Identifier: LGPL-2.1-or-later
"""The man page and the completion keep up with the command."""

import os
import pathlib
import re
import shlex
import subprocess
import tempfile
import unittest

COMMAND = pathlib.Path(os.environ["GST_PROFILE_COMMAND"])
TOP = pathlib.Path(__file__).parents[2]
PAGE = TOP / "docs" / "gst-profile-1.0.1"


def output_of(*command, **options):
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    ).stdout


def options_in(text):
    return set(re.findall(r"--(?:no-)?([a-z][a-z-]*)", text)) - {"help"}


class ManPage(unittest.TestCase):
    def test_it_is_well_formed(self):
        self.assertEqual(output_of("groff", "-man", "-ww", "-z", PAGE), "")

    def test_it_has_each_commands_options(self):
        source = PAGE.read_text().replace("\\-", "-")
        sections = dict(part.split("\n", 1) for part in source.split("\n.SH "))
        commands = re.findall(r"^  ([a-z]+) ", output_of(COMMAND, "--help"), re.M)
        self.assertIn("report", commands)
        for command in commands:
            self.assertEqual(
                options_in(sections[command.upper()]),
                options_in(output_of(COMMAND, command, "--help")))


class Completion(unittest.TestCase):
    def complete(self, arguments):
        line = f"{COMMAND} {arguments}"
        words = [str(COMMAND), *arguments.replace("=", " = ").split()]
        words += [""] if line.endswith(" ") else []
        script = f"""
            source /usr/share/bash-completion/bash_completion
            source {shlex.quote(str(TOP))}/plugin/command/completion.bash
            COMP_LINE={shlex.quote(line)} COMP_POINT=${{#COMP_LINE}}
            COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}
            _gst_profile "${{COMP_WORDS[0]}}" 2>/dev/null
            echo "${{COMPREPLY[*]}}"
        """
        with tempfile.TemporaryDirectory() as folder:
            pathlib.Path(folder, "first.binarypb").touch()
            return set(output_of("bash", "-c", script, cwd=folder).split())

    def test_words(self):
        for typed, offered in {
            "r": {"run", "report"},
            "run --file-": {"--file-max-size=", "--file-count="},
            "run --file=fi": {"first.binarypb"},
            "run --trace -- gst-launch-1": {"gst-launch-1.0"},
            "report --form": {"--format="},
            "report --format=j": {"json"},
            "report --format h": {"html"},
            "report --rows=span-": {"span-ends", "span-sources"},
            "report --cols=fps,latency_p9": {"fps,latency_p95", "fps,latency_p99"},
            "report --compact ": {"first.binarypb"},
            "report --from=": set(),
        }.items():
            with self.subTest(typed):
                self.assertEqual(self.complete(typed), offered)


if __name__ == "__main__":
    unittest.main()
