/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Lines differ in dashes as well as in colour. */
const LINE_STYLES = [
  ['#0072b2', 'none'], ['#d55e00', '7 3'], ['#00855f', '2 2'],
  ['#aa4499', '10 3 2 3'], ['#c28a00', '14 4'], ['#1f2933', '4 5'],
];
const CHART = { width: 640, height: 210, left: 56, right: 624, top: 12, bottom: 186 };

function roundStep(span, count) {
  const power = 10 ** Math.floor(Math.log10(span / count));

  return [1, 2, 5, 10].find((n) => n * power >= span / count) * power;
}

function multiplesBetween(from, to, step) {
  const first = Math.ceil(from / step);

  return Array.from({ length: Math.floor(to / step + 1e-6) - first + 1 },
    (_, i) => (first + i) * step);
}

function timeTicks(from, to) {
  const [size, suffix] = [[3.6e9, 'h'], [6e7, 'min'], [1e6, 's']].find(
    ([unit]) => to - from >= 3 * unit) ?? [1e6, 's'];

  return multiplesBetween(from, to, roundStep((to - from) / size, 7) * size).map(
    (at) => [at, `${Number((at / size).toPrecision(9))} ${suffix}`]);
}

/* Files may come in any order, and runs follow each other without the time
 * between them. */
function layOutSlots(pipeline) {
  const slots = pipeline.slots.map((slot, index) => ({ ...slot, index }));
  let at = pipeline.skipped;

  for (const slot of slots.sort((a, b) => a.start - b.start)) {
    slot.from = at;
    slot.middle = at + slot.duration / 2;
    slot.to = at += slot.duration;
  }
  return slots;
}

/* Without ticks: the cause and the spans, then those with the highest figure.
 * Most elements share one frame rate, so that chart takes only the ends. */
function chooseRows(rows, column) {
  const known = rows.filter((row) => column in row.series);
  const isEnd = (row) => row.sink || row.number('counter') === 0;
  const rank = (row) => Number(column === 'fps' ? row.sink : row.number(column)) || 0;

  if (rows.some((row) => row.ticked))
    return known.filter((row) => row.ticked);
  return known.filter((row) => column !== 'fps' || row.leads || isEnd(row))
    .sort((a, b) => b.leads - a.leads || rank(b) - rank(a))
    .slice(0, LINE_STYLES.length);
}

/* A burst of buffers, or a long call that ends in a short interval, gives a
 * rate or a load that would flatten the rest of its chart. */
function highestPlausible(rows, { column, unit }) {
  const overall = greatest(rows.map((row) => row.number(column)));

  if (column === 'fps')
    return 4 * overall || Infinity;
  return unit === '%' ? Math.max(2 * overall, 150) : Infinity;
}

/* The stretches in which a figure is known, as lists of [x, mean, min, max]. */
function stretchesOf(points, slots, x) {
  const stretches = [[]];

  for (const slot of slots) {
    const point = points[slot.index];

    if (point && !Number.isNaN(point[0]))
      stretches.at(-1).push([x(slot.middle), ...point]);
    else
      stretches.push([]);
  }
  return stretches.filter((stretch) => stretch.length > 0);
}

function drawLine({ points, look }, slots, x, y) {
  const stretches = stretchesOf(points, slots, x);
  const trace = (stretch, part) => stretch.map(
    (point) => `${point[0].toFixed(1)},${y(point[part]).toFixed(1)}`);
  const path = (parts, attributes) =>
    svg('path', { d: parts.map((part) => `M${part}`).join(''), ...attributes });

  return [
    path(stretches.map((s) => [...trace(s, 3), ...trace(s, 2).reverse()]),
      { class: 'band', fill: look.stroke }),
    path(stretches.map((s) => trace(s, 1)), look),
    path(stretches.filter((s) => s.length === 1).map((s) => `${trace(s, 1)}h0`),
      { class: 'dots', stroke: look.stroke }),
  ];
}

function drawAxes(slots, x, y, levels, unit) {
  const { left, right, top, bottom, height } = CHART;

  return [
    ...slots.filter((slot) => slot.stalled).map((slot) => svg('rect', {
      class: 'stall', x: x(slot.from), y: top,
      width: Math.max(x(slot.to) - x(slot.from), 2), height: bottom - top,
    })),
    ...levels.flatMap((level) => [
      svg('path', { class: 'grid', d: `M${left},${y(level)}H${right}` }),
      svg('text', { 'x': left - 6, 'y': y(level) + 4, 'text-anchor': 'end' },
        spell(level, unit)),
    ]),
    ...timeTicks(slots[0].from, slots.at(-1).to).map(([at, label]) =>
      svg('text', { 'x': x(at), 'y': height - 8, 'text-anchor': 'middle' }, label)),
  ];
}

