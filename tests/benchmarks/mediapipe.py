# SPDX-License-Identifier: LGPL-2.1-or-later
"""Times the report on MediaPipe logs of a chain of 12 nodes, beside md5sum.

Usage: mediapipe.py [EVENTS...]. On 600,000 events MediaPipe's print_profile
takes 28 times as long as md5sum.
"""

import os
import sys
import tempfile

import logs
from report import COMMAND, measure

NODES = 12
FRAMES_A_WRITE = 1000
FORMATS = ('table', 'json', 'dot', 'trace')


def run(events):
    with tempfile.NamedTemporaryFile(suffix='.binarypb') as file:
        file.write(logs.chain_log(NODES, FRAMES_A_WRITE))
        for first in range(FRAMES_A_WRITE, events // NODES, FRAMES_A_WRITE):
            file.write(logs.trace(logs.chain(NODES, FRAMES_A_WRITE, first)))
        file.flush()

        floor, _ = measure(['md5sum', file.name], 3)
        print(f'{events} events, {os.path.getsize(file.name) / 1e6:.1f} MB')
        for name in FORMATS:
            cpu, size = measure(
                [COMMAND, 'report', '--format', name, file.name], 3)
            print(f'  {name:6}{cpu * 1e3:9.1f} ms CPU'
                  f'{cpu / events * 1e9:7.0f} ns an event'
                  f'{cpu / max(floor, 1e-4):7.1f}x md5sum{size:7.1f} MiB')


if __name__ == '__main__':
    for count in sys.argv[1:] or (600_000, 6_000_000):
        run(int(count))
