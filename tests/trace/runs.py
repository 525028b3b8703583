# SPDX-License-Identifier: LGPL-2.1-or-later
"""Records pipelines with trace=true, and takes their files apart."""

import os
import subprocess

from command import ReportTest
from logs import PROCESS, field, parse

PIPELINES = {
    'chain': 'fakesrc num-buffers=300 ! identity name=a sleep-time=100'
             ' ! identity name=b ! fakesink',
    'queue': 'fakesrc name=src num-buffers=50 ! identity name=a ! queue name=q'
             ' max-size-buffers=4 ! identity name=b sleep-time=1000'
             ' ! fakesink name=sink',
    'bins': 'fakesrc num-buffers=50 ! bin.( identity ! bin.( queue ) )'
            ' ! fakesink',
    'tee': 'fakesrc num-buffers=50 ! tee name=t'
           ' t. ! queue ! fakesink t. ! queue ! fakesink',
    'mixer': 'compositor name=m ! fakesink' +
             ' videotestsrc num-buffers=20 ! video/x-raw,width=64,height=48'
             ' ! m.' * 2,
    'codec': 'videotestsrc num-buffers=30 ! video/x-raw,width=64,height=48'
             ' ! x264enc bframes=2 rc-lookahead=4 threads=1 ! h264parse'
             ' ! avdec_h264 ! fakesink',
    'lists': 'videotestsrc num-buffers=5 ! video/x-raw,width=160,height=120'
             ' ! rtpvrawpay ! queue ! fakesink',
    'pull': 'filesrc location={folder}/sound.wav ! wavparse ! fakesink',
    'device': 'truthsrc num-buffers=20 ! truthdevice name=npu delay=3000'
              ' ! fakesink',
}


class TraceTest(ReportTest):
    def launch(self, pipeline, tracers=''):
        return subprocess.run(
            ['gst-launch-1.0', '-q', *pipeline.split()], check=True,
            env=dict(os.environ, GST_TRACERS=tracers), timeout=100,
            stderr=subprocess.PIPE, encoding='utf-8').stderr

    def record(self, pipeline, settings='interval=20'):
        if 'sound.wav' in pipeline:
            self.launch('audiotestsrc num-buffers=40 ! wavenc'
                        f' ! filesink location={self.folder}/sound.wav')
        path = self.save(b'')
        self.stderr = self.launch(
            pipeline.format(folder=self.folder),
            f'graphprofile(trace=true,file={path},{settings})')
        return path

    def as_mediapipe_reads(self, path):
        """Its reporter looks at nothing but the traces."""
        return self.save(field(1, parse(path.read_bytes())[1]))


def traces_of(path):
    return [parse(trace) for trace in parse(path.read_bytes())[1]]


def process_records(path):
    records = (parse(record) for trace in traces_of(path)
               for record in trace[5])
    return [record for record in records if record[3] == [PROCESS]]


def packets(record, number):
    """The (stream, timestamp) of each input or output."""
    return [(packet[4][0], packet[3][0])
            for packet in map(parse, record[number])]
