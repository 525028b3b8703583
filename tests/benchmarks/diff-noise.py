# SPDX-License-Identifier: LGPL-2.1-or-later
"""Usage: diff-noise.py [RUNS [FOLDER]]

How often "diff --fail-above=10" fails between runs of the same pipeline, and
how often when a regression is planted. Every ordered pair of runs counts. Runs
already in FOLDER are used again.
"""

import itertools
import pathlib
import subprocess
import sys
import tempfile

from as_user import COMMAND, launch

SMALL = "video/x-raw,format=I420,width=320,height=240,framerate=30/1"
LIVE = f"videotestsrc is-live=true num-buffers=45 ! {SMALL}"

# A name, the pipeline, and what fills it in as it was and with the regression.
CASES = [
    ("sleep", "fakesrc num-buffers=50 ! queue ! identity sleep-time={} ! fakesink",
     5000, 7500),
    ("compute", "truthsrc frames=100 ! truthfilter compute={} ! queue ! "
     "truthfilter compute=1000 ! fakesink", 2000, 3000),
    ("encoder", f"videotestsrc num-buffers=150 pattern=ball ! {SMALL} ! queue ! "
     "x264enc speed-preset={} ! avdec_h264 ! videoconvert ! fakesink",
     "superfast", "slow"),
    ("scaler", f"videotestsrc num-buffers=150 ! {SMALL} ! videoscale ! "
     "video/x-raw,width={},height=720 ! videoconvert ! video/x-raw,format=RGB ! "
     "fakesink", 640, 1280),
    ("live", f"{LIVE} ! queue min-threshold-buffers={{}} ! videoconvert ! "
     "jpegenc ! fakesink sync=true", 0, 3),
    ("mixer", f"compositor name=mix ! fakesink {LIVE} ! queue ! mix. {LIVE} ! "
     "identity sleep-time={} ! queue ! mix.", 2000, 4000),
]


def record(file, pipeline):
    if not file.exists():
        subprocess.run(
            [COMMAND, "run", f"--file={file}", "--no-summary", "--", *launch(pipeline)],
            check=True, stdout=subprocess.DEVNULL)
    return file


def failures(pairs):
    statuses = [
        subprocess.run([COMMAND, "diff", "--fail-above=10", old, new],
                       stdout=subprocess.DEVNULL).returncode
        for old, new in pairs]
    assert set(statuses) <= {0, 1}
    return f"{sum(statuses)} of {len(statuses)}"


def main(runs, folder):
    print(f"{'case':10} {'false alarms':>14} {'caught':>14}")
    for name, pipeline, usual, planted in CASES:
        old, new = [], []
        for run in range(runs):
            old.append(record(folder / f"{name}-old{run}", pipeline.format(usual)))
            new.append(record(folder / f"{name}-new{run}", pipeline.format(planted)))
        alike = [*itertools.permutations(old, 2), *itertools.permutations(new, 2)]
        print(f"{name:10} {failures(alike):>14} "
              f"{failures(itertools.product(old, new)):>14}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 5,
             pathlib.Path(sys.argv[2] if sys.argv[2:] else scratch))
