// The full matrix, and what one of its cells opens on.

function matrixCell({ state, passed, ran, counts }) {
  const symbol = data.states[state][0];
  const attributes = { "data-state": state, "data-tone": TONES[state] };
  if (!ran) return el("td", attributes, `${symbol} ${state}`);
  const leftOut = [[counts.unsupported, "declined"], [counts.not_run, "not run"]].filter(([cases]) => cases);
  return el("td", attributes,
    el("span", { role: "img", "aria-label": state }, symbol), ` ${count(passed)}/${count(ran)}`,
    leftOut.map((pair) => el("small", {}, countsInWords([pair]))));
}

// Each row that is shown, with its cells.
function matrixRows(selection, section) {
  const isSelected = selectedSlices(selection);
  const rowsWithCases = new Set(data.slices.flatMap((slice, place) => (isSelected[place] ? slice.rows : [])));
  const columns = selection.backends.map((backend) => cellsOf(backend, isSelected));
  const onlyFailing = setting("failing");
  return data.rows
    .map((row, place) => ({ row, cells: columns.map((cells) => cells[place]) }))
    .filter(({ row }, place) => rowsWithCases.has(place) && (!section || row.section === section))
    .filter(({ cells }) => !onlyFailing || cells.some((cell) => failuresOf(cell.counts)));
}

function matrixTable(shown, backends) {
  const lines = shown.map(({ row, cells }, at) => [
    row.section !== shown[at - 1]?.row.section &&
      el("tr", { class: "section" }, el("th", { colspan: backends.length + 1 }, el("span", {}, row.section))),
    el("tr", { class: "feature" }, rowName(withMeanings(row.name, row.operators)), cells.map(matrixCell)),
  ]);
  return grid("Features by backend", tableByBackend("Feature", backends, lines), (at, column) =>
    go({ ...NOTHING_OPEN, feature: shown[at].row.name, in: shown[at].row.section, backend: backends[column].key }));
}

const termsOfRow = (row) => termsIn([row.name, ...row.operators].join(", "), row.operators);

function drawMatrix(selection) {
  const sections = unique(data.rows.map((row) => row.section));
  const section = offer("section", [["", "All"], ...sections.map((name) => [name, name])], setting("section"));
  byId("failing").checked = Boolean(setting("failing"));
  const shown = matrixRows(selection, section);
  show("matrix-scope", scopeLine(selection));
  if (!selection.backends.length) show("matrix", note(NO_BACKEND));
  else if (shown.length) show("matrix", matrixTable(shown, selection.backends));
  else show("matrix", el("p", {}, "No case of this report matches all the filters."));
  show("matrix-key", symbolKey(data.states), termList(termsIn("tight tie loose declined bound")),
    foldedTerms("Words in this table", () =>
      [...shown.flatMap(({ row }) => termsOfRow(row)), ...selection.backends.flatMap(termsOfBackend)]));
}

// The place of the row that the address names, or -1. A released address has no section, and means the first.
const openRow = () =>
  data.rows.findIndex((row) => row.name === setting("feature") && ["", row.section].includes(setting("in")));

function cellInWords({ counts, coincidental }) {
  const passes = coincidental
    ? [[coincidental, "coincidental"]]
    : [[counts.tight, "tight"], [counts.tie, "at a tie"], [counts.loose, "loose"]];
  return [
    ["Passes", countsInWords(passes)],
    ["Differences", countsInWords([[counts.documented, "documented"]])],
    ["Failures", countsInWords([[counts.failed, "unexpected"], [counts.known, "of a known cause"]])],
    ["Left out", countsInWords([[counts.unsupported, "declined"], [counts.not_run, "not run"]])],
  ];
}

function causeInCell({ cause, cases, command }) {
  const own = command !== cause.command &&
    folded("Another case of this cause: the smallest in this cell", () => commandLine(command));
  return causeItem(cause, cases, own);
}

function cellDetails(place, backend, selection) {
  const row = data.rows[place];
  const isSelected = withinRow(selectedSlices(selection), place);
  const cell = totalOf(backend, isSelected);
  const reasons = reasonsAmong(backend, isSelected), causes = causesAmong(backend, isSelected);
  const counts = cellInWords(cell);
  const [symbol] = data.states[cell.state];
  const words = ["case", ...counts.map(([, text]) => text), ...causes.map(({ cause }) => classOf(cause)), cell.passed ? "bound" : ""];
  return [
    dialogTitle(`${row.name} on ${fullName(backend)}`),
    el("p", { class: "verdict", "data-tone": TONES[cell.state] }, el("b", {}, `${symbol} ${cell.state}`),
      cell.ran > 0 && `: ${count(cell.passed)} of ${counted(cell.ran, "case")} pass`),
    facts([["Section", row.section], ["Counted over", selectionInWords(selection)], ["Device", backend.device], ...counts]),
    reasons.length > 0 && [
      el("h3", {}, "Why cases were declined"),
      el("ul", { class: "reasons" }, reasons.map(({ reason, cases }) =>
        el("li", {}, reason || "The backend gave no reason", " ", el("small", {}, `(${counted(cases, "case")})`)))),
    ],
    causes.length > 0 && [el("h3", {}, "Causes"), el("ul", { class: "causes" }, causes.map(causeInCell))],
    termsOfDialog([...termsOfRow(row), ...termsIn(words.join(" ")), ...termsOfBackend(backend)]),
  ];
}
