// The tolerance of an everyday call, and the largest errors that were seen.

function toleranceOf({ call, type, direction }) {
  const entries = data.tolerances.filter((entry) => entry.call === call.name && entry.type === type && entry.direction === direction);
  if (!entries.length) {
    return [note(`None is listed for ${type}, ${direction}. For any case, such as this one, a command gives it:`),
      commandLine(`conformance tolerance ${call.case}`)];
  }
  return entries.map((entry) => el("div", { class: "tolerance" },
    el("p", {}, `${type}, ${direction}, ${entry.sizes}: `,
      el("b", {}, entry.atol === null ? "no pair of tolerances is fit to give" : `atol=${entry.atol}, rtol=${entry.rtol}`)),
    note(entry.compared_with),
    entry.notes.length > 0 && el("ul", { class: "note" }, entry.notes.map((text) => el("li", {}, text))),
    note("For other sizes, change them in this command:"),
    commandLine(`conformance tolerance ${entry.case}`)));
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
