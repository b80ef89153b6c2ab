// The plot of error against the length of the longest axis. Both axes are logarithmic.

const MOST_DECADE_TICKS = 5;
const HIGHEST_POWER_IN_FULL = 4; // a longer label would not fit at the end of the axis
const GROWTH_MARKS = {
  passing: () => svg("circle", { class: "passing", r: 3.5 }),
  failing: () => svg("path", { class: "failing", d: "M-4 -4L4 4M-4 4L4 -4" }),
  notFinite: () => svg("path", { class: "not-finite", d: "M0 -6L6 5H-6Z" }),
};

// Ticks at powers of ten, around some positive values.
function decades(values, labelOf) {
  const powers = (values.length ? values : [1]).map(Math.log10);
  const from = Math.floor(Math.min(...powers)), highest = Math.max(from + 1, Math.ceil(Math.max(...powers)));
  const step = Math.ceil((highest - from) / MOST_DECADE_TICKS), ticks = [];
  for (let power = from; power < highest + step; power += step) ticks.push([power, labelOf(power)]);
  return { ticks, from, to: ticks.at(-1)[0], step };
}

// No logarithm has a place for an error of zero or for one that is not finite, so each gets a line of its own.
function errorAxis(points, bounds) {
  const axis = decades([...points.map((point) => point.error), ...bounds].filter(Boolean), (power) => `1e${power}`);
  if (points.some((point) => point.error === 0)) axis.ticks.push([(axis.from -= axis.step), "0"]);
  if (points.some((point) => point.error === null)) axis.ticks.push([(axis.to += axis.step), "not finite"]);
  const positionOf = (error) => {
    if (error === null) return axis.to;
    return error === 0 ? axis.from : Math.log10(error);
  };
  return { ...axis, title: "Largest absolute error", positionOf };
}

function growthMark({ failing, error }) {
  if (!failing) return GROWTH_MARKS.passing();
  return error === null ? GROWTH_MARKS.notFinite() : GROWTH_MARKS.failing();
}

function growthChart(points) {
  const bounds = new Map(); // the widest, by length
  for (const { length, bound } of points) if (bound) bounds.set(length, Math.max(bound, bounds.get(length) ?? 0));
  const lengths = decades(points.map((point) => point.length), (power) => (power > HIGHEST_POWER_IN_FULL ? `1e${power}` : count(10 ** power)));
  const yAxis = errorAxis(points, bounds.values());
  return chart({
    label: "The largest error against the length of the longest axis. A table of the values follows.",
    xAxis: { ...lengths, title: "Longest axis, in elements" },
    yAxis,
    key: [
      [GROWTH_MARKS.passing(), "passing cases"],
      [GROWTH_MARKS.failing(), "failing cases"],
      [GROWTH_MARKS.notFinite(), "failing, with an error that is not finite"],
      [svg("path", { class: "bound", d: "M-12 0H12" }), "the widest bound"],
    ],
    marks: (x, y) => [
      svg("polyline", { class: "bound", points: [...bounds].map(([length, bound]) => [x(Math.log10(length)), y(Math.log10(bound))]).join(" ") }),
      points.map((point) => placed(x(Math.log10(point.length)), y(yAxis.positionOf(point.error)), growthMark(point),
        `length about ${count(point.length)}: ${figure(point.error)}`)),
    ],
  });
}

function drawGrowth(selection) {
  const { growth } = offerBackends("plot-backend", selection).own;
  const callOf = (point) => `${point.mode} ${point.dtype}`;
  const calls = unique(growth.map(callOf));
  const usual = calls.findLast((call) => call.endsWith(` ${USUAL.type}`));
  const chosen = offer("plot-call", calls.map((call) => [call, call]), calls.includes(setting("plot-call")) ? setting("plot-call") : usual);
  const points = growth.filter((point) => callOf(point) === chosen);
  if (!points.length) return show("plot", note("This backend ran no case that is plotted."));
  const values = () => plainTable("The plot's values", ["Length, about", "Cases", "Largest error", "Bound"],
    points.map((point) => [count(point.length), point.failing ? "failing" : "passing", figure(point.error), figure(point.bound)]));
  show("plot", growthChart(points), folded("The plot's values", values));
}
