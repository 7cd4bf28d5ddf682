// The best ranks of one pass, sparing the work that cannot change them.

function gather(query, selection, limit) {
  let leaders = [];
  let last = null; // the worst rank that is still among the first `limit`

  function settle() {
    leaders = distinct(leaders).slice(0, limit);
    last = leaders[limit - 1];
    return leaders;
  }

  function offer(rank) {
    if (!rank || (last && compareRanks(last, rank) < 0)) return;
    if (leaders.push(rank) > 2 * limit) settle();
  }

  for (const row of ROWS_BY_QUALIFIED_NAME.get(query.text) ?? []) {
    if (selection.admits(row)) offer(rankOf(row, Tier.EXACT, AS_TYPED, WHOLE_NAME));
  }
  function offerRows(parsed, term, name, fitOf) {
    let found;
    for (const row of name.rows) {
      const fit = fitOf(row.scope);
      if (fit === null || Math.min(fit, LOOSE) > query.worstFit) continue;
      found ??= nameMatch(term, name, query.typos);
      if (!found || found.tier > last?.tier) return;
      if (found.tier === last?.tier && Math.min(fit, LOOSE) > last.fit) continue;
      if (selection.admits(row)) offer(score(parsed, row, found, fit));
    }
  }

  for (const parsed of query.parses) {
    const term = prepared(parsed.typed);
    const fitOf = remembered((scope) => scopeFit(parsed, scope));
    const fitWithTypo = (scope) => (fitsButForATypo(parsed.scopes, scope) ? LOOSE : null);
    for (const [tier, names] of leads(term, query.typos).entries()) {
      settle();
      if (tier > last?.tier) break;
      for (const name of names) {
        const hasTypoInScope = query.typos && name.folded === term.folded;
        offerRows(parsed, term, name, hasTypoInScope ? fitWithTypo : fitOf);
      }
    }
  }
  return settle();
}

// The names that may match, by the best tier that each could have, told without its words.
function leads({ text, folded: term, length }, typos) {
  const byTier = Object.values(Tier).map(() => []);
  const pieces = piecesOf(text);

  function bestTier(folded) {
    if (typos && !sharesAStart(folded, term)) return null;
    if (typos) return oneEditFrom(term).has(folded) ? Tier.INSIDE : Tier.TYPO;
    if (folded.startsWith(term)) return folded === term ? Tier.EXACT : Tier.NEAR;
    if (!hasInOrder(folded, term)) return null;
    const mayBeInitials = length > 1 && (folded[0] === term[0] || !/^[a-z0-9]/.test(folded));
    const mayBePieces = pieces.length && pieces.every((piece) => folded.includes(piece));
    if (mayBeInitials || mayBePieces) return Tier.NEAR;
    if (!folded.includes(term)) return null; // an abbreviation starts as initials do
    return length < SHORTEST_WHOLE_WORD ? Tier.WORD : Tier.NEAR;
  }

  for (const name of NAMES) {
    const tier = bestTier(name.folded);
    if (tier !== null) byTier[tier].push(name);
  }
  return byTier;
}

// Whatever matches without a typo has the letters of the term in their order.
function hasInOrder(folded, term) {
  for (let index = 0, at = 0; index < term.length; index++) {
    if (!(at = folded.indexOf(term[index], at) + 1)) return false;
  }
  return true;
}

// One edit leaves one of the term's first two characters near the start.
function sharesAStart(folded, term) {
  const start = folded.slice(0, 3);
  return !term || start.includes(term[0]) || start.includes(term[1]) || SURROGATE.test(term);
}
