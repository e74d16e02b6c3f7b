// Numbers for people: a few digits and a fitting unit.
/* exported FORMATS */

function digits(value) {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) return (+value.toPrecision(4)).toExponential();
  return value.toLocaleString('en', size < 1000 ? {maximumSignificantDigits: 4}
                                                : {maximumFractionDigits: 0});
}

// `units` rise by factors of `step`, and `value` is in the first.
function inFittingUnit(value, step, units) {
  let index = 0;
  for (; Math.abs(value) >= step - 0.05 && index + 1 < units.length; ++index) value /= step;
  return `${digits(value)} ${units[index]}`;
}

const FORMATS = {
  none: digits,
  fraction: value => `${digits(value * 100)}%`,
  seconds: value => value === 0 ? '0' : inFittingUnit(value * 1e9, 1000, ['ns', 'µs', 'ms', 's']),
  rate: value => inFittingUnit(value, 1000, ['B/s', 'kB/s', 'MB/s', 'GB/s', 'TB/s']),
  bytes: value => value % 1024 === 0 ? inFittingUnit(value, 1024, ['B', 'KiB', 'MiB', 'GiB', 'TiB'])
                                     : inFittingUnit(value, 1000, ['B', 'kB', 'MB', 'GB', 'TB']),
};
