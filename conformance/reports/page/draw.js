"use strict";
// Text enters the page only through append() and setAttribute(), so none of it is ever parsed as markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}
const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const count = (value) => value.toLocaleString("en-US");

function figure(value) {
  if (value === null) return "∞";
  if (value === 0 || (value >= 0.01 && value < 1e4)) return String(Number(value.toPrecision(3)));
  return Number(value.toPrecision(3)).toExponential();
}

function picture(rows, low, high, caption, shade) {
  const canvas = el("canvas", { width: rows[0].length, height: rows.length, role: "img", "aria-label": caption });
  const context = canvas.getContext("2d");
  rows.forEach((row, y) => row.forEach((value, x) => {
    context.fillStyle = value === null ? "#e100e1" : shade((value - low) / (high - low || 1));
    context.fillRect(x, y, 1, 1);
  }));
  return el("figure", {}, canvas, el("figcaption", {}, caption));
}

function pictures({ expected, seen, error }) {
  const finite = (...planes) => planes.flat(2).filter((value) => value !== null);
  const values = finite(expected, seen), low = Math.min(...values), high = Math.max(...values);
  const worst = Math.max(0, ...finite(error));
  const grey = (t) => `hsl(0 0% ${8 + 84 * t}%)`, red = (t) => `hsl(4 75% ${100 - 62 * t}%)`;
  const holes = seen.flat().includes(null) ? " (magenta: not finite)" : "";
  return el("div", { class: "pictures" },
    picture(expected, low, high, "expected", grey),
    picture(seen, low, high, "seen" + holes, grey),
    picture(error, 0, worst, worst ? `error, up to ${figure(worst)}` : "error", red));
}

// Ticks are [position, label]. `marks` gets the two functions from positions to pixels.
function chart(title, width, xTicks, yTicks, marks) {
  const height = width * 0.52, left = 58, right = width - 34, top = 14, bottom = height - 42;
  const scale = (ticks, from, to) => (value) =>
    from + ((to - from) * (value - ticks[0][0])) / (ticks.at(-1)[0] - ticks[0][0] || 1);
  const x = scale(xTicks, left, right), y = scale(yTicks, bottom, top);
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title },
    yTicks.flatMap(([at, label]) => [
      svg("line", { class: "grid", x1: left, x2: right, y1: y(at), y2: y(at) }),
      svg("text", { x: left - 8, y: y(at) + 4, "text-anchor": "end" }, label)]),
    xTicks.map(([at, label]) => svg("text", { x: x(at), y: bottom + 18, "text-anchor": "middle" }, label)),
    svg("text", { x: (left + right) / 2, y: height - 4, "text-anchor": "middle" }, title),
    marks(x, y));
}

function decades(values, label) {
  const low = Math.floor(Math.log10(Math.min(...values))), high = Math.ceil(Math.log10(Math.max(...values)));
  const step = Math.ceil((high - low) / 6) || 1, ticks = [];
  for (let power = low; power < high + step; power += step) ticks.push([power, label(power)]);
  return ticks;
}

function growthChart(points, width) {
  const log = Math.log10, drawn = points.filter((point) => point.error), bounds = new Map();
  for (const { length, bound } of points) if (bound) bounds.set(length, Math.max(bound, bounds.get(length) ?? 0));
  if (!bounds.size) return el("p", {}, "These runs have no such cases.");
  const xTicks = decades(points.map((point) => point.length), (power) => count(10 ** power));
  const yTicks = decades([...drawn.map((point) => point.error), ...bounds.values()], (power) => `1e${power}`);
  return chart("longest axis", width, xTicks, yTicks, (x, y) => [
    svg("polyline", { class: "bound", points: [...bounds].map(([n, bound]) => `${x(log(n))},${y(log(bound))}`).join(" ") }),
    ...drawn.map(({ length, error, failing }) => {
      const tip = svg("title", {}, `length about ${count(length)}: ${figure(error)}`);
      return failing
        ? svg("text", { class: "failing", x: x(log(length)), y: y(log(error)) + 5, "text-anchor": "middle" }, "✗", tip)
        : svg("circle", { cx: x(log(length)), cy: y(log(error)), r: 3.5 }, tip);
    })]);
}

function trendChart({ backend, nights: points }) {
  const nights = points.map((night) => ({ ...night, failed: night.failed - night.documented }));
  const most = Math.max(1, ...nights.map((night) => night.failed)), last = nights.length - 1;
  const xTicks = [0, last].map((index) => [index, nights[index].started.slice(5, 10)]);
  return chart(backend, 340, xTicks, [[0, "0"], [most, count(most)]], (x, y) => [
    svg("polyline", { class: "series", points: nights.map((night, i) => `${x(i)},${y(night.failed)}`).join(" ") }),
    ...nights.map((night, i) => {
      const tip = svg("title", {}, `${night.started.slice(0, 16)}, ${night.version}: ${night.failed} fail, ${night.passed} pass`);
      return night.complete
        ? svg("circle", { cx: x(i), cy: y(night.failed), r: 4 }, tip)
        : svg("text", { class: "failing", x: x(i), y: y(night.failed) + 5, "text-anchor": "middle" }, "incomplete", tip);
    })]);
}
