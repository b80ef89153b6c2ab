// The cells of the matrix, counted over the selected slices. The rules are those of compatibility.py.

const PASSING = ["tight", "tie", "loose"];

const passesOf = (counts) => counts.tight + counts.tie + counts.loose;
const failuresOf = (counts) => counts.failed + counts.known;

function emptyCell() {
  const counts = Object.fromEntries(data.outcomes.map((outcome) => [outcome, 0])); // each case is in exactly one
  return { counts, hasTellingPass: false };
}

function stateOf(counts, passed) {
  if (failuresOf(counts)) return passed || counts.documented ? "fails in part" : "fails";
  if (counts.documented) return "differs as documented";
  if (passed) return passed === counts.tight ? "conforms" : "conforms with ties or loosely";
  return counts.unsupported && !counts.not_run ? "unsupported" : "not run";
}

// A backend that declines a call may still pass those of its cases on which any call gives the same.
function judged({ counts, hasTellingPass }) {
  const coincidental = counts.unsupported && !hasTellingPass ? passesOf(counts) : 0;
  const passed = passesOf(counts) - coincidental;
  const ran = passed + failuresOf(counts) + counts.documented;
  return { counts, coincidental, passed, ran, state: stateOf(counts, passed) };
}

function addTo(cell, slice, outcome, cases) {
  cell.counts[outcome] += cases;
  cell.hasTellingPass ||= slice.telling && PASSING.includes(outcome);
}

// A backend's cell for each row. `isSelected` goes by the place of a slice.
function cellsOf(backend, isSelected) {
  const cells = data.rows.map(emptyCell);
  for (const [place, outcomePlace, cases] of backend.own.counts) {
    if (!isSelected[place]) continue;
    const slice = data.slices[place];
    for (const row of slice.rows) addTo(cells[row], slice, data.outcomes[outcomePlace], cases);
  }
  return cells.map(judged);
}

// One cell for all the selected cases.
function totalOf(backend, isSelected) {
  const cell = emptyCell();
  for (const [place, outcomePlace, cases] of backend.own.counts) {
    if (isSelected[place]) addTo(cell, data.slices[place], data.outcomes[outcomePlace], cases);
  }
  return judged(cell);
}

const withinRow = (isSelected, row) => data.slices.map((slice, place) => isSelected[place] && slice.rows.includes(row));

// Why the selected cases were declined, the commonest reason first.
function reasonsAmong(backend, isSelected) {
  const totals = new Map();
  for (const [place, reason, cases] of backend.own.declined) {
    if (isSelected[place]) totals.set(reason, (totals.get(reason) ?? 0) + cases);
  }
  const reasons = [...totals].map(([reason, cases]) => ({ reason: backend.own.reasons[reason], cases }));
  return reasons.sort((one, other) => other.cases - one.cases);
}

// The causes among the selected cases, each with the command for the smallest of those. Unexpected ones come first.
function causesAmong(backend, isSelected) {
  const shares = new Map();
  for (const [place, cause, cases, rank] of backend.own.failures) {
    if (!isSelected[place]) continue;
    const soFar = shares.get(cause) ?? { cases: 0, rank };
    shares.set(cause, { cases: soFar.cases + cases, rank: Math.min(soFar.rank, rank) });
  }
  const found = [...shares].map(([place, { cases, rank }]) => ({ cause: data.causes[place], cases, command: backend.own.commands[rank] }));
  return found.sort((one, other) => one.cause.known - other.cause.known || other.cases - one.cases);
}
