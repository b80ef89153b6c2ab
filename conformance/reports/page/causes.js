// The list of causes, and what one of them opens on.

const CLASS_TONES = { unexpected: "bad", defect: "bad", limit: "warn", documented: "other" };

const classOf = (cause) => (cause.known ? cause.class || "known" : "unexpected");
const classBadge = (cause) => badge(CLASS_TONES[classOf(cause)], classOf(cause));

// It says nothing of any one case. That is left to the link.
function causeItem(cause, cases, further) {
  return el("li", {},
    el("p", {}, classBadge(cause), " ",
      stateLink({ cause: cause.title, backend: data.backends[cause.backend].key }, cause.title),
      cases && [" ", el("small", {}, counted(cases, "case"))]),
    cause.explanation && el("p", {}, cause.explanation),
    further);
}

function causesOfBackend(backend, isSelected) {
  const shares = causesAmong(backend, isSelected);
  if (!shares.length) {
    const { passed } = totalOf(backend, isSelected);
    const words = passed ? `${counted(passed, "case")} passed, and none departs from the reference` : "none of these cases was checked";
    return note(`${fullName(backend)}: ${words}.`);
  }
  const classes = unique(shares.map(({ cause }) => classOf(cause)));
  const casesOf = (name) => sum(shares.filter(({ cause }) => classOf(cause) === name).map(({ cases }) => cases));
  const summary = [el("b", {}, fullName(backend)), `: ${counted(shares.length, "cause")} `,
    el("small", {}, `(${classes.map((name) => `${name}: ${counted(casesOf(name), "case")}`).join(", ")})`)];
  const list = () => el("ul", { class: "causes" }, shares.map(({ cause, cases }) => causeItem(cause, cases)));
  return folded(summary, list, classes.includes("unexpected"));
}

function drawCauses(selection) {
  const isSelected = selectedSlices(selection);
  show("causes-scope", scopeLine(selection));
  show("cause-list", selection.backends.map((backend) => causesOfBackend(backend, isSelected)), !selection.backends.length && note(NO_BACKEND));
  show("causes-key", termList(termsIn(`cause ${unique(data.causes.map(classOf)).join(" ")}`)));
}

const openCause = (backend) => data.causes.find((cause) => cause.backend === backend.place && cause.title === setting("cause"));

function picturesOf(cause, backend) {
  const picture = backend.own.pictures[cause.place];
  if (!picture) return note("There is no picture: the case gave no values to compare, or the run kept none.");
  if (picture.case === cause.case) return [!picture.input && note("The run kept no picture of the input."), pictures(picture)];
  return el("div", { class: "other-case" },
    el("h3", {}, "A picture of another case"),
    caution("This run folder is of an early release, which kept no picture of the case above, and none of an input. ",
      "These values are of ", el("code", {}, picture.case), ", which has the same cause."),
    pictures(picture));
}

function causeDetails(cause, backend) {
  const operator = cause.case.split("-")[0];
  const words = [cause.case, classOf(cause), "case", cause.detail.includes("bound") ? "bound" : ""].join(" ");
  return [
    dialogTitle(cause.title),
    el("p", {}, classBadge(cause), ` on ${fullName(backend)}, in ${counted(cause.count, "case")}`),
    cause.explanation && el("p", {}, cause.explanation),
    facts([
      ["Contradicts", cause.contradicts],
      ["Source", linkOrText(cause.source)],
      ["Upstream", linkOrText(cause.upstream)],
      ["Seen in", cause.seen_in],
      ["Needs", cause.hardware],
      ["Groups of cases", !cause.known && cause.groups.join(", ")],
    ]),
    cause.elusive && caution("Its cases were seen to pass too, so the command may not show it each time."),
    el("h3", {}, "Its smallest case"),
    facts([
      ["Case", el("code", { class: "case" }, cause.case)],
      ["Diagnosis", cause.detail !== cause.title && cause.detail],
      ["On the route", cause.origin],
    ]),
    cause.probe_death && note(`${data.probeDeath}: ${cause.probe_death}`),
    commandLine(cause.command),
    picturesOf(cause, backend),
    termsOfDialog([...termsIn(words, [operator]), ...termsOfBackend(backend)]),
  ];
}
