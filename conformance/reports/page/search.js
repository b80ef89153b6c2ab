// Reading what was typed into the search box, with the words of search_words.py.

const LONGEST_PHRASE = 6; // words
const MOST_WORDS = 40;
const MOST_SUGGESTIONS = 4;
const FILLER_WORDS = new Set(["a", "and", "or", "in", "on", "with", "for", "the"]);
const NEGATIONS = new Set(["not", "no", "non", "without", "except", "excluding"]);
const NAME_OF_A_CHOICE = /(mode|method|interpolation|resample|type|layout|format)$/i; // its value is the word
const SWITCHED_ON = /^(true|1|on|yes)$/i;
const SWITCHED_OFF = /^(false|0|off|no|none|disabled)$/i;

let knownWords; // by their letters

// Letter case and separators do not matter: "Half pixel" is half_pixel.
const lettersOf = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const spelled = (text) => knownWords.get(lettersOf(text));
const isOfAFacet = (word) => data.facets.includes(word?.selects);

function learnWords() {
  knownWords = new Map();
  for (const [spelling, selects, values] of data.words) {
    const letters = lettersOf(spelling);
    if (letters && !knownWords.has(letters)) knownWords.set(letters, { spelling, selects, values });
  }
}

// An argument stays one word however it is spaced, and a sign that negates becomes "not".
function splitIntoWords(text) {
  return text
    .replace(/\w+\s*!=|(?<=^|\s)[-!~](?=\p{L})/gu, " not ")
    .replace(/\s*=+\s*|:\s+|\s+(?=(true|false|off|disabled)\b)/gi, "=")
    .split(/[\s,;()[\]{}]+/)
    .filter(lettersOf)
    .slice(0, MOST_WORDS);
}

// By its longest known ending: PIL.Image.BILINEAR is Image.BILINEAR, which is not any "bilinear".
function lookUpName(text) {
  const parts = text.split(".");
  return parts.map((_, from) => spelled(parts.slice(from).join("."))).find(Boolean);
}

function lookUpArgument(name, value) {
  const named = spelled(name);
  if (SWITCHED_OFF.test(lettersOf(value)) && !value.includes(".")) {
    return spelled(`${name}=False`) ?? (isOfAFacet(named) ? { ...named, isNegated: true } : undefined);
  }
  if (named?.selects === "sizing") return named; // as in scale_factor=2
  if (SWITCHED_ON.test(value)) return spelled(`${name}=True`) ?? (isOfAFacet(named) ? named : undefined);
  return NAME_OF_A_CHOICE.test(lettersOf(name)) ? lookUpName(value) : undefined;
}

// It may be written as in code: mode="bilinear", cv2.INTER_AREA.
function lookUpWord(text) {
  const [name, value] = text.split("=");
  if (value === undefined) return lookUpName(text);
  return spelled(text) ?? lookUpArgument(name, value);
}

function lookUpPhrase(words) {
  if (words.length === 1) return lookUpWord(words[0]);
  const phrase = spelled(words.join(""));
  // Known words are not joined into a name: "tensorflow litert" is two backends, and not the route tensorflow+litert.
  const isName = ["backend", "call"].includes(phrase?.selects);
  return isName && words.every(lookUpWord) ? undefined : phrase;
}

// Takes the longest known phrase off the words, or else the first word. Gives what was typed, and its word if any.
function takePhrase(words) {
  let length = Math.min(words.length, LONGEST_PHRASE);
  while (length > 1 && !lookUpPhrase(words.slice(0, length))) length--;
  const phrase = words.splice(0, length);
  const typed = phrase.join(" "), word = lookUpPhrase(phrase);
  if (word) return { typed, word };
  const [, prefix, rest] = typed.match(/^(non?)[-_](.+)/i) ?? [];
  if (prefix && lookUpWord(rest)) {
    words.unshift(rest);
    return { typed: prefix };
  }
  if (NEGATIONS.has(typed.toLowerCase())) {
    while (FILLER_WORDS.has(words[0]?.toLowerCase())) words.shift(); // as in "not in fp16"
  }
  return { typed };
}

// Gives the known words, each with the text that was typed for it, and the texts that the search leaves out.
function readSearch(text) {
  const words = splitIntoWords(text);
  const known = [], unknown = [], notNegatable = [];
  while (words.length) {
    const { typed, word } = takePhrase(words);
    if (word) {
      const meant = word.selects === "words" ? word.values.map(spelled) : [word];
      if (meant.every(Boolean)) known.push(...meant.map((one) => ({ ...one, typed })));
      else unknown.push(typed);
    } else if (NEGATIONS.has(typed.toLowerCase()) && words.length) {
      const next = takePhrase(words), both = `${typed} ${next.typed}`;
      const canBeNegated = isOfAFacet(next.word) || next.word?.selects === "backend";
      if (canBeNegated) known.push({ ...next.word, isNegated: !next.word.isNegated, typed: both });
      else (next.word ? notNegatable : unknown).push(both);
    } else if (!FILLER_WORDS.has(typed.toLowerCase())) {
      unknown.push(typed);
    }
  }
  return { known, unknown: unique(unknown), notNegatable, pitfalls: pitfallsIn(text) };
}

// What to say where a framework means another call by a word than the search does.
function pitfallsIn(text) {
  const pieces = text.toLowerCase().split(/\W+/);
  const hasOneOf = (words) => words.some((word) => pieces.includes(word));
  return data.pitfalls.filter(([contexts, words]) => hasOneOf(contexts) && hasOneOf(words)).map(([, , advice]) => advice);
}

// Known words that begin as an unknown one does.
function suggestionsFor(word) {
  const letters = lettersOf(word);
  if (knownWords.has(letters)) return []; // the report lacks what it stands for
  for (let length = letters.length; length >= Math.min(letters.length, 3) && length > 0; length--) {
    const alike = [...knownWords.keys()].filter((known) => known.startsWith(letters.slice(0, length)));
    if (alike.length) return alike.slice(0, MOST_SUGGESTIONS).map((known) => knownWords.get(known).spelling);
  }
  return [];
}
