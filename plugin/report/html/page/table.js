/* SPDX-License-Identifier: LGPL-2.1-or-later */

const PARTS_AT_FIRST = 4;
const byName = new Intl.Collator('en', { numeric: true }).compare;

/* What is absent comes last, either way up. */
function sortRows(rows, { column, descending }) {
  const sign = descending ? -1 : 1;
  const absent = (row) => !column.text && Number.isNaN(row.number(column.name));
  const compare = column.text
    ? (a, b) => byName(a.text(column.name), b.text(column.name))
    : (a, b) => a.number(column.name) - b.number(column.name);

  return [...rows].sort(
    (a, b) => absent(a) - absent(b) || sign * compare(a, b) || 0);
}

/* A third click goes back to the order of the pipeline. */
function nextOrder(order, column) {
  if (order?.column !== column)
    return { column, descending: !column.text };
  if (order.descending === !column.text)
    return { column, descending: column.text };
  return null;
}

function makeHeading(column, order, onClick) {
  const words = column.name.split(/(?<=_)/);
  const button = html('button', { title: column.meaning },
    ...words.flatMap((word) => [word, html('wbr')]));
  const cell = html('th', { class: column.text ? 'text' : '' }, button);

  if (order?.column === column)
    cell.ariaSort = order.descending ? 'descending' : 'ascending';
  cell.onclick = onClick;
  return cell;
}

function makeCell(row, column) {
  const text = row.text(column.name);
  const cell =
    html('td', column.text ? { class: 'text', title: text } : {}, text);

  if (column.name === 'time_percent' || column.name === 'busy_percent') {
    cell.className = 'share';
    cell.style.setProperty('--share', `${row.number(column.name) || 0}%`);
  }
  return cell;
}

/* A span's ends, or the sources of a span or a sink. */
function makeParts(parts, columns) {
  const line = (first, part = {}) => html('tr', { class: 'part' },
    html('td', { class: 'text' }, first),
    ...columns.slice(1).map(({ name }) => html('td', {}, part[name] ?? '')));
  const lines = parts.map((part) => line(part.name, part));

  if (lines.length <= PARTS_AT_FIRST)
    return lines;

  const rest = lines.splice(PARTS_AT_FIRST - 1);
  const button = html('button', {}, `${rest.length} more`);

  button.onclick = () => button.closest('tr').replaceWith(...rest);
  return [...lines, line(button)];
}

function makeLines(row, columns, onTick) {
  const tick = html('input', { 'type': 'checkbox', 'aria-label': row.name });
  const line = html('tr', { class: row.isCause ? 'cause' : '' },
    ...columns.map((column) => makeCell(row, column)));

  tick.checked = row.ticked;
  tick.onchange = () => {
    row.ticked = tick.checked;
    onTick();
  };
  line.firstChild.prepend(tick);
  return [line, ...makeParts(row.parts ?? [], columns)];
}

function showTable(section, rows, onTick) {
  const filter = find('.heading input[type=search]', section);
  const all = find('.heading input[type=checkbox]', section);
  const known = (rows[0]?.columns ?? []).filter(
    (_, i) => i === 0 || rows.some((row) => row.texts[i] !== '-'));
  let order = null;

  function draw() {
    const wanted = filter.value.trim().toLowerCase();
    const columns = known.filter((column) => all.checked || column.first);
    const matching = rows.filter((row) => [row.name, row.text('factory')].some(
      (text) => text?.toLowerCase().includes(wanted)));
    const headings = columns.map((column, i) => makeHeading(column, order, () => {
      order = nextOrder(order, column);
      draw();
      section.querySelectorAll('th button')[i].focus({ preventScroll: true });
    }));
    const body = html('tbody');

    for (const row of order ? sortRows(matching, order) : matching)
      body.append(...makeLines(row, columns, onTick));
    find('table', section).replaceChildren(
      html('thead', {}, html('tr', {}, ...headings)), body);
  }

  section.hidden = rows.length === 0;
  filter.oninput = draw;
  all.onchange = draw;
  draw();
}

