# SPDX-License-Identifier: LGPL-2.1-or-later
"""gst-profile-1.0 run, from outside."""

import os
import pathlib
import shutil
import signal
import sys
import unittest

from as_user import COMMAND, TestCase, launch, wait_for

SHORT = launch("fakesrc num-buffers=7 ! identity name=work ! fakesink name=sink")
ENDLESS = "fakesrc ! identity sleep-time=2000 ! fakesink name=sink"
NO_PLUGIN_PATH = {"GST_PLUGIN_PATH_1_0": None, "GST_PLUGIN_PATH": None}

# Names each signal that it gets, until SIGUSR2.
LISTENER = """
import signal
wanted = {signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM,
          signal.SIGUSR1, signal.SIGUSR2}
signal.pthread_sigmask(signal.SIG_BLOCK, wanted)
print("ready", flush=True)
while (got := signal.sigwait(wanted)) != signal.SIGUSR2:
    print(got.name, flush=True)
"""


class Status(TestCase):
    def test_it_is_the_programs(self):
        for status in (0, 1, 42):
            self.call(COMMAND, "run", "sh", "-c", f"exit {status}", status=status)
        self.assertEqual(os.listdir(self.temporary), [self.folder.name])

    def test_a_program_that_is_killed(self):
        self.call(COMMAND, "run", "sh", "-c", "kill $$", status=-signal.SIGTERM)

    def test_a_program_that_cannot_start(self):
        (self.folder / "data").touch()
        for program, status in (("no-such-program", 127), ("./data", 126)):
            result = self.call(COMMAND, "run", "--", program, status=status)
            self.assert_one_line(result.stderr, program)

    def test_bad_usage_runs_nothing(self):
        for arguments, part in (
            (["--intreval=5"], "did you mean --interval?"),
            (["--file"], "--file needs a value"),
            (["--span-start=a"], "profileelement only"),
        ):
            result = self.call(COMMAND, "run", *arguments, "--", "touch", "x", status=2)
            self.assert_one_line(result.stderr, part)
        self.assertEqual(list(self.folder.iterdir()), [])
        self.assert_one_line(self.call(COMMAND, "run", status=2).stderr, "no program")

    def test_input_output_and_arguments_are_the_programs(self):
        process = self.start(
            COMMAND, "run", "sh", "-c", 'cat; printf "<%s>" "$@"', "-", "--help", "a b")
        self.assertEqual(self.finish(process, text="in").stdout, "in<--help><a b>")


class Signals(TestCase):
    def listen(self):
        process = self.start(COMMAND, "run", "--", sys.executable, "-c", LISTENER)
        self.assertEqual(process.stdout.readline(), "ready\n")
        return process

    def assert_no_more(self, process):
        process.send_signal(signal.SIGUSR2)
        self.assertEqual(process.stdout.read(), "")
        self.finish(process)

    def test_each_is_passed_on(self):
        process = self.listen()
        for name in ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR1"):
            process.send_signal(signal.Signals[name])
            self.assertEqual(process.stdout.readline(), name + "\n")
        self.assert_no_more(process)

    def test_an_interrupt_to_the_group_arrives_once(self):
        process = self.listen()
        os.killpg(process.pid, signal.SIGINT)
        self.assertEqual(process.stdout.readline(), "SIGINT\n")
        self.assert_no_more(process)

    def test_the_program_does_not_outlive_the_command(self):
        process = self.listen()
        process.kill()
        self.finish(process, -signal.SIGKILL)

    def test_an_interrupt_still_gives_the_summary_and_the_file(self):
        file = self.folder / "run.binarypb"
        process = self.start(
            COMMAND, "run", "--interval=20", f"--file={file}", "--", *launch(ENDLESS))
        size = wait_for(lambda: file.exists() and file.stat().st_size)
        wait_for(lambda: file.stat().st_size > 4 * size)
        process.send_signal(signal.SIGINT)
        self.assertIn("identity0", self.finish(process).stderr)
        self.assertGreater(self.elements_in(file)["sink"]["counter"], 0)


