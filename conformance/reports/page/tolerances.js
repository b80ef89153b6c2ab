// The tolerance of an everyday call, and the largest errors that were seen.

function toleranceInWords(entry) {
  const pair = entry.atol === null ? "No pair of tolerances is fit to give" : `atol=${asCode(entry.atol)}, rtol=${asCode(entry.rtol)}`;
  return [
    el("p", { class: "pair" }, el("b", {}, pair), entry.conditional && ", under the conditions below"),
    el("p", {}, entry.compared_with),
    entry.reference && note("The exact result is ", el("code", {}, entry.reference), "."),
    entry.notes.length > 0 && el("ul", { class: "note" }, entry.notes.map((text) => el("li", {}, text))),
    note("For other sizes, change them in this command:"),
    commandLine(`conformance tolerance ${entry.case}`),
  ];
}

// All of a number's digits: rounding a tolerance down would break its promise.
const asCode = (value) => (value > 0 && value < 0.001 ? value.toExponential() : String(value));

function toleranceOf({ call, type, direction }) {
  const entries = data.tolerances.filter((entry) => entry.call === call.name && entry.type === type && entry.direction === direction);
  if (!entries.length) {
    // No command to copy: that of the call's own case would give the tolerance of another type.
    return note(`None is listed for ${type}, ${direction}. `, el("code", {}, "conformance tolerance CASE_ID"),
      " gives that of any case. For its id, change the type, the direction and the sizes in ", el("code", { class: "case" }, call.case), ".");
  }
  const select = el("select", { onchange: () => go({ sizes: select.value }) }, entries.map((entry) => el("option", {}, entry.sizes)));
  const words = el("div");
  const box = el("div", { class: "tolerance" }, el("div", { class: "choices" }, el("label", {}, `Sizes, in ${type}, ${direction}`, select)), words);
  box.showChosenSizes = () => {
    const entry = entries.find((candidate) => candidate.sizes === setting("sizes")) ?? entries[0];
    select.value = entry.sizes;
    words.replaceChildren(...present(toleranceInWords(entry)));
  };
  box.showChosenSizes();
  return box;
}

// In place, so that an open dialog keeps its focus and does not scroll.
function drawChosenSizes() {
  for (const box of document.querySelectorAll(".tolerance")) box.showChosenSizes();
}

// Its type and direction are those of the filters.
function drawCallTolerance(selection) {
  const calls = selectedCalls(selection);
  const name = offer("tolerance-call", calls.map((call) => [call.name, call.name]), setting("tolerance-call"));
  const call = calls.find((candidate) => candidate.name === name);
  if (!call) return show("call-tolerance", note("No everyday call matches the filters."));
  show("call-tolerance",
    note(`Known as ${call.known_as}. The type and the direction are those of the `, stateLink({ at: "filters" }, "filters"), "."),
    askedValues(selection, "type").map((type) =>
      askedValues(selection, "direction").map((direction) => toleranceOf({ call, type, direction }))),
    termList(termsIn("atol rtol bound")));
}

// The backend of a section that shows one at a time.
const backendFor = (name, selection) => backendNamed(setting(name)) ?? selection.backends[0] ?? data.backends[0];

function offerBackends(name, selection) {
  const chosen = backendFor(name, selection);
  const label = (backend) => fullName(backend) + (backend.key === backend.name ? "" : `, ${backend.device}`);
  offer(name, backendsByGroup().map((backend) => [backend.key, label(backend)]), chosen.key);
  return chosen;
}

function drawLargestErrors(selection) {
  const { errors } = offerBackends("errors-backend", selection).own;
  const headings = ["Mode", "Type", "Direction", "Result", "Cases", "Absolute", "Relative", "ULP", "Share of the bound", "Worst case"];
  const rows = errors.map((row) => [
    row.mode, row.dtype, row.direction, row.result, count(row.cases), ...[row.abs, row.rel, row.ulp, row.share].map(figure), row.worst_case]);
  show("errors", rows.length ? plainTable("Largest errors", headings, rows) : note("This backend gave no values to compare."),
    termList(termsIn("ULP, share of the bound")));
}
