// What all of the report's figures share: their data, a tooltip, controls and a sharp canvas.
/* global Chart, FORMATS, d3 */
/* exported readView, explainOnHover, addChoice, addSwitch, addSurface, whenResized, sharpContext,
   counted, rankRange, percent */

// The fields of a charts::View.
function readView(figure) {
  return {
    figure: d3.select(figure),
    title: figure.querySelector('figcaption').firstChild.textContent,
    kind: figure.dataset.kind,
    numbers: JSON.parse(figure.querySelector('data').value),
    texts: [...figure.querySelectorAll('li')].map(item => item.textContent),
  };
}

const counted = (count, noun) => `${FORMATS.none(count)} ${noun}${count === 1 ? '' : 's'}`;
const percent = share => FORMATS.fraction(Number(share.toPrecision(2)));
const rankRange = (first, count) =>
  count === 1 ? `rank ${first}` : `ranks ${first}–${first + count - 1}`;

const tooltip = d3.select('body').append('div').attr('id', 'tooltip').property('hidden', true);

// `explain(x, y, datum)` gives the tooltip's lines, or nothing. x and y are within the element.
function explainOnHover(selection, explain) {
  const margin = 16;
  const hide = () => tooltip.property('hidden', true);
  selection.on('mouseleave.explain wheel.explain', hide).on('mousemove.explain', function(datum) {
    const lines = explain(...d3.mouse(this), datum);
    if (!lines) return hide();
    tooltip.text(lines.filter(Boolean).join('\n')).property('hidden', false);
    const {clientX, clientY} = d3.event;
    const {width, height} = tooltip.node().getBoundingClientRect();
    const beside = (at, size, room) =>
      `${at + size + 2 * margin < room ? at + margin : Math.max(at - margin - size, 0)}px`;
    return tooltip.style('left', beside(clientX, width, innerWidth))
                  .style('top', beside(clientY, height, innerHeight));
  });
}

// `choose` gets the index of one of the `names`.
function addChoice(controls, label, names, choose) {
  const select = controls.append('select').attr('aria-label', label);
  select.selectAll('option').data(names).join('option').text(name => name);
  select.on('change', () => choose(select.property('selectedIndex')));
}

function addSwitch(controls, name, set) {
  const label = controls.append('label');
  const box = label.append('input').attr('type', 'checkbox').property('checked', true);
  box.on('change', () => set(box.property('checked')));
  label.append('span').text(` ${name}`);
}

// A box of the figure's width, filled by a new element with that `tag`.
function addSurface(view, tag) {
  const surface = view.figure.append('div').attr('class', 'surface');
  const element = surface.append(tag).attr('role', 'img').attr('aria-label', view.title);
  return {surface, element};
}

// Calls `redraw` now, and whenever the element's width changes.
function whenResized(element, redraw) {
  let width = element.clientWidth;
  redraw();
  new ResizeObserver(() => {
    if (element.clientWidth === width) return;
    width = element.clientWidth;
    requestAnimationFrame(redraw);
  }).observe(element);
}

// Clears the canvas. The context draws in CSS pixels, at the screen's own resolution.
function sharpContext(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext('2d');
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = `${Chart.defaults.font.size}px ${Chart.defaults.font.family}`;
  context.textBaseline = 'middle';
  return context;
}
