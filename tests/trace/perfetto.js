// SPDX-License-Identifier: LGPL-2.1-or-later
//
// Usage: node perfetto.js FOLDER
//
// Runs the trace processor of Perfetto's web UI, whose files are in FOLDER, as
// its web worker would. Standard input holds requests, and the replies go to
// standard output.
const fs = require('fs');
const path = require('path');
const vm = require('vm');

const read = (name) => fs.readFileSync(path.join(process.argv[2], name));

// With no fetch(), the bundle reads its WebAssembly through XMLHttpRequest.
class FileRequest {
  open(method, name) {
    this.response = new Uint8Array(read(path.basename(name))).buffer;
  }
  send() {}
}

const worker = {
  console: new console.Console(process.stderr),
  location: {href: ''},
  importScripts() {},
  XMLHttpRequest: FileRequest,
  ArrayBuffer, Uint8Array, TextDecoder, performance, setTimeout, crypto,
};
worker.self = worker;
vm.runInNewContext(read('engine_bundle.js').toString(), worker);

const port = {postMessage: (reply) => process.stdout.write(reply)};
worker.onmessage({data: port});
// Compiling has ended when nothing else is left to do.
process.once('beforeExit',
    () => port.onmessage({data: new Uint8Array(fs.readFileSync(0))}));
