// Stacked bars, as bars.cpp describes them.
/* global Chart, FORMATS, PALETTE, addLegend, d3, percent, theme */
/* exported drawBars */

const ROW_HEIGHT = 30;
const LONGEST_BAR_NAME = 44;

const shortened = name =>
  name.length > LONGEST_BAR_NAME ? `${name.slice(0, LONGEST_BAR_NAME - 1)}…` : name;

const sumsBesideRows = (sums, format) => ({
  id: 'sumsBesideRows',
  afterDatasetsDraw({ctx, scales: {x, y}}) {
    ctx.save();
    ctx.font = `${Chart.defaults.font.size}px ${Chart.defaults.font.family}`;
    ctx.fillStyle = theme('--ink');
    ctx.textBaseline = 'middle';
    sums.forEach((sum, row) =>
      ctx.fillText(format(sum), x.getPixelForValue(sum) + 6, y.getPixelForValue(row)));
    ctx.restore();
  },
});

function barDatasets({keys, bars, peaks}) {
  const datasets = keys.map((key, part) => ({
    key, label: PALETTE[key].name, backgroundColor: PALETTE[key].colour,
    data: bars.map(bar => bar[part]), categoryPercentage: 0.92, maxBarThickness: 90, order: 1,
  })).filter(({data}) => data.some(Boolean));
  if (!peaks.some(Boolean)) return datasets;
  return [...datasets, {
    type: 'line', label: 'Most computation of one rank', data: peaks, stack: 'peaks',
    showLine: false, pointRadius: 2, backgroundColor: theme('--ink'), borderColor: theme('--ink'),
  }];
}

function barScales(view, isInRows, format) {
  const names = {
    stacked: true, grid: {display: false}, title: {display: !isInRows, text: 'Rank'},
    ticks: {autoSkip: !isInRows, autoSkipPadding: 16, maxRotation: 0, color: theme('--ink'),
            callback: index => shortened(view.texts[index])},
  };
  const values = {
    stacked: true, min: 0, grid: {color: theme('--rule'), borderColor: theme('--rule')},
    ticks: {callback: format, maxTicksLimit: 6, maxRotation: 0, includeBounds: false},
  };
  if (view.kind === 'shares') values.max = 1;
  if (!isInRows) values.max = d3.max(view.numbers.bars, bar => d3.sum(bar));
  return isInRows ? {x: values, y: names} : {x: names, y: values};
}

function drawBars(view) {
  const isInRows = view.kind !== 'columns';
  const format = view.kind === 'shares' ? percent : FORMATS.seconds;
  const datasets = barDatasets(view.numbers);
  const sums = view.numbers.bars.map(bar => d3.sum(bar));
  const plot = view.figure.append('div').attr('class', 'plot')
                   .style('height', `${isInRows ? ROW_HEIGHT * sums.length + 44 : 280}px`);
  const canvas = plot.append('canvas').attr('role', 'img').attr('aria-label', view.title);
  new Chart(canvas.node(), {
    type: 'bar',
    data: {labels: view.texts, datasets},
    plugins: isInRows ? [sumsBesideRows(sums, format)] : [],
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: isInRows ? 'y' : 'x',
      interaction: {mode: 'index', axis: isInRows ? 'y' : 'x', intersect: false},
      layout: {padding: {top: 8, right: isInRows ? 76 : 0}},
      scales: barScales(view, isInRows, format),
      plugins: {
        legend: {display: false},
        tooltip: {
          filter: item => item.raw > 0,
          callbacks: {label: ({dataset, raw}) => `${dataset.label}: ${format(raw)}`},
        },
      },
    },
  });
  const isStacked = view.numbers.bars.some(bar => bar.filter(Boolean).length > 1);
  if (isStacked || view.figure.classed('wide')) {
    addLegend(view.figure, datasets.map(({key}) => key).filter(Boolean));
  }
}
