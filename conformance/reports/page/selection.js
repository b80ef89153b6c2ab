// What the search, the filters and the choice of backends select together.

// Two words for one facet narrow each other where they can ("linear antialias"), and are otherwise alternatives
// ("fp16 bf16").
function combine(wordValues) {
  return wordValues.reduce((soFar, values) => {
    const inBoth = soFar.filter((value) => values.includes(value));
    return inBoth.length ? inBoth : [...soFar, ...values];
  });
}

const isWanted = (word) => !word.isNegated;
const excludedBy = (words) => words.filter((word) => word.isNegated).flatMap((word) => word.values);

// In a question an empty value stands for any. Elsewhere it is that of a call without the facet, such as a reshape's mode.
const everyValueOf = (facet) => (ASKED.includes(facet) ? data.facetValues[facet] : [...data.facetValues[facet], ""]);

function typedValues(facet, words) {
  const wanted = words.filter(isWanted), excluded = excludedBy(words);
  const values = wanted.length ? combine(wanted.map((word) => word.values)) : everyValueOf(facet);
  return values.filter((value) => !excluded.includes(value));
}

// The values that a facet may have, or undefined for any.
function allowedValues(facet, words) {
  const typed = words.length ? typedValues(facet, words) : undefined;
  const chosen = setting(facet);
  if (!chosen || !data.facetValues[facet].includes(chosen)) return typed;
  return !typed || typed.includes(chosen) ? [chosen] : [];
}

function pickedBackends() {
  if (setting("backends") === "all") return data.backends;
  if (setting("backends") === "none") return [];
  const named = currentAddress().getAll("show").map(backendNamed).filter(Boolean);
  return named.length ? named : data.shownAtFirst.map((place) => data.backends[place]);
}

function currentSelection() {
  const search = readSearch(setting("q"));
  const wordsFor = (selects) => search.known.filter((word) => word.selects === selects);
  const searchedBackends = wordsFor("backend").filter(isWanted).flatMap((word) => word.values.map((place) => data.backends[place]));
  const backends = (searchedBackends.length ? searchedBackends : pickedBackends())
    .filter((backend) => !excludedBy(wordsFor("backend")).includes(backend.place));
  const allowed = data.facets.map((facet) => [facet, allowedValues(facet, wordsFor(facet))]);
  const selection = {
    search,
    backends: backendsByGroup().filter((backend) => backends.includes(backend)),
    backendsAreSearched: wordsFor("backend").length > 0,
    facets: Object.fromEntries(allowed.filter(([, values]) => values)),
    calls: unique(wordsFor("call").flatMap((word) => word.values)), // none for any
    rowWords: wordsFor("row"),
    modeWords: setting("mode") ? [] : wordsFor("mode"),
  };
  // Equal for two selections that show the same.
  selection.key = JSON.stringify([search.known, data.facets.map(setting), selection.backends.map((backend) => backend.place)]);
  return selection;
}

const hasEveryRowWord = (selection, rows) => selection.rowWords.every((word) => rows.some((row) => word.values.includes(row)));

// For each slice, whether its cases are selected.
function selectedSlices(selection) {
  const facets = Object.entries(selection.facets);
  const rowsOfCalls = data.calls.filter((call) => selection.calls.includes(call.name)).flatMap((call) => call.rows);
  return data.slices.map((slice) =>
    facets.every(([facet, values]) => values.includes(slice.facets[facet])) &&
    (!selection.calls.length || rowsOfCalls.includes(slice.rows[0])) &&
    hasEveryRowWord(selection, slice.rows));
}

function selectedCalls(selection) {
  const allows = (facet, call) => selection.facets[facet]?.includes(call.facets[facet]) ?? true;
  // A framework may give a mode's name to another mode, which its users will look for under that name.
  const isKnownByTheMode = (call) =>
    selection.modeWords.length === 1 && isWanted(selection.modeWords[0]) &&
    call.known_as.includes(`"${selection.modeWords[0].spelling}"`);
  const hasFacet = (facet, call) => call.facets[facet] || !selection.facets[facet];
  return data.calls.filter((call) =>
    allows("operator", call) && allows("convention", call) && (allows("mode", call) || isKnownByTheMode(call)) &&
    hasFacet("layout", call) && hasFacet("sizing", call) &&
    (!selection.calls.length || selection.calls.includes(call.name)) &&
    hasEveryRowWord(selection, call.rows));
}

// As in "mode: linear; type: float16". Empty if all cases are selected.
function selectionInWords(selection) {
  return present([
    Object.entries(selection.facets).map(([facet, values]) => `${facet}: ${values.filter(Boolean).join(" or ") || "none"}`),
    selection.calls.length > 0 && `call: ${selection.calls.join(" or ")}`,
    selection.rowWords.map((word) => `feature: ${word.spelling}`),
  ]).join("; ");
}

// For a section that lies far below the filters.
function scopeLine(selection) {
  const words = selectionInWords(selection);
  return words && ["Counted only over ", el("b", {}, words), ". ", stateLink({ at: "filters" }, "Change the filters")];
}
