# SPDX-License-Identifier: LGPL-2.1-or-later
"""Asks Perfetto's own trace processor about a trace."""

import json
import os
import pathlib
import subprocess

from logs import field, parse

APPEND, FINALIZE, QUERY = 1, 2, 3


def query(trace, *statements):
    """Loads the JSON text of a trace, and returns each statement's rows."""
    requests = [field(2, APPEND) + field(101, trace), field(2, FINALIZE)]
    requests += [field(2, QUERY) + field(103, field(1, statement))
                 for statement in statements]
    replies = subprocess.run(
        ['node', pathlib.Path(__file__).with_suffix('.js'),
         os.environ['PERFETTO_UI']],
        input=field(1, [field(1, index) + request
                        for index, request in enumerate(requests)]),
        stdout=subprocess.PIPE, check=True, timeout=100).stdout
    results = [parse(result) for reply in parse(replies)[1]
               for result in parse(reply)[203]]
    return [read_rows(result) for result in results]


def read_rows(result):
    """Each cell is JSON text, so that there is only one kind to decode."""
    if any(result[2]):
        raise RuntimeError(result[2])
    return [json.loads(cell) for batch in result[3]
            for cells in parse(batch)[5] for cell in cells.split(b'\0')[:-1]]
