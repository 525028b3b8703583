# SPDX-License-Identifier: LGPL-2.1-or-later
"""Profiled processes that serve metrics on loopback."""

import http.client
import re
import socket

import as_user


def get(port, path="/metrics", method="GET"):
    """Returns the status and the text; the status is None if nobody listens."""
    connection = http.client.HTTPConnection(
        "127.0.0.1", port, timeout=as_user.PATIENCE_S)
    try:
        connection.request(method, path)
        response = connection.getresponse()
        return response.status, response.read().decode()
    except ConnectionError:
        return None, ""
    finally:
        connection.close()


def samples(port):
    lines = re.findall(r"^(gst_.*) (\S+)$", get(port)[1], re.M)
    return {series: float(value) for series, value in lines}


def of_element(family, name):
    return f'gst_{family}{{pipeline="pipeline0",element="{name}"}}'


class TestCase(as_user.TestCase):
    def reserve_port(self):
        """The socket keeps others off the port, but lets a server listen there."""
        holder = socket.socket()
        self.addCleanup(holder.close)
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        return holder.getsockname()[1]

    def serve(self, pipeline, *settings):
        port = self.reserve_port()
        self.start(
            as_user.COMMAND, "run", f"--metrics={port}", "--interval=50", *settings,
            "--", *as_user.launch(pipeline))
        return port

    def samples_once(self, port, series, at_least):
        def reached():
            found = samples(port)
            return found if found.get(series, -1) >= at_least else None

        return as_user.wait_for(reached)
