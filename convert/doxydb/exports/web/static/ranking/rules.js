// The order of a search by name.

function rankOf(row, tier, fit, cost) {
  const isTitle = TITLE_KINDS.includes(row.kind);
  return { row, tier, fit, isTitle, cost, length: lengthOf(row.qualifiedName) };
}

function compareRanks(a, b) {
  const [one, other] = [a.row.qualifiedName, b.row.qualifiedName];
  return (
    a.tier - b.tier ||
    a.fit - b.fit ||
    a.row.external - b.row.external ||
    a.isTitle - b.isTitle ||
    a.cost - b.cost ||
    a.length - b.length ||
    (one > other) - (one < other) ||
    a.row.kindOrder - b.row.kindOrder
  );
}

function best(typed, find, parents) {
  const withTypos = (query, found) =>
    found[0]?.tier < Tier.INSIDE ? found : distinct([...found, ...find({ ...query, typos: true })]);
  const tried = [];
  for (const [attempt, text] of spellings(typed).entries()) {
    const ways = parses(text).map((way) => ({
      ...way,
      inherited: way.scopes.length ? inheritedSteps(way.scopes, parents) : null,
    }));
    for (const worstFit of text.endsWith("::") ? [AS_TYPED, ENDS_SO, LOOSE] : [LOOSE]) {
      const query = { text, parses: ways, worstFit, typos: false };
      const found = find(query);
      if (found[0]?.tier < (attempt ? Tier.NEAR : Tier.ABBREVIATED)) return withTypos(query, found);
      tried.push([query, found]);
    }
  }
  for (const [query, found] of tried) {
    if (found[0]?.tier < Tier.ABBREVIATED) return withTypos(query, found);
  }
  for (const [query, found] of tried) {
    const all = withTypos(query, found);
    if (all.length) return all;
  }
  return [];
}

function distinct(ranks) {
  const seen = new Set();
  const isFirst = (key) => !seen.has(key) && seen.add(key);
  return ranks.sort(compareRanks).filter(({ row }) => isFirst(`${row.kind} ${row.qualifiedName}`));
}

// The part of a rank that the name alone decides. With typos, its scope may have the typo.
function nameMatch(term, name, typos) {
  if (typos)
    return name.folded === term.folded ? { tier: Tier.TYPO, cost: 0 } : typoMatch(term, name);
  const [whole, inPieces] = [match(term, name), piecesMatch(term.text, name)];
  const isBetter =
    inPieces && (!whole || (inPieces.tier - whole.tier || inPieces.cost - whole.cost) < 0);
  const found = isBetter ? inPieces : whole;
  if (found?.tier !== Tier.EXACT || name.text === term.text) return found;
  const isLower = /\p{Lowercase}/u.test(term.text) && !/\p{Uppercase}/u.test(term.text);
  return { tier: Tier.EXACT, cost: isLower ? OTHER_CASE : OTHER_CASE_THAN_CHOSEN };
}

// Where a row stands whose name has matched, and whose scope has this fit.
function score(parsed, row, found, fit) {
  const { name } = row;
  const own = (name.asScope ??= foldScope(name.text).replace(/^~/, ""));
  const isConstructor = own !== "" && scopeParts(row.scope).at(-1).split(/[<-]/)[0] === own;
  if ((isConstructor || row.kind === "file") && ENDS_SO < fit && fit < LOOSE) return null;
  let cost = found.cost - PER_WEIGHT * row.weight + UNCOMMENTED * row.uncommented;
  cost += CONSTRUCTOR * isConstructor + PER_LOOSENESS * Math.max(fit - LOOSE, 0);
  if (found.tier === Tier.EXACT && parsed.scopes.length && name.text !== parsed.typed) {
    cost += OTHER_CASE_THAN_CHOSEN;
  }
  return rankOf(row, found.tier, Math.min(fit, LOOSE), cost);
}
