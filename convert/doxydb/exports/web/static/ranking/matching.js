// How well a name matches a term, and a scope the scope that was typed. No match is null.

const [AS_TYPED, ENDS_SO, LOOSE] = [0, 1, 100];
const [LAST_PART_HOLDS_IT, ANY_PART_HOLDS_IT] = [LOOSE + 1, LOOSE + 2];
const Tier = { EXACT: 0, NEAR: 1, WORD: 2, INSIDE: 3, ABBREVIATED: 4, TYPO: 5 };

// Both the term and the name are `prepared`.
function match({ folded: term, length: size }, name) {
  const { folded } = name;
  if (folded === term) return { tier: Tier.EXACT, cost: 0 };
  const untyped = name.length - size;
  const { parts, edges } = wordsOf(name);
  const starts = edges.filter((edge) => folded.startsWith(term, edge));
  const whole =
    size < SHORTEST_WHOLE_WORD ? [] : starts.filter((at) => edges.includes(at + term.length));
  const near = [];
  if (starts[0] === 0) near.push(whole[0] === 0 ? untyped : untyped + 2);
  else if (whole.length) near.push(untyped + 3);
  if (size > 1 && term === initialsOf(name)) near.push(Math.floor(name.length / 4));
  if (near.length) return { tier: Tier.NEAR, cost: Math.min(...near) };
  if (folded.includes(term))
    return { tier: starts.length ? Tier.WORD : Tier.INSIDE, cost: untyped };
  const lengths = abbreviation(term, parts);
  if (!lengths) return null;
  const leftOut = parts.slice(lengths.length).filter(isAlnum).length;
  return { tier: Tier.ABBREVIATED, cost: untyped + 10 * leftOut };
}

function initialsOf(name) {
  const words = wordsOf(name);
  return (words.initials ??= words.parts
    .map(([first]) => first)
    .filter(isAlnum)
    .join(""));
}

const piecesOf = remembered((typed) => {
  const parts = typed.trim().split(/\s+/).map(fold);
  const isTelling = parts.length > 1 && parts.some((part) => lengthOf(part) >= SHORTEST_WHOLE_WORD);
  return isTelling && parts.every(isAlnum) ? parts : [];
});

function piecesMatch(typed, name) {
  const starts = piecesOf(typed);
  if (!starts.length) return null;
  const parts = wordsOf(name).parts.filter(isAlnum);
  const fitsFrom = (_, first) => starts.every((start, at) => parts[first + at]?.startsWith(start));
  const cost = name.length - lengthOf(starts.join("")) + 3;
  return parts.some(fitsFrom) ? { tier: Tier.NEAR, cost } : null;
}

function typoMatch({ folded: term, length: size }, { folded, length }) {
  const edits = oneEditFrom(term);
  if (SHORTEST_NEAR_MISS <= size && size <= length && edits.has(folded))
    return { tier: Tier.INSIDE, cost: NEAR_MISS };
  const isPrefix = (end) =>
    edits.has(length < folded.length ? startOf(folded, end) : folded.slice(0, end));
  const isNear =
    size < SHORTEST_TYPO_IN_PREFIX ? edits.has(folded) : [size - 1, size, size + 1].some(isPrefix);
  return isNear ? { tier: Tier.TYPO, cost: 10 * Math.abs(length - size) } : null;
}

const oneEditFrom = remembered((term) => {
  const letters = [...term];
  const edits = new Set();
  if (letters.length < SHORTEST_TYPO || letters.length > LONGEST_TYPO) return edits;
  const alphabet = new Set([..."abcdefghijklmnopqrstuvwxyz0123456789_", ...letters]);
  for (let index = 0; index <= letters.length; index++) {
    const [first = "", second = "", ...others] = letters.slice(index);
    const [head, rest] = [startOf(term, index), others.join("")];
    edits.add(head + second + rest).add(head + second + first + rest);
    for (const letter of alphabet) {
      edits.add(head + letter + first + second + rest).add(head + letter + second + rest);
    }
  }
  edits.delete(term);
  return edits;
});

function scopeFit({ scopes: terms, inherited }, scope) {
  if (!terms.length) return AS_TYPED;
  const parts = scopeParts(scope);
  if (endsIn(parts, terms)) return parts.length === terms.length ? AS_TYPED : ENDS_SO;
  if (inherited.has(scope)) return Math.min(ENDS_SO + inherited.get(scope), LOOSE - 1);
  if (inOrder(terms, parts, true)) return LOOSE;
  if (!inOrder(terms, parts, false)) return null;
  return parts.at(-1).includes(terms.at(-1)) ? LAST_PART_HOLDS_IT : ANY_PART_HOLDS_IT;
}

function fitsButForATypo(terms, scope) {
  const parts = scopeParts(scope);
  const fitsWith = (index, part) => inOrder(terms.with(index, part), parts, false);
  return terms.some((term, at) =>
    parts.some((part) => oneEditFrom(term).has(part) && fitsWith(at, part)),
  );
}

function inheritedSteps(terms, parents) {
  const steps = new Map();
  let generation = [...parents.keys()].filter((derived) => endsIn(scopeParts(derived), terms));
  for (let step = 1; generation.length; step++) {
    generation = generation
      .flatMap((derived) => parents.get(derived) ?? [])
      .filter((one) => !steps.has(one));
    for (const parent of generation) steps.set(parent, step);
  }
  return steps;
}

const scopeParts = remembered((scope) => splitName(scope).map(foldScope));
const termsIn = remembered((typed) =>
  spellings(typed)
    .flatMap(parses)
    .map(({ name }) => name),
);

// Which characters of a name to highlight.
function matchedPositions(typed, name) {
  const origins = [...name.text].flatMap((letter, index) => Array(fold(letter).length).fill(index));
  const { parts, edges } = wordsOf(name);
  for (const term of origins.length === name.folded.length ? termsIn(typed) : []) {
    if (name.folded.includes(term)) {
      const start =
        edges.find((at) => name.folded.startsWith(term, at)) ?? name.folded.indexOf(term);
      return new Set(origins.slice(start, start + term.length));
    }
    const pieces = abbreviation(term, parts)?.map((size, at) =>
      origins.slice(edges[at], edges[at] + size),
    );
    if (pieces) return new Set(pieces.flat());
  }
  const ofPiece = (piece) => origins.slice(name.folded.indexOf(piece)).slice(0, piece.length);
  return new Set(piecesMatch(typed, name) ? piecesOf(typed).flatMap(ofPiece) : []);
}

function abbreviation(term, parts) {
  let best = null;
  let ways = new Map([[0, []]]);
  for (const part of parts) {
    const fewest = /^[^a-zA-Z0-9\x80-\uffff]/.test(part) && !term.includes(part) ? 0 : 1;
    const further = new Map();
    for (const [used, lengths] of ways) {
      for (
        let size = fewest;
        size <= part.length && term.startsWith(part.slice(0, size), used);
        size++
      ) {
        further.set(used + size, [...lengths, size]);
      }
    }
    ways = further;
    best = ways.get(term.length) ?? best;
    ways.delete(term.length);
    if (!ways.size) break;
  }
  return best;
}

function endsIn(parts, terms) {
  return terms.every((term, at) => parts[parts.length - terms.length + at] === term);
}

function inOrder(terms, parts, isWhole) {
  let next = 0;
  for (const part of parts) {
    if (next < terms.length && (isWhole ? part === terms[next] : part.includes(terms[next])))
      next++;
  }
  return next === terms.length;
}