/* A row keeps its style from chart to chart, unless another here has it. */
function chooseStyles(rows) {
  const styles = [];

  rows.forEach((row, i) => {
    if (row.style !== undefined && !styles.includes(row.style))
      styles[i] = row.style;
  });
  rows.forEach((row, i) => {
    const free = LINE_STYLES.find((style) => !styles.includes(style));

    styles[i] ??= free ?? LINE_STYLES[i % LINE_STYLES.length];
    row.style ??= styles[i];
  });
  return styles;
}

function makeLine(row, [stroke, dashes], column) {
  const look = { 'class': 'line', stroke, 'stroke-dasharray': dashes };
  const overall = row.text(column) ?? row.text('busy_percent');
  const value = html('b');
  const name = row.isSpan ? `span ${row.name}` : row.name;
  const key = html('li', {},
    svg('svg', { width: 26, height: 6 }, svg('path', { d: 'M0,3H26', ...look })),
    html('span', { title: name }, name), value);

  return { points: triples(row.series[column]), look, overall, value, key };
}

function makeChart(figure, rows, slots) {
  const { title, column, unit } = figure;
  const { width, height, left, right, top, bottom } = CHART;
  const lines = chooseStyles(rows).map((style, i) => makeLine(rows[i], style, column));
  const peak = greatest(lines.flatMap((line) => line.points.map((point) => point[2])));
  const highest = Math.min(peak, highestPlausible(rows, figure)) || 1;
  const remark = peak > highest ? `The peak of ${spell(peak, unit)} is off the scale.` : '';
  const step = roundStep(highest, 5);
  const ceiling = Math.ceil(highest / step - 0.05) * step;
  const [from, to] = [slots[0].from, slots.at(-1).to];
  const x = (time) => left + (right - left) * (time - from) / (to - from);
  const y = (level) => bottom - (bottom - top) * Math.min(level / ceiling, 1.05);
  const cursor = svg('path', { class: 'cursor' });
  const when = html('span', { class: 'note' });
  const picture = svg('svg',
    { 'viewBox': `0 0 ${width} ${height}`, 'role': 'img', 'aria-label': title },
    ...drawAxes(slots, x, y, multiplesBetween(0, ceiling, step), unit),
    ...lines.flatMap((line) => drawLine(line, slots, x, y)), cursor);

  /* The legend reads out the slot under the pointer, or else the whole run. */
  function readOut(slot) {
    cursor.setAttribute('d', slot ? `M${x(slot.middle)},${top}V${bottom}` : '');
    when.textContent = slot
      ? new Date(slot.start / 1000).toLocaleString() + (slot.stalled ? ', stalled' : '')
      : remark;
    for (const { value, points, overall } of lines)
      value.textContent = slot ? spell(points[slot.index]?.[0] ?? NaN, unit) : overall;
  }

  readOut(null);
  picture.onpointerleave = () => readOut(null);
  picture.onpointermove = (event) => {
    const box = picture.getBoundingClientRect();
    const at = (event.clientX - box.x) * width / box.width;

    readOut(slots.find((slot) => x(slot.to) >= at) ?? slots.at(-1));
  };
  return html('div', { class: 'card' },
    html('div', { class: 'heading' }, html('h3', {}, title), when), picture,
    html('ul', { class: 'legend' }, ...lines.map((line) => line.key)));
}

function describeHistory(pipeline, rows) {
  const missing = rows.filter((row) => Object.keys(row.series).length === 0 &&
    row.number('fps') > 0).length;

  return [
    rows.some((row) => row.ticked) ? 'The ticked rows.'
      : `Up to ${LINE_STYLES.length} rows each; tick others above.`,
    pipeline.perSlot > 1 && `A point is the mean of ${pipeline.perSlot} ` +
      'profiles, and the band spans their lowest and highest.',
    pipeline.slots.some((slot) => slot.stalled) && 'Stalls are shaded.',
    missing > 0 && `${missing} rows were too many to follow over time.`,
  ].filter(Boolean).join(' ');
}

function showHistory(pipeline, rows, figures) {
  const section = find('#history');
  const slots = layOutSlots(pipeline);

  section.hidden = !(slots.at(-1)?.to > slots[0]?.from);
  if (section.hidden)
    return;

  find('.note', section).textContent = describeHistory(pipeline, rows);
  find('.cards', section).replaceChildren(...figures.flatMap((figure) => {
    const chosen = chooseRows(rows, figure.column);

    return chosen.length > 0 ? [makeChart(figure, chosen, slots)] : [];
  }));
}

