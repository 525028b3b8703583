/* SPDX-License-Identifier: LGPL-2.1-or-later */

const data = JSON.parse(find('#data').textContent);
const pictures = [...find('#pictures').children];

function showHeader({ name, duration, start, elements, verdict }) {
  find('#name').textContent = name;
  find('#facts').textContent = `${duration} of running` +
    (start > 0 ? `, from ${new Date(start / 1000).toLocaleString()}` : '');
  find('#verdict').hidden = !verdict;
  find('#verdict').dataset.kind = verdict?.kind;
  find('#kind').textContent = verdict?.kind;
  find('#evidence').textContent = verdict?.text;
}

function showPipeline(index) {
  const pipeline = data.pipelines[index];
  const elements = pipeline.elements.map((row) => new Row(row, data.elementColumns));
  const spans = pipeline.spans.map((row) => new Row(row, data.spanColumns));
  const rows = [...elements, ...spans];

  function showCharts() {
    showHistory(pipeline, rows, data.figures);
    showDistributions(rows);
  }

  for (const row of elements)
    row.isCause = row.name === pipeline.verdict?.cause;
  for (const row of spans)
    row.isSpan = true;
  [...find('#pipelines').children].forEach((button, i) => {
    button.ariaCurrent = i === index;
  });

  showHeader(pipeline);
  showGraph(pictures[index]);
  find('#no-graph').hidden = Boolean(pictures[index]);
  showTable(find('#elements'), elements, showCharts);
  showTable(find('#spans'), spans, showCharts);
  showPath(pipeline.path);
  showCharts();
}

function listPipelines() {
  const list = find('#pipelines');

  list.hidden = data.pipelines.length < 2;
  data.pipelines.forEach(({ name, verdict }, index) => {
    const button = html('button', { 'data-kind': verdict?.kind, 'title': verdict?.text ?? '' },
      name, html('small', {}, verdict?.kind ?? ''));

    button.onclick = () => showPipeline(index);
    list.append(button);
  });
}

/* A program's short-lived helper pipelines often come first. */
function mainPipeline() {
  const buffers = data.pipelines.map(({ elements }) => greatest(
    elements.map((row) => new Row(row, data.elementColumns).number('counter'))));

  return buffers.indexOf(greatest(buffers));
}

find('#pictures').remove();
find('#no-graph').textContent = data.noGraph ? `No graph: ${data.noGraph}.` : '';
find('main').hidden = false;
listPipelines();
showPipeline(mainPipeline());
