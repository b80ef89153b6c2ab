// The search box, the filters and the choice of backends.

const TYPING_PAUSE = 150; // milliseconds
const MOST_VALUES_NAMED = 4;
const EXAMPLE_SEARCHES = ["bilinear fp16", "nearest-exact", "bicubic gradient", "INTER_AREA", "channels_last uint8"];
// Each of these selects has the id of the setting that it changes.
const OTHER_SELECTS = ["section", "tolerance-call", "errors-backend", "plot-backend", "plot-call"];

let typingTimer = null; // set while the box holds text that is not yet in the address

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function setUpSearchBox() {
  const box = byId("search");
  let lastTypedAddress = null; // a search is one step in the history, however many keys it took
  function search() {
    clearTimeout(typingTimer);
    typingTimer = null;
    go({ q: box.value }, { replace: location.hash === lastTypedAddress });
    lastTypedAddress = location.hash;
  }
  box.oninput = () => {
    document.querySelector("main").ariaBusy = "true";
    clearTimeout(typingTimer);
    typingTimer = setTimeout(search, TYPING_PAUSE);
  };
  box.onblur = box.onchange = () => {
    if (typingTimer) search();
    lastTypedAddress = null;
  };
}

function pickBackends(backends) {
  const picked = unique(backends);
  if (picked.length === data.backends.length) return go({ backends: "all", show: "" });
  return go({ backends: picked.length ? "" : "none", show: picked.map((backend) => backend.key) });
}

function tickBox(backends, label) {
  const box = el("input", { type: "checkbox" });
  box.backends = backends;
  box.onchange = () => {
    const others = pickedBackends().filter((backend) => !backends.includes(backend));
    pickBackends(box.checked ? [...others, ...backends] : others);
  };
  return el("label", {}, box, " ", label);
}

function setUpBackendPicker() {
  const groupBox = ([group, meaning]) => {
    const members = data.backends.filter((backend) => backend.group === group);
    const label = (backend) => backend.label + backend.key.slice(backend.name.length);
    return members.length > 0 && el("fieldset", {},
      el("legend", {}, tickBox(members, group)), note(meaning), members.map((backend) => tickBox([backend], label(backend))));
  };
  const button = (label, onclick) => el("button", { type: "button", onclick }, label);
  show("backends",
    el("div", { class: "choices" },
      button("Show all", () => pickBackends(data.backends)),
      button("Show none", () => pickBackends([])),
      button("Show the usual ones", () => go({ backends: "", show: "" }))),
    el("div", { class: "groups" }, Object.entries(data.groups).map(groupBox)));
}

function setUpControls() {
  setUpSearchBox();
  setUpBackendPicker();
  show("facets", data.facets.map((facet) =>
    el("label", { title: data.meanings[facet] }, capitalised(facet), el("select", { id: facet }))));
  for (const facet of data.facets) offer(facet, [["", "Any"], ...data.facetValues[facet].map((value) => [value, value])]);
  for (const name of [...data.facets, ...OTHER_SELECTS]) byId(name).onchange = () => go({ [name]: byId(name).value });
  byId("failing").onchange = () => go({ failing: byId("failing").checked ? "1" : "" });
  byId("clear").onclick = () => go(Object.fromEntries(["q", "section", "failing", ...data.facets].map((name) => [name, ""])));
  // On a phone they would push the answers off the first screen.
  byId("facet-picker").open = matchMedia("(min-width: 601px)").matches || data.facets.some(setting);
  for (const link of document.querySelectorAll("a[data-at]")) linkTo({ at: link.dataset.at }, link);
}

function wordInWords({ selects, values, spelling, isNegated }) {
  if (selects === "row") return `feature: ${spelling}`;
  const names = selects === "backend" ? values.map((place) => data.backends[place].label) : values;
  const more = names.length > MOST_VALUES_NAMED ? ` or ${names.length - MOST_VALUES_NAMED} more` : "";
  return `${selects}: ${isNegated ? "any but " : ""}${names.slice(0, MOST_VALUES_NAMED).join(" or ")}${more}`;
}

function unknownWordLine(word) {
  const suggestions = suggestionsFor(word);
  return caution(
    `This report does not know “${word}”, so the search leaves it out.`,
    suggestions.length > 0 && ` It knows ${suggestions.join(", ")}.`);
}

function exampleLine() {
  const examples = EXAMPLE_SEARCHES.filter((text) => !readSearch(text).unknown.length);
  const links = examples.map((text, at) => [at > 0 && " · ", stateLink({ q: text }, text)]);
  return note("Type modes, types, layouts and backends as your framework spells them. ", links.length > 0 && ["Try ", links]);
}

function drawReading({ known, unknown, notNegatable, pitfalls }) {
  if (byId("reading").contains(document.activeElement)) byId("search").focus(); // an example's link is about to go
  show("reading",
    !known.length && !unknown.length && !notNegatable.length && exampleLine(),
    known.length > 0 && el("p", {}, "Read as ",
      known.map((word) => badge("", el("b", {}, word.typed), ` → ${wordInWords(word)}`))),
    pitfalls.map((advice) => caution(advice)),
    unknown.map(unknownWordLine),
    notNegatable.map((text) => caution(`A call or a feature cannot be negated, so the search leaves out “${text}”.`)));
}

function drawBackendPicker(selection) {
  const picked = pickedBackends();
  for (const box of byId("backends").querySelectorAll("input")) {
    const ticked = box.backends.filter((backend) => picked.includes(backend)).length;
    box.checked = ticked === box.backends.length;
    box.indeterminate = ticked > 0 && !box.checked;
  }
  const advice = selection.backendsAreSearched ? "The search names them, and overrides the ticks." : "Open to choose.";
  show("backend-summary", `Backends: ${selection.backends.length} of ${data.backends.length} shown. `, el("small", {}, advice));
}

function drawControls(selection) {
  if (!typingTimer) byId("search").value = setting("q");
  for (const facet of data.facets) {
    byId(facet).value = setting(facet);
    if (byId(facet).selectedIndex < 0) byId(facet).value = "";
  }
  drawReading(selection.search);
  drawBackendPicker(selection);
}

// A link may be of another report, such as last night's. What this one shows in its place must not pass for it.
function drawMissing() {
  const backend = backendNamed(setting("backend"));
  const lacking = (name, isThere) => setting(name) && !isThere && `the ${name} “${setting(name)}”`;
  const missing = present([
    data.facets.map((facet) => lacking(facet, data.facetValues[facet].includes(setting(facet)))),
    currentAddress().getAll("show").map((name) => !backendNamed(name) && `the backend “${name}”`),
    lacking("backend", backend),
    lacking("call", openQuestion()),
    lacking("feature", openRow() >= 0),
    backend && lacking("cause", openCause(backend)),
  ]);
  show("missing", missing.length > 0 && caution(`The address names what this report lacks, and the page leaves out: ${unique(missing).join(", ")}.`));
}

function drawFilterTerms() {
  const words = () => [...data.facets, ...Object.values(data.facetValues).flat()].join(", ");
  show("filter-terms", foldedTerms("What the filters' words mean", () => termsIn(words(), data.facetValues.operator)));
}
