// Names and their words, as `syntax/names.py` and `core/words.py` see them.
// The files of this folder follow their namesakes in `ranking/`, which give the reasons.
// A test holds both to the same results.

const ANY_SEPARATOR = ["::", ".", "\\"];
const BRACKET_OR_SEPARATOR = /->|::|[<>(){}[\].\\ ,]/g;
const WORD = /\p{Uppercase}+(?!\p{Lowercase})|\p{Uppercase}?\p{Lowercase}+|[0-9]+|\S/gu;
const PRINTABLE_ASCII = /^[ -~]*$/;
const SURROGATE = /[\ud800-\udfff]/;

// Python counts characters, where JavaScript counts an emoji twice.
const lengthOf = (text) => (SURROGATE.test(text) ? [...text].length : text.length);
const startOf = (text, count) => [...text].slice(0, count).join("");
const afterLast = (text, mark) => text.slice(text.lastIndexOf(mark) + 1);
const isAlnum = (text) => /^[\p{L}\p{N}]+$/u.test(text);

// A pattern in which `\w` and `\d` know every script, as in Python.
const pattern = ({ raw: [source] }) =>
  new RegExp(
    source
      .replace(/\[(?:\\.|[^\]\\])*\]|\\./g, (piece) => (piece === "\\w" ? "[\\w]" : piece))
      .replaceAll("\\w", "\\p{L}\\p{N}_")
      .replaceAll("\\d", "\\p{Nd}"),
    "u",
  );

function remembered(compute) {
  const known = new Map();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key);
  };
}

function append(lists, key, item) {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

function fold(text) {
  if (PRINTABLE_ASCII.test(text)) return text.toLowerCase().replaceAll(" ", "");
  const folded = (letter) => (letter === "\u0131" ? letter : letter.toUpperCase().toLowerCase());
  return [...text.normalize().toLowerCase().replace(/\s/g, "")].map(folded).join("");
}

// A name, with what matching it needs. Its words are found when they are first needed.
function prepared(text) {
  const folded = fold(text);
  return { text, folded, length: lengthOf(folded), words: null, rows: null };
}

function wordsOf(name) {
  if (!name.words) {
    const isAscii = PRINTABLE_ASCII.test(name.text);
    const found = (isAscii ? name.text : name.text.normalize()).match(WORD) ?? [];
    const parts = found.map(isAscii ? (word) => word.toLowerCase() : fold);
    const edges = [0];
    for (const part of parts) edges.push(edges.at(-1) + part.length);
    name.words = { parts, edges };
  }
  return name.words;
}

function splitName(name, separators = ["::"]) {
  const parts = [];
  let [start, angles, others] = [0, 0, 0];
  for (const { 0: token, index } of name.matchAll(BRACKET_OR_SEPARATOR)) {
    if ("({[".includes(token)) others += 1;
    else if (")}]".includes(token)) others = Math.max(others - 1, 0);
    else if (others) continue;
    else if (token === "<") angles += 1;
    else if (token === ">") angles = Math.max(angles - 1, 0);
    else if (!angles && separators.includes(token)) {
      parts.push(name.slice(start, index));
      start = index + token.length;
    }
  }
  return [...parts, name.slice(start)];
}
