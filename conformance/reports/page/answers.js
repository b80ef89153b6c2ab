// The table of everyday calls, and what one of its cells opens on. Answers are looked up, and never worked out here.

const USUAL = { type: "float32", direction: "forward", layout: "", sizing: "" }; // empty for any
const ASKED = Object.keys(USUAL);
const LONGEST_CELL_TEXT = 72; // characters
const NOT_CHECKED = { kind: "not checked", text: "not checked", caveats: [], ran: 0, unsupported: 0, not_run: 0 };

// A question is a call with a type, a direction, a layout and a sizing.
const settingsOf = (question) => ASKED.map((facet) => question[facet]);
const settingsInWords = (question) => settingsOf(question).filter(Boolean).join(", ");

function answerTo(question, backend) {
  const place = backend.own.replyTo[[question.call.name, ...settingsOf(question)].join("|")];
  return backend.own.replies[place] ?? NOT_CHECKED;
}

const askedValues = (selection, facet) => selection.facets[facet] ?? [USUAL[facet]];

// One for each combination of the selected values. Of several, those that no backend has answered are left out.
function questionsAbout(call, selection) {
  let questions = [{ call }];
  for (const facet of ASKED) {
    questions = questions.flatMap((question) => askedValues(selection, facet).map((value) => ({ ...question, [facet]: value })));
  }
  const answered = questions.filter((question) => selection.backends.some((backend) => answerTo(question, backend) !== NOT_CHECKED));
  return answered.length ? answered : questions.slice(0, 1);
}

// A text that is cut says so, since the rest may hold another condition. It also names a harm that only the rest tells of.
function answerText({ kind, text, caveats }, longest = Infinity) {
  const isCut = text.length > longest;
  const shown = isCut ? text.slice(0, text.lastIndexOf(" ", longest)) : text;
  const lead = shown.startsWith(kind) ? kind : shown.split(/ (?:when|in) /)[0];
  const harms = unique(caveats.map((caveat) => caveat.effect)).filter((effect) => data.harms.includes(effect));
  const untold = harms.filter((harm) => !shown.includes(harm));
  return [
    el("span", { "aria-hidden": "true" }, `${data.kinds[kind][0]} `),
    el(TONES[kind] === "none" ? "span" : "b", {}, lead),
    shown.slice(lead.length),
    isCut && [" ", el("span", { class: "more" }, "… more", untold.length > 0 && ` (${untold.join(", ")})`)],
  ];
}

function answerCell(answer) {
  const why = answer.kind === "no such call" ? answer.caveats.flatMap((caveat) => caveat.reasons) : [];
  const attributes = { "data-kind": answer.kind, "data-tone": TONES[answer.kind], title: [answer.text, ...why].join("\n") };
  return el("td", attributes, answerText(answer, LONGEST_CELL_TEXT));
}

function answersScope(selection) {
  const said = (facet) => {
    const values = selection.facets[facet];
    if (values) return el("b", {}, values.join(" or ") || `no ${facet}`);
    return USUAL[facet] ? [el("b", {}, USUAL[facet]), ` (the default ${facet})`] : `any ${facet}`;
  };
  return ["For ", ASKED.map((facet, at) => [at > 0 && ", ", said(facet)]), ". ",
    el("span", { class: "note" }, "Open a cell for the evidence and a tolerance: click it, or use the arrow keys and Enter.")];
}

function answersTable(questions, selection) {
  const { backends } = selection;
  const settingsVary = ASKED.some((facet) => askedValues(selection, facet).length > 1);
  const rows = questions.map((question) => el("tr", {},
    rowName(
      el("span", { class: "name" }, question.call.name),
      settingsVary && el("div", {}, settingsInWords(question)),
      el("small", { class: "known-as" }, question.call.known_as)),
    backends.map((backend) => answerCell(answerTo(question, backend)))));
  const corner = ["Call", !settingsVary && el("small", {}, settingsInWords(questions[0]))];
  return grid("Everyday calls by backend", tableByBackend(corner, backends, rows), (row, column) =>
    go({ ...NOTHING_OPEN, call: questions[row].call.name, for: settingsOf(questions[row]).join("|"), backend: backends[column].key }));
}