class Silence(TestCase):
    def test_a_program_without_gstreamer(self):
        self.assert_one_line(
            self.call(COMMAND, "run", "true").stderr, "true started no pipeline, or")

    def test_a_program_that_makes_no_pipeline(self):
        result = self.call(COMMAND, "run", "gst-inspect-1.0", "--exists", "queue")
        self.assert_one_line(result.stderr, "started no pipeline\n")

    def test_none_after_a_pipeline_in_a_script(self):
        result = self.call(
            COMMAND, "run", "--no-summary", "sh", "-c", '"$@"; true', "-", *SHORT)
        self.assertEqual(result.stderr, "")

    def copy_command(self):
        """Away from the plugin, and from any that is installed."""
        (self.folder / "bin").mkdir()
        return shutil.copy(COMMAND, self.folder / "bin"), {
            **NO_PLUGIN_PATH,
            "GST_PLUGIN_SYSTEM_PATH_1_0": "",
            "GST_REGISTRY": str(self.folder / "registry.bin"),
        }

    def test_the_plugin_is_not_found(self):
        command, env = self.copy_command()
        result = self.call(command, "run", "echo", "ran", env=env)
        self.assertEqual(result.stdout, "ran\n")
        self.assert_one_line(result.stderr, "was not found", "GST_PLUGIN_PATH")

    def test_the_plugin_does_not_load(self):
        command, env = self.copy_command()
        (self.folder / "gst").mkdir()
        (self.folder / "gst" / "libgstgraphprofile.so").write_text("not a library")
        result = self.call(command, "run", "true", env=env)
        self.assert_one_line(result.stderr, "cannot load the plugin")

    def test_the_plugin_joins_the_users_path(self):
        plugins = pathlib.Path(COMMAND).resolve().parent.parent / "gst"
        result = self.call(
            COMMAND, "run", "printenv", "GST_PLUGIN_PATH",
            env={**NO_PLUGIN_PATH, "GST_PLUGIN_PATH": "/mine"})
        self.assertEqual(result.stdout, f"/mine:{plugins}\n")


class Settings(TestCase):
    def test_any_path(self):
        for name in ("my run (1).binarypb", "a;b,trace=1)", "café 'x' \"y\" \\n"):
            with self.subTest(name):
                result = self.call(
                    COMMAND, "run", "--no-summary", "--file", name,
                    f"--dot-dir={name}.d", "--", *SHORT)
                self.assertEqual(result.stderr, "")
                self.assertEqual(self.elements_in(name)["sink"]["counter"], 7)
                self.assertTrue((self.folder / f"{name}.d" / "pipeline0.dot").exists())

    def test_a_path_that_gstreamer_cuts_short(self):
        tracers = "graphprofile(file=my run (1).binarypb, summary = no)"
        self.call(*SHORT, env={"GST_TRACERS": tracers})
        self.assertIn("sink", self.elements_in("my run (1).binarypb"))

    def test_spans_are_listed_by_name(self):
        names = [f"net{number}" for number in range(12)]
        chain = " ! ".join(f"identity name={name}" for name in names)
        self.record("run", f"fakesrc num-buffers=3 ! {chain} ! fakesink",
                    "--inference=net*")
        table = self.call(COMMAND, "report", "--cols=busy_percent", "run").stdout
        self.assertEqual(table.split()[2::2], names)

    def test_a_filter_that_leaves_nothing_is_explained(self):
        result = self.call(COMMAND, "run", "--include=typo", "--",
                           *launch("fakesrc num-buffers=3 ! fakesink"))
        self.assertIn("include and exclude leave no element", result.stderr)

    def test_spellings_of_a_switch(self):
        for spelling in ("--summary=false", "--summary false", "summary=off"):
            result = self.call(COMMAND, "run", *spelling.split(), "--", *SHORT)
            self.assertEqual(result.stderr, "")
        self.call(COMMAND, "run", "--trace", "false", status=1)

    def test_a_bad_value_gets_one_line_and_the_rest_applies(self):
        result = self.call(
            COMMAND, "run", "--interval=soon", "--no-summary", "--file=f", "--", *SHORT)
        self.assert_one_line(result.stderr, 'interval="soon"')
        self.assertIn("sink", self.elements_in("f"))

    def test_other_tracers_and_earlier_settings_stay(self):
        result = self.call(COMMAND, "run", "--file=flag", "--", *SHORT, env={
            "GST_TRACERS": "graphprofile(file=variable,exclude=work);"
                           "latency(flags=element)",
            "GST_DEBUG": "GST_TRACER:7"})
        self.assertIn("element-latency, ", result.stderr)
        self.assertEqual(os.listdir(self.folder), ["flag"])
        self.assertEqual(self.elements_in("flag").keys(), {"fakesrc0", "sink"})


if __name__ == "__main__":
    unittest.main()
