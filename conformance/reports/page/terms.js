// The meanings of words and symbols, shown beside the place where they are used.

const TONES = {
  "safe": "good", "safe unless": "warn", "wrong when": "bad", "no such call": "none", "not checked": "none",
  "conforms": "good", "conforms with ties or loosely": "fair", "differs as documented": "other",
  "fails in part": "poor", "fails": "bad", "unsupported": "none", "not run": "none",
};

// Entries are [term, meaning].
const keyList = (entries) =>
  el("dl", { class: "key" }, entries.map(([term, meaning]) => el("div", {}, el("dt", {}, term), el("dd", {}, meaning))));

// `symbols` is data.kinds or data.states.
const symbolKey = (symbols) =>
  keyList(Object.entries(symbols).map(([name, [symbol, meaning]]) => [badge(TONES[name], `${symbol} ${name}`), meaning]));

function usedIn(text, meanings) {
  const words = ` ${text.replace(/\W+/g, " ")} `;
  return Object.entries(meanings).filter(([term]) => words.includes(` ${term} `));
}

// The entries for the terms in a text. A word may mean something else for each operator.
function termsIn(text, operators = []) {
  const own = [...operators].flatMap((operator) =>
    usedIn(text, data.operatorMeanings[operator] ?? {}).map(([term, meaning]) => [term, meaning, operator]));
  return [...own, ...usedIn(text, data.meanings)];
}

// What a backend's heading needs explained.
const GROUP_TERMS = { Routes: "route", Variants: "variant" };
function termsOfBackend(backend) {
  const notes = backend.label.slice(backend.name.length);
  const terms = termsIn(`${notes} ${GROUP_TERMS[backend.group] ?? ""}`);
  return notes.includes("emulated CPU") ? terms.filter(([term]) => term !== "emulated") : terms;
}

function termList(entries) {
  const distinct = [...new Map(entries.map((entry) => [entry[0] + entry[1], entry])).values()];
  const isAmbiguous = (term) => distinct.filter(([other]) => other === term).length > 1;
  const named = distinct.map(([term, meaning, operator]) =>
    [operator && isAmbiguous(term) ? `${term} (${operator})` : term, meaning]);
  return keyList(named.sort(([one], [other]) => one.localeCompare(other)));
}

function foldedTerms(summary, makeEntries) {
  const details = folded(summary, () => termList(makeEntries()));
  details.className = "terms";
  return details;
}

const termsOfDialog = (entries) => [el("h3", {}, "Words used here"), termList(entries)];

// A name whose terms show their meaning under the pointer.
function withMeanings(name, operators) {
  return name.split(/(, )/).map((part) => {
    const meanings = termsIn(part, operators).map(([term, meaning]) => `${term}: ${meaning}`);
    return meanings.length ? el("abbr", { title: meanings.join("\n") }, part) : part;
  });
}
