# SPDX-License-Identifier: LGPL-2.1-or-later
"""The CPU that the profiler adds to a pad crossing, beside an empty tracer's.

Usage: overhead.py WORKLOAD [--rounds N] [--no-peers] [CASE_GLOB...]

Each figure is the least of several runs, and the runs of a case take turns, so
that a noisy moment falls on no tracer in particular. All runs are on one core.
"""

import argparse
import fnmatch
import os
import statistics
import subprocess
import tempfile
from dataclasses import dataclass

CROSSINGS = 1_500_000
# For each pipeline, so that its start and its summary do not weigh.
LEAST_BUFFERS = 10_000
# The other tracers are this much slower, and get that many fewer buffers.
PEER_SHARE = 20
TIMED = 'sizetype=fixed sizemax=64 datarate=64000 format=time'
RAW = 'video/x-raw,format=I420,width={},height={},framerate=30/1'
RTP = ('videotestsrc num-buffers={n} pattern=black ! '
       'video/x-raw,format=RGB,width=64,height=48 ! rtpvrawpay '
       'chunks-per-frame=1 ! queue ! rtpvrawdepay ! fakesink')
PEERS = {
    'gst-shark': 'proctime;interlatency;framerate;queuelevel',
    'stats': 'stats',
    'latency': 'latency(flags=pipeline+element)',
}


@dataclass
class Case:
    name: str
    # With {n} for the number of buffers, each of which crosses so many links.
    description: str
    links: int
    # With {file} for a temporary file.
    settings: str = ''
    copies: int = 1
    with_peers: bool = False
    # The profiler is this element in the pipeline, in place of {probe}.
    element: bool = False
    # What a buffer costs without any tracer, in crossings.
    weight: int = 1


def chain(length, source=''):
    return (f'fakesrc num-buffers={{n}} {source} ! ' + 'identity ! ' * length +
            'fakesink')


def nested(depth):
    text = 'identity name=first ! identity name=last'
    for _ in range(depth):
        text = f'( {text} )'
    return f'{text} fakesrc num-buffers={{n}} ! first. last. ! fakesink'


def queued(depth):
    return (f'fakesrc num-buffers={{n}} {TIMED} ! queue max-size-time=0 '
            f'max-size-bytes=0 max-size-buffers={depth + 200} '
            f'min-threshold-buffers={depth} ! fakesink')


MIXER = 'compositor name=m background=black ! fakesink ' + 16 * (
    'videotestsrc num-buffers={n} pattern=black ! ' + RAW.format(16, 16) +
    ' ! m. ')
CASES = [
    Case('chain of 2', chain(2), 3, with_peers=True),
    Case('chain of 20', chain(20), 21, with_peers=True),
    Case('chain of 200', chain(200), 201, with_peers=True),
    Case('chain of 20, timestamps', chain(20, TIMED), 21),
    Case('bins 5 deep', nested(5), 13),
    Case('new buffers', 'audiotestsrc num-buffers={n} samplesperbuffer=1 ! ' +
         5 * 'audio/x-raw,format=S16LE ! audioconvert dithering=none ! '
         'audio/x-raw,format=S32LE ! audioconvert dithering=none ! ' +
         'fakesink', 21, weight=3),
    Case('queue', queued(0), 2, weight=4),
    Case('queue 10,000 deep', queued(10000), 2, weight=4),
    Case('tee to 16', 'fakesrc num-buffers={n} ! tee name=t ' +
         16 * 't. ! fakesink async=false ', 17),
    Case('RTP lists', RTP, 5, weight=12),
    Case('mixer of 16', MIXER, 33, weight=12),
    Case('span', chain(20), 21, 'span=s:identity2>identity17'),
    Case('profileelement', 'fakesrc num-buffers={n} ! {probe} ! ' +
         19 * 'identity ! ' + 'fakesink', 21, element=True),
    Case('64 pipelines', chain(20), 21, copies=64),
    Case('trace=true', chain(20), 21, 'trace=true,file={file}'),
]
REAL_CASES = {
    '720p transcode':
        'videotestsrc num-buffers=90 pattern=ball ! ' + RAW.format(1280, 720) +
        ' ! x264enc speed-preset=ultrafast threads=1 ! h264parse ! avdec_h264 '
        'max-threads=1 ! queue ! videoconvert ! x264enc threads=1 '
        'speed-preset=veryfast ! mp4mux ! fakesink',
    '16 live streams': 16 * (
        'videotestsrc is-live=true num-buffers=90 pattern=ball ! ' +
        RAW.format(640, 360) + ' ! queue ! x264enc speed-preset=ultrafast '
        'tune=zerolatency threads=1 ! fakesink sync=true '),
}


