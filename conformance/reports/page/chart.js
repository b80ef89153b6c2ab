// The frame of a plot: its axes with their titles, and its key.

const CHART = { widest: 720, narrowest: 300, height: 320, left: 76, right: 24, top: 14, bottom: 48 };

// An axis is { title, ticks, from, to }, and a tick is [position, label].
// `marks` gets the two functions from positions to pixels. `key` is a list of [mark at the origin, words].
function chart({ label, xAxis, yAxis, marks, key, height = CHART.height }) {
  const width = Math.max(CHART.narrowest, Math.min(CHART.widest, document.querySelector("main").clientWidth));
  const left = CHART.left, right = width - CHART.right, top = CHART.top, bottom = height - CHART.bottom;
  const scale = ({ from, to }, first, last) => (position) => first + ((last - first) * (position - from)) / (to - from || 1);
  const x = scale(xAxis, left, right), y = scale(yAxis, bottom, top);
  const title = (attributes, text) => svg("text", { class: "axis-title", "text-anchor": "middle", ...attributes }, text);
  const keyItem = ([mark, words]) =>
    el("li", {}, svg("svg", { viewBox: "-12 -8 24 16", width: 24, height: 16, "aria-hidden": "true" }, mark), words);
  return el("figure", {},
    el("ul", { class: "chart-key" }, key.map(keyItem)),
    svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, width, height, role: "img", "aria-label": label },
      yAxis.ticks.map(([position, text]) => [
        svg("line", { class: "rule", x1: left, x2: right, y1: y(position), y2: y(position) }),
        svg("text", { x: left - 6, y: y(position) + 4, "text-anchor": "end" }, text)]),
      xAxis.ticks.map(([position, text]) => svg("text", { x: x(position), y: bottom + 20, "text-anchor": "middle" }, text)),
      title({ x: (left + right) / 2, y: height - 6 }, xAxis.title),
      title({ transform: `translate(13 ${(top + bottom) / 2}) rotate(-90)` }, yAxis.title),
      marks(x, y)));
}

const placed = (x, y, mark, tip) => svg("g", { transform: `translate(${x} ${y})` }, mark, svg("title", {}, tip));
