/* SPDX-License-Identifier: LGPL-2.1-or-later */

const MAX_HISTOGRAMS = 8;
const HISTOGRAM = { width: 320, height: 104, top: 6, bottom: 86 };
/* Means of different buffers never add up exactly. */
const NOTABLE_REST = 0.03;

function showPath(path) {
  const section = find('#path');

  section.hidden = !path;
  if (!path)
    return;

  const sum = path.steps.reduce((total, step) => total + step.latency, 0);
  const whole = Math.max(sum, path.latency) || 1;
  const rest = path.latency - sum;
  const steps = rest > NOTABLE_REST * whole
    ? [...path.steps, { name: '(elsewhere)', latency: rest, text: spell(rest, 'us'), rest }]
    : path.steps;
  let before = 0;

  find('.note', section).textContent =
    `The slowest path: ${path.text} on average from ${path.source ?? 'its source'} ` +
    `to ${path.sink}.` + (-rest > NOTABLE_REST * whole
      ? ' The steps add up to more, since their means also count buffers that did not arrive here.' : '');
  find('.steps', section).replaceChildren(...steps.flatMap((step) => {
    const share = 100 * step.latency / whole;
    const bar = html('div',
      { class: 'bar', style: `margin-left: ${Math.min(before, 99.9)}%; width: ${share}%` });

    before += share;
    return [
      html('span', {}, step.name),
      html('span', { class: 'number' }, step.text),
      html('span', { class: 'number note' }, `${share.toFixed(0)}%`),
      html('div', { class: step.rest ? 'track rest' : 'track' }, bar),
    ];
  }));
}

const latencyPrefix = (row) => (row.sink ? 'input_latency' : 'latency');

/* On a logarithmic axis, with a bar's area in proportion to its count. */
function drawBars(bars) {
  const { width, height, top, bottom } = HISTOGRAM;
  const log = (time) => Math.log(Math.max(time, 5e-4));
  const spare = Math.max(0.5 - log(bars.at(-1)[1]) + log(bars[0][0]), 0) / 2;
  const [low, high] = [log(bars[0][0]) - spare, log(bars.at(-1)[1]) + spare];
  const x = (time) => width * (log(time) - low) / (high - low);
  const density = ([from, to, count]) => count / (x(to) - x(from));
  const tallest = greatest(bars.map(density));

  return [
    ...bars.filter((bar) => bar[2] > 0).map((bar) => {
      const [from, to, count] = bar;
      const tall = Math.max((bottom - top) * density(bar) / tallest, 1.5);

      return svg('rect', {
        class: 'bar', x: x(from), y: bottom - tall,
        width: 0.9 * (x(to) - x(from)), height: tall,
      }, svg('title', {}, `${count} from ${spell(from, 'us')} to ${spell(to, 'us')}`));
    }),
    svg('path', { class: 'grid', d: `M0,${bottom}H${width}` }),
    ...['start', 'middle', 'end'].map((anchor, i) =>
      svg('text', { 'x': i * width / 2, 'y': height - 4, 'text-anchor': anchor },
        spell(Math.exp(low + i * (high - low) / 2), 'us'))),
  ];
}

function makeHistogram(row) {
  const title = row.isSpan ? `span ${row.name}`
    : row.name + (row.sink ? ', end to end' : '');
  const percentiles = ['p50', 'p95', 'p99'].map(
    (name) => `${name} ${row.text(`${latencyPrefix(row)}_${name}`)}`);

  return html('div', { class: 'card' }, html('h3', {}, title),
    html('p', { class: 'note' }, percentiles.join(' \u00b7 ')),
    svg('svg', {
      'viewBox': `0 0 ${HISTOGRAM.width} ${HISTOGRAM.height}`,
      'role': 'img', 'aria-label': title,
    }, ...drawBars(triples(row.histogram))));
}

function showDistributions(rows) {
  const section = find('#distributions');
  const mean = (row) => row.number(`${latencyPrefix(row)}_mean`);
  const known = rows.filter((row) => row.histogram);
  const ticked = known.filter((row) => row.ticked);
  const shown = ticked.length > 0 ? ticked : [...known]
    .sort((a, b) => b.leads - a.leads || mean(b) - mean(a))
    .slice(0, MAX_HISTOGRAMS);

  section.hidden = known.length === 0;
  find('.note', section).textContent = 'Each has a logarithmic axis of its own.' +
    (shown.length < known.length
      ? ` ${shown.length} of ${known.length}; tick others above.` : '');
  find('.cards', section).replaceChildren(...shown.map(makeHistogram));
}

