// The pictures of a cause: its input, expected and seen values and its error, each a table of coloured cells.

const WIDEST_WITH_NUMBERS = 12; // cells. A wider picture shows its numbers on request
const VALUE_COLOURS = [[247, 251, 255], [8, 60, 125]]; // of the lowest and the highest value
const ERROR_COLOURS = [[255, 255, 255], [170, 20, 20]];
const NOT_FINITE_COLOUR = [255, 140, 255];
const DARK_LUMINANCE = 0.179; // below this, white text has more contrast than black

const cssColour = (channels) => `rgb(${channels.join(" ")})`;
const exactly = (value) => (value === null ? "not finite" : String(value));

function isDark(channels) {
  const [red, green, blue] = channels.map((channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue < DARK_LUMINANCE;
}

// The colours for the values of some planes.
function colourScale(planes, [first, last]) {
  const finite = planes.flat(2).filter((value) => value !== null);
  const low = finite.length ? Math.min(...finite) : 0, high = finite.length ? Math.max(...finite) : 0;
  const colourOf = (value) => {
    if (value === null) return NOT_FINITE_COLOUR;
    const along = high > low ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0; // halves cannot overflow
    return first.map((channel, at) => Math.round(channel + along * (last[at] - channel)));
  };
  return { low, high, colourOf };
}

function scaleKey({ low, high, colourOf }, plane) {
  const ramp = `background: linear-gradient(to right, ${cssColour(colourOf(low))}, ${cssColour(colourOf(high))})`;
  return el("div", { class: "scale" }, figure(low), el("span", { class: "ramp", style: ramp }), figure(high),
    plane.flat().includes(null) &&
      [el("span", { class: "swatch", style: `background: ${cssColour(NOT_FINITE_COLOUR)}` }), "! NaN or infinite"]);
}

// The index of a picture's element in its array. The last axis runs across, and the others share the height.
function indexIn(part, line, column) {
  if (!part) return [line, column];
  const index = [part.start.at(-1) + column];
  for (let axis = part.shape.length - 2, rest = line; axis >= 0; axis--) {
    const length = part.stop[axis] - part.start[axis];
    index.unshift(part.start[axis] + (rest % length));
    rest = Math.floor(rest / length);
  }
  return index;
}

function partInWords({ name, shape, start, stop }) {
  const isWhole = shape.every((extent, axis) => start[axis] === 0 && stop[axis] === extent);
  const ranges = start.map((first, axis) => (stop[axis] - first === 1 ? first : `${first}:${stop[axis]}`));
  return isWhole ? `all of ${name}, shape ${shape.join("×")}` : `${name}[${ranges.join(", ")}] of shape ${shape.join("×")}`;
}

function planeFigure(title, plane, part, scale, worst) {
  const cell = (value, index) => {
    const colour = scale.colourOf(value), isWorst = String(index) === String(worst);
    const label = `${title} at [${index.join(", ")}]: ${exactly(value)}${isWorst ? ", the worst element" : ""}`;
    const style = `background: ${cssColour(colour)}; color: ${isDark(colour) ? "#fff" : "#000"}`;
    return el("td", { class: isWorst && "worst", style, title: label }, value === null ? "!" : figure(value));
  };
  const lines = plane.map((values, line) => {
    const leading = indexIn(part, line, 0).slice(0, -1);
    const beginsAPlane = part && line > 0 && leading.at(-1) === part.start.at(-2);
    return el("tr", { class: beginsAPlane ? "next-plane" : undefined },
      el("th", { scope: "row" }, leading.join(",") || "all"),
      values.map((value, column) => cell(value, indexIn(part, line, column))));
  });
  const columns = plane[0].map((_, column) => el("th", { scope: "col" }, indexIn(part, 0, column).at(-1)));
  const table = el("table", { class: "plane" },
    el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "index"), columns)), el("tbody", {}, lines));
  return el("figure", { "data-plane": title },
    el("figcaption", {}, el("b", {}, title), part && el("small", {}, partInWords(part))),
    grid(title, table), scaleKey(scale, plane));
}

function worstInWords({ expected, seen, error, output_part: part, worst }) {
  for (const [line, values] of expected.entries()) {
    const column = values.findIndex((_, at) => String(indexIn(part, line, at)) === String(worst));
    if (column < 0) continue;
    const at = (plane) => el("b", {}, exactly(plane[line]?.[column]));
    return el("p", { class: "worst-element" }, `The worst element is ${part.name}[${worst.join(", ")}], which is framed below: expected `,
      at(expected), ", seen ", at(seen), ", error ", at(error), ".");
  }
  return null;
}

function pictures(picture) {
  const { input, expected, seen, error, input_part: inputPart, output_part: outputPart, worst } = picture;
  const outputScale = colourScale([expected, seen], VALUE_COLOURS);
  const figures = el("div", { class: "pictures" },
    input && planeFigure("Input", input, inputPart, colourScale([input], VALUE_COLOURS)),
    planeFigure("Expected", expected, outputPart, outputScale, worst),
    planeFigure("Seen", seen, outputPart, outputScale, worst),
    planeFigure("Error", error, outputPart, colourScale([error, [[0]]], ERROR_COLOURS), worst));

  const isWide = [expected, input ?? expected].some((plane) => plane[0].length > WIDEST_WITH_NUMBERS);
  figures.classList.toggle("compact", isWide);
  const numbers = el("input", { type: "checkbox", checked: !isWide, onchange: () => figures.classList.toggle("compact") });

  const readout = el("p", { class: "readout note" }, "Point at a cell, or reach it with Tab and the arrow keys, for all its digits.");
  const readOut = ({ target }) => target.matches("td") && readout.replaceChildren(target.title);
  figures.addEventListener("focusin", readOut);
  figures.addEventListener("pointerover", readOut);
  return el("div", {},
    outputPart && worst && worstInWords(picture),
    outputPart && note("The last axis runs across, and a row is named by the indices before it. An image's axes are batch, channel and then its extents, whatever its layout."),
    el("label", {}, numbers, " Show the numbers"), figures, readout);
}
