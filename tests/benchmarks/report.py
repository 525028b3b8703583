# SPDX-License-Identifier: LGPL-2.1-or-later
"""Times gst-profile-1.0 report in each format, beside md5sum on the same file.

Usage: report.py [SECONDS...], the lengths of the runs. Each has ten elements
and a profile a second. The trace format has a benchmark of its own.
"""

import os
import subprocess
import sys
import tempfile

COMMAND = os.environ['GST_PROFILE_COMMAND']
SAMPLE = os.environ['GST_PROFILE_SAMPLE']
FORMATS = ('table', 'csv', 'json', 'dot', 'html')
LENGTHS = (10, 8640, 86400)


def measure(command, repeats):
    """The least CPU seconds, children included, and a bound on the MiB.

    A child's peak starts at the size of the process that made it.
    """
    times, sizes = [], []
    for _ in range(repeats):
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            sys.exit(f'{command} failed')
        times.append(usage.ru_utime + usage.ru_stime)
        sizes.append(usage.ru_maxrss / 1024)
    return min(times), max(sizes)


def run(seconds):
    with tempfile.NamedTemporaryFile(suffix='.binarypb') as file:
        subprocess.run([SAMPLE, '--filters=6', f'--count={seconds}'],
                       stdout=file, check=True)
        repeats = 5 if seconds < 1000 else 1
        floor, _ = measure(['md5sum', file.name], repeats)
        print(f'{seconds} profiles, {os.path.getsize(file.name) / 1e6:.2f} MB')
        for name in FORMATS:
            cpu, size = measure(
                [COMMAND, 'report', '--format', name, file.name], repeats)
            print(f'  {name:6}{cpu * 1e3:9.1f} ms CPU'
                  f'{cpu / seconds * 1e6:8.1f} us a profile'
                  f'{cpu / max(floor, 1e-4):7.1f}x md5sum'
                  f'  at most {size:.0f} MiB')


if __name__ == '__main__':
    for length in sys.argv[1:] or LENGTHS:
        run(int(length))
