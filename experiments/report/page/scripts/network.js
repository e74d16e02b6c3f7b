// The topology, coloured by load. network_views.cpp has placed its boxes.
/* global FORMATS, addRamp, addSurface, counted, d3, explainOnHover, inkOn, percent */
/* exported drawNetwork */

const BOX = {width: 64, height: 28};
const IDLE_COLOUR = '#99999960';
const PLAIN_BOX_COLOUR = '#e8ecf1';
// Without this, the busiest link of an idle network would look hot.
const LEAST_FULL_SCALE = 0.1;

const loadColour = share => d3.interpolateYlOrRd(0.2 + 0.8 * share);

function readNetwork({numbers, texts}) {
  const loadOf = load =>
    load && {cables: load[0], bytes: load[1], busy: load[2], busiest: texts[load[3]]};
  const boxes = numbers.boxes.map(([x, y, switches, nodes, load]) =>
    ({x, y, switches: texts[switches], nodes: texts[nodes], load: loadOf(load)}));
  const lines = numbers.lines.map(([from, to, pull, load]) =>
    ({from: boxes[from], to: boxes[to], pull, load: loadOf(load)}));
  return {boxes, lines: lines.sort((one, other) => one.load.busy - other.load.busy)};
}

function describeLoad({cables, bytes, busy, busiest}) {
  if (bytes === 0) return [`${counted(cables, 'cable')}, unused`];
  return [`${counted(cables, 'cable')}, ${FORMATS.bytes(bytes)} both ways together`,
          `Busiest: ${busiest}, in use ${percent(busy)} of the time`];
}

const boxName = box => box.switches || box.nodes;

// In a wide picture, a box grows into the room around it, up to `most` times.
function growthOf(box, boxes, most) {
  const room = d3.min(boxes.filter(other => other !== box), ({x, y}) =>
    Math.max(Math.abs(x - box.x) / BOX.width, Math.abs(y - box.y) / BOX.height) / 1.4);
  return Math.max(Math.min(room, most), 1);
}

function addBoxes(picture, boxes, colourOf, mostGrowth) {
  const fillOf = ({load}) => load && load.bytes > 0 ? colourOf(load) : PLAIN_BOX_COLOUR;
  const groups = picture.selectAll('g').data(boxes).join('g').attr('transform', box =>
    `translate(${box.x},${box.y}) scale(${growthOf(box, boxes, mostGrowth)})`);
  groups.append('rect').attr('x', -BOX.width / 2).attr('y', -BOX.height / 2)
      .attr('width', BOX.width).attr('height', BOX.height)
      .attr('rx', box => box.switches ? 2 : BOX.height / 2).attr('fill', fillOf);
  const labelOf = box => boxName(box).replace(/ ….*/, '…');
  const fitting = 8;  // Letters.
  groups.append('text').text(labelOf).attr('fill', box => inkOn(fillOf(box)))
      .attr('textLength', box => labelOf(box).length > fitting ? BOX.width - 6 : null)
      .attr('lengthAdjust', 'spacingAndGlyphs');
  explainOnHover(groups, (x, y, {switches, nodes, load}) =>
    [switches, nodes, ...load ? describeLoad(load) : []]);
}

function drawNetwork(view) {
  const {boxes, lines} = readNetwork(view);
  const highest = d3.max([...boxes, ...lines], ({load}) => load ? load.busy : 0);
  const share = d3.scaleLinear([0, Math.max(highest, LEAST_FULL_SCALE)], [0, 1]).nice();
  const colourOf = load => load.bytes > 0 ? loadColour(share(load.busy)) : IDLE_COLOUR;
  const thinnest = lines.length > 300 ? 0.7 : 2;

  const {surface, element} = addSurface(view, 'svg');
  const picture = element.append('g');
  const paths = picture.selectAll('path').data(lines).join('path')
      .attr('d', ({from, to, pull}) => `M${from.x},${from.y} ${pull ? `Q${pull}` : 'L'} ` +
                                       `${to.x},${to.y}`)
      .attr('stroke', ({load}) => colourOf(load))
      .attr('stroke-width', ({load}) => thinnest * (1 + 1.5 * share(load.busy)));
  explainOnHover(paths, (x, y, {from, to, load}) =>
    [`${boxName(from)} and ${boxName(to)}`, ...describeLoad(load)]);
  addBoxes(picture, boxes, colourOf, d3.max(boxes, ({x}) => x) / surface.node().clientWidth);

  const {x, y, width, height} = picture.node().getBBox();
  const magnification = Math.min(surface.node().clientWidth / width, 640 / height, 1.4);
  surface.style('height', `${magnification * height + 24}px`).style('margin-top', '8px');
  element.attr('viewBox', [x - 8, y - 8, width + 16, height + 16]);
  element.call(d3.zoom().scaleExtent([1, 40])
                   .translateExtent([[x - 8, y - 8], [x + width + 8, y + height + 8]])
                   .on('zoom', () => picture.attr('transform', d3.event.transform)));
  addRamp(view.figure.append('div').attr('class', 'legend'), loadColour, 'In use: 0%',
          `${percent(share.domain()[1])} of the time. Grey is unused.`);
}
