// Making elements and wording numbers.
// Text enters the page only through append() and setAttribute(), so none of it is ever parsed as markup.

const COPIED_FOR = 2000; // milliseconds

const byId = (id) => document.getElementById(id);

// Children may be nested in lists. Those that are false, empty or missing are left out.
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value; // a handler, such as onclick
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const show = (id, ...children) => byId(id).replaceChildren(...present(children));
const note = (...children) => el("p", { class: "note" }, children);
const caution = (...children) => el("p", { class: "caution" }, children);
const badge = (tone, ...children) => el("span", { class: "badge", "data-tone": tone }, children);

const unique = (items) => [...new Set(items)];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const count = new Intl.NumberFormat("en-US").format;
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

// Three digits of a number. The report has null for one that is not finite.
function figure(value) {
  if (value === null) return "∞";
  const rounded = Number(value.toPrecision(3));
  const isPlain = value === 0 || (Math.abs(value) >= 0.01 && Math.abs(value) < 1e5);
  if (!isPlain) return rounded.toExponential();
  return String(Number.isInteger(value) ? value : rounded);
}

// A list of [number, words], as in "3 pass, 1 fails". Those whose number is 0 are left out.
const countsInWords = (pairs) =>
  pairs.filter(([number]) => number).map(([number, words]) => `${count(number)} ${words}`).join(", ");

// Only an address on the web becomes a link.
const linkOrText = (text) => (/^https?:\/\/\S+$/.test(text) ? el("a", { href: text, rel: "noreferrer" }, text) : text);

// A list of [name, value]. Those without a value are left out.
function facts(pairs) {
  const given = pairs.filter(([, value]) => value);
  return el("dl", { class: "facts" }, given.map(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]));
}

// Its content is made when it is first opened.
function folded(summary, makeContent, isOpen = false) {
  const details = el("details", { open: isOpen }, el("summary", {}, summary));
  const makeNow = () => fill(details, {}, [makeContent()]);
  if (isOpen) makeNow();
  else details.addEventListener("toggle", makeNow, { once: true });
  return details;
}

// The keyboard can scroll it.
const scrollFrame = (label, table) => el("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label }, table);

function plainTable(label, headings, rows) {
  return scrollFrame(label, el("table", { class: "figures" },
    el("thead", {}, el("tr", {}, headings.map((heading) => el("th", { scope: "col" }, heading)))),
    el("tbody", {}, rows.map((row) => el("tr", {}, row.map((value) => el("td", {}, value)))))));
}

// Options are [value, label]. If none has the chosen value, the first is chosen. Returns the chosen value.
function offer(id, options, chosen) {
  show(id, options.map(([value, label]) => el("option", { value, selected: value === chosen }, label)));
  return byId(id).value;
}

async function copyText(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page that is served over plain HTTP has no such clipboard.
    const field = el("textarea", { class: "unseen" }, text);
    button.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    button.focus();
    return copied;
  }
}

function copyButton(label, textNow) {
  const button = el("button", { type: "button", class: "copy", "aria-live": "polite" }, label);
  button.onclick = async () => {
    button.textContent = (await copyText(textNow(), button)) ? "Copied" : "Could not copy";
    setTimeout(() => (button.textContent = label), COPIED_FOR);
  };
  return button;
}

const commandLine = (command) => el("div", { class: "command" }, el("code", {}, command), copyButton("Copy", () => command));
