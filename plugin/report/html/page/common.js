/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The scripts are joined in one, this first. Names reach the page only as text
 * nodes and attribute values, never as markup. */

'use strict';

const find = (selector, root = document) => root.querySelector(selector);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes,
    children);

const greatest = (numbers) => numbers.reduce((a, b) => (b > a ? b : a), 0);

/* The inverse of set_floats() in data.c. */
function floats(base64) {
  const bytes = Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
  const view = new DataView(bytes.buffer);

  return Array.from({ length: bytes.length / 4 },
    (_, i) => view.getFloat32(4 * i, true));
}

function triples(base64) {
  const numbers = floats(base64);

  return Array.from({ length: numbers.length / 3 },
    (_, i) => numbers.slice(3 * i, 3 * i + 3));
}

/* For the charts. The figures in tables come spelt already. */
function spell(number, unit) {
  const multiples = {
    'us': [[1e-3, ' ns'], [1, ' us'], [1e3, ' ms'], [1e6, ' s']],
    '%': [[1, '%']],
  }[unit] ?? [[1, ''], [1e3, 'k'], [1e6, 'M']];
  const [size, suffix] =
    multiples.findLast(([from]) => number >= from) ?? multiples[0];

  if (Number.isNaN(number))
    return '-';
  return number === 0 ? '0' : Number((number / size).toPrecision(3)) + suffix;
}

/* An element or a span. */
class Row {
  constructor(data, columns) {
    Object.assign(this, data);
    this.columns = columns;
    this.name = data.texts[0];
    this.numbers = floats(data.numbers);
    this.ticked = false;
    this.isCause = false;
    this.isSpan = false;
  }

  /* Whether charts show it before the others. */
  get leads() {
    return this.isCause || this.isSpan;
  }

  indexOf(name) {
    return this.columns.findIndex((column) => column.name === name);
  }

  number(name) {
    return this.numbers[this.indexOf(name)] ?? NaN;
  }

  text(name) {
    return this.texts[this.indexOf(name)];
  }
}

