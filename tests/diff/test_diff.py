# SPDX-License-Identifier: LGPL-2.1-or-later
"""gst-profile-1.0 diff on real runs. comparison.c has the close calls."""

import csv
import io
import unittest

from as_user import COMMAND, TestCase


class Diff(TestCase):
    def record_worker(self, file, sleep_us, name="work", after=""):
        self.record(
            file, f"fakesrc num-buffers=10 ! identity name={name} "
            f"sleep-time={sleep_us} ! {after} fakesink name=sink",
            f"--inference={name}")

    def diff(self, *arguments, status=0):
        return self.call(COMMAND, "diff", *arguments, status=status)

    def outcomes(self, *arguments, status=0):
        text = self.diff("--format=csv", *arguments, status=status).stdout
        return {(row["kind"], row["calculator"], row["figure"]): row["outcome"]
                for row in csv.DictReader(io.StringIO(text))}

    def test_a_planted_regression(self):
        self.record_worker("old", 1000)
        self.record_worker("new", 100000, after="identity name=extra !")

        text = self.diff("--fail-above=20", "old", "new", status=1).stdout
        self.assertRegex(text, r"^\d+ regressions above 20%:\n  work: time_mean went")
        self.assertIn("extra (added)", text)
        self.assertIn("extra (removed)", self.diff("new", "old").stdout)

        time = ("element", "work", "time_mean")
        found = self.outcomes("--fail-above", "20%", "old", "new", status=1)
        self.assertEqual(found[time], "regression")
        self.assertEqual(found["span", "work", "latency_mean"], "regression")
        self.assertEqual(found["element", "sink", "input_latency_mean"], "regression")
        self.assertEqual(found["element", "extra", "fps"], "")
        self.assertEqual(self.outcomes("old", "new")[time], "worse")
        self.assertEqual(self.outcomes("new", "old")[time], "better")
        self.assertEqual(self.outcomes("old", "old", "vs", "new")[time], "worse")
        self.diff("--fail-above=10000000", "old", "new")
        self.diff("--fail-above=0", "new", "new")

    def test_names_stay_text(self):
        self.record_worker("run", 0, name="=a,\033[2J")
        self.assertNotIn("\033", self.diff("run", "run").stdout)
        self.assertIn(
            "'=a,", [name[:4] for _, name, _ in self.outcomes("run", "run")])

    def test_a_gate_never_passes_on_bad_input(self):
        self.record_worker("run", 0)
        self.record("other", "fakesrc name=a num-buffers=5 ! fakesink name=b")
        (self.folder / "empty").touch()
        (self.folder / "text").write_text("no profile\n")
        for arguments, part in (
            ("run", "OLD NEW"),
            ("run run run", "OLD NEW"),
            ("run run vs", "OLD NEW"),
            ("run missing", "missing"),
            ("run vs run missing", "missing"),
            ("empty run", "empty"),
            ("run text", "text"),
            ("run other", "in common"),
            ("--from=1h run run", "time range"),
            ("--to=soon run run", "not a time"),
            ("--format=dot run run", "table or csv"),
            ("--fail-above=-5 run run", "percentage"),
            ("--fail-above=nan run run", "percentage"),
            ("--fail-above=1,5 run run", "percentage"),
        ):
            with self.subTest(arguments):
                result = self.diff(*arguments.split(), status=2)
                self.assert_one_line(result.stderr, part)


if __name__ == "__main__":
    unittest.main()
