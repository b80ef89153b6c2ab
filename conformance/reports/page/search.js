// Reading what was typed into the search box, with the words of search_words.py.

const LONGEST_PHRASE = 6; // words
const MOST_WORDS = 40;
const MOST_SUGGESTIONS = 4;
const ARGUMENT_NAME = /^(mode|method|interpolation|dtype|type|layout|memory_format)=/i;
const FILLER_WORDS = new Set(["a", "and", "or", "in", "on", "with", "for", "the"]);

let knownWords; // by their letters

// Letter case and separators do not matter: "Half pixel" is half_pixel.
const lettersOf = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function learnWords() {
  knownWords = new Map();
  for (const [spelling, selects, values] of data.words) {
    const letters = lettersOf(spelling);
    if (letters && !knownWords.has(letters)) knownWords.set(letters, { spelling, selects, values });
  }
}

// It may be written as in code: mode="bilinear", cv2.INTER_AREA.
function lookUpWord(text) {
  const value = text.replace(ARGUMENT_NAME, "");
  return knownWords.get(lettersOf(value)) ?? knownWords.get(lettersOf(value.split(".").at(-1)));
}

function lookUpPhrase(words) {
  if (words.length === 1) return lookUpWord(words[0]);
  const phrase = knownWords.get(lettersOf(words.join("")));
  // Known words are not joined into a name: "tensorflow litert" is two backends, and not the route tensorflow+litert.
  const isName = ["backend", "call"].includes(phrase?.selects);
  return isName && words.every(lookUpWord) ? undefined : phrase;
}

// Gives the known words, each with the text that was typed for it, and the unknown ones. The longest phrase wins.
function readSearch(text) {
  const words = text.split(/[\s,;()]+/).filter(lettersOf).slice(0, MOST_WORDS);
  const known = [], unknown = [];
  while (words.length) {
    let length = Math.min(words.length, LONGEST_PHRASE);
    while (length > 1 && !lookUpPhrase(words.slice(0, length))) length--;
    const phrase = words.splice(0, length);
    const word = lookUpPhrase(phrase);
    if (word) known.push({ ...word, typed: phrase.join(" ") });
    else if (!FILLER_WORDS.has(phrase[0].toLowerCase())) unknown.push(phrase[0]);
  }
  return { known, unknown };
}

// Known words that begin as an unknown one does.
function suggestionsFor(word) {
  const letters = lettersOf(word);
  for (let length = letters.length; length >= Math.min(letters.length, 3) && length > 0; length--) {
    const alike = [...knownWords.keys()].filter((known) => known.startsWith(letters.slice(0, length)));
    if (alike.length) return alike.slice(0, MOST_SUGGESTIONS).map((known) => knownWords.get(known).spelling);
  }
  return [];
}