def run(workload, description, tracers='', options=(), logging=False):
    env = dict(os.environ, GST_TRACERS=tracers, GST_SHARK_CTF_DISABLE='1')
    if logging:
        env.update(GST_DEBUG='GST_TRACER:7', GST_DEBUG_FILE=os.devnull)
    return int(subprocess.run(
        [workload, *options, description], env=env, check=True,
        stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout)


def least(rounds, runs):
    results = [{name: go() for name, go in runs.items()}
               for _ in range(rounds)]
    return {name: min(result[name] for result in results) for name in runs}


def measure(workload, case, rounds, peers):
    """Returns the nanoseconds that each tracer adds to a crossing."""
    def per_crossing(share=1, probe='identity', options=(), **how):
        count = max(CROSSINGS // (case.links * case.weight * case.copies),
                    LEAST_BUFFERS) // share
        description = case.description.format(n=count, probe=probe)
        return lambda: run(
            workload, description, **how,
            options=(f'--copies={case.copies}', *options)
        ) / (count * case.links * case.copies)

    file = tempfile.NamedTemporaryFile()
    settings = case.settings.format(file=file.name)
    runs = {
        'none': per_crossing(),
        'floor': per_crossing(options=['--empty-tracer']),
        'ours': per_crossing(probe='profileelement') if case.element else
        per_crossing(tracers=f'graphprofile({settings})'),
    }
    for name in peers if case.with_peers else ():
        runs[name] = per_crossing(PEER_SHARE, tracers=PEERS[name],
                                  logging=True)
    with file:
        costs = least(rounds, runs)
    return {name: cost - costs['none'] for name, cost in costs.items()}


def added_percent(workload, description, rounds):
    """Returns the quartiles, since the noise is as large as the cost."""
    return statistics.quantiles(
        100 * (run(workload, description, 'graphprofile') /
               run(workload, description) - 1) for _ in range(rounds))


def find_peers():
    shark = subprocess.run(['gst-inspect-1.0', 'sharktracers'],
                           capture_output=True).returncode == 0
    return [name for name in PEERS if shark or name != 'gst-shark']


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument('workload')
    parser.add_argument('--rounds', type=int, default=7)
    parser.add_argument('--no-peers', action='store_true')
    parser.add_argument('cases', nargs='*', default=['*'])
    args = parser.parse_intermixed_args()
    peers = [] if args.no_peers else find_peers()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    def wanted(name):
        return any(fnmatch.fnmatch(name, glob) for glob in args.cases)

    print(f'{"ns added to a crossing":26}{"floor":>7}{"ours":>7}{"ratio":>7}',
          *(f'{name:>10}' for name in peers))
    for case in filter(lambda case: wanted(case.name), CASES):
        added = measure(args.workload, case, args.rounds, peers)
        print(f'{case.name:26}{added["floor"]:7.0f}{added["ours"]:7.0f}'
              f'{added["ours"] / added["floor"]:7.2f}',
              *(f'{added[name]:10.0f}' for name in peers if name in added),
              flush=True)

    for name in filter(wanted, REAL_CASES):
        low, middle, high = added_percent(args.workload, REAL_CASES[name],
                                          3 * args.rounds)
        print(f'{name}: {middle:+.1f}% of CPU, quartiles {low:+.1f} and '
              f'{high:+.1f}', flush=True)


if __name__ == '__main__':
    main()