function termsOfQuestion(question) {
  const { operator, mode, convention } = question.call.facets;
  return termsIn([operator, mode, convention, ...settingsOf(question)].join(", "), [operator]);
}

function drawAnswers(selection) {
  const questions = selectedCalls(selection).flatMap((call) => questionsAbout(call, selection));
  show("answers-scope", answersScope(selection));
  byId("answers-table").classList.toggle("searched", selection.search.known.length > 0);
  if (!selection.backends.length) show("answers-table", note(NO_BACKEND));
  else if (questions.length) show("answers-table", answersTable(questions, selection));
  else show("answers-table", el("p", {}, "No everyday call matches. The ", stateLink({ at: "compatibility" }, "full matrix"), " has the rarer ones."));
  show("answers-key", symbolKey(data.kinds), termList(termsIn("extent view, by up to")), foldedTerms("Words in this table", () =>
    [...questions.flatMap(termsOfQuestion), ...termsIn("case declined reference"), ...selection.backends.flatMap(termsOfBackend)]));
}

// One without a condition has the cases that the others leave.
function caveatPart(caveat, caveats) {
  const condition = caveat.when.join(" and ");
  const isTheRest = !condition && caveats.some((other) => other !== caveat && other.effect === caveat.effect);
  const among = `${counted(caveat.among, isTheRest ? "other case" : "case")}${condition && " that meet this condition"}`;
  return el("div", { class: "caveat" },
    el("h3", {}, capitalised(caveat.effect), condition && ` when ${condition}`),
    caveat.among > 0 && note(`In ${count(caveat.cases)} of ${among}.`,
      caveat.corner && " Most people's calls do not meet it."),
    caveat.reasons.length > 0 && [el("p", {}, "Why:"), el("ul", {}, caveat.reasons.map((reason) => el("li", {}, reason)))],
    caveat.causes.length > 0 && el("ul", { class: "causes" }, caveat.causes.map((place) => causeItem(data.causes[place]))));
}

function whatRan(answer) {
  const leftOut = countsInWords([[answer.unsupported, "declined"], [answer.not_run, "not run"]]);
  const lesser = countsInWords([[answer.tie, "at a tie"], [answer.loose, "loose"]]);
  const ran = answer.ran
    ? `${counted(answer.ran, "case")} ran, and ${count(answer.passed)} passed${lesser && ` (${lesser})`}.`
    : "No case ran.";
  return leftOut ? `${ran} Besides: ${leftOut}.` : ran;
}

// That of the address, if it names one.
function openQuestion() {
  const call = data.calls.find((candidate) => candidate.name === setting("call"));
  const given = setting("for").split("|");
  return call && { call, ...Object.fromEntries(ASKED.map((facet, at) => [facet, given[at] || USUAL[facet]])) };
}

function answerDetails(question, backend) {
  const answer = answerTo(question, backend);
  const causes = answer.caveats.flatMap((caveat) => caveat.causes).map((place) => data.causes[place]);
  const hasCall = answer.kind !== "no such call";
  const words = ["case", answer.text, whatRan(answer), ...causes.map(classOf)].join(" ");
  return [
    dialogTitle(`${question.call.name} on ${fullName(backend)}`),
    el("p", { class: "verdict", "data-tone": TONES[answer.kind] }, answerText(answer)),
    facts([
      ["Known as", question.call.known_as],
      ["For", settingsInWords(question)],
      ["Device", backend.device],
      ["What ran", whatRan(answer)],
    ]),
    answer.caveats.map((caveat) => caveatPart(caveat, answer.caveats)),
    hasCall && [el("h3", {}, "Tolerance for your own test"), toleranceOf(question)],
    termsOfDialog([...termsOfQuestion(question), ...termsIn(`${words} ${hasCall ? "atol rtol" : ""}`), ...termsOfBackend(backend)]),
  ];
}
