# SPDX-License-Identifier: LGPL-2.1-or-later
"""Writes logs as MediaPipe does, by field number and without our schema."""

import collections
import dataclasses
import random

OPEN, PROCESS, CLOSE, NOT_READY, PACKET_QUEUED = 1, 2, 3, 4, 15
BASE_TIME = 1_700_000_000_000_000


def varint(value):
    value &= (1 << 64) - 1
    out = bytearray()
    while value >= 0x80:
        out.append(value & 0x7f | 0x80)
        value >>= 7
    out.append(value)
    return bytes(out)


def field(number, value):
    """None is left out, and a list is a repeated field."""
    if value is None:
        return b''
    if isinstance(value, list):
        return b''.join(field(number, each) for each in value)
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    data = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(data)) + data


def parse(data):
    """The values of each field, for a message of numbers and bytes."""
    fields = collections.defaultdict(list)
    at = 0

    def read_varint():
        nonlocal at
        value = shift = 0
        while True:
            byte = data[at]
            at += 1
            value |= (byte & 0x7f) << shift
            shift += 7
            if byte < 0x80:
                return value

    while at < len(data):
        tag, value = read_varint(), read_varint()
        assert tag & 7 in (0, 2)
        if tag & 7 == 2:
            at += value
            value = data[at - value:at]
        fields[tag >> 3].append(value)
    assert at == len(data)
    return fields


@dataclasses.dataclass
class Call:
    node: int
    timestamp: int
    start: int = None
    finish: int = None
    # Packets, as (stream, timestamp).
    inputs: tuple = ()
    outputs: tuple = ()
    thread: int = 0
    event: int = PROCESS
    event_data: int = None

    def packets(self, packets):
        return [field(3, timestamp) + field(4, stream) +
                field(6, self.event_data) for stream, timestamp in packets]

    def encode(self):
        return (field(1, self.node) + field(2, self.timestamp) +
                field(3, self.event) + field(4, self.start) +
                field(5, self.finish) + field(6, self.packets(self.inputs)) +
                field(7, self.packets(self.outputs)) + field(8, self.thread))


def trace(calls, names=(), streams=()):
    """One write of a profile."""
    return field(1, field(1, BASE_TIME) + field(2, 0) + field(3, list(names)) +
                 field(4, ['', *streams]) +
                 field(5, [call.encode() for call in calls]))


def config(nodes):
    """Each node is (name, calculator, inputs, outputs)."""
    return field(3, field(1, [
        field(1, name) + field(2, calculator) + field(3, inputs) +
        field(4, outputs) for name, calculator, inputs, outputs in nodes]))


def chain(nodes, frames, first=0):
    """Frames 10 ms apart through nodes that take 100 us and share 4 threads."""
    for frame in range(first, first + frames):
        for node in range(nodes):
            start = frame * 10_000 + node * 110
            stamp = frame * 33_333
            yield Call(node, stamp, start, start + 100,
                       [(node, stamp)] if node else [], [(node + 1, stamp)],
                       node % 4)


def chain_log(nodes, frames):
    return trace(chain(nodes, frames),
                 [f'Node{node}' for node in range(nodes)],
                 [f'stream{node}' for node in range(nodes)])


def random_log(seed):
    """Names and calls with all that real logs have: loops, halves of calls,
    repeated timestamps, nodes that share a name or have none."""
    chance = random.Random(seed)
    names = [f'Node{chance.randrange(9)}' for _ in range(chance.randint(1, 7))]

    def packets():
        return [(chance.randint(1, 6), chance.randrange(12))
                for _ in range(chance.randrange(3))]

    def call():
        start = chance.randrange(100_000)
        finish = start + chance.randrange(5000)
        times = chance.choice([(start, finish)] * 4 +
                              [(start, None), (None, finish), (None, None)])
        return Call(chance.randint(-1, len(names)), chance.randrange(12),
                    *times, packets(), packets(), chance.randrange(3),
                    chance.choice([PROCESS] * 8 + [OPEN, NOT_READY]))

    return names, [call() for _ in range(chance.randint(20, 200))]


def camera_log():
    """A source, a filter on another thread and a sink, over two writes."""
    names = ['Camera', 'Detect', 'Show']
    streams = ['frames', 'boxes']
    calls = [Call(1, -1, 0, 50, event=OPEN)]
    for frame in range(4):
        at = 1000 + frame * 1000
        taken, made = [(1, frame)], [(2, frame)]
        calls += [
            Call(0, frame, None, at, outputs=taken),
            Call(1, frame, at, None, taken, event=PACKET_QUEUED, event_data=1),
            Call(1, frame, at + 100, None, taken, thread=1),
            Call(1, frame, None, at + 400, outputs=made, thread=1),
            Call(2, frame, at + 500, None, made, thread=1)]
    nodes = [(None, 'Camera', [], ['IMAGE:frames']),
             ('Detect', 'Detector', ['IMAGE:0:frames'], ['boxes']),
             ('Show', 'Display', ['boxes'], [])]
    return (trace(calls[:9], names, streams) + config(nodes) +
            trace(calls[9:], (), streams))
