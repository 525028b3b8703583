/* SPDX-License-Identifier: LGPL-2.1-or-later */

const ZOOM_STEP = 1.4;
/* A graph opens at its full width if the names can still be read like that,
 * and otherwise with a part of it large enough to read the figures. */
const NAMES_ZOOM = 0.45;
const FIGURES_ZOOM = 0.8;
const NATURAL_ZOOM = 4 / 3;

function showGraph(picture) {
  const viewport = find('#viewport');

  find('#graph').hidden = !picture;
  if (!picture)
    return;

  const { width, height } = picture.viewBox.baseVal;
  const fitting = () => Math.min(viewport.clientWidth / width, NATURAL_ZOOM);
  const whole = () => Math.min(fitting(),
    (parseFloat(getComputedStyle(viewport).maxHeight) - 2) / height);
  let zoom = 1;

  /* What is in the middle of the viewport stays there. */
  function zoomTo(wanted) {
    const factor = Math.min(Math.max(wanted, whole() / 2), 4) / zoom;
    const x = viewport.scrollLeft + viewport.clientWidth / 2;
    const y = viewport.scrollTop + viewport.clientHeight / 2;

    zoom *= factor;
    picture.setAttribute('width', Math.floor(width * zoom));
    picture.setAttribute('height', Math.floor(height * zoom));
    viewport.scrollTo(x * factor - viewport.clientWidth / 2,
      y * factor - viewport.clientHeight / 2);
  }

  function centreOn(node) {
    const inner = node.getBoundingClientRect();
    const outer = viewport.getBoundingClientRect();

    viewport.scrollBy(inner.x - outer.x + (inner.width - outer.width) / 2,
      inner.y - outer.y + (inner.height - outer.height) / 2);
  }

  viewport.replaceChildren(picture);
  zoomTo(fitting() >= NAMES_ZOOM ? fitting() : FIGURES_ZOOM);
  viewport.scrollTo(0, 0);
  if (find('.cause', picture))
    centreOn(find('.cause', picture));

  find('#zoom-in').onclick = () => zoomTo(zoom * ZOOM_STEP);
  find('#zoom-out').onclick = () => zoomTo(zoom / ZOOM_STEP);
  find('#zoom-fit').onclick = () => zoomTo(whole());
  viewport.onpointerdown = (event) => event.preventDefault();
  viewport.onpointermove = (event) => {
    if (event.pointerType === 'mouse' && event.buttons === 1)
      viewport.scrollBy(-event.movementX, -event.movementY);
  };
  /* A pinch on a touchpad comes as this too. */
  viewport.onwheel = (event) => {
    if (event.ctrlKey) {
      event.preventDefault();
      zoomTo(zoom * ZOOM_STEP ** (-event.deltaY / 100));
    }
  };
}

