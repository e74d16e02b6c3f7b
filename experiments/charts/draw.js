// Draws each chart that page.cpp wrote, from the hidden elements inside it.
/* global Chart, FORMATS */

// Okabe and Ito's colours, which colour-blind readers can tell apart, less the yellow and black.
// Seven shapes against six colours give 42 different pairs.
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9'];
const SHAPES = ['circle', 'rect', 'triangle', 'rectRot', 'crossRot', 'star', 'cross'];
const MOST_TICKS = 10;

const theme = name => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

const colourKeys = new Map();
function markOf(key) {
  if (!colourKeys.has(key)) colourKeys.set(key, colourKeys.size);
  const index = colourKeys.get(key);
  return {colour: COLOURS[index % COLOURS.length], shape: SHAPES[index % SHAPES.length]};
}

// These two give round values that just enclose `low` and `high`, as densely as MOST_TICKS allows.
function binaryTicks(low, high) {
  const first = Math.floor(Math.log2(low));
  const doublings = Math.max(Math.ceil(Math.log2(high)) - first, 1);
  const stride = Math.ceil(doublings / (MOST_TICKS - 1));
  const length = Math.ceil(doublings / stride) + 1;
  return Array.from({length}, (_, index) => 2 ** (first + index * stride));
}

function decimalTicks(low, high) {
  let ticks = [];
  for (const multiples of [[1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]]) {
    const all = [];
    for (let power = Math.floor(Math.log10(low)) - 1; power <= Math.log10(high) + 2; ++power) {
      all.push(...multiples.map(multiple => Number(`${multiple}e${power}`)));
    }
    const first = all.findIndex(tick => tick > low) - 1;
    const last = all.findIndex(tick => tick >= high);
    ticks = first < last ? all.slice(first, last + 1) : all.slice(first - 1, last + 2);
    if (ticks.length <= MOST_TICKS) break;
  }
  return ticks;
}

function readAxis(element) {
  const categories = [...element.children].map(item => item.textContent);
  const format = categories.length ? index => categories[index] : FORMATS[element.dataset.unit];
  return {...element.dataset, categories, format};
}

// Whether each of these rising values has room for a tick of its own.
function standApart(values, scale) {
  const places = scale === 'linear' ? values : values.map(Math.log2);
  const room = (places[places.length - 1] - places[0]) / MOST_TICKS;
  return room > 0 && places.slice(1).every((place, index) => place - places[index] >= room);
}

function withTicks(scale, ticks) {
  return {...scale, min: ticks[0], max: ticks[ticks.length - 1],
          afterBuildTicks: built => { built.ticks = ticks.map(value => ({value})); }};
}

// `values` are all that the axis must show.
function scaleOf(axis, values, isHorizontal) {
  const scale = {
    type: axis.scale,
    title: {display: axis.title !== '', text: axis.title},
    grid: {color: theme('--rule'), borderColor: theme('--rule')},
    ticks: {callback: axis.format, maxTicksLimit: MOST_TICKS + 1, maxRotation: 0},
  };
  if (axis.categories.length) {
    return {...scale, type: 'category', labels: axis.categories.map((_, index) => `${index}`),
            offset: true, grid: {display: false}, ticks: {callback: axis.format, autoSkip: false}};
  }
  const distinct = [...new Set(values)].sort((one, other) => one - other);
  if (isHorizontal && standApart(distinct, axis.scale)) return withTicks(scale, distinct);
  if (axis.scale === 'linear' || values.length === 0) {
    return {...scale, type: 'linear', beginAtZero: !isHorizontal};
  }
  const [low, high] = [distinct[0], distinct[distinct.length - 1]];
  const isPowerOfTwo = value => Number.isInteger(Math.log2(value));
  const isBinary = isHorizontal && (axis.unit === 'bytes' || distinct.every(isPowerOfTwo));
  return withTicks(scale, isBinary ? binaryTicks(low, high) : decimalTicks(low, high));
}

