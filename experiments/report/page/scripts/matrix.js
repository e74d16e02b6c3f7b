// The communication matrix: a row for each sender, and a column for each receiver.
/* global FORMATS, addChoice, addRamp, addSurface, counted, d3, explainOnHover, rankRange,
   sharpContext, theme, whenResized */
/* exported drawMatrix */

const MATRIX_MARGIN = {left: 66, top: 42};
const MATRIX_SIDE = 384;
const MEASURES = [
  {name: 'Bytes', key: 'bytes', format: FORMATS.bytes},
  {name: 'Messages', key: 'messages', format: FORMATS.none},
];

// The palest colours would vanish on the paper.
const trafficColour = share => d3.interpolateYlGnBu(0.2 + 0.8 * share);

function paintMatrixAxes(context, {blocks, ranksPerBlock}, cell) {
  const side = blocks * cell;
  context.fillStyle = theme('--paper');
  context.fillRect(0, 0, side, side);
  context.fillStyle = theme('--faint-ink');
  const stride = 2 ** Math.max(Math.ceil(Math.log2(40 / cell)), 0);
  for (const block of d3.range(0, blocks, stride)) {
    context.textAlign = 'center';
    context.fillText(block * ranksPerBlock, (block + 0.5) * cell, -10);
    context.textAlign = 'right';
    context.fillText(block * ranksPerBlock, -6, (block + 0.5) * cell);
  }
  context.textAlign = 'center';
  context.fillText('To rank', side / 2, 10 - MATRIX_MARGIN.top);
  context.save();
  context.rotate(-Math.PI / 2);
  context.fillText('From rank', -side / 2, 8 - MATRIX_MARGIN.left);
  context.restore();
}

function drawMatrix(view) {
  const {ranks, ranksPerBlock, blocks} = view.numbers;
  const cells = view.numbers.cells.map(([from, to, messages, bytes]) =>
    ({from, to, messages, bytes}));
  const {surface, element} = addSurface(view, 'canvas');
  surface.style('height', `${MATRIX_MARGIN.top + MATRIX_SIDE}px`);
  const canvas = element.node();
  const controls = view.figure.append('div').attr('class', 'legend');
  const cellSize = () => Math.min(canvas.clientWidth - MATRIX_MARGIN.left, MATRIX_SIDE) / blocks;
  const measures = MEASURES.filter(({key}) => cells.some(each => each[key] > 0));
  let measure = measures[0];

  function paint() {
    const context = sharpContext(canvas);
    const cell = cellSize();
    const filled = cell > 8 ? cell - 1 : cell;
    const most = d3.max(cells, each => each[measure.key]);
    context.translate(MATRIX_MARGIN.left, MATRIX_MARGIN.top);
    paintMatrixAxes(context, view.numbers, cell);
    for (const each of cells) {
      context.fillStyle = trafficColour(each[measure.key] / most);
      context.fillRect(each.to * cell, each.from * cell, filled, filled);
    }
    controls.select('span').remove();
    addRamp(controls, trafficColour, '0', measure.format(most));
  }

  addChoice(controls, 'What the colours show', measures.map(({name}) => name), index => {
    measure = measures[index];
    paint();
  });
  whenResized(surface.node(), paint);

  const nameOf = block =>
    rankRange(block * ranksPerBlock, Math.min(ranksPerBlock, ranks - block * ranksPerBlock));
  explainOnHover(element, (x, y) => {
    const from = Math.floor((y - MATRIX_MARGIN.top) / cellSize());
    const to = Math.floor((x - MATRIX_MARGIN.left) / cellSize());
    const found = cells.find(each => each.from === from && each.to === to);
    return found && [`From ${nameOf(from)} to ${nameOf(to)}`,
                     `${counted(found.messages, 'message')}, ${FORMATS.bytes(found.bytes)}`];
  });
}
