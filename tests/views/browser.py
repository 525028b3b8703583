# SPDX-License-Identifier: LGPL-2.1-or-later
"""Headless Chromium, driven through its DevTools pipe."""

import fcntl
import json
import os
import subprocess
import tempfile

# The pages are files. The browser is kept from the network altogether.
OPTIONS = ['--headless', '--no-sandbox', '--disable-gpu', '--no-first-run',
           '--disable-dev-shm-usage', '--disable-background-networking',
           '--disable-component-update', '--no-proxy-server',
           '--host-resolver-rules=MAP * ~NOTFOUND', '--remote-debugging-pipe']


class Browser:
    def __init__(self):
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        commands, self.commands = os.pipe()
        self.replies, replies = os.pipe()

        def move_pipes():
            spare = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5)
                     for end in (commands, replies)]
            os.dup2(spare[0], 3)
            os.dup2(spare[1], 4)

        self.process = subprocess.Popen(
            ['chromium', *OPTIONS, f'--user-data-dir={self.folder.name}'],
            preexec_fn=move_pipes, close_fds=False,
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(commands)
        os.close(replies)
        self.unread = b''
        self.last_id = 0
        self.events = []
        self.session = {}

        target = self.call('Target.createTarget', url='about:blank')
        self.session = self.call('Target.attachToTarget', flatten=True,
                                 **target)
        for domain in 'Page', 'Runtime', 'Log', 'Network':
            self.call(f'{domain}.enable')
        self.resize(1400, 900)

    def close(self):
        os.close(self.commands)
        self.process.wait(60)
        os.close(self.replies)
        self.folder.cleanup()

    def receive(self):
        while b'\0' not in self.unread:
            chunk = os.read(self.replies, 1 << 20)
            if not chunk:
                raise EOFError('Chromium has gone')
            self.unread += chunk
        text, self.unread = self.unread.split(b'\0', 1)
        message = json.loads(text)
        if 'method' in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.last_id += 1
        request = dict(id=self.last_id, method=method, params=params,
                       **self.session)
        os.write(self.commands, json.dumps(request).encode() + b'\0')
        while (reply := self.receive()).get('id') != self.last_id:
            pass
        if 'error' in reply:
            raise RuntimeError(reply['error'])
        return reply['result']

    def seen(self, method):
        return [event['params'] for event in self.events
                if event['method'] == method]

    def resize(self, width, height):
        self.call('Emulation.setDeviceMetricsOverride', width=width,
                  height=height, deviceScaleFactor=1, mobile=False)

    def open(self, path):
        self.evaluate('0')
        self.events = []
        self.call('Page.navigate', url=path.as_uri())
        while not self.seen('Page.loadEventFired'):
            self.receive()

    def evaluate(self, expression):
        reply = self.call('Runtime.evaluate', expression=expression,
                          returnByValue=True)
        if 'exceptionDetails' in reply:
            raise RuntimeError(reply['exceptionDetails'])
        return reply['result'].get('value')

    def each(self, selector, expression='node.textContent'):
        """The value of the expression for each node that is shown."""
        return self.evaluate(
            f'[...document.querySelectorAll({json.dumps(selector)})]'
            '.filter((node) => !node.closest("[hidden]"))'
            f'.map((node) => {expression})')

    def point_at(self, selector):
        x, y = self.evaluate(
            f'{{ const node = document.querySelector({json.dumps(selector)});'
            'node.scrollIntoView({block: "center", inline: "center"});'
            'const box = node.getBoundingClientRect();'
            '[box.x + box.width / 2, box.y + box.height / 2] }')
        self.call('Input.dispatchMouseEvent', type='mouseMoved', x=x, y=y)
        return x, y

    def click(self, selector):
        x, y = self.point_at(selector)
        for kind in 'mousePressed', 'mouseReleased':
            self.call('Input.dispatchMouseEvent', type=kind, x=x, y=y,
                      button='left', clickCount=1)

    def complaints(self):
        """Exceptions, and what the console says of the page's policy."""
        self.evaluate('0')
        return (self.seen('Runtime.exceptionThrown') +
                [event for event in self.seen('Log.entryAdded')
                 if event['entry']['level'] == 'error'])

    def requests(self):
        return [event['request']['url']
                for event in self.seen('Network.requestWillBeSent')]