function datasetOf(element, xAxis) {
  const style = element.dataset.style;
  const {colour, shape} = style === 'guide' ? {colour: theme('--faint-ink'), shape: 'line'}
                                            : markOf(element.dataset.colour);
  const data = JSON.parse(element.value).map(
      ([x, y, low, high]) => ({x: xAxis.categories.length ? `${x}` : x, y, low, high}));
  const dataset = {label: element.textContent, data, borderColor: colour, backgroundColor: colour};
  if (style === 'bars') return {...dataset, type: 'bar', maxBarThickness: 56, pointStyle: 'rect'};
  const line =
      {...dataset, type: 'line', pointStyle: shape, borderWidth: 2, pointRadius: 3, clip: 8};
  if (style === 'dots') return {...line, showLine: false, pointRadius: 4};
  if (style === 'dashed') return {...line, borderDash: [6, 4], backgroundColor: theme('--card')};
  if (style === 'guide') return {...line, borderDash: [3, 3], borderWidth: 1, pointRadius: 0};
  return line;
}

const whiskers = {
  id: 'whiskers',
  afterDatasetDraw({ctx, data, scales}, {index, meta}) {
    const dataset = data.datasets[index];
    ctx.save();
    ctx.strokeStyle = dataset.type === 'bar' ? theme('--ink') : dataset.borderColor;
    ctx.beginPath();
    dataset.data.forEach(({low, high}, position) => {
      if (!(low < high)) return;
      const x = meta.data[position].x;
      const [bottom, top] = [low, high].map(value => scales.y.getPixelForValue(value));
      ctx.moveTo(x, bottom);
      ctx.lineTo(x, top);
      for (const end of [bottom, top]) {
        ctx.moveTo(x - 4, end);
        ctx.lineTo(x + 4, end);
      }
    });
    ctx.stroke();
    ctx.restore();
  },
};

// A bar may be too short to read from the axis, so its value stands above it where that fits.
const barLabels = format => ({
  id: 'barLabels',
  afterDatasetDraw({ctx, data, scales}, {index, meta}) {
    if (meta.type !== 'bar') return;
    ctx.save();
    ctx.font = `10px ${Chart.defaults.font.family}`;
    ctx.fillStyle = theme('--ink');
    ctx.textAlign = 'center';
    data.datasets[index].data.forEach(({y, high}, position) => {
      const {x, width} = meta.data[position];
      const text = format(+y.toPrecision(3));
      const top = scales.y.getPixelForValue(Math.max(high === undefined ? y : high, 0));
      if (ctx.measureText(text).width < 1.4 * width) ctx.fillText(text, x, top - 4);
    });
    ctx.restore();
  },
});

function draw(figure) {
  const [x, y] = ['.x', '.y'].map(role => readAxis(figure.querySelector(role)));
  const datasets = [...figure.querySelectorAll('data')].map(element => datasetOf(element, x));
  const samples = datasets.flatMap(dataset => dataset.data);
  const heights = samples.flatMap(sample => [sample.y, sample.low, sample.high])
                      .filter(height => height !== undefined);
  const describe = ({dataset, raw}) => `${dataset.label}: ${y.format(raw.y)}` +
      (raw.low < raw.high ? ` (${y.format(raw.low)} to ${y.format(raw.high)})` : '');
  new Chart(figure.querySelector('canvas'), {
    data: {datasets},
    plugins: [whiskers, barLabels(y.format)],
    options: {
      animation: false,
      layout: {padding: {top: 16}},
      maintainAspectRatio: false,
      interaction: {mode: 'nearest', intersect: false},
      scales: {x: scaleOf(x, samples.map(sample => sample.x), true), y: scaleOf(y, heights, false)},
      plugins: {
        legend: {position: 'bottom', labels: {usePointStyle: true, boxWidth: 8, boxHeight: 8}},
        tooltip: {callbacks: {title: ([item]) => `${x.title}: ${x.format(item.raw.x)}`,
                              label: describe}},
      },
    },
  });
}

Chart.defaults.color = theme('--faint-ink');
Chart.defaults.font.size = 13;
Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
document.querySelectorAll('figure.chart').forEach(draw);
