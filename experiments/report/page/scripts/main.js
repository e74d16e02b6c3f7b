// Draws each of the report's figures.
/* global drawBars, drawMatrix, drawNetwork, drawTimeline, readView */

const DRAWERS = {
  timeline: drawTimeline,
  columns: drawBars,
  rows: drawBars,
  shares: drawBars,
  matrix: drawMatrix,
  network: drawNetwork,
};

for (const view of [...document.querySelectorAll('figure.view')].map(readView)) {
  DRAWERS[view.kind](view);
}
