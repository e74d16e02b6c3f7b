// Reads what timeline_view.cpp wrote into one or two sheets, with times in seconds.
//
// A sheet has `lanes` from 0 to `end`, and `laneOf` finds a rank's. In the detailed sheet a lane
// has `intervals`. In the overview of a large run it has `bins`: each activity's share of
// `binWidth`.
/* global FORMATS, counted, d3, rankRange */
/* exported readSheets, intervalsBetween */

const PICOSECOND = 1e-12;
const SHORTEST_SHEET = 1e-6;
const ROOM_FOR_STUCK_CALLS = 0.5;

const span = (start, length) => ({start: start * PICOSECOND, end: (start + length) * PICOSECOND});

function detailedSheet({numbers, texts}, common) {
  const siteAt = index =>
    index < 0 ? null : {call: texts[2 * index], place: texts[2 * index + 1]};
  const lanes = numbers.lanes.map(([node, stuckIn, intervals], lane) => ({
    name: texts[2 * numbers.sites + lane],
    node,
    stuckIn: siteAt(stuckIn),
    intervals: intervals.map(([start, length, activity, site, calls]) =>
      ({...span(start, length), activity, site: siteAt(site), calls})),
  }));
  const arrows = numbers.arrows.map(([from, to, sent, flight, bytes, kind, tag]) =>
    ({from, to, ...span(sent, flight), bytes, kind: numbers.kinds[kind], tag}));
  const until = (numbers.overview.length ? numbers.detailUntil : numbers.length) * PICOSECOND;
  const room = lanes.some(lane => lane.stuckIn) ? ROOM_FOR_STUCK_CALLS : 0;
  return {...common, lanes, arrows, laneOf: rank => rank,
          end: until * (1 + room) || SHORTEST_SHEET, lastMoment: numbers.length * PICOSECOND,
          name: `${counted(lanes.length, 'rank')} in detail, until ${FORMATS.seconds(until)}`};
}

function overviewSheet({numbers}, common) {
  const lanes = numbers.overview.map(([first, ranks, bins]) => ({
    name: rankRange(first, ranks),
    bins: bins.map(bin => bin.map(thousandths => thousandths / 1000)),
  }));
  const firstRanks = numbers.overview.map(([first]) => first);
  return {...common, lanes, arrows: [], end: numbers.length * PICOSECOND || SHORTEST_SHEET,
          binWidth: Math.max(numbers.binWidth, 1) * PICOSECOND,
          laneOf: rank => d3.bisectRight(firstRanks, rank) - 1, name: 'All ranks, aggregated'};
}

// The one to show first comes first.
function readSheets(view) {
  const {activities, path, overview, lanes} = view.numbers;
  const common = {
    activities,
    path: path.map(([from, to, start, length, isSkipped]) =>
      ({from, to, ...span(start, length), isSkipped})),
  };
  return [...overview.length ? [overviewSheet(view, common)] : [],
          ...lanes.length ? [detailedSheet(view, common)] : []];
}

function intervalsBetween({intervals}, start, end) {
  return intervals.slice(d3.bisector(each => each.end).left(intervals, start),
                         d3.bisector(each => each.start).right(intervals, end));
}
